"""What people type, read as they meant it."""

import re
import unicodedata
from collections.abc import Collection, Mapping

from engine.rules import FEWEST_SEATS, MOST_SEATS, RULE_SETS
from engine.table import LEAST_STACK, LEVELS, LONGEST_CLOCK, MOST_STACK, Options
from wapoker.errors import BadInput
from wapoker.language import N_
from wapoker.pages.words import shortened
from wapoker.tables.seating import Guest

LONGEST_NAME = 16
LONGEST_PHOTO_URL = 1000
_NUMBER = re.compile(r"\+? ?(\d{1,9}|\d{1,3}(?:[ ,.']\d{3}){1,2})")
# Controls, what XML forbids, and what would hide text or turn the text after it round.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2060\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_YES, _NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")


def line(text: str) -> str:
    """One line that is safe in any markup once escaped."""
    words = (_UNSAFE.sub("", word) for word in text.split())
    return unicodedata.normalize("NFC", " ".join(filter(None, words)))


def number(text: str) -> int | None:
    """Reads " 100 ", "1 000" and "1,000". "1,5" could be anything, so it is None."""
    match = _NUMBER.fullmatch(line(text))
    return int(re.sub(r"\D", "", match[1])) if match else None


def digits(text: str) -> str:
    """A code or a PIN, without the spaces or dashes that it was typed with."""
    return re.sub(r"[ .-]", "", unicodedata.normalize("NFKC", line(text)))


def guests(fields: Mapping[str, str]) -> list[Guest]:
    found: list[Guest] = []
    if line(fields.get(f"p{MOST_SEATS + 1}", "")):
        raise BadInput(N_("A table seats ten at most."))
    for n in range(1, MOST_SEATS + 1):
        name, _, photo = (part.strip() for part in line(fields.get(f"p{n}", "")).partition("|"))
        if len(name) > LONGEST_NAME:
            message = N_('The nickname "{name}" is too long: use {most} characters at most.')
            raise BadInput(message, name=shortened(name, 40), most=LONGEST_NAME)
        if len(photo) > LONGEST_PHOTO_URL:
            raise BadInput(N_('The photo address of "{name}" is too long.'), name=name)
        if name and name.casefold() in (guest.name.casefold() for guest in found):
            raise BadInput(N_('The nickname "{name}" is there twice. Change one.'), name=name)
        if name or photo:
            found.append(Guest(name, photo))
    return found or [Guest("")]


def options(fields: Mapping[str, str], people: int) -> Options:
    given = {name: line(fields.get(name, "")).lower() for name in Options._fields}
    usual = Options(seats=people) if people > 1 else Options()

    def within(name: str, least: int, most: int, message: str) -> int:
        value = getattr(usual, name) if given[name] in ("", "auto") else number(given[name])
        if value is None or not least <= value <= most:
            raise BadInput(message, least=least, most=most)
        return value

    def one_of(name: str, choices: Collection[str], default: str) -> str:
        if (value := given[name] or default) not in choices:
            message = N_('"{field}" must be one of: {choices}.')
            raise BadInput(message, field=name, choices=", ".join(choices))
        return value

    return Options(
        within(
            "seats", max(people, FEWEST_SEATS), MOST_SEATS, N_("Choose {least} to {most} seats.")
        ),
        RULE_SETS[one_of("rules", RULE_SETS, usual.rules.name)],
        one_of("level", LEVELS, usual.level),
        within("stack", LEAST_STACK, MOST_STACK, N_("Start with {least} to {most} chips.")),
        within(
            "clock", 0, LONGEST_CLOCK, N_("Give a turn up to {most} seconds, or 0 for no clock.")
        ),
        one_of("private", (*_NO, *_YES), "0") in _YES,
    )
