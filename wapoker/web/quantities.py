"""Amounts and lengths of time, as people write them."""

import unicodedata
from decimal import Decimal
from functools import cache

import regex
from babel import UnknownLocaleError
from babel.units import format_unit

from wapoker.common.errors import BadInput
from wapoker.common.language import N_, languages, translator
from wapoker.common.text import shortened

MINUTE, HOUR, DAY = 60, 3600, 86_400
HANDS = 0  # as a unit

_AMOUNT = regex.compile(
    r"""\p{Sc}?\ ?(?<sign>[-+]?)\ ?\p{Sc}?
    (?<whole> (?!0)\d{1,3} (?<group>[\ ,.'’٬]) \d{3} (?:\g<group>\d{3})* (?!\d|\ ?[km]\b) | \d+ )
    (?: [.,٫] (?<fraction>\d+) )? \ ? (?<scale>[km]\b)? \ ? (?: \p{Sc} | (?<word>\p{L}+) )?""",
    regex.VERBOSE,
)
_SCALES = {None: 1, "k": 1000, "m": 1_000_000}
_LENGTH_PART = regex.compile(r" ?(\d{1,9}(?:[.,]\d{1,2})?) ?(\p{L}*)\.?")
_SHORT_UNITS = {"s": 1, "sec": 1, "secs": 1, "m": MINUTE, "mn": MINUTE, "h": HOUR, "d": DAY}
_CLDR_UNITS = {"second": 1, "minute": MINUTE, "hour": HOUR, "day": DAY}
_CHIPS, _HANDS = N_("chip chips"), N_("hand hands")  # each is the words that may follow a number


def amount(text: str) -> int:
    """Reads 1500, "1 500", "1,500", "1500,00", "$1500" and "1.5k"."""
    found = _AMOUNT.fullmatch(plain(text))
    if not found or (found["word"] and found["word"] not in in_any_language(_CHIPS)):
        raise BadInput(N_('"{text}" is not a number.'), text=shortened(text, 20)[:20])
    whole = regex.sub(r"\D", "", found["whole"])
    value = Decimal(f"{whole}.{found['fraction'] or 0}") * _SCALES[found["scale"]]
    if value != value.to_integral_value():
        raise BadInput(N_("Use whole numbers."))
    return -int(value) if found["sign"] == "-" else int(value)


def big_blind(text: str) -> int:
    """Reads "50" and "25/50"."""
    small, slash, big = text.partition("/")
    if regex.search(r"\d[.,](?!0+\b)\d{1,2}(?![\dkm]| [km])", plain(text)):
        raise BadInput(N_("Blinds are whole numbers. Count in cents, as 25/50."))
    if slash and 2 * amount(small) != amount(big):
        raise BadInput(N_("The small blind is half of the big one, as in 25/50."))
    return amount(big if slash else text)


def length(text: str, bare_unit: int) -> tuple[int, bool]:
    """Reads "90", "30s", "15 minutos", "1h30" and "10 mains".

    It gives seconds and True, or hands and False. `bare_unit` is that of a number with no unit.
    """
    text, at, total, unit = plain(text), 0, Decimal(0), None
    unreadable = BadInput(
        N_('"{text}" is not a length that can be read. Give one such as 15m, 30s, 2h or 1d.'),
        text=shortened(text, 20)[:20],
    )
    while at < len(text):
        if not (part := _LENGTH_PART.match(text, at)) or unit == HANDS:
            raise unreadable
        if part[2]:
            unit = _SHORT_UNITS.get(part[2]) or _unit_words().get(part[2])
        else:  # after hours come minutes, as in 1h30
            unit = {None: bare_unit, HOUR: MINUTE, MINUTE: 1}.get(unit)
        if unit is None or (unit == HANDS and (at or bare_unit != HANDS)):
            raise unreadable
        at = part.end()
        total += Decimal(part[1].replace(",", ".")) * (unit or 1)
    if total != total.to_integral_value():
        raise BadInput(N_("Use whole numbers."))
    return int(total), unit != HANDS


def plain(text: str) -> str:
    """In lower case, with single spaces, ASCII digits and no accents."""
    letters = unicodedata.normalize("NFKD", " ".join(text[:500].lower().split()))
    return "".join(str(unicodedata.decimal(c, c)) for c in letters if not unicodedata.combining(c))


def in_any_language(message: str) -> set[str]:
    return {word for tag in languages() for word in plain(translator(tag)(message)).split()}


@cache
def _unit_words() -> dict[str, int]:
    """Every name of a unit in our languages, by the Unicode CLDR."""
    words = dict.fromkeys(in_any_language(_HANDS), HANDS)
    for tag in languages():
        for name, seconds in _CLDR_UNITS.items():
            try:
                forms = [
                    format_unit(n, f"duration-{name}", width, locale=tag.partition("-")[0])
                    for n in (1, 2)
                    for width in ("long", "short", "narrow")
                ]
            except UnknownLocaleError:
                break
            for word in regex.findall(r"\p{L}+", plain(" ".join(forms))):
                words |= {word: seconds, f"{word}s": seconds}
    return words
