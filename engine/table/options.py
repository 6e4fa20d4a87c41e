"""What is chosen when a table is made. With nothing chosen, it is the original game."""

from enum import StrEnum
from typing import NamedTuple

from engine.poker.rules import CLASSIC, Chips, Rules
from engine.poker.stakes import Stakes, stakes_at

LEAST_STACK, MOST_STACK = 200, 10_000
LEAST_BLIND, LEAST_DEPTH = 2, 5  # a starting stack holds five big blinds or more
LONGEST_CLOCK = 3600
LONGEST_LEVEL = 120  # hands or minutes
LONGEST_ENTRY = 20


class Difficulty(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class Options(NamedTuple):
    seats: int = 6
    rules: Rules = CLASSIC
    difficulty: Difficulty = Difficulty.NORMAL
    stack: Chips = 1000
    clock: int = 90  # seconds a turn; 0 for none
    private: bool = False
    open: bool = False  # made for guests who name themselves, so it waits for its host
    cash: bool = False
    drop_in: bool = False  # the public kind, with no host
    blind: Chips = 20  # the first big blind
    every: int = 10  # the length of a level
    by_minutes: bool = False  # else by hands
    gentle: bool = False
    ante: bool = False
    entry: int = 3  # levels that take newcomers and rebuys
    rebuys: bool = False

    def stakes(self, level: int) -> Stakes:
        return stakes_at(level, self.blind, self.gentle, self.ante)

    def level(self, hand_number: int, seconds_played: int) -> int:
        if self.cash:
            return 0
        return (seconds_played // 60 if self.by_minutes else max(hand_number - 1, 0)) // self.every


DROP_IN = Options(open=True, cash=True, drop_in=True)
