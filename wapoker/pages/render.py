"""A page's model through its markup's template."""

from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

import bottle

from engine.cards import SUITS, Cards, suit
from wapoker.language import LANGUAGES, translator
from wapoker.pages import assets, model, words
from wapoker.pages.model import Client, Markup, Page
from wapoker.pages.table import TablePage

_FOLDERS = {
    Markup.WML: "wml_templates",
    Markup.XHTML_MP: "xhtml_mp_templates",
    Markup.HTML: "html_templates",
}
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}


def _escaper(escapes: dict[str, str]) -> Callable[[object], str]:
    table = str.maketrans(escapes)

    @lru_cache(4096, typed=True)
    def escape(value: object) -> str:
        return str(value).translate(table)

    return escape


_escape_xml, _escape_wml = _escaper(_ESCAPES), _escaper(_ESCAPES | {"$": "$$"})


@cache
def _drawn(language: str, card: int) -> str:
    label = words.spoken(translator(language), card)
    return (
        f'<b class="card {SUITS[suit(card)]}" role="img" aria-label="{label}">'
        f"{words.face(card)}<i>{'♣♦♥♠'[suit(card)]}</i></b> "
    )


def _in_language(url: str, language: str) -> str:
    path, _mark, query = url.partition("?")
    kept = [pair for pair in query.split("&") if pair and not pair.startswith("l=")]
    return f"{path}?{'&'.join([*kept, f'l={language}'])}"


def source(markup: Markup, name: str) -> str:
    """A template, after the parts that its folder shares."""
    folder = files(_FOLDERS[markup])
    text = "".join((folder / f"{file}.tpl").read_text("utf-8") for file in ("parts", name))
    return "".join(f"{line.strip()}\n" for line in text.splitlines() if line.strip())


@cache
def _template(markup: Markup, name: str) -> Any:
    template = bottle.SimpleTemplate(source(markup, name))
    template._escape = _escape_wml if markup is Markup.WML else _escape_xml
    template.defaults = {
        **{kind.__name__: kind for kind in model.Block.__args__},
        "Key": model.Key,
        "LANGUAGES": LANGUAGES,
        "asset": assets.url,
        "in_language": _in_language,
        "letters": words.letters,
    }
    return template


def render(client: Client, page: Page | TablePage) -> bytes:
    def drawn(cards: Cards) -> str:
        return "".join([_drawn(client.language, card) for card in cards])

    template = _template(client.markup, "table" if isinstance(page, TablePage) else "page")
    text: str = template.render(page=page, client=client, _=client.translate, drawn=drawn)
    text = text.replace("\n", "")  # they cost bytes, and users' text holds none
    # Old browsers misread raw UTF-8, and all of them know numeric references.
    return text.encode("ascii", "xmlcharrefreplace") if client.phone else text.encode()
