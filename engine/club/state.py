"""A club. It is in the store alone: no token holds it, and no token changes it."""

from enum import StrEnum
from typing import Any, NamedTuple

from engine.poker.rules import PersonId
from engine.table.bookkeeping import Door
from engine.table.log import Outcome
from engine.table.roster import STRANGER, People, Person

MOST_MEMBERS = 200
# Ids are random, so that a backup which is put back gives none out twice. No table counts so far.
MEMBER_IDS = range(10**8, 10**9)


class Repeat(StrEnum):
    NEVER = "never"
    WEEK = "week"
    TWO_WEEKS = "2weeks"
    MONTH = "month"  # on the same weekday of the month


class Schedule(NamedTuple):
    zone: str = "UTC"
    repeat: Repeat = Repeat.NEVER
    first_at: int = 0  # the last date that a person chose. Those that follow keep its hour.
    next_at: int = 0  # of the game that opens by itself, once the present one has ended


class Points(NamedTuple):
    """What each place of a tournament scores, from a season on."""

    season: int  # counted from 0
    by_place: tuple[int, ...]  # empty for one point, and one for each person who placed lower
    chosen_by: PersonId


class Club(NamedTuple):
    name: str
    first_table: int  # its id. The club has its code, and the PINs come from its secret.
    table_id: int  # of the present game: the one that is open, in play, or last ended
    founder: PersonId
    owner: PersonId
    people: People  # the members, those who were, and those who have asked to be
    organisers: tuple[PersonId, ...] = ()
    open: bool = True
    host_admits: bool = False
    door: Door = Door()
    games_ended: int = 0
    seasons: tuple[int, ...] = ()  # the game at which each season after the first began
    schedule: Schedule = Schedule()
    points: tuple[Points, ...] = ()
    amendments: int = 0  # how often a result has been voided, corrected or added

    def points_of(self, season: int) -> Points | None:
        return next((one for one in reversed(self.points) if one.season <= season), None)

    def person(self, person: PersonId) -> Person:
        return self.people.get(person, STRANGER)

    @property
    def members(self) -> list[PersonId]:
        return [person for person, one in self.people.items() if one.welcome]

    def with_person(self, person: PersonId, **changes: Any) -> "Club":
        return self._replace(
            people={**self.people, person: self.person(person)._replace(**changes)}
        )


class Step(NamedTuple):
    """What a change makes of a club and of its present game."""

    club: Club
    outcome: Outcome


def new_member_id(people: People, dice: int) -> PersonId:
    person = MEMBER_IDS[dice % len(MEMBER_IDS)]
    return new_member_id(people, dice + 1) if person in people else person
