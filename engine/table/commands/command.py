"""What a command's record holds."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from engine.poker.rules import PersonId
from engine.table.log import Outcome
from engine.table.messages import News, Reason
from engine.table.options import Options
from engine.table.roster import Nickname
from engine.table.state import Occupant, Table


class Sender(NamedTuple):
    """A person, and the table as they find it."""

    table: Table
    person: PersonId
    occupant: Occupant | None  # None while they have no seat
    hosts: bool
    now: float


Need = Callable[[Sender], Reason | None]  # gives the reason for a refusal, if there is one


class Target(NamedTuple):
    """What the number after a word names, as in `remove3`."""

    choices: Callable[[Table], Iterable[int]]
    objection: Callable[[Sender, int], Reason | None]


class Order(NamedTuple):
    """A command, as one player gives it."""

    command: "Command"
    number: int | None = None  # its chips or its target
    nickname: Nickname = Nickname()
    options: Options | None = None
    computers: int | None = None

    @property
    def word(self) -> str:
        return f"{self.command.word}{self.number}" if self.command.target else self.command.word


class Act(NamedTuple):
    """All that a command's effect works from."""

    table: Table
    secret: bytes
    person: PersonId
    order: Order
    now: int

    @property
    def me(self) -> Occupant:
        occupant = self.table.occupant_of(self.person)
        assert occupant
        return occupant


def objection(sender: Sender, order: Order) -> Reason | None:
    """Why the order would be refused, whatever its chips."""
    command = order.command
    for need in command.needs:
        if reason := need(sender):
            return reason
    if command.is_so and command.is_so(sender, order):
        return Reason.ALREADY_SO
    return command.target.objection(sender, order.number or 0) if command.target else None


def not_offered(then: Sender, now: Sender, order: Order) -> bool:
    """The usual test of staleness: the page that it was sent from did not offer it."""
    return objection(then, order) is not None


def never(then: Sender, now: Sender, order: Order) -> bool:
    """For a command that any old link of the game may give."""
    return False


@dataclass(frozen=True, eq=False)
class Command:
    word: str  # what is sent after a token
    needs: tuple[Need, ...]  # the first that fails gives the reason for the refusal
    effect: Callable[[Act], Table | Outcome]
    # Whether it was given on a page that showed something other than what it would now do.
    stale: Callable[[Sender, Sender, Order], bool] = not_offered
    news: News | None = None  # told of the player who gives it
    label: str = ""  # of the link that gives it
    target: Target | None = None
    chips: tuple[str, ...] = ()  # the fields that may hold its amount, if the word does not
    takes_nickname: bool = False  # in the field `name`
    takes_options: bool = False  # in the fields of `/new`
    is_so: Callable[[Sender, Order], bool] | None = None  # whether this very order changes nothing
    is_move: bool = False  # it answers a decision in a hand
    quiet: bool = False  # if it would change nothing, the answer is the table and not a refusal
    any_game: bool = False  # a link from an earlier game may give it


def of_sender(holds: Callable[[Sender], object], otherwise: Reason) -> Need:
    return lambda sender: None if holds(sender) else otherwise


def of_occupant(holds: Callable[[Table, Occupant], object], otherwise: Reason) -> Need:
    """A need that nobody meets without a seat."""

    def need(sender: Sender) -> Reason | None:
        if sender.occupant is None:
            return Reason.NO_SEAT
        return None if holds(sender.table, sender.occupant) else otherwise

    return need


def of_table(holds: Callable[[Table], object], otherwise: Reason) -> Need:
    return lambda sender: None if holds(sender.table) else otherwise
