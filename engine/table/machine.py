"""From a table, a player, a command and the time, to a new table and events, or a refusal."""

from enum import Enum, auto

from engine.poker.rules import Serial
from engine.table import dealing, games, seating
from engine.table.commands import COMMANDS
from engine.table.commands.command import Act, Asker, Order, objection
from engine.table.log import Event, Noted, Outcome
from engine.table.messages import News, Reason, Refused
from engine.table.options import LONGEST_CLOCK
from engine.table.state import MISSES_TO_BE_AWAY, Occupant, Role, Status, Table


class Due(Enum):
    """What a table does next with no word from any person."""

    START = auto()
    REFILL = auto()
    DEAL = auto()
    COMPUTER = auto()
    CHECK_OR_FOLD = auto()
    FINISH = auto()


def asker(table: Table, person: Serial) -> Asker:
    me = table.occupant(person)
    return Asker(table, person, me, me is not None and table.host == me)


def why_not(table: Table, person: Serial, order: Order) -> Reason | None:
    me = asker(table, person)
    return objection(me, order) if me.occupant else Reason.NO_SEAT


def allowed(table: Table, person: Serial | None) -> list[Order]:
    """The orders that would be accepted now. Pages and JSON offer these."""
    if person is None or (me := asker(table, person)).occupant is None:
        return []
    found = []
    for command in COMMANDS.values():
        for need in command.needs:
            if not need.holds(me):
                break
        else:
            if target := command.target:
                numbers = (n for n in target.choices(table) if not target.objection(me, n))
                found += [Order(command, number) for number in numbers]
            else:
                found.append(Order(command))
    return found


def is_stale(shown: Table, table: Table, person: Serial, order: Order) -> bool:
    """Whether the order came from a page that showed something other than what it would now do."""
    then, now = asker(shown, person), asker(table, person)
    if shown.game != table.game or then.occupant is None or now.occupant is None:
        return True
    return order.command.stale(then, now, order)


def apply(table: Table, secret: bytes, person: Serial, order: Order, now: int) -> Outcome:
    if reason := why_not(table, person, order):
        raise Refused(reason)
    result = order.command.effect(Act(touch(table, now), secret, person, order, now))
    table, events = result if isinstance(result, Outcome) else (result, [])
    if news := order.command.news:
        events = [Noted(person, news), *events]
    return Outcome(table, events)


def sit(table: Table, arrival: seating.Arrival, now: int) -> tuple[Outcome, Serial]:
    """The one command of someone who has no seat yet."""
    (seated, events), guest = seating.sit(touch(table, now), arrival)
    if seated.status is Status.PLAYING and table.deadline is None and seated.deadline is not None:
        seated = seated._replace(turn_at=now)  # no clock ran until now
    return Outcome(seated, events), guest.serial


def touch(table: Table, now: int) -> Table:
    """Note that a person did something."""
    # No turn counts for longer than the longest clock, and a nearer time is shorter to write.
    began = max(table.turn_at, now - LONGEST_CLOCK)
    return table._replace(tick=table.tick + 1, acted_at=max(now, table.acted_at), turn_at=began)


def due(table: Table) -> Due | None:
    if table.status is Status.OVER:
        return Due.START if games.all_want_another(table) else None
    if table.hand is None:
        return _due_between_hands(table)
    if table.paused:
        return None
    assert table.hand.actor is not None
    actor = table.occupant(table.lineup[table.hand.actor])
    if actor is None or actor.role is not Role.SEATED:
        return Due.COMPUTER
    waits_for_anyone = table.deserted and not table.options.cash
    return Due.CHECK_OR_FOLD if actor.ahead or (actor.away and not waits_for_anyone) else None


def step(table: Table, secret: bytes, what: Due, now: int) -> Outcome:
    """Do what is due, unless it is a computer's move."""
    match what:
        case Due.START:
            return Outcome(games.start(table, now), [])
        case Due.REFILL:
            return _give_seat_to_computer(table, secret, now)
        case Due.DEAL:
            return dealing.deal(table, secret, now)
        case Due.FINISH:
            return Outcome(games.finish(table), [])
    actor = _actor(table)
    return dealing.check_or_fold(table.with_occupant(actor._replace(ahead=False)), secret, now)


def time_out(table: Table, secret: bytes) -> Outcome:
    """The deadline has come."""
    now = table.deadline
    assert now is not None
    if table.status is Status.WAITING:
        return Outcome(games.start(touch(table, now), now), [])  # idle time counts from this start
    table = table._replace(tick=table.tick + 1)
    if table.hand is None:
        return Outcome(games.finish(table), [])
    slow = _actor(table)
    slow = slow._replace(misses=min(slow.misses + 1, MISSES_TO_BE_AWAY))
    table, events = dealing.check_or_fold(table.with_occupant(slow), secret, now)
    return Outcome(table, [Noted(slow.serial, News.AWAY if slow.away else News.TIMED_OUT), *events])


def _actor(table: Table) -> Occupant:
    actor = None if table.actor is None else table.seats[table.actor]
    assert actor
    return actor


def _due_between_hands(table: Table) -> Due | None:
    options, people, players = table.options, table.people, table.players
    if table.ending or not people:
        return Due.FINISH
    if table.status is Status.WAITING:
        if options.drop_in or not (options.open or table.open):
            if all(one.role is not Role.INVITED for one in players) and len(players) > 1:
                return Due.START
            if len(players) < 2 and not any(one.role is Role.REMOVED for one in table.occupants):
                return Due.FINISH
        return None
    if options.cash:
        if len(players) < 2 and not table.open:
            return Due.FINISH
    elif len(players) < 2 or not any(person.in_game for person in people):
        return None if any(map(table.may_rebuy, people)) else Due.FINISH
    if table.paused:
        return None
    if options.drop_in and any(map(_loses_drop_in_seat, table.occupants)):
        return Due.REFILL
    ready = dealing.ready(table)
    return Due.DEAL if len(ready) > 1 and any(one in people for one in ready) else None


def _loses_drop_in_seat(occupant: Occupant) -> bool:
    return occupant.gone or occupant.misses >= MISSES_TO_BE_AWAY


def _give_seat_to_computer(table: Table, secret: bytes, now: int) -> Outcome:
    """At a drop-in table, a computer takes the seat of whoever has left or stays away."""
    lost = next(filter(_loses_drop_in_seat, table.occupants))
    events: list[Event] = [] if lost.gone else [Noted(lost.serial, News.REMOVED)]
    table, more = seating.replace(table, lost.seat, Role.COMPUTER)
    return Outcome(table, events + more)
