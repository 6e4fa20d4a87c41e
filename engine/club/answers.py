"""Who is in for a club's game, who waits for a place, and who moves up."""

from engine.poker.rules import Chips, PersonId
from engine.table import seating
from engine.table.log import Event, Noted, Outcome
from engine.table.messages import News, Reason
from engine.table.roster import row_of
from engine.table.state import Status, Table


def coming(table: Table) -> list[PersonId]:
    """While a game is open."""
    return [table.person_of(one) for one in table.people]


def waiting(table: Table) -> tuple[PersonId, ...]:
    return table.plan.queue


def is_full(table: Table) -> bool:
    return seating.free_seat(table) is None


def why_no_seat(table: Table, person: PersonId) -> Reason | None:
    if table.status is Status.OVER:
        return Reason.NO_GAME_OPEN
    if table.has_seat(person):
        return Reason.HAS_SEAT
    holder = _row_holder(table, person)
    return Reason.NAME_TAKEN if table.has_seat(holder) else seating.why_no_seat(table, holder)


def why_not_in(table: Table, person: PersonId) -> Reason | None:
    """A game that is full still takes them, on its waiting list."""
    if person in table.plan.queue:
        return Reason.ON_THE_LIST
    return None if (reason := why_no_seat(table, person)) is Reason.FULL else reason


def say_yes(table: Table, person: PersonId, chips: Chips | None) -> Outcome:
    """A club takes a member even while it has no game to offer."""
    if not table.roster.person(person).welcome or why_not_in(table, person):
        return Outcome(table, [])
    table = without_answer(table, person)
    if why_no_seat(table, person):
        return Outcome(table.with_plan(queue=(*table.plan.queue, person)), [])
    table, _ = seating.take_seat(table, person, _row_holder(table, person), chips)
    return Outcome(table, [Noted(person, News.JOINED)])


def without_answer(table: Table, person: PersonId) -> Table:
    lists = {name: getattr(table.plan, name) for name in ("queue", "cannot_come", "moved_up")}
    return table.with_plan(**{n: tuple(p for p in one if p != person) for n, one in lists.items()})


def with_list_moved_up(table: Table) -> Outcome:
    """Whoever can no longer play leaves the list, and its first take the seats that are free."""
    events = list[Event]()
    for person in table.plan.queue:
        reason = why_no_seat(table, person)
        if not table.roster.person(person).welcome or reason not in (None, Reason.FULL):
            table = without_answer(table, person)
        elif reason:
            break
        else:
            table, _ = say_yes(without_answer(table, person), person, None)
            table = table.with_plan(moved_up=(*table.plan.moved_up, person))
            events.append(Noted(person, News.MOVED_UP))
    return Outcome(table, events)


def _row_holder(table: Table, person: PersonId) -> PersonId | None:
    return seating.row_holder(table, row_of(table.roster.people, person))
