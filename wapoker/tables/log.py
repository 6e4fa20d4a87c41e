"""Events as JSON lists, for rows and for the files of past hands."""

import json
from collections.abc import Callable, Iterable
from typing import Any

from engine.events import Acted, Action, Began, Ended, Event, News, Noted, Turned, Win
from engine.ranking import Kind

_TAGS = {Began: "b", Acted: "a", Turned: "t", Ended: "e", Noted: "n"}


def read_ended(number: int, board: Any, wins: Any, shown: Any, stacks: Any) -> Ended:
    return Ended(
        number,
        tuple(board),
        tuple(Win(s, won, None if k is None else Kind(k), tuple(five)) for s, won, k, five in wins),
        tuple((seat, tuple(cards)) for seat, cards in shown),
        tuple(stacks),
    )


_ACTIONS = {action.value: action for action in Action}
_READERS: dict[str, Callable[..., Event]] = {
    "b": lambda number, button, stacks: Began(number, button, tuple(stacks)),
    "a": lambda seat, action, *rest: Acted(seat, _ACTIONS[action], *rest),
    "t": lambda board: Turned(tuple(board)),
    "e": read_ended,
    "n": lambda seat, news: Noted(seat, News(news)),
}


def to_lists(events: Iterable[Event]) -> list[tuple[object, ...]]:
    return [(_TAGS[type(event)], *event) for event in events]


def from_lists(lists: Iterable[list[Any]]) -> list[Event]:
    return [_READERS[fields[0]](*fields[1:]) for fields in lists]


def to_json(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False).encode()
