"""A table and a seat, sealed into the text of a URL."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import NamedTuple

from cryptography.exceptions import InvalidTag

from engine import packing
from engine.rules import MOST_SEATS, Seat
from engine.table import Table
from wapoker.errors import NotFound
from wapoker.keys import KEY_IDS, Key, Keyring
from wapoker.language import N_

FORMAT = 1
_DAMAGED = N_("This link is changed or cut short. Use the whole link, or your code and PIN.")
_NEWER = N_("This link is damaged, or comes from a newer version of wapoker than this server.")


class Ticket(NamedTuple):
    """A genuine token, opened. Most requests need only its first fields."""

    key: Key
    seat: Seat
    table_id: int
    age: tuple[int, int]
    packed: int

    @property
    def table(self) -> Table:
        return packing.unpack(self.packed)


def _text(sealed: bytes) -> str:
    return urlsafe_b64encode(sealed).rstrip(b"=").decode()


def seal(key: Key, table: Table, seat: Seat) -> str:
    number = packing.pack(table) * MOST_SEATS + seat
    plain = number.to_bytes((number.bit_length() + 7) // 8, "little")
    head = bytes([FORMAT * KEY_IDS + key.id])
    return _text(head + key.cipher.encrypt(plain, [head]))


def unseal(keyring: Keyring, token: str) -> Ticket:
    try:
        sealed = urlsafe_b64decode(token + "==")
        # The decoder skips stray characters and spare bits, so several texts give these bytes.
        if len(sealed) < 18 or _text(sealed) != token:
            raise NotFound(_DAMAGED)
        version, key_id = divmod(sealed[0], KEY_IDS)
        if version > FORMAT:
            raise NotFound(_NEWER)
        if (key := keyring.get(key_id)) is None:
            raise NotFound(_DAMAGED)
        plain = key.cipher.decrypt(sealed[1:], [sealed[:1]])
    except (ValueError, InvalidTag):
        raise NotFound(_DAMAGED) from None
    packed, seat = divmod(int.from_bytes(plain, "little"), MOST_SEATS)
    return Ticket(key, seat, *packing.peek(packed), packed)
