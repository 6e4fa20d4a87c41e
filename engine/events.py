"""What happened at a table. Every event may be shown to anyone."""

from enum import StrEnum
from typing import NamedTuple

from engine.cards import Cards
from engine.ranking import Kind
from engine.rules import Chips, Seat


class Action(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"


class News(StrEnum):
    JOINED = "joined"
    TIMED_OUT = "timed out"
    AWAY = "away"
    BACK = "back"
    QUIT = "quit"
    OUT = "out"


class Began(NamedTuple):
    number: int
    button: Seat
    stacks: tuple[Chips, ...]  # before the blinds


class Acted(NamedTuple):
    seat: Seat
    action: Action
    cost: Chips
    total: Chips  # the seat's bet in this round
    all_in: bool


class Turned(NamedTuple):
    board: Cards

    @property
    def cards(self) -> Cards:
        """The new ones: the flop, the turn or the river."""
        return self.board if len(self.board) == 3 else self.board[-1:]


class Win(NamedTuple):
    seat: Seat
    won: Chips
    kind: Kind | None  # None without a showdown
    cards: Cards


class Ended(NamedTuple):
    number: int
    board: Cards
    wins: tuple[Win, ...]
    shown: tuple[tuple[Seat, Cards], ...]
    stacks: tuple[Chips, ...]


class Noted(NamedTuple):
    seat: Seat
    news: News


Event = Began | Acted | Turned | Ended | Noted
