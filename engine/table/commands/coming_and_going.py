"""Leaving a table, and the host's say over who sits at it."""

from engine.table import seating
from engine.table.commands.command import (
    Act,
    Asker,
    Command,
    Order,
    Target,
    never,
    not_offered,
    of_occupant,
)
from engine.table.commands.needs import HOST
from engine.table.log import Noted, Outcome
from engine.table.messages import News, Reason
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


def _in_seat(table: Table, number: int) -> Occupant | None:
    return table.seats[number - 1] if 1 <= number <= len(table.seats) else None


def _seat_numbers(table: Table) -> range:
    return range(1, len(table.seats) + 1)


def _not_another_player(asker: Asker, number: int) -> Reason | None:
    target = _in_seat(asker.table, number)
    if target is None or target.gone:
        return Reason.EMPTY_SEAT
    return Reason.OWN_SEAT if target == asker.occupant else None


def _cannot_host(asker: Asker, number: int) -> Reason | None:
    target = _in_seat(asker.table, number)
    present = target and target.role is Role.SEATED and not target.away
    return _not_another_player(asker, number) or (None if present else Reason.NOT_A_PERSON)


def _seat_has_changed(then: Asker, now: Asker, order: Order) -> bool:
    seen, target = _in_seat(then.table, order.number), _in_seat(now.table, order.number)
    if not (seen and target) or not_offered(then, now, order):
        return True
    return (seen.serial, seen.role) != (target.serial, target.role)


def _remove(act: Act) -> Outcome:
    target = _in_seat(act.table, act.order.number)
    assert target
    return seating.vacate(act.table, act.secret, target, Role.REMOVED, act.now)


def _hand_over(act: Act) -> Outcome:
    target = _in_seat(act.table, act.order.number)
    assert target
    return Outcome(act.table._replace(host_seat=target.seat), [Noted(target.serial, News.HOSTS)])


REMOVE = Command(
    "remove",
    needs=(HOST,),
    effect=_remove,
    stale=_seat_has_changed,
    target=Target(_seat_numbers, _not_another_player),
)
HAND_OVER = Command(
    "host",
    needs=(HOST,),
    effect=_hand_over,
    stale=_seat_has_changed,
    target=Target(_seat_numbers, _cannot_host),
)
