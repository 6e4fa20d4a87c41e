"""Saying "I'm in" or "Can't come", asking to join, and the answers."""

from functools import partial

from engine.club import answers, games, membership
from engine.club.commands.command import MEMBER, ORGANISER, ClubCommand, Result, at_a_club, club_of
from engine.club.state import Club
from engine.table import accounts, door, hosting, seating
from engine.table.bookkeeping import Knock
from engine.table.commands import coming_and_going, host, own_seat
from engine.table.commands.command import Act, Command, Order, Sender, Target, never
from engine.table.hosting import Rank
from engine.table.log import Event, Noted, Outcome
from engine.table.messages import N_, News, Reason
from engine.table.roster import Admission
from engine.table.state import Role, Status, Table


def _cannot_sit(sender: Sender) -> Reason | None:
    club, person = club_of(sender), sender.person
    if (me := club.people.get(person)) is None:
        return Reason.UNKNOWN_TO_CLUB
    if me.welcome:
        return answers.why_not_in(sender.game, person)
    if me.admission is Admission.REPLACED:
        return Reason.REPLACED
    return Reason.KNOCKING if club.door.knock_of(person) else membership.why_not_asking(club, me)


def _sit(club: Club, act: Act) -> Result:
    me, chips = club.people[act.person], act.order.number
    accounts.checked_buy_in(act.table, chips)
    if not me.welcome:
        club = membership.ask(club, act.person, me, chips, act.now)
    return club, games.seat_if_possible(club, act.table, act.person, chips)


SIT = at_a_club(coming_and_going.SIT, needs=(_cannot_sit,), club_effect=_sit, label=N_("I'm in"))


def _cannot_rebuy(sender: Sender) -> Reason | None:
    """In a field, whoever goes out loses their seat at once, and a rebuy finds them another."""
    if not sender.game.kind.directed:
        return next(filter(None, (need(sender) for need in own_seat.REBUY.needs)), None)
    account = sender.game.ledger.departed.get(sender.person)
    if account is None or account.stack:
        return Reason.HAS_CHIPS if account else Reason.NO_SEAT
    return MEMBER(sender) or answers.why_not_in(sender.game, sender.person)


def _rebuy(club: Club, act: Act) -> Result:
    if act.game.kind.directed:
        return _sit(club, act)
    return club, Outcome(own_seat.rebuy(act), [Noted(act.person, News.REBOUGHT)])


def _rebuy_is_stale(then: Sender, now: Sender, order: Order) -> bool:
    if now.game.kind.directed:
        return then.occupant is not None
    return own_seat.REBUY.stale(then, now, order)


REBUY = at_a_club(
    own_seat.REBUY, needs=(_cannot_rebuy,), club_effect=_rebuy, stale=_rebuy_is_stale, news=None
)


def _cannot_say_no(sender: Sender) -> Reason | None:
    """In play it only leaves the waiting list: a seat is given up by quitting."""
    table, person = sender.table, sender.person
    if table.status is Status.WAITING:
        return Reason.ALREADY_SO if person in table.plan.cannot_come else None
    return None if person in table.plan.queue else Reason.NO_GAME_OPEN


def _say_no(act: Act) -> Table:
    table = answers.without_answer(act.table, act.person)
    if table.has_seat(act.person):
        table, _ = seating.vacate(table, act.secret, act.me, Role.QUIT, act.now)
    if table.status is not Status.WAITING:
        return table
    return table.with_plan(cannot_come=(*table.plan.cannot_come, act.person))


CANNOT_COME = ClubCommand(
    "no",
    needs=(MEMBER, _cannot_say_no),
    effect=_say_no,
    stale=never,
    label=N_("Can't come"),
    quiet=True,
    any_game=True,
)


def _knock_ids(sender: Sender) -> list[int]:
    return [knock.id for knock in club_of(sender).door.knocks]


def _cannot_answer(sender: Sender, number: int) -> Reason | None:
    club = club_of(sender)
    if (knock := club.door.numbered(number)) is None:
        return Reason.NO_SUCH_KNOCK
    is_stranger = membership.is_stranger(club, club.people[knock.person])
    return None if is_stranger or sender.rank > Rank.STAND_IN else Reason.STAND_IN


def _cannot_admit(sender: Sender, number: int) -> Reason | None:
    club, table = club_of(sender), sender.table
    if (reason := _cannot_answer(sender, number)) or not (knock := club.door.numbered(number)):
        return reason
    me = club.people[knock.person]
    if (claimed := membership.claimed_by(club, me)) is not None:
        if hosting.rank_by_right(table, claimed) >= sender.rank:
            return Reason.OUTRANKED
        if sender.game.is_in_a_seat(claimed) and table.status is not Status.OVER:
            return Reason.MEMBER_HAS_SEAT
    return membership.why_no_room(club, me)


def _let_in(club: Club, act: Act, knock: Knock) -> tuple[Club, Outcome]:
    table, events = act.table, list[Event]()
    if (claimed := membership.claimed_by(club, club.people[knock.person])) is not None:
        table, _ = answers.remove(act, claimed)
        events.append(Noted(knock.person, News.REPLACES))
    club = membership.admit(club, knock.person)
    table, seated = games.seat_if_possible(club, table, knock.person, door.chips_of(table, knock))
    return club, Outcome(table, events or seated)


def _admit(club: Club, act: Act) -> Result:
    knock = club.door.numbered(act.order.number)
    assert knock
    return _let_in(club, act, knock)


def _deny(club: Club, act: Act) -> Result:
    knock = club.door.numbered(act.order.number)
    assert knock
    return membership.deny(club, knock.person), act.table


ADMIT = at_a_club(
    coming_and_going.ADMIT, club_effect=_admit, target=Target(_knock_ids, _cannot_admit)
)
DENY = at_a_club(
    coming_and_going.DENY, club_effect=_deny, target=Target(_knock_ids, _cannot_answer)
)


def with_door_as_set(command: Command, club: Club, act: Act) -> tuple[Club, Outcome]:
    """Do a table's command, and give the club the door that it chose. Nobody waits needlessly."""
    result = command.effect(act)
    table, events = result if isinstance(result, Outcome) else (result, list[Event]())
    club = club._replace(open=table.open, host_admits=table.options.host_admits)
    for knock in club.door.knocks:
        me = club.people[knock.person]
        if club.open and not (membership.must_wait(club, me) or membership.why_no_room(club, me)):
            club, (table, more) = _let_in(club, act._replace(table=table), knock)
            events = events + more
    return club, Outcome(table, events)


OPEN, ASK, CLOSE = (
    at_a_club(one, needs=(*ORGANISER, *one.needs), club_effect=partial(with_door_as_set, one))
    for one in (host.OPEN, host.ASK, host.CLOSE)
)
