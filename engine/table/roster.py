"""What a table knows that it does not need in order to go on. No token holds any of it.

A person is whoever has come to a table, and an occupant is one stay of a person in a seat. A
person's id is the occupant_id of their first stay. It is negative if they had to wait for that.
"""

from collections.abc import Mapping
from typing import NamedTuple

from engine.poker.rules import Chips, OccupantId, PersonId, Seat
from engine.table.options import Options


class Nickname(NamedTuple):
    text: str = ""  # empty for a person who gave none
    key: str = ""  # the same for two nicknames that a reader could not tell apart


class Person(NamedTuple):
    name: str = ""
    key: str = ""
    computer: bool = False
    member: bool = True  # False until the host lets them in, and once a club has dropped them
    removed: bool = False  # they come back only by the host's yes

    @property
    def welcome(self) -> bool:
        """Whether they have been let in, and not put out since."""
        return self.member and not self.removed


class Account(NamedTuple):
    """A row of the standings, for a person who no longer has a seat."""

    stack: Chips  # as of the last hand that ended
    bought: Chips
    buy_ins: int = 1
    exit: int = 0


class Knock(NamedTuple):
    """Someone who waits for the host's yes."""

    id: int
    person: PersonId
    lapses_at: int
    chips: Chips = 0


class HostCall(NamedTuple):
    caller: PersonId
    lapses_at: int


class Roster(NamedTuple):
    people: Mapping[PersonId, Person] = {}
    stays: Mapping[OccupantId, PersonId] = {}  # whose each stay is, unless it is their first
    departed: Mapping[PersonId, Account] = {}
    # What a seated person has bought, unless that is one starting stack for each buy-in.
    bought: Mapping[PersonId, Chips] = {}
    # For a stay that is dealt into this hand and has ended: who now holds its chips.
    heirs: Mapping[OccupantId, PersonId] = {}
    knocks: tuple[Knock, ...] = ()
    last_knock: int = 0
    last_unseated: PersonId = 0  # the last of the negative ids
    owner: PersonId | None = None  # the host. If it is not known, `Table.host_seat` says.
    stand_in: PersonId | None = None  # for a host who did not answer a call
    call: HostCall | None = None
    freed_at: Mapping[Seat, int] = {}  # when the host freed each seat
    # How many ids each seat passes over next, since a lost store may have given them out.
    skips: Mapping[Seat, int] = {}
    club: str = ""  # its name
    seasons: tuple[int, ...] = ()  # the game at which each season after the first began
    incomplete: bool = False  # rows of this game were lost with the store
    club_lost: bool = False  # this was a club, until the store was lost

    def person(self, person: PersonId) -> Person:
        return self.people.get(person, _UNKNOWN)

    def knock_of(self, person: PersonId | None) -> Knock | None:
        return next((knock for knock in self.knocks if knock.person == person), None)


_UNKNOWN = Person(member=False)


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
