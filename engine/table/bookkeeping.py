"""What a table keeps beside its play: accounts, its door, its hosts, and what is to come.

A table does not need these in order to go on, so no token holds them.
"""

from collections.abc import Collection, Mapping
from enum import StrEnum
from typing import NamedTuple

from engine.poker.rules import Chips, OccupantId, PersonId, Seat
from engine.table.options import Options


class Account(NamedTuple):
    """A row of the standings."""

    stack: Chips  # as of the last hand that ended
    bought: Chips
    buy_ins: int = 1
    exit: int = 0
    removed: bool = False  # by the host
    # In a field, whose hands are numbered across its tables: how many they have had, and the last.
    hands: int = 0
    last_hand: int = 0


class MissedBlinds(NamedTuple):
    """How many blinds have passed the seat of someone who has left a tournament."""

    seat: Seat
    big: int = 0
    small: int = 0


class Deed(StrEnum):
    REMOVED = "removed"
    ENDED = "ended"
    ABANDONED = "abandoned"  # these two by the club's calendar
    NOBODY_CAME = "nobody came"
    VOIDED = "voided"
    COUNTED = "counted"
    CORRECTED = "corrected"
    UNCORRECTED = "uncorrected"
    ADDED = "added"


class Intervention(NamedTuple):
    """Something that a host did to a game, which is shown with its result."""

    deed: Deed
    by: PersonId | None
    to: PersonId | None = None


class Ledger(NamedTuple):
    departed: Mapping[PersonId, Account] = {}  # of those who no longer have a seat
    # What a seated person has bought, unless that is one starting stack for each buy-in.
    bought: Mapping[PersonId, Chips] = {}
    # For an occupant who was dealt into this hand and has left: who now holds their row.
    row_holders: Mapping[OccupantId, PersonId] = {}
    missed_blinds: Mapping[PersonId, MissedBlinds] = {}
    interventions: tuple[Intervention, ...] = ()
    incomplete: bool = False  # rows of this game were lost with the store


class Knock(NamedTuple):
    """Someone who waits for a yes."""

    id: int
    person: PersonId
    lapses_at: int
    chips: Chips = 0


class Door(NamedTuple):
    """Those who wait to be let in, at a plain table or at a club."""

    knocks: tuple[Knock, ...] = ()
    last_knock: int = 0

    def knock_of(self, person: PersonId | None) -> Knock | None:
        return next((knock for knock in self.knocks if knock.person == person), None)

    def numbered(self, number: int | None) -> Knock | None:
        return next((knock for knock in self.knocks if knock.id == number), None)

    def with_knock(self, person: PersonId, lapses_at: int, chips: Chips | None) -> "Door":
        knock = Knock(self.last_knock + 1, person, lapses_at, chips or 0)
        return Door((*self.knocks, knock), knock.id)

    def without(self, people: Collection[PersonId]) -> "Door":
        return self._replace(knocks=tuple(one for one in self.knocks if one.person not in people))

    def without_lapsed(self, now: int) -> "Door":
        return self._replace(knocks=tuple(one for one in self.knocks if one.lapses_at > now))


class NamedSeats(NamedTuple):
    freed_at: Mapping[Seat, int] = {}  # when each was last left
    # In a cash game: the friend who is awaited at a seat where a computer plays for itself.
    kept_for: Mapping[Seat, PersonId] = {}


class HostCall(NamedTuple):
    caller: PersonId
    lapses_at: int


class Hosts(NamedTuple):
    owner: PersonId | None = None  # if it is not known, `Table.host_seat` says
    organisers: tuple[PersonId, ...] = ()  # only a club has them
    stand_in: PersonId | None = None  # whose call nobody answered
    call: HostCall | None = None


class LastHand(NamedTuple):
    number: int
    dealt: tuple[PersonId | None, ...]  # by seat
    shown: tuple[Seat, ...]  # whose cards everyone has seen
    went_broke: tuple[PersonId, ...] = ()  # until the next deal


class Pending(NamedTuple):
    """What has been chosen and has not happened yet."""

    # For each player who has chosen ahead, the most that they will call. It is not in the token,
    # whose length the other players could watch.
    call_limits: Mapping[OccupantId, Chips] = {}
    top_ups: Mapping[PersonId, Chips] = {}
    options: Options | None = None  # from the next hand, or the next game
    last_hand: LastHand | None = None
    break_until: int = 0
    # In a field, for its director:
    removals: tuple[Intervention, ...] = ()  # of players who sit at another table
    waits_for_rebuy: bool = False


class FieldTable(NamedTuple):
    """What a field knows of one of its tables. It changes with each hand, not with each move."""

    id: int
    people: tuple[PersonId | None, ...]  # by seat. One who has left stays until their hand ends.
    at_rest: bool = True  # no hand is in play
    awake: bool = True  # not everyone is away

    @property
    def size(self) -> int:
        return len(self.people) - self.people.count(None)


class Field(NamedTuple):
    """A tournament over several tables, while it is played."""

    tables: Mapping[int, FieldTable] = {}  # by their numbers
    last_table: int = 0  # no number is given out twice

    def table_of(self, person: PersonId | None) -> int | None:
        found = (number for number, one in self.tables.items() if person in one.people)
        return None if person is None else next(found, None)


class CalledOff(NamedTuple):
    at: int  # when it was to start
    people: tuple[PersonId, ...]  # who were in


class Plan(NamedTuple):
    """What a club has announced of a game, and its members' answers."""

    starts_at: int = 0  # 0 for when the host says
    by_repeat: bool = False  # else a person chose that moment
    note: str = ""
    queue: tuple[PersonId, ...] = ()  # who are in and have no seat, in order
    cannot_come: tuple[PersonId, ...] = ()
    moved_up: tuple[PersonId, ...] = ()  # from the waiting list
    called_off: CalledOff | None = None  # this game, or the one before
