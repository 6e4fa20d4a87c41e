"""Who gets in: newcomers, people who come back, and those who must wait for the host."""

from typing import NamedTuple

from engine.poker.rules import Chips, PersonId, Seat
from engine.table import accounts, seating
from engine.table.log import Noted, Outcome
from engine.table.messages import News, Reason, Refused
from engine.table.roster import Knock, Nickname, Person
from engine.table.state import Role, Status, Table

MOST_PEOPLE, MOST_KNOCKS = 200, 10
_KNOCK_SECONDS, _SLOW_KNOCK_SECONDS = 900, 3 * 86_400
_STRANGERS_KEPT = 30  # who have knocked and were not let in


class Arrival(NamedTuple):
    """Someone who comes to sit."""

    person: PersonId | None = None  # if a token or a PIN says who they are
    nickname: Nickname = Nickname()
    seat: Seat | None = None  # a seat that the host named; else the table chooses
    chips: Chips | None = None


def namesakes(table: Table, key: str, but: PersonId | None = None) -> list[PersonId]:
    """The other people who have that nickname, those who wait included."""
    if not key:
        return []
    roster = table.roster
    return [
        person
        for person, one in roster.people.items()
        if one.key == key and person != but and not one.computer
        and (one.member or roster.knock_of(person))
    ]  # fmt: skip


def _is_here(table: Table, person: PersonId) -> bool:
    """Between a club's games, nobody is."""
    if table.roster.knock_of(person):
        return True
    one = table.occupant_of(person)
    return not (one is None or one.gone or (table.options.club and table.status is Status.OVER))


def _row_holder(table: Table, person: PersonId | None, others: list[PersonId]) -> PersonId | None:
    candidates = others[::-1] if person is None else [person, *others[::-1]]
    return next((one for one in candidates if accounts.of_person(table, one)), None)


def why_no_newcomer(table: Table) -> Reason | None:
    """A club takes a member even while it has no seat to give."""
    people = table.roster.people
    if not table.options.club and (reason := seating.why_no_entry(table)):
        return reason
    if not table.open:
        return Reason.CLOSED
    if table.options.club:
        full = (
            len(people) >= MOST_PEOPLE
            and sum(p.member and not p.computer for p in people.values()) >= MOST_PEOPLE
        )
        return Reason.CLUB_FULL if full else None
    if seating.free_seat(table) is None:
        return Reason.FULL
    full = max(len(people), len(table.roster.departed)) >= MOST_PEOPLE
    return Reason.TOO_MANY_PEOPLE if full else None


def _must_wait(table: Table, me: Person, others: list[PersonId]) -> bool:
    if table.options.drop_in:
        return False
    if me.member or me.removed:
        return me.removed
    contested = any(table.options.club or table.roster.person(one).removed for one in others)
    return table.options.ask or contested


def why_not_in(table: Table, person: PersonId | None, key: str = "") -> Reason | None:
    """Why they could neither sit nor knock. `key` is the nickname of someone who is not known."""
    me = Person(key=key, member=False) if person is None else table.roster.person(person)
    if person is not None and _is_here(table, person):
        return Reason.KNOCKING if table.roster.knock_of(person) else Reason.HAS_SEAT
    if not me.member and (reason := why_no_newcomer(table)):
        return reason
    others = namesakes(table, me.key, person)
    if any(_is_here(table, other) for other in others):
        return Reason.NAME_TAKEN
    waits = _must_wait(table, me, others)
    if waits and len(table.roster.knocks) >= MOST_KNOCKS:
        return Reason.TOO_MANY_KNOCKS
    if table.options.club and (waits or not me.member):
        return None
    if len(table.roster.departed) > MOST_PEOPLE:
        return Reason.TOO_MANY_PEOPLE
    return seating.why_no_seat(table, _row_holder(table, person, others))


