"""Web Push: RFC 8030, encrypted by RFC 8291 and signed by RFC 8292. It needs the `push` extra."""

import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from functools import lru_cache
from importlib.util import find_spec
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from wapoker.common import address_guard
from wapoker.common.addresses import is_local_only
from wapoker.common.errors import BadInput
from wapoker.common.language import N_
from wapoker.common.outbound import PORTS, Outgoing
from wapoker.common.settings import Settings
from wapoker.common.text import to_json
from wapoker.notices.message import Address, Message
from wapoker.sealing.keys import Key

_LONGEST_ENDPOINT = 1000
_SIGNED_SECONDS = 12 * 3600  # services refuse more than a day


def is_available(settings: Settings) -> bool:
    """Browsers allow it only over HTTPS, or to their own machine."""
    url = urlsplit(settings.url)
    secure = url.scheme == "https" or is_local_only(url.hostname or "")
    return secure and all(map(find_spec, ("http_ece", "py_vapid")))


@lru_cache(16)
def _signing_key(key: Key) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(int.from_bytes(key.derive("web push")[:31]) + 1, ec.SECP256R1())


def public_key(key: Key) -> str:
    """What a browser subscribes with."""
    point = (
        _signing_key(key).public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    )
    return urlsafe_b64encode(point).decode().rstrip("=")


def _bytes(text: str) -> bytes:
    return urlsafe_b64decode(f"{text}==")


def checked_address(endpoint: str, p256dh: str, auth: str, settings: Settings) -> Address:
    """A host's name is checked when a notice is sent, against the addresses that it then has."""
    try:
        parts = urlsplit(endpoint)
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _bytes(p256dh))
        well_formed = parts.scheme in PORTS and parts.port != 0 and len(_bytes(auth)) == 16
        plain = endpoint.isascii() and endpoint.isprintable() and len(endpoint) <= _LONGEST_ENDPOINT
    except ValueError:
        well_formed = plain = False
    if not (well_formed and plain and parts.hostname) or "@" in parts.netloc:
        raise BadInput(N_("That is not a browser's push subscription."))
    try:
        public = address_guard.allowed(parts.hostname, settings.photo_network)
    except ValueError:
        loopback_allowed = address_guard.allowed("127.0.0.1", settings.photo_network)
        public = loopback_allowed or not is_local_only(parts.hostname)
    if not public:
        raise BadInput(N_("That push service is not at a public address."))
    return Address(endpoint, p256dh, auth)


def request(key: Key, settings: Settings, address: Address, message: Message) -> Outgoing:
    import http_ece
    from py_vapid import Vapid02

    parts, own = urlsplit(address.to), urlsplit(settings.url)
    claims = {
        "aud": f"{parts.scheme}://{parts.netloc}",
        "sub": f"https://{own.hostname}",
        "exp": int(time.time()) + _SIGNED_SECONDS,
    }
    headers = {
        **Vapid02(_signing_key(key), {"no-strict": True}).sign(claims),
        "Content-Encoding": "aes128gcm",
        "TTL": str(message.seconds),
        "Urgency": "high",
    }
    body = http_ece.encrypt(
        to_json(message._asdict()),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=_bytes(address.public_key),
        auth_secret=_bytes(address.auth_secret),
    )
    return Outgoing("POST", address.to, headers, body)
