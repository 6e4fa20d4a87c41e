"""Web Push, checked and decrypted by the RFCs' own steps, without the library that sends."""

import json
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from ipaddress import ip_network

import pytest
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.players import tree
from tests.support.web import Site
from wapoker.common import outbound

BROWSER, AUTH = ec.derive_private_key(7, ec.SECP256R1()), bytes(range(16))
POINT = BROWSER.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
KEYS = {
    "p256dh": urlsafe_b64encode(POINT).decode().rstrip("="),
    "auth": urlsafe_b64encode(AUTH).decode(),
}


def raw(text):
    return urlsafe_b64decode(text + "==")


def key_at(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def decrypted(body):
    salt, sender, sealed = body[:16], body[21:86], body[86:]
    shared = BROWSER.exchange(ec.ECDH(), key_at(sender))
    secret = HKDF(hashes.SHA256(), 32, AUTH, b"WebPush: info\0" + POINT + sender).derive(shared)
    key, nonce = (
        HKDF(hashes.SHA256(), size, salt, b"Content-Encoding: %b\0" % name).derive(secret)
        for size, name in ((16, b"aes128gcm"), (12, b"nonce"))
    )
    return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2"))


def verified_claims(header, server_key):
    fields = dict(part.split("=", 1) for part in header.removeprefix("vapid ").split(","))
    signed, _, signature = fields["t"].rpartition(".")
    r, s = int.from_bytes(raw(signature)[:32]), int.from_bytes(raw(signature)[32:])
    assert fields["k"] == server_key
    key_at(raw(server_key)).verify(
        utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(hashes.SHA256())
    )
    return json.loads(raw(signed.split(".")[1]))


def waiter_with_push(site, endpoint):
    tables = site.night()
    actor = site.actor(tables)
    waiter = tables[2 - actor["seat"]]
    return actor, waiter, site.post(waiter["url"] + "notify", via="push", endpoint=endpoint, **KEYS)


@pytest.fixture
def trusting(tmp_path):
    return Site(tmp_path, url="https://poker.test", photo_network=(ip_network("127.0.0.1"),))


def test_a_push_is_signed_by_the_key_file_and_only_the_browser_reads_it(trusting, receiver):
    actor, waiter, answer = waiter_with_push(trusting, receiver.url + "/abc")
    assert answer.json["notices"] == {"via": "push", "url": None}
    trusting.move(actor, "c")
    sent, page = receiver.wait_for(1), tree(trusting.get(actor["url"] + "notify", "html"))
    claims = verified_claims(sent.headers["authorization"], page.body.get("data-push"))
    assert (claims["aud"], claims["sub"]) == (receiver.url, "https://poker.test")
    assert 0 < claims["exp"] - time.time() < 86_400
    assert (sent.headers["content-encoding"], sent.headers["ttl"]) == ("aes128gcm", "90")
    message = decrypted(sent.body)
    assert (message["text"], message["code"]) == ("Your turn", actor["code"])
    assert trusting.get(message["link"]).json["seat"] == waiter["seat"]


@pytest.mark.parametrize(("status", "kept"), [(404, False), (410, False), (500, True)])
def test_a_subscription_that_is_gone_is_dropped(trusting, receiver, status, kept):
    receiver.answers.append((status, {}))
    actor, waiter, _ = waiter_with_push(trusting, receiver.url)
    trusting.move(actor, "c")
    trusting.deliver()
    assert bool(trusting.look(waiter)["notices"]) is kept


@pytest.fixture
def guarded(tmp_path, monkeypatch):
    """Nothing can be connected to, and every name is a private address."""
    found = [(0, 0, 0, "", ("10.0.0.1", 443))]
    monkeypatch.setattr(outbound.socket, "getaddrinfo", lambda *arguments, **options: found)
    monkeypatch.setattr(outbound.socket, "create_connection", None)
    return Site(tmp_path, url="https://poker.test")


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://127.0.0.1/",
        "https://[::1]/",
        "https://10.0.0.1/",
        "https://localhost/",
        "file:///x",
        "",
        "https://a:b@push.test/",
        "https://push.test:x/",
    ],
)
def test_an_endpoint_that_is_not_a_public_address_is_refused(guarded, endpoint):
    assert waiter_with_push(guarded, endpoint)[2].status == 400


def test_a_name_that_leads_to_a_private_address_is_dropped_unsent(guarded):
    actor, waiter, answer = waiter_with_push(guarded, "https://push.test/abc")
    guarded.move(actor, "c")
    guarded.deliver()
    assert (answer.status, guarded.look(waiter)["notices"]) == (200, None)


def test_push_is_not_offered_over_plain_http(tmp_path):
    site = Site(tmp_path, url="http://poker.test")
    assert waiter_with_push(site, "https://push.test/abc")[2].status == 400
