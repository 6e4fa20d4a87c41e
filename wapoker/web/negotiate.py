"""Which markup and language a client gets. Real headers are untidy, so nothing here fails."""

import re
from functools import lru_cache
from typing import NamedTuple

from wapoker.language import LANGUAGES
from wapoker.pages.model import Markup

WML, WMLC = "text/vnd.wap.wml", "application/vnd.wap.wmlc"
XHTML_MP, XHTML = "application/vnd.wap.xhtml+xml", "application/xhtml+xml"
HTML, JSON = "text/html", "application/json"

# An item and its parameters, wherever it stands: real headers miss commas.
_ITEM = re.compile(
    r"""([\w*+./-]++)((?:\s*+;\s*+[\w-]++\s*+=\s*+(?:"[^"]*"|'[^']*'|[^,;\s]*))*+)"""
)
_QUALITY = re.compile(r";\s*q\s*=\s*(\d{1,3}\.?\d{0,9}|\.\d{1,9})")
_AGENTS = (
    (Markup.XHTML_MP, re.compile(r"up\.browser/[6-9]")),
    (Markup.WML, re.compile(r"up\.browser")),
    (Markup.HTML, re.compile(r"mozilla|opera")),
    (Markup.XHTML_MP, re.compile(r"wap ?2|midp-2|netfront")),
    (Markup.WML, re.compile(r"^(nokia|ericsson|sie-|mot-|alcatel|sagem|r380)|midp|\bwap(ua)?\b")),
)
_ROBOT = re.compile(r"(?<!cu)bot\b|crawl|spider|slurp|preview|externalhit|whatsapp")


class Choice(NamedTuple):
    markup: Markup
    media_type: str


def qualities(header: str) -> dict[str, float]:
    found: dict[str, float] = {}
    for name, parameters in _ITEM.findall(header.lower()):
        quality = _QUALITY.search(parameters)
        found[name] = float(quality[1]) if quality else 1.0
        if name == XHTML and "wapforum.org" in parameters:
            found["mobile profile"] = found[name]
    return found


@lru_cache(256)
def choose(accept: str, agent: str, override: str = "") -> Choice:
    """Order means nothing in a phone's Accept, so only what is named counts."""
    weights = qualities(accept)
    named = {name for name, quality in weights.items() if quality}
    if override in (Markup.WML, Markup.XHTML_MP, Markup.HTML):
        markup = Markup(override)
    elif named & {XHTML_MP, "mobile profile"}:
        markup = Markup.XHTML_MP
    elif named & {WML, WMLC}:
        markup = Markup.WML
    elif weights.get(JSON, 0) > weights.get(HTML, 0):
        markup = Markup.JSON
    elif HTML in named:
        markup = Markup.HTML
    elif XHTML in named:
        markup = Markup.XHTML_MP
    else:
        guesses = [guess for guess, pattern in _AGENTS if pattern.search(agent.lower())]
        usual = {Markup.HTML: HTML, Markup.XHTML_MP: XHTML_MP, Markup.WML: WML}
        welcome = (guess for guess in (*guesses, *usual) if weights.get(usual[guess], 1))
        markup = next(welcome, Markup.HTML)
    # A gateway drops a type that the phone did not list, so a listed one is best.
    *preferred, fallback = {
        Markup.WML: (WMLC, WML),
        Markup.XHTML_MP: (XHTML_MP, XHTML, XHTML_MP),
        Markup.HTML: (HTML,),
        Markup.JSON: (JSON,),
    }[markup]
    return Choice(markup, next((kind for kind in preferred if kind in named), fallback))


@lru_cache(256)
def language(header: str) -> str:
    spoken = [
        (q, tag[:2]) for tag, q in qualities(header).items() if q and tag.split("-")[0] in LANGUAGES
    ]
    return max(spoken, key=lambda choice: choice[0], default=(0, "en"))[1]


@lru_cache(256)
def is_robot(agent: str) -> bool:
    return bool(_ROBOT.search(agent.lower()))


@lru_cache(64)
def takes_gzip(header: str) -> bool:
    return qualities(header).get("gzip", 0) > 0
