"""Leaving a table, coming back to it, and the host's say over who sits at it."""

from engine.poker.rules import PersonId
from engine.table import door, hosting, seating
from engine.table.commands.command import (
    Act,
    Command,
    Order,
    Question,
    Sender,
    Target,
    never,
    not_offered,
    of_occupant,
)
from engine.table.commands.needs import HOST, NOT_A_STAND_IN
from engine.table.hosting import Rank
from engine.table.log import Outcome
from engine.table.messages import N_, Reason
from engine.table.roster import Admission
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
    question=Question(
        N_("Quit the game"),
        N_("Quit the game? You fold, and your chips leave with you."),
        N_("Yes, quit"),
    ),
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
    number_in=("chips",),
    any_game=True,
)


def in_seat(table: Table, number: int | None) -> Occupant | None:
    return table.seats[number - 1] if number and number <= len(table.seats) else None


def person_in_seat(table: Table, number: int | None) -> PersonId:
    target = in_seat(table, number)
    assert target
    return table.person_of(target)


def seat_numbers(sender: Sender) -> range:
    return range(1, len(sender.table.seats) + 1)


def _not_another_player(sender: Sender, number: int) -> Reason | None:
    target = in_seat(sender.table, number)
    if target is None or target.gone:
        return Reason.EMPTY_SEAT
    return Reason.OWN_SEAT if target == sender.occupant else None


def _cannot_remove(sender: Sender, number: int) -> Reason | None:
    if reason := _not_another_player(sender, number):
        return reason
    if hosting.rank_by_right(sender.table, person_in_seat(sender.table, number)) < sender.rank:
        return None
    return Reason.STAND_IN if sender.rank is Rank.STAND_IN else Reason.OUTRANKED


def _cannot_host(sender: Sender, number: int) -> Reason | None:
    target = in_seat(sender.table, number)
    present = target and target.role is Role.SEATED and not target.away
    return _not_another_player(sender, number) or (None if present else Reason.NOT_A_PERSON)


def seat_has_changed(then: Sender, now: Sender, order: Order) -> bool:
    seen = in_seat(then.table, order.number)
    target = in_seat(now.table, order.number)
    if not (seen and target) or not_offered(then, now, order):
        return True
    return (seen.id, seen.role) != (target.id, target.role)


def _remove(act: Act) -> Outcome:
    person = person_in_seat(act.table, act.order.number)
    table = act.table.with_person(person, admission=Admission.PUT_OUT)
    return seating.remove(table, act.secret, person, act.person, act.now)


def _hand_over(act: Act) -> Table:
    assert act.order.number
    person = person_in_seat(act.table, act.order.number)
    return act.table._replace(host_seat=act.order.number - 1).with_hosts(
        owner=person, stand_in=None
    )


REMOVE = Command(
    "remove",
    needs=(HOST,),
    effect=_remove,
    stale=seat_has_changed,
    target=Target(seat_numbers, _cannot_remove),
    question=Question(
        N_("Free the seat"),
        N_("Free the seat of {name}? A computer finishes their hand, and their chips leave."),
        N_("Yes, free it"),
    ),
)
HAND_OVER = Command(
    "host",
    needs=(HOST, NOT_A_STAND_IN),
    effect=_hand_over,
    stale=seat_has_changed,
    target=Target(seat_numbers, _cannot_host),
    question=Question(
        N_("Make host"),
        N_("Make {name} the host? Only they can give you the role back."),
        N_("Yes, hand over"),
    ),
)


def _knock_ids(sender: Sender) -> list[int]:
    return [knock.id for knock in sender.table.door.knocks]


def _cannot_admit(sender: Sender, number: int) -> Reason | None:
    knock = sender.table.door.numbered(number)
    return door.why_not_admitted(sender.table, knock) if knock else Reason.NO_SUCH_KNOCK


def _cannot_deny(sender: Sender, number: int) -> Reason | None:
    return None if sender.table.door.numbered(number) else Reason.NO_SUCH_KNOCK


def _admit(act: Act) -> Outcome:
    knock = act.table.door.numbered(act.order.number)
    assert knock
    return door.admit(act.table, knock)


def _deny(act: Act) -> Table:
    knock = act.table.door.numbered(act.order.number)
    assert knock
    return door.deny(act.table, knock)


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
