"""A notice, and where it goes, whatever carries it."""

import json
from base64 import b64decode, b64encode
from typing import NamedTuple

from wapoker.sealing.keys import Key


class Message(NamedTuple):
    text: str
    table_name: str  # tells the table from the player's others
    link: str
    code: str  # the table's, which only an encrypted notice carries
    seconds: int  # for how long it is worth delivering

    @property
    def headline(self) -> str:
        return f"{self.text} - {self.table_name}" if self.table_name else self.text


class Address(NamedTuple):
    """The store holds it only sealed."""

    to: str  # a topic, a number or an endpoint
    public_key: str = ""  # these two are the browser's, for Web Push
    auth_secret: str = ""
    client: str = ""  # a digest of who gave a number, for the daily limits
    code: str = ""  # which confirms a number
    code_until: int = 0

    def sealed(self, key: Key) -> str:
        return b64encode(key.cipher.encrypt(json.dumps(self).encode(), [b"address"])).decode()

    @classmethod
    def opened(cls, key: Key, sealed: str) -> "Address":
        return cls(*json.loads(key.cipher.decrypt(b64decode(sealed), [b"address"])))
