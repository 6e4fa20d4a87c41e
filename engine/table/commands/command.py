"""What a command's record holds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from engine.poker.rules import Serial
from engine.table.log import Outcome
from engine.table.messages import News, Reason
from engine.table.state import Occupant, Table


class Asker(NamedTuple):
    """A player, and the table as they find it."""

    table: Table
    person: Serial
    occupant: Occupant | None  # None while they have no seat
    hosts: bool


class Need(NamedTuple):
    holds: Callable[[Asker], object]
    otherwise: Reason


class Target(NamedTuple):
    """What the number after a word names, as in `remove3`."""

    choices: Callable[[Table], Iterable[int]]
    objection: Callable[[Asker, int], Reason | None]


class Order(NamedTuple):
    """A command, as one player gives it."""

    command: "Command"
    number: int = 0  # its chips or its target

    @property
    def word(self) -> str:
        return f"{self.command.word}{self.number}" if self.command.target else self.command.word


class Act(NamedTuple):
    """All that a command's effect works from."""

    table: Table
    secret: bytes
    person: Serial
    order: Order
    now: int

    @property
    def me(self) -> Occupant:
        occupant = self.table.occupant(self.person)
        assert occupant
        return occupant


def objection(asker: Asker, order: Order) -> Reason | None:
    """Why the order would be refused, whatever its chips."""
    command = order.command
    for holds, reason in command.needs:
        if not holds(asker):
            return reason
    return command.target.objection(asker, order.number) if command.target else None


def not_offered(then: Asker, now: Asker, order: Order) -> bool:
    """The usual test of staleness: the page that it was sent from did not offer it."""
    return objection(then, order) is not None


def never(then: Asker, now: Asker, order: Order) -> bool:
    """For a command that any old link of the game may give."""
    return False


@dataclass(frozen=True, eq=False)
class Command:
    word: str  # what is sent after a token
    needs: tuple[Need, ...]  # the first that fails gives the reason for the refusal
    effect: Callable[[Act], Table | Outcome]
    # Whether it was given on a page that showed something other than what it would now do.
    stale: Callable[[Asker, Asker, Order], bool] = not_offered
    news: News | None = None  # told of the player who gives it
    label: str = ""  # of the link that gives it
    target: Target | None = None
    chips: tuple[str, ...] = ()  # the fields that may hold its amount, if the word does not
    is_move: bool = False  # it answers a decision in a hand
    quiet: bool = False  # if it would change nothing, the answer is the table and not a refusal


def of_occupant(holds: Callable[[Table, Occupant], object], otherwise: Reason) -> Need:
    """A need that nobody meets without a seat."""
    return Need(lambda asker: asker.occupant and holds(asker.table, asker.occupant), otherwise)


def of_table(holds: Callable[[Table], object], otherwise: Reason) -> Need:
    return Need(lambda asker: holds(asker.table), otherwise)
