"""What is chosen when a table is made. With nothing chosen, it is the original game."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from engine.poker.rules import CLASSIC, FEWEST_SEATS, MOST_SEATS, STANDARD, Chips, Rules
from engine.poker.stakes import Stakes, stakes_at
from engine.table.messages import N_
from engine.table.option_kinds import (
    Changes,
    LevelLength,
    Number,
    OneOf,
    Option,
    Slot,
    Switch,
    declared,
)

LEAST_STACK, MOST_STACK = 200, 1_000_000
LEAST_DEPTH = 5  # a starting stack holds this many big blinds or more
LONGEST_CLOCK = 3 * 86_400


class Difficulty(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


def _highest_blind(options: "Options") -> Chips:
    return options.stack // LEAST_DEPTH // 2 * 2


_SEATS = Number(FEWEST_SEATS, MOST_SEATS, N_("Choose {least} to {most} seats."))
_DIFFICULTY = OneOf({
    "easy": (Difficulty.EASY, N_("Easy")),
    "normal": (Difficulty.NORMAL, N_("Normal")),
    "hard": (Difficulty.HARD, N_("Hard")),
})  # fmt: skip
_RULES = OneOf({"classic": (CLASSIC, N_("Classic")), "standard": (STANDARD, N_("Standard"))})
_STACK = Number(LEAST_STACK, MOST_STACK, N_("Start with {least} to {most} chips."))
_CLOCK = Number(
    0,
    LONGEST_CLOCK,
    N_("Give a turn up to three days, such as 90, 5m or 2d, or 0 for no clock."),
    written_as="seconds",
)
_GAME = OneOf({"tournament": (False, N_("Tournament")), "cash": (True, N_("Cash"))})
_BLIND = Number(
    2,
    _highest_blind,
    N_("The first big blind must be an even number from {least} to {most}."),
    2,
    "blinds",
)
_LEVEL = LevelLength(
    120, N_("A level lasts 1 to {most} hands, such as 10, or as many minutes, such as 15m.")
)
_RISE = OneOf({"double": (False, N_("Double")), "gentle": (True, N_("By half"))})
_ENTRY = Number(0, 20, N_("Take late entries for {least} to {most} levels."))
_LEAST = Number(
    lambda options: options.blind,
    MOST_STACK,
    N_("The least buy-in is from {least} to {most} chips."),
)
_MOST = Number(
    lambda options: max(options.least, options.blind),
    MOST_STACK,
    N_("The most buy-in is from {least} to {most} chips."),
)


class Options(NamedTuple):
    """Each line is an option's whole record. Forms show them in this order.

    One with no Slot has its place in the body of a token: see engine/formats/body.py.
    """

    seats: Annotated[int, Option("seats", N_("Seats"), _SEATS, basic=True)] = 6
    difficulty: Annotated[
        Difficulty, Option("level", N_("Difficulty"), _DIFFICULTY, basic=True)
    ] = Difficulty.NORMAL
    rules: Annotated[Rules, Option("rules", N_("Rules"), _RULES, basic=True)] = CLASSIC
    stack: Annotated[Chips, Option("stack", N_("Chips"), _STACK, basic=True)] = 1000
    clock: Annotated[
        int,
        Option("clock", N_("Clock: 90 (s), 5m, 2d"), _CLOCK, basic=True, changes=Changes.ALWAYS),
    ] = 90
    private: Annotated[bool, Option("private", N_("Private"), Switch(), basic=True)] = False
    # The table waits for its host to start, and guests name themselves.
    open: Annotated[bool, Option("open", "", Switch(), changes=Changes.NEVER)] = False
    cash: Annotated[bool, Option("game", N_("Kind"), _GAME)] = False
    blind: Annotated[
        Chips, Option("blind", N_("First big blind"), _BLIND, changes=Changes.IN_CASH_TOO)
    ] = 20
    every: Annotated[int, Option("every", N_("Level: 10 (hands) or 15m"), _LEVEL)] = 10
    by_minutes: bool = False
    gentle: Annotated[bool, Option("rise", N_("Blinds rise"), _RISE)] = False
    ante: Annotated[bool, Option("ante", N_("Ante"), Switch(), changes=Changes.IN_CASH_TOO)] = False
    entry: Annotated[int, Option("entry", N_("Levels of late entry"), _ENTRY)] = 3
    rebuys: Annotated[bool, Option("rebuys", N_("Rebuys"), Switch())] = False
    # What a player may bring to a cash game. 0 stands for the starting stack.
    least: Annotated[
        Chips, Option("least", N_("Least buy-in"), _LEAST, changes=Changes.ALWAYS), Slot(2)
    ] = 0
    most: Annotated[
        Chips, Option("most", N_("Most buy-in"), _MOST, changes=Changes.ALWAYS), Slot(3)
    ] = 0
    ask: Annotated[bool, Option("ask", N_("Newcomers wait for my yes"), Switch()), Slot(1)] = False
    club: Annotated[bool, Slot(4)] = False
    drop_in: bool = False  # the public kind of table, with no host

    @property
    def buy_in_range(self) -> tuple[Chips, Chips]:
        if not self.cash:
            return self.stack, self.stack
        least = self.least or min(self.stack, self.most or self.stack)
        return least, self.most or max(self.stack, self.least)

    @property
    def usual_buy_in(self) -> Chips:
        least, most = self.buy_in_range
        return min(max(self.stack, least), most)

    def stakes(self, level: int) -> Stakes:
        return stakes_at(level, self.blind, self.gentle, self.ante)

    def level(self, hand_number: int, seconds_played: int) -> int:
        if self.cash:
            return 0
        return (seconds_played // 60 if self.by_minutes else max(hand_number - 1, 0)) // self.every


OPTIONS = declared(Options, Option)
DROP_IN = Options(open=True, cash=True, drop_in=True)
