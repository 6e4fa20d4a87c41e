"""Leaving a table, coming back to it, and the host's say over who sits at it."""

from engine.poker.rules import PersonId
from engine.table import door, hosting, seating
from engine.table.commands.command import (
    Act,
    Command,
    Order,
    Sender,
    Target,
    never,
    not_offered,
    of_occupant,
)
from engine.table.commands.needs import CLUB, HOST, NOT_A_STAND_IN
from engine.table.log import Event, Noted, Outcome
from engine.table.messages import N_, News, Reason, Refused
from engine.table.roster import Knock
from engine.table.state import Occupant, Role, Status, Table


def _has_something_to_leave(table: Table, me: Occupant) -> bool:
    if me.gone or table.status is Status.OVER:
        return False
    return me.in_game or table.open or table.may_rebuy(me)


QUIT = Command(
    "q",
    needs=(of_occupant(_has_something_to_leave, Reason.TOO_LATE),),
    effect=lambda act: seating.vacate(act.table, act.secret, act.me, Role.QUIT, act.now),
    stale=never,
)


def _sit(act: Act) -> Outcome:
    outcome, _person = door.arrive(
        act.table, door.Arrival(act.person, chips=act.order.number), act.now
    )
    return outcome


SIT = Command(
    "sit",
    needs=(lambda sender: door.why_not_in(sender.table, sender.person),),
    effect=_sit,
    stale=never,
    label=N_("Sit again"),
    chips=("chips",),
    any_game=True,
)


def _in_seat(table: Table, number: int | None) -> Occupant | None:
    return table.seats[number - 1] if number and number <= len(table.seats) else None


def _seat_numbers(table: Table) -> range:
    return range(1, len(table.seats) + 1)


def _not_another_player(sender: Sender, number: int) -> Reason | None:
    target = _in_seat(sender.table, number)
    if target is None or target.gone:
        return Reason.EMPTY_SEAT
    return Reason.OWN_SEAT if target == sender.occupant else None


def _cannot_remove(sender: Sender, number: int) -> Reason | None:
    target = _in_seat(sender.table, number)
    is_host = target and sender.table.person_of(target) == hosting.owner(sender.table)
    return _not_another_player(sender, number) or (Reason.STAND_IN if is_host else None)


def _cannot_host(sender: Sender, number: int) -> Reason | None:
    target = _in_seat(sender.table, number)
    present = target and target.role is Role.SEATED and not target.away
    return _not_another_player(sender, number) or (None if present else Reason.NOT_A_PERSON)


def _seat_has_changed(then: Sender, now: Sender, order: Order) -> bool:
    seen = _in_seat(then.table, order.number)
    target = _in_seat(now.table, order.number)
    if not (seen and target) or not_offered(then, now, order):
        return True
    return (seen.id, seen.role) != (target.id, target.role)


def _remove(act: Act) -> Outcome:
    target = _in_seat(act.table, act.order.number)
    assert target
    return _put_out(act, act.table.person_of(target))


def _put_out(act: Act, person: PersonId) -> Outcome:
    table, roster = act.table.with_person(person, removed=True), act.table.roster
    if roster.stand_in == person:
        table = table.with_roster(stand_in=None)
    if (target := table.occupant_of(person)) is None or target.gone:
        return Outcome(table, [])
    table = table.with_roster(freed_at={**roster.freed_at, target.seat: act.now})
    return seating.vacate(table, act.secret, target, Role.REMOVED, act.now)


def _hand_over(act: Act) -> Outcome:
    target = _in_seat(act.table, act.order.number)
    assert target
    person = act.table.person_of(target)
    table = act.table._replace(host_seat=target.seat).with_roster(owner=person, stand_in=None)
    return Outcome(table, [Noted(person, News.HOSTS)])


REMOVE = Command(
    "remove",
    needs=(HOST,),
    effect=_remove,
    stale=_seat_has_changed,
    target=Target(_seat_numbers, _cannot_remove),
)
HAND_OVER = Command(
    "host",
    needs=(HOST, NOT_A_STAND_IN),
    effect=_hand_over,
    stale=_seat_has_changed,
    target=Target(_seat_numbers, _cannot_host),
)


def _knock_ids(table: Table) -> list[int]:
    return [knock.id for knock in table.roster.knocks]


def _knock(table: Table, number: int | None) -> Knock | None:
    return next((knock for knock in table.roster.knocks if knock.id == number), None)


def _cannot_admit(sender: Sender, number: int) -> Reason | None:
    knock = _knock(sender.table, number)
    return door.why_not_admitted(sender.table, knock) if knock else Reason.NO_SUCH_KNOCK


def _cannot_deny(sender: Sender, number: int) -> Reason | None:
    return None if _knock(sender.table, number) else Reason.NO_SUCH_KNOCK


def _admit(act: Act) -> Outcome:
    knock = _knock(act.table, act.order.number)
    assert knock
    return door.admit(act.table, knock)


def _deny(act: Act) -> Table:
    knock = _knock(act.table, act.order.number)
    assert knock
    return door.without_knocks(act.table, [knock]).with_person(knock.person, removed=True)


ADMIT = Command(
    "admit",
    needs=(HOST,),
    effect=_admit,
    stale=never,
    target=Target(_knock_ids, _cannot_admit),
    any_game=True,
)
DENY = Command(
    "deny",
    needs=(HOST,),
    effect=_deny,
    stale=never,
    target=Target(_knock_ids, _cannot_deny),
    any_game=True,
)


def _drop(act: Act) -> Outcome:
    """Every member of that nickname goes. Their results stay."""
    members = door.namesakes(act.table, act.order.nickname.key, act.person)
    if not members:
        raise Refused(Reason.NO_SUCH_MEMBER)
    table, events = act.table, list[Event]()
    for person in members:
        table, more = _put_out(act._replace(table=table), person)
        table, events = table.with_person(person, member=False), events + more
    knocks = [knock for knock in table.roster.knocks if knock.person in members]
    return Outcome(door.without_knocks(table, knocks), events)


DROP = Command(
    "drop", needs=(HOST, CLUB, NOT_A_STAND_IN), effect=_drop, stale=never, takes_nickname=True
)
