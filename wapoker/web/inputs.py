"""What people type, read as they meant it."""

import re
import unicodedata
from collections.abc import Collection, Mapping

from engine.poker.rules import FEWEST_SEATS, MOST_SEATS, RULE_SETS
from engine.table import options as limits
from engine.table.commands import AIMED, Command, Verb
from engine.table.options import Difficulty, Options
from wapoker.errors import BadInput, NotFound
from wapoker.language import N_
from wapoker.pages.new_table import PRESETS
from wapoker.tables.creating import Guest, Order
from wapoker.tables.record import CODE_DIGITS
from wapoker.text import characters, look, shortened

LONGEST_NAME = 16
LONGEST_PHOTO_URL = 1000
BYTES_A_CHARACTER = 4  # on average, so that ten names still fit one deck
_NUMBER = re.compile(r"\+? ?(\d{1,9}|\d{1,3}(?:[ ,.']\d{3}){1,2})")
# Controls, what XML forbids, and what would hide text or turn the text after it round.
_UNSAFE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2060\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]"
)
_PHOTO = re.compile(
    r"(.*?)\|\s*((?:[a-z][a-z0-9+.-]{1,9}://|data:|www\.|[\w-]+(?:\.[\w-]+)+/).*)", re.I
)
_LINK = re.compile(r"/j/([0-9]{8})(?![0-9])", re.IGNORECASE)
_LEVEL = re.compile(r"(\d{1,9}) ?(m|mn|mins?|minutes?)?")
_AIMED = re.compile(f"({'|'.join(AIMED)})([0-9]{{1,2}})")
_PLAIN_WORDS = {verb.value: verb for verb in Verb if verb not in AIMED}
_YES, _NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")


def line(text: str) -> str:
    """One line that is safe in any markup once escaped."""
    words = (_UNSAFE.sub("", word) for word in text.split())
    return unicodedata.normalize("NFC", " ".join(filter(None, words)))


def number(text: str) -> int | None:
    """Reads " 100 ", "1 000" and "1,000". "1,5" could be anything, so it is None."""
    match = _NUMBER.fullmatch(line(text)) if text else None
    return int(re.sub(r"\D", "", match[1])) if match else None


