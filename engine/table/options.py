"""What is chosen when a table is made. With nothing chosen, it is the original game."""

from enum import StrEnum
from typing import Annotated, NamedTuple

from engine.poker.rules import CLASSIC, FEWEST_SEATS, MOST_SEATS, STANDARD, Chips, Rules
from engine.poker.stakes import Stakes, stakes_at
from engine.table import kinds
from engine.table.kinds import GameType, Kind, Pace
from engine.table.messages import N_
from engine.table.option_kinds import (
    Changes,
    LevelLength,
    Number,
    OneOf,
    Option,
    Sentence,
    Situation,
    Slot,
    Switch,
    declared,
    label_of,
    plural,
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


def _tell_difficulty(options: "Options", situation: Situation) -> Sentence | None:
    level = Sentence(label_of(OPTIONS["difficulty"], options.difficulty))
    return Sentence(N_("Computers: {level}"), {"level": level}) if situation.has_computers else None


def _tell_rules(options: "Options", situation: Situation) -> Sentence:
    rules = Sentence(label_of(OPTIONS["rules"], options.rules))
    return Sentence(N_("Rules: {rules}"), {"rules": rules})


def _tell_stack(options: "Options", situation: Situation) -> Sentence:
    return Sentence(N_("Starting chips: {chips}"), {"chips": options.stack})


def _tell_clock(options: "Options", situation: Situation) -> Sentence | None:
    if not (options.clock and (situation.open or situation.has_company)):
        return None
    return Sentence(N_("Clock: {clock} a turn"), {"clock": options.clock})


def _tell_entry(options: "Options", situation: Situation) -> Sentence | None:
    if not (situation.open and (levels := situation.entry_levels)):
        return None
    return plural("Open to newcomers for {n} level", "Open to newcomers for {n} levels", levels)


def _tell_rebuys(options: "Options", situation: Situation) -> Sentence | None:
    if not (options.rebuys and (levels := situation.entry_levels)):
        return None
    return plural("Rebuys for {n} level", "Rebuys for {n} levels", levels)


def _tell_buy_in(options: "Options", situation: Situation) -> Sentence | None:
    least, most = options.buy_in_range
    if least == most:
        return None
    return Sentence(N_("Buy-in: {least} to {most}"), {"least": least, "most": most})


def _tell_host_admits(options: "Options", situation: Situation) -> Sentence | None:
    admits = situation.open and options.host_admits
    return Sentence(N_("The host lets each newcomer in.")) if admits else None


class Options(NamedTuple):
    """Each annotation is an option's whole record. Forms and pages show them in this order.

    One with no Slot has its place in the body of a token: see engine/formats/body.py.
    """

    seats: Annotated[
        int, Option("seats", N_("Seats"), _SEATS, basic=True, outlasts_preset=True)
    ] = 6
    difficulty: Annotated[
        Difficulty,
        Option(
            "level", N_("Difficulty"), _DIFFICULTY, basic=True, told=_tell_difficulty,
            outlasts_preset=True,
        ),
    ] = Difficulty.NORMAL  # fmt: skip
    rules: Annotated[Rules, Option("rules", N_("Rules"), _RULES, basic=True, told=_tell_rules)] = (
        CLASSIC
    )
    stack: Annotated[Chips, Option("stack", N_("Chips"), _STACK, basic=True, told=_tell_stack)] = (
        1000
    )
    clock: Annotated[
        int,
        Option(
            "clock", N_("Clock: 90 (s), 5m, 2d"), _CLOCK, basic=True, changes=Changes.ALWAYS,
            told=_tell_clock,
        ),
    ] = 90  # fmt: skip
    private: Annotated[
        bool, Option("private", N_("Private"), Switch(), basic=True, outlasts_preset=True)
    ] = False
    # The table waits for its host to start, and guests name themselves.
    open: Annotated[
        bool, Option("open", "", Switch(), changes=Changes.NEVER, outlasts_preset=True)
    ] = False
    cash: Annotated[bool, Option("game", N_("Kind"), _GAME)] = False
    blind: Annotated[
        Chips, Option("blind", N_("First big blind"), _BLIND, changes=Changes.IN_CASH_TOO)
    ] = 20
    every: Annotated[
        int, Option("every", N_("Level: 10 (hands) or 15m"), _LEVEL, also_sets=("by_minutes",))
    ] = 10
    by_minutes: bool = False
    gentle: Annotated[bool, Option("rise", N_("Blinds rise"), _RISE)] = False
    ante: Annotated[bool, Option("ante", N_("Ante"), Switch(), changes=Changes.IN_CASH_TOO)] = False
    entry: Annotated[int, Option("entry", N_("Levels of late entry"), _ENTRY, told=_tell_entry)] = 3
    rebuys: Annotated[bool, Option("rebuys", N_("Rebuys"), Switch(), told=_tell_rebuys)] = False
    # What a player may bring to a cash game. 0 stands for the starting stack.
    least: Annotated[
        Chips,
        Option("least", N_("Least buy-in"), _LEAST, changes=Changes.ALWAYS, told=_tell_buy_in),
        Slot(2),
    ] = 0
    most: Annotated[
        Chips, Option("most", N_("Most buy-in"), _MOST, changes=Changes.ALWAYS), Slot(3)
    ] = 0
    host_admits: Annotated[
        bool,
        Option(
            "ask", N_("Newcomers wait for my yes"), Switch(), told=_tell_host_admits,
            outlasts_preset=True,
        ),
        Slot(1),
    ] = False  # fmt: skip
    # These two, with `open`, are how a token says the table's kind.
    club: Annotated[bool, Slot(4)] = False
    drop_in: bool = False

    @property
    def kind(self) -> Kind:
        if self.club:
            return kinds.AT_A_CLUB
        return kinds.DROP_IN if self.drop_in else kinds.OPEN if self.open else kinds.NAMED

    @property
    def pace(self) -> Pace:
        return kinds.SLOW if self.clock > kinds.LONGEST_LIVE_CLOCK else kinds.LIVE

    @property
    def game(self) -> GameType:
        return kinds.CASH if self.cash else kinds.TOURNAMENT

    @property
    def allows_rebuys(self) -> bool:
        """Whether a player with no chips may buy again, while the game takes entries."""
        return self.rebuys or not self.game.knocks_out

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
        if not self.game.has_levels:
            return 0
        return (seconds_played // 60 if self.by_minutes else max(hand_number - 1, 0)) // self.every

    def before_a_preset(self) -> "Options":
        """With the defaults of all that a preset decides."""
        return self._replace(**{
            field: self._field_defaults[field]
            for name, option in OPTIONS.items()
            if not option.outlasts_preset
            for field in (name, *option.also_sets)
        })  # fmt: skip


OPTIONS = declared(Options, Option)
DROP_IN = Options(open=True, cash=True, drop_in=True)
