"""A day and a time, and a time zone, as people type them in any of our languages."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from wapoker.common.dates import locale_of
from wapoker.common.errors import BadInput
from wapoker.common.language import ENGLISH, N_, languages, translator
from wapoker.common.text import shortened
from wapoker.web.quantities import in_any_language, plain

_FURTHEST = timedelta(days=400)
_TODAY, _TOMORROW = N_("today tonight"), N_("tomorrow")
_EVENING, _MORNING, _NOON = N_("tonight evening night afternoon"), N_("morning"), N_("noon")
_FILLERS = N_("at on the of next this st nd rd th")  # each is the words that say nothing
_ISO_DAY = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)t?")
_DAY = re.compile(r"(?<![\d:])(\d\d?)([-/.])(\d\d?)(?:\2(\d{4}|\d\d))?(?![\d:])\.?")
_HOURS = [
    re.compile(r"(?<![\d/-])(?P<h>\d\d?)(?:[:.](?P<m>\d\d))? ?(?P<half>[ap])\.? ?m\b\.?"),
    re.compile(
        r"(?<![\d/-])(?P<h>\d\d?)(?::| ?h(?![a-z]) ?)(?P<m>\d\d)(?::00)?(?![\d/])(?: ?h\b)?"
    ),
    re.compile(r"(?<![\d/.-])(?P<h>\d\d?) ?h(?:eures?|oras?|rs?)?\b"),
    re.compile(r"(?<![\d/.-])(?P<h>\d\d?)\.(?P<m>\d\d)$"),
    re.compile(r"(?<![\d/.-])(?P<h>\d\d?)(?=\D*$)(?!st|nd|rd|th|er|/)"),
]


def zone(text: str) -> str:
    """Reads "Europe/Paris", "europe/paris" and "New York"."""
    if (found := _zones().get(plain(text).replace(" ", "_"))) is None:
        message = N_('"{text}" is not a time zone. Give one such as Europe/Paris, or its city.')
        raise BadInput(message, text=shortened(text, 30)[:30])
    return found


@cache
def _zones() -> dict[str, str]:
    names = sorted(available_timezones() - {"localtime"}, key=len, reverse=True)
    by_city = {name.rpartition("/")[2].lower(): name for name in names}
    return by_city | {name.lower(): name for name in names}


def moment(text: str, zone_name: str, now: int, language: str) -> int:
    """Reads "2027-01-08 20:00", "Friday 8pm", "8 janvier 20h30" and "mañana 21:00"."""
    present = datetime.fromtimestamp(now, ZoneInfo(zone_name))
    try:
        local = _read(plain(text[:100].partition("(")[0]), present, language)
    except (ValueError, OverflowError):
        message = N_('"{text}" cannot be read as a day and a time. Give one such as {example}.')
        example = f"{present + timedelta(weeks=1):%Y-%m-%d} 20:00"
        raise BadInput(message, text=shortened(text, 30)[:30], example=example) from None
    if local.replace(fold=1).utcoffset() != local.utcoffset():
        if local.astimezone(UTC).astimezone(local.tzinfo).time() != local.time():
            raise BadInput(N_("That time does not exist: the clocks go forward then."))
        raise BadInput(N_("That time is ambiguous: it comes twice, as the clocks go back."))
    if local.timestamp() <= now:
        raise BadInput(N_("That time is in the past, in the zone {zone}."), zone=zone_name)
    if local - present > _FURTHEST:
        raise BadInput(N_("That is too far ahead. Choose a day within a year."))
    return int(local.timestamp())


def _read(text: str, present: datetime, language: str) -> datetime:
    """What is left out is the next that fits."""
    iso = _ISO_DAY.search(text)
    hour, text = _hour(text.replace(iso[0], " ") if iso else text, is_exact=bool(iso))
    if iso:
        days = [date(*map(int, iso.groups()))]
    elif in_figures := _DAY.search(text):
        days, text = _in_figures(in_figures, present.date(), language), _DAY.sub(" ", text, 1)
    else:
        days, text = _with_month_named(text, present.date())
    said_nothing = (in_any_language(_FILLERS) | in_any_language(_EVENING)) - in_any_language(_TODAY)
    for word in set(re.findall(r"[a-z]+|\d+", text)) - said_nothing:
        if word in _names("days") and len(days) == 1 and not _fits(word, days[0], days[0]):
            raise BadInput(N_("That date does not fall on that day of the week."))
        days = [one for one in days if _fits(word, one, present.date())]
    if not days:
        raise ValueError
    found = [datetime.combine(one, hour, present.tzinfo) for one in days]
    return next((one for one in found if one > present), found[0])


def _hour(text: str, is_exact: bool) -> tuple[time, str]:
    """A game starts by itself, so an hour that could be morning or evening is never guessed."""
    half = "p" if in_any_language(_EVENING) & set(re.findall(r"[a-z]+", text)) else ""
    for language in languages():
        text = re.sub(rf"\b{re.escape(plain(translator(language)(_NOON)))}\b", "12:00", text)
        if (morning := plain(translator(language)(_MORNING))) in text:
            half, text = "a", text.replace(morning, " ")
    if not (found := next(filter(None, (one.search(text.strip()) for one in _HOURS)), None)):
        raise ValueError
    parts = found.groupdict()
    hour, half = int(parts["h"]), parts.get("half") or half
    if half and hour <= 12:
        hour = hour % 12 + (12 if half == "p" else 0)
    elif not (is_exact or "h" in found[0]) and (len(parts["h"]) == 1 or not parts.get("m")):
        if hour > 12:
            raise ValueError  # it is more likely the day
        message = N_("That hour is ambiguous. Give it as {evening} or as {morning}.")
        minute = parts.get("m") or "00"
        raise BadInput(message, evening=f"{hour % 12 + 12}:{minute}", morning=f"{hour:02}:{minute}")
    return time(hour, int(parts.get("m") or 0)), found.re.sub(" ", text.strip(), 1)


def _in_figures(found: re.Match[str], today: date, language: str) -> list[date]:
    """The day comes first, but English is written both ways."""
    first, second, year = int(found[1]), int(found[3]), found[4]
    if language == ENGLISH and first != second and max(first, second) <= 12 and found[2] != ".":
        message = N_('"{text}" is ambiguous: it could be either month. Name the month.')
        raise BadInput(message, text=found[0])
    day, month = (second, first) if second > 12 else (first, second)
    return _in_years(day, month, year, today)


def _with_month_named(text: str, today: date) -> tuple[list[date], str]:
    """With no month, it is one of the coming days."""
    words, months = re.findall(r"[a-z]+|\d+", text), _names("months")
    numbers = sorted((word for word in words if word.isdigit()), key=len)
    named = [word for word in words if word in months]
    if not (numbers and named):
        return [today + timedelta(days) for days in range(62)], text
    year = numbers[1] if len(numbers) > 1 else None
    for used in (named[-1], *numbers[:2]):
        words.remove(used)
    return _in_years(int(numbers[0]), months[named[-1]], year, today), " ".join(words)


def _in_years(day: int, month: int, year: str | None, today: date) -> list[date]:
    """With no year, a day that has just gone by is in the past, and not eleven months ahead."""
    if year:
        return [date(int(year) + (2000 if len(year) == 2 else 0), month, day)]
    for later in (-1, 0, 1):
        with suppress(ValueError):
            if (found := date(today.year + later, month, day)) > today - timedelta(days=30):
                return [found]
    raise ValueError


def _fits(word: str, day: date, today: date) -> bool:
    if word.isdigit():
        return day.day == int(word)
    if word in in_any_language(_TODAY):
        return day == today
    if word in in_any_language(_TOMORROW):
        return day == today + timedelta(days=1)
    return _names("days").get(word) == day.weekday()


@cache
def _names(kind: str) -> dict[str, int]:
    """Of months or of days, long and short, by the Unicode CLDR."""
    names = {
        plain(name).rstrip("."): number
        for language in languages()
        for width in ("abbreviated", "wide")
        for number, name in getattr(locale_of(language), kind)["format"][width].items()
    }
    cut = {name[:n]: number for name, number in names.items() for n in (3, 4, 5)}
    return {name: number for name, number in cut.items() if name != "jui"} | names
