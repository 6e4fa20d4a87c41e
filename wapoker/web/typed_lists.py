"""Lists of blinds, percentages and points, as people type them."""

import re

from engine.table.options import Level
from wapoker.common.errors import BadInput
from wapoker.common.language import N_
from wapoker.web import quantities

MOST_LEVELS, MOST_PLACES, LONGEST_BREAK, _HIGHEST = 40, 200, 60, 10**7
_BREAK = N_("break")  # the words that may go with its length


def levels(text: str) -> tuple[Level, ...]:
    items = _items(text)
    if len(items) > MOST_LEVELS:
        raise BadInput(N_("List {most} levels and breaks at most."), most=MOST_LEVELS)
    found: list[Level] = []
    for item in items:
        if minutes := _break_minutes(item):
            if not found or found[-1].break_minutes:
                raise BadInput(N_("A break comes after a level."))
            found[-1] = found[-1]._replace(break_minutes=minutes)
            continue
        big = quantities.big_blind(item)
        if big % 2 or not (found[-1].big if found else 2) <= big <= _HIGHEST:
            message = N_("Each big blind must be even, and no lower than the last: not {chips}.")
            raise BadInput(message, chips=big)
        found.append(Level(big))
    return tuple(found)


def _items(text: str) -> list[str]:
    """A list that is pasted into one line has only commas or spaces left."""
    for between in (r"[;\n]", r", ", r"(?<=[\w%])\s+(?=[1-9])"):
        if len(items := [one.strip() for one in re.split(between, text) if one.strip()]) > 1:
            break
    return items


def _break_minutes(item: str) -> int:
    """0 for a level. Here `10m` is ten minutes, and never ten million."""
    words = quantities.plain(item).split()
    item = " ".join(word for word in words if word not in quantities.in_any_language(_BREAK))
    if not re.fullmatch(r"\d+ ?(m|mn|min\w*\.?|h)", item):
        if len(item.split()) < len(words):
            raise BadInput(N_("Give a break its length, as in 100; 10m; 200."))
        return 0
    if not 1 <= (minutes := quantities.length(item, quantities.MINUTE)[0] // 60) <= LONGEST_BREAK:
        raise BadInput(N_("A break lasts 1 to {most} minutes."), most=LONGEST_BREAK)
    return minutes


def by_place(text: str) -> tuple[int, ...]:
    """Whole numbers, first place first."""
    found = tuple(map(quantities.amount, re.findall(r"[^\s;,/%]+", text)[: MOST_PLACES + 1]))
    if not 1 <= len(found) <= MOST_PLACES or not all(0 <= one <= 10_000 for one in found):
        message = N_("List up to {most} numbers from 0 to {highest}, first place first.")
        raise BadInput(message, most=MOST_PLACES, highest=10_000)
    return found


def percentages(text: str) -> tuple[int, ...]:
    found = by_place(text)
    if sum(found) != 100 or not all(found):
        message = N_("The prizes must each be over 0, and add up to 100. These make {total}.")
        raise BadInput(message, total=sum(found))
    return found
