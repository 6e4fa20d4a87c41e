"""Hiding another player from oneself, and asking to be erased."""

from engine.poker.rules import PersonId
from engine.table import hosting, seating
from engine.table.commands.coming_and_going import (
    in_seat,
    person_in_seat,
    seat_has_changed,
    seat_numbers,
)
from engine.table.commands.command import (
    Act,
    Command,
    Order,
    Question,
    Sender,
    Target,
    never,
    of_sender,
)
from engine.table.commands.needs import WELCOME
from engine.table.log import Outcome
from engine.table.messages import N_, Reason
from engine.table.roster import Admission, Person
from engine.table.state import Role, Table

EVERYONE = 0  # in place of a seat's number, for those who no longer have one
_MOST_MUTED = 20


def _mutes(table: Table, person: PersonId) -> tuple[PersonId, ...]:
    return table.roster.person(person).mutes


def _cannot_mute(sender: Sender, number: int) -> Reason | None:
    table = sender.table
    if (target := in_seat(table, number)) is None or not (target.buy_ins or not target.gone):
        return Reason.EMPTY_SEAT
    if (other := table.person_of(target)) == sender.person:
        return Reason.OWN_SEAT
    if table.roster.person(other).computer:
        return Reason.COMPUTER_SEAT
    return Reason.ALREADY_SO if other in _mutes(table, sender.person) else None


def _cannot_unmute(sender: Sender, number: int) -> Reason | None:
    table, mutes = sender.table, _mutes(sender.table, sender.person)
    if number == EVERYONE:
        return None if any(not table.occupant_of(one) for one in mutes) else Reason.ALREADY_SO
    target = in_seat(table, number)
    return None if target and table.person_of(target) in mutes else Reason.ALREADY_SO


def _mute(act: Act) -> Table:
    mutes = (*_mutes(act.table, act.person), person_in_seat(act.table, act.order.number))
    return act.table.with_person(act.person, mutes=mutes[-_MOST_MUTED:])


def _unmute(act: Act) -> Table:
    if act.order.number == EVERYONE:
        return act.table.with_person(act.person, mutes=())
    other = person_in_seat(act.table, act.order.number)
    mutes = tuple(one for one in _mutes(act.table, act.person) if one != other)
    return act.table.with_person(act.person, mutes=mutes)


def _is_another_person(then: Sender, now: Sender, order: Order) -> bool:
    return order.number != EVERYONE and seat_has_changed(then, now, order)


MUTE = Command(
    "mute",
    needs=(WELCOME,),
    effect=_mute,
    stale=seat_has_changed,
    target=Target(seat_numbers, _cannot_mute),
    label=N_("Mute"),
)
UNMUTE = Command(
    "unmute",
    needs=(WELCOME, of_sender(lambda me: _mutes(me.table, me.person), Reason.ALREADY_SO)),
    effect=_unmute,
    stale=_is_another_person,
    target=Target(lambda sender: (*seat_numbers(sender), EVERYONE), _cannot_unmute),
    label=N_("Unmute"),
)


def erased(person: Person) -> Person:
    """Their row of results stays, under no name."""
    return Person(admission=Admission.FORGOTTEN, row=person.row)


def _forget(act: Act) -> Outcome:
    table = hosting.after_leaving(act.table, act.person)
    table = table._replace(door=table.door.without([act.person]))
    table = table.with_person(act.person, **erased(table.roster.person(act.person))._asdict())
    if (me := table.occupant_of(act.person)) is None:
        return Outcome(table, [])
    if me.gone:
        return Outcome(table.with_occupant(me._replace(again=False)), [])
    return seating.vacate(table, act.secret, me, Role.QUIT, act.now)


FORGET = Command(
    "forget",
    needs=(of_sender(lambda me: me.person in me.table.roster.people, Reason.NO_SEAT),),
    effect=_forget,
    stale=never,
    question=Question(
        N_("Erase me"),
        N_(
            "Quit, and erase your nickname, photo, chat and notices? Your results stay, under no "
            "name. Your links and PIN stop working for good."
        ),
        N_("Yes, erase me"),
    ),
    any_game=True,
)
