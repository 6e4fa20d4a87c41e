"""Who the host is, and who stands in when the host is gone, away or silent."""

from engine.poker.hand import clockwise
from engine.poker.rules import PersonId
from engine.table.log import Noted, Outcome
from engine.table.messages import News
from engine.table.state import MISSES_TO_BE_AWAY, Occupant, Role, Status, Table

SECONDS_TO_ANSWER = 120
QUIET_SECONDS = 600  # with no person's action, after which a table counts as at rest


def _people_from_host_seat(table: Table) -> list[Occupant]:
    order = (table.seats[seat] for seat in clockwise(table.host_seat - 1, len(table.seats)))
    return [one for one in order if one and one.role is Role.SEATED]


def owner(table: Table) -> PersonId | None:
    """The host by right, whether they are there or not."""
    if table.roster.owner is not None:
        return table.roster.owner
    people = _people_from_host_seat(table)
    return table.person_of(people[0]) if people else None


def acting_host(table: Table) -> PersonId | None:
    """Who has the role now: the owner, a caller whom they did not answer, or the next person."""
    if table.options.drop_in:
        return None
    stand_in, playing = table.roster.stand_in, table.status is Status.PLAYING
    if stand_in is not None and (not playing or _is_present(table, stand_in)):
        return stand_in
    by_right = owner(table)
    if _is_present(table, by_right) or (table.options.club and not playing):
        return by_right
    next_person = min(_people_from_host_seat(table), key=lambda one: one.away, default=None)
    return None if next_person is None else table.person_of(next_person)


def may_host(table: Table, person: PersonId) -> bool:
    """An owner who was called away, or who runs a club, takes the role back by using it."""
    if person == acting_host(table):
        return True
    if person != table.roster.owner:
        return False
    own = table.occupant_of(person)
    return table.options.club or (
        table.roster.stand_in is not None and not (own is None or own.gone)
    )


def stands_in(table: Table, person: PersonId) -> bool:
    """Whether the role is only lent to them. Outside a club, an owner who left gave it up."""
    by_right = owner(table)
    own = table.occupant_of(by_right)
    return person != by_right and (table.options.club or not (own is None or own.gone))


def heard_from(table: Table, person: PersonId, now: int) -> Table:
    """Anything that the host does answers a call, and ends a stand-in's turn at the role."""
    roster = table.roster
    if roster.stand_in is not None and person == roster.owner:
        table = table.with_roster(stand_in=None, call=None)
        own = table.occupant_of(person)
        return table.with_present(own, now) if own and own.away else table
    if roster.call and person in (acting_host(table), roster.owner):
        return table.with_roster(call=None)
    return table


def call_lapses(table: Table) -> Outcome:
    """The host has not answered, and so is away."""
    assert table.roster.call
    caller = table.roster.call.caller
    silent = table.occupant_of(acting_host(table))
    by_right = owner(table)
    if silent and silent.in_game:
        table = table.with_occupant(silent._replace(misses=MISSES_TO_BE_AWAY))
    table = table.with_roster(call=None, stand_in=caller, owner=by_right)
    return Outcome(table, [Noted(caller, News.STANDS_IN)])


def _is_present(table: Table, person: PersonId | None) -> bool:
    one = table.occupant_of(person)
    return one is not None and one.role is Role.SEATED and not one.away
