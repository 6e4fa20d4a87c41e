"""A table: a game, who sits at it, and its times. This is all that a token holds."""

from enum import IntEnum, StrEnum
from typing import NamedTuple

from engine.game import Game, new_game
from engine.habits import Habits, first_impression
from engine.rules import CLASSIC, Chips, Rules, Seat

LEVELS = ("easy", "normal", "hard")
ID_BITS = 48
LEAST_STACK, DEFAULT_STACK, MOST_STACK = 200, 1000, 10_000
LONGEST_CLOCK = 3600
MISSES_TO_BE_AWAY = 2


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    OVER = "over"


class Presence(IntEnum):
    INVITED = 0  # the computer plays the seat meanwhile
    SEATED = 1
    LEFT = 2


class Options(NamedTuple):
    seats: int = 6
    rules: Rules = CLASSIC
    level: str = "normal"
    stack: Chips = DEFAULT_STACK
    clock: int = 90  # seconds a turn; 0 for none
    private: bool = False


class Person(NamedTuple):
    presence: Presence
    misses: int = 0  # time-outs in a row
    ahead: bool = False  # has chosen "check or fold" before their turn
    habits: Habits = Habits()

    @property
    def away(self) -> bool:
        return self.misses >= MISSES_TO_BE_AWAY


class Table(NamedTuple):
    id: int
    options: Options
    game: Game
    people: tuple[Person, ...]  # from the first seat on; computers have the other seats
    acted_at: int  # the last action by a person, in Unix seconds
    turn_at: int  # when the actor's clock started
    tick: int = 0  # changes since this hand began

    @property
    def age(self) -> tuple[int, int]:
        """Of two states of one table, the later has the greater age."""
        return self.game.number, self.tick

    @property
    def shared(self) -> bool:
        return len(self.people) > 1

    @property
    def contenders(self) -> list[Seat]:
        """The people who have come and can still win."""
        return [seat for seat in self.game.playing if self.is_person(seat)]

    @property
    def remembered(self) -> int:
        """How many seats the computer players keep habits of."""
        return self.game.places[: len(self.people)].count(0)

    @property
    def status(self) -> Status:
        if self.game.hand.actor is not None:
            return Status.PLAYING
        return Status.WAITING if not self.game.number and self.contenders else Status.OVER

    @property
    def paused(self) -> bool:
        """With everyone away, play stops rather than blind them all out."""
        return all(self.people[seat].away for seat in self.contenders)

    @property
    def deadline(self) -> int | None:
        """When the actor's time runs out."""
        if self.options.clock and self.shared and self.status is Status.PLAYING and not self.paused:
            return self.turn_at + self.options.clock
        return None

    @property
    def host(self) -> Seat | None:
        """Who may start the game: the creator or, if they quit, the next person seated."""
        return next(iter(self.contenders), None)

    def is_person(self, seat: Seat) -> bool:
        return seat < len(self.people) and self.people[seat].presence is not Presence.INVITED


def new_table(table_id: int, options: Options, people: int, now: int) -> Table:
    """A table with every person still to come."""
    invited = Person(Presence.INVITED, habits=first_impression(people))
    game = new_game(options.rules, options.seats, options.stack)
    return Table(table_id, options, game, (invited,) * people, now, now)
