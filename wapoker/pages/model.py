"""The parts that pages are made of. Each markup's templates know how to draw them."""

import secrets
import string
from enum import StrEnum
from typing import Literal, NamedTuple
from urllib.parse import urlencode

from engine.cards import Cards
from wapoker.language import N_, Translate, translator

_LETTERS = string.ascii_letters + string.digits


def nonce() -> str:
    number = secrets.randbits(64)
    return "".join(_LETTERS[number // 62**i % 62] for i in range(6))


# Stand-ins for what differs in every response, filled in last so that a page can be kept.
# No client ever sees them, so nobody can type them.
NONCE, SECONDS_LEFT = nonce(), "0" + nonce()


class Markup(StrEnum):
    WML = "wml"
    XHTML_MP = "xhtml-mp"
    HTML = "html"
    JSON = "json"


class Key(StrEnum):
    """Access keys. Each means the same on every page."""

    FOLD = "1"
    CALL = "2"
    RAISE = "3"
    AHEAD = "4"
    TABLE = "5"  # refresh it, or go back to it
    CHAT = "7"
    MENU = "9"
    LOBBY = "0"


class Text(NamedTuple):
    text: str
    cards: Cards = ()
    strong: bool = False


class Heading(NamedTuple):
    text: str


class Link(NamedTuple):
    label: str
    href: str
    method: Literal["get", "act", "post"] = "get"  # "act" is a post, but a plain link in WML
    key: str = ""
    note: str = ""


class Row(NamedTuple):
    links: list[Link]
    lead: str = ""


class Field(NamedTuple):
    name: str
    label: str
    value: str = ""
    digits: bool = False
    choices: tuple[tuple[str, str], ...] = ()  # value and label
    longest: int = 0


class Form(NamedTuple):
    action: str
    submit: str
    fields: list[Field]
    options: tuple[Field, ...] = ()  # kept out of the way


class Picture(NamedTuple):
    src: str
    alt: str


Block = Text | Heading | Link | Row | Form | Picture


class Page(NamedTuple):
    title: str
    blocks: list[Block]
    exits: list[Link]
    here: str = ""  # its own URL, for paging and for changing language
    notice: str = ""
    refresh: str = ""
    forget: bool = False  # a WML phone should clear what was last typed
    name: str = "page"


class Client(NamedTuple):
    """Who a page is for."""

    markup: Markup
    language: str
    carried: tuple[tuple[str, str], ...]  # overrides that every link passes on
    origin: str  # this server, as the client reaches it
    refresh: int

    @property
    def translate(self) -> Translate:
        return translator(self.language)

    @property
    def phone(self) -> bool:
        return self.markup in (Markup.WML, Markup.XHTML_MP)

    def url(self, path: str, **query: object) -> str:
        if query or self.carried:
            return f"{path}?{urlencode(dict(self.carried) | query)}"
        return path

    def fresh(self, path: str, **query: object) -> str:
        """The 7110 ignores cache headers, so a page that changes needs a URL it has not had."""
        if self.markup is not Markup.WML:
            return self.url(path, **query)
        return self.url(path, **query, r=NONCE) if query or self.carried else f"{path}?r={NONCE}"

    def to_lobby(self) -> Link:
        return Link(self.translate(N_("Lobby")), self.fresh("/"), key=Key.LOBBY)

    def to_table(self, path: str) -> Link:
        return Link(self.translate(N_("Table")), self.fresh(path), key=Key.TABLE)