def digits(text: str) -> str:
    """A code or a PIN, without the spaces or punctuation that came with it."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", line(text[:200])))


def code(text: str) -> str:
    """As typed, or within an invitation that was pasted whole."""
    found = link[1] if (link := _LINK.search(text)) else digits(text)
    if not (len(found) == CODE_DIGITS and found.isascii() and found.isdigit()):
        raise NotFound(N_("A table's code has 8 digits."))
    return found


def fits(text: str, most: int) -> bool:
    return len(text.encode()) <= most * BYTES_A_CHARACTER and len(characters(text)) <= most


def command(word: str, fields: Mapping[str, str]) -> Command:
    if aimed := _AIMED.fullmatch(word):
        return Command(Verb(aimed[1]), seat=int(aimed[2]) - 1)
    if word in _PLAIN_WORDS and word != Verb.RAISE:
        return Command(_PLAIN_WORDS[word])
    if not word.startswith(Verb.RAISE):
        raise BadInput(N_("That is not a move."))
    # An amount that cannot be read gets the range, like one outside it.
    typed = word[1:] or fields.get("by", "").strip() or fields.get("pick", "")
    return Command(Verb.RAISE, amount=number(typed) or 0)


def photo_url(text: str, name: str) -> str:
    if len(url := line(text)) > LONGEST_PHOTO_URL:
        message = N_('The photo address of "{name}" is too long: the limit is {most} characters.')
        raise BadInput(message, name=name, most=LONGEST_PHOTO_URL)
    return url if re.match(r"[\w+.-]+://|data:|$", url) else f"https://{url}"


def guest(text: str) -> Guest:
    """A nickname, then a bar and the address of a photo if there is one."""
    text = line(text[: 2 * LONGEST_PHOTO_URL])
    name, url = found.groups() if (found := _PHOTO.fullmatch(text)) else (text, "")
    name = name.strip() if look(name) else ""
    if not fits(name, LONGEST_NAME):
        message = N_(
            'The nickname "{name}" is too long: use {most} characters at most, or fewer emoji.'
        )
        raise BadInput(message, name=shortened(name, 40)[:40], most=LONGEST_NAME)
    return Guest(name, photo_url(url, name))


def guests(fields: Mapping[str, str]) -> list[Guest]:
    """The host comes first: a form whose first name is left blank seats them with no name."""
    if line(fields.get(f"p{MOST_SEATS + 1}", "")):
        raise BadInput(N_("A table seats ten at most."))
    found: list[Guest] = []
    for n in range(1, MOST_SEATS + 1):
        one = guest(fields.get(f"p{n}", ""))
        if one.name and look(one.name) in (look(other.name) for other in found):
            raise BadInput(N_('The nickname "{name}" is there twice. Change one.'), name=one.name)
        if any(one) or (n == 1 and "p1" in fields):
            found.append(one)
    return found or [Guest()]


class _Given:
    """The fields of `/new`. One that is blank is the preset's, or else has its default."""

    def __init__(self, fields: Mapping[str, str]) -> None:
        typed = {name: line(value[:40]).lower() for name, value in fields.items()}
        self._values = {name: value for name, value in typed.items() if value not in ("", "auto")}
        if preset := self.one_of("preset", PRESETS, ""):
            self._values = PRESETS[preset].fields | self._values

    def within(self, name: str, usual: int, least: int, most: int, message: str) -> int:
        value = number(self._values[name]) if name in self._values else usual
        if value is None or not least <= value <= most:
            raise BadInput(message, least=least, most=most)
        return value

    def one_of(self, name: str, choices: Collection[str], usual: str) -> str:
        if name in self._values and self._values[name] not in choices:
            message = N_('"{field}" must be one of: {choices}.')
            raise BadInput(message, field=name, choices=", ".join(choices))
        return self._values.get(name, usual)

    def switch(self, name: str) -> bool:
        return self.one_of(name, (*_NO, *_YES), "0") in _YES

    def level(self, usual: int) -> tuple[int, bool]:
        """Its length, and whether that is in minutes."""
        found = _LEVEL.fullmatch(self._values.get("every", str(usual)))
        if not found or not 1 <= int(found[1]) <= limits.LONGEST_LEVEL:
            message = N_(
                "A level lasts 1 to {most} hands, such as 10, or as many minutes, such as 15m."
            )
            raise BadInput(message, most=limits.LONGEST_LEVEL)
        return int(found[1]), bool(found[2])


def order(fields: Mapping[str, str]) -> Order:
    people, given, usual = guests(fields), _Given(fields), Options()
    is_open, count = given.switch("open"), len(people)
    size = MOST_SEATS if is_open else count if count > 1 else usual.seats
    seats = given.within(
        "seats", size, max(count, FEWEST_SEATS), MOST_SEATS, N_("Choose {least} to {most} seats.")
    )
    stack = given.within(
        "stack",
        usual.stack,
        limits.LEAST_STACK,
        limits.MOST_STACK,
        N_("Start with {least} to {most} chips."),
    )
    blinds = N_("The first big blind must be an even number from {least} to {most}.")
    highest = stack // limits.LEAST_DEPTH // 2 * 2
    if (blind := given.within("blind", usual.blind, limits.LEAST_BLIND, highest, blinds)) % 2:
        raise BadInput(blinds, least=limits.LEAST_BLIND, most=highest)
    every, by_minutes = given.level(usual.every)
    options = Options(
        seats=seats,
        rules=RULE_SETS[given.one_of("rules", RULE_SETS, usual.rules.name)],
        difficulty=Difficulty(given.one_of("level", list(Difficulty), usual.difficulty)),
        stack=stack,
        clock=given.within(
            "clock",
            usual.clock,
            0,
            limits.LONGEST_CLOCK,
            N_("Give a turn up to {most} seconds, or 0 for no clock."),
        ),
        private=given.switch("private"),
        open=is_open,
        cash=given.one_of("game", ("tournament", "cash"), "tournament") == "cash",
        blind=blind,
        every=every,
        by_minutes=by_minutes,
        gentle=given.one_of("rise", ("double", "gentle"), "double") == "gentle",
        ante=given.switch("ante"),
        entry=given.within(
            "entry",
            usual.entry,
            0,
            limits.LONGEST_ENTRY,
            N_("Take late entries for {least} to {most} levels."),
        ),
        rebuys=given.switch("rebuys"),
    )
    computers = (
        given.within("computers", 0, 0, seats - count, N_("Seat {least} to {most} computers."))
        if is_open
        else seats - count
    )
    return Order(people, options, computers)