def arrive(table: Table, arrival: Arrival, now: int) -> tuple[Outcome, PersonId]:
    if arrival.seat is not None:
        return _claim(table, arrival.seat)
    person, (name, key) = arrival.person, arrival.nickname
    me = Person(name, key, member=False) if person is None else table.roster.person(person)
    if reason := why_not_in(table, person, key):
        raise Refused(reason, name=me.name)
    accounts.checked_buy_in(table, arrival.chips)
    if _must_wait(table, me, namesakes(table, me.key, person)):
        table, person = _known_without_a_seat(table, person, me)
        return _knock(table, person, arrival.chips or 0, now), person
    return _let_in(table, person, me, arrival.chips)


def _claim(table: Table, seat: Seat) -> tuple[Outcome, PersonId]:
    named = table.seats[seat]
    if named is None or not seating.is_claimable(table, seat):
        raise Refused(
            Reason.COMPUTER_SEAT if named and named.role is Role.COMPUTER else Reason.SEAT_TAKEN
        )
    person = table.person_of(named)
    if named.role is Role.INVITED:
        table = table.with_occupant(named._replace(role=Role.SEATED))
    else:
        before = table.roster.person(person)
        table, person = seating.take_seat(table, None, person, None)
        table = table.with_person(person, name=before.name, key=before.key)
    return Outcome(table, [Noted(person, News.JOINED)]), person


def _let_in(
    table: Table, person: PersonId | None, me: Person, chips: Chips | None
) -> tuple[Outcome, PersonId]:
    holder = _row_holder(table, person, namesakes(table, me.key, person))
    if table.options.club and seating.why_no_seat(table, holder):
        table, person = _known_without_a_seat(table, person, me)
        events = []
    else:
        table, person = seating.take_seat(table, person, holder, chips)
        events = [Noted(person, News.JOINED)]
    if not me.member or me.removed:
        table = table.with_person(person, name=me.name, key=me.key, member=True, removed=False)
    return Outcome(table._replace(shared=True), [*events]), person


def _known_without_a_seat(
    table: Table, person: PersonId | None, me: Person
) -> tuple[Table, PersonId]:
    if person is None:
        person = table.roster.last_unseated - 1
    people = {**table.roster.people, person: me}
    strangers = [p for p, one in people.items() if p < 0 and not (one.member or one.computer)]
    for old in strangers[:-_STRANGERS_KEPT]:
        if not (table.roster.knock_of(old) or accounts.of_person(table, old) or old == person):
            del people[old]
    last_unseated = min(person, table.roster.last_unseated)
    return table.with_roster(people=people, last_unseated=last_unseated), person


def _knock(table: Table, person: PersonId, chips: Chips, now: int) -> Outcome:
    roster, slow = table.roster, table.options.club or table.options.clock > 3600
    lapses_at = now + (_SLOW_KNOCK_SECONDS if slow else _KNOCK_SECONDS)
    knock = Knock(roster.last_knock + 1, person, lapses_at, chips)
    return Outcome(table.with_roster(knocks=(*roster.knocks, knock), last_knock=knock.id), [])


def why_not_admitted(table: Table, knock: Knock) -> Reason | None:
    others = namesakes(table, table.roster.person(knock.person).key, knock.person)
    if any(_is_here(table, other) for other in others):
        return Reason.SEAT_TAKEN
    if not table.options.club:
        return seating.why_no_seat(table, _row_holder(table, knock.person, others))
    is_new = not table.roster.person(knock.person).member
    return Reason.CLUB_FULL if is_new and why_no_newcomer(table) is Reason.CLUB_FULL else None


def admit(table: Table, knock: Knock) -> Outcome:
    least, most = table.options.buy_in_range  # which the host may have changed meanwhile
    chips = min(max(knock.chips, least), most) if knock.chips else None
    me = table.roster.person(knock.person)
    return _let_in(without_knocks(table, [knock]), knock.person, me, chips)[0]


def without_knocks(table: Table, gone: list[Knock]) -> Table:
    return table.with_roster(knocks=tuple(one for one in table.roster.knocks if one not in gone))
