"""A push service with the rules of RFC 8030, RFC 8292 and Apple, and a browser that decrypts."""

import json
import re
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.services import Receiver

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


class PushService(Receiver):
    """It keeps pushes for a browser that is offline, until their TTL ends or a newer one comes."""

    def __init__(self, clock):
        super().__init__()
        self._clock, self._kept, self._tokens = clock, {}, {}

    def judge(self, received):
        headers = received.headers
        topic = headers.get("topic", "")
        if not re.fullmatch(r"[\w-]{0,32}", topic, re.ASCII) or len(topic) % 4 == 1:
            return 400, b"BadWebPushTopic"
        if not headers.get("ttl", "").isdecimal():
            return 400, b"BadTtl"
        if len(received.body) > 4096:
            return 413, b"PayloadTooLarge"
        if not self._is_good_token(headers["authorization"]):
            return 403, b"BadJwtToken"
        ends = self._clock() + int(headers["ttl"])
        self._kept[received.path, topic or len(self._kept)] = ends, received.body
        return 201, b""

    def _is_good_token(self, header):
        key = header.rpartition("k=")[2]
        try:
            claims = verified_claims(header, key)
        except InvalidSignature:
            return False
        last, since = self._tokens.setdefault(key, (header, time.time()))
        return (
            (header == last or time.time() > since + 3600)
            and claims["aud"] == self.url
            and 0 < claims["exp"] - time.time() <= 86_400
            and claims["sub"].startswith(("mailto:", "https://"))
            and not re.search(r"[/@](localhost|127\.)", claims["sub"])
        )

    def waiting(self, path):
        """The texts that the browser would get on coming online now."""
        kept = (one for (to, _), one in self._kept.items() if to == path)
        return [decrypted(body)["text"] for ends, body in kept if self._clock() < ends]
