"""Finding hands in a table's log."""

from collections.abc import Sequence
from itertools import takewhile

from engine.poker.events import Began, Ended
from engine.table.log import Event
from wapoker.rows.contents import FinishedHand

_EVENTS_IN_LOG = 600


def hand_starts(events: Sequence[Event]) -> list[int]:
    return [i for i, event in enumerate(events) if isinstance(event, Began)]


def as_file(game: int, events: Sequence[Event], ended: Ended, now: int) -> list[FinishedHand]:
    """Nothing, if the start of the hand is no longer in the log."""
    for start, first in reversed(list(enumerate(events))):
        if isinstance(first, Began) and first.number == ended.number:
            played = takewhile(lambda event: not isinstance(event, Ended), events[start:])
            return [FinishedHand(game, ended.number, (*played, ended), now)]
    return []


def start_of_kept(events: list[Event], new_from: int) -> int:
    """The log keeps the last two hands, and every hand that this change has touched."""
    starts = [0, *hand_starts(events)]
    running = max(i for i in starts if i <= new_from)
    cut = min(running, starts[-2:][0])
    # One change can play through many hands, and between hands there could be no end of notes.
    return max(cut, len(events) - _EVENTS_IN_LOG)
