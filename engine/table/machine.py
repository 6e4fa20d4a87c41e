"""From a table, a player, a command and the time, to a new table and events, or a refusal."""

from enum import Enum, auto

from engine.poker.rules import PersonId
from engine.table import accounts, dealing, door, games, hosting, seating
from engine.table.commands import COMMANDS
from engine.table.commands.command import Act, Order, Sender, objection
from engine.table.log import Event, Noted, Outcome
from engine.table.messages import News, Reason, Refused
from engine.table.state import MISSES_TO_BE_AWAY, Occupant, Role, Status, Table

_PLAIN_ORDERS = [(command, Order(command)) for command in COMMANDS.values()]


class Due(Enum):
    """What a table does next with no word from any person."""

    START = auto()
    TOP_UPS = auto()
    NEW_OPTIONS = auto()
    REFILL = auto()
    DEAL = auto()
    COMPUTER = auto()
    CHOSEN_AHEAD = auto()
    FINISH = auto()


def sender(table: Table, person: PersonId, now: float) -> Sender:
    return Sender(table, person, table.occupant_of(person), hosting.may_host(table, person), now)


def why_not(table: Table, person: PersonId, order: Order, now: float) -> Reason | None:
    return objection(sender(table, person, now), order)


def allowed(table: Table, person: PersonId | None, now: float) -> list[Order]:
    """The orders that would be accepted now. Pages and JSON offer these."""
    if person is None:
        return []
    me, found = sender(table, person, now), list[Order]()
    for command, plain in _PLAIN_ORDERS:
        for need in command.needs:
            if need(me):
                break
        else:
            if target := command.target:
                numbers = (n for n in target.choices(table) if not target.objection(me, n))
                found += [Order(command, number) for number in numbers]
            elif not (command.is_so and command.is_so(me, plain)):
                found.append(plain)
    return found


def is_stale(shown: Table, table: Table, person: PersonId, order: Order, now: float) -> bool:
    """Whether the order came from a page that showed something other than what it would now do."""
    if shown.game != table.game:
        return not order.command.any_game
    return order.command.stale(sender(shown, person, now), sender(table, person, now), order)


def apply(table: Table, secret: bytes, person: PersonId, order: Order, now: int) -> Outcome:
    if reason := why_not(table, person, order, now):
        raise Refused(reason, name=table.roster.person(person).name)
    result = order.command.effect(Act(touch(table, person, now), secret, person, order, now))
    after, events = result if isinstance(result, Outcome) else (result, [])
    if news := order.command.news:
        events = [Noted(person, news), *events]
    return Outcome(_with_clock_started(table, after, now), events)


def sit(table: Table, arrival: door.Arrival, now: int) -> tuple[Outcome, PersonId]:
    """The one command of someone who has no token yet."""
    (after, events), person = door.arrive(touch(table, arrival.person, now), arrival, now)
    return Outcome(_with_clock_started(table, after, now), events), person


def _with_clock_started(before: Table, after: Table, now: int) -> Table:
    """When a second person sits, a turn that had no clock gets a whole one."""
    has_company_now = before.alone and not after.alone
    started = has_company_now or (before.deserted and not after.deserted and not after.ending)
    return after._replace(turn_at=now) if started and after.status is Status.PLAYING else after


def touch(table: Table, person: PersonId | None, now: int) -> Table:
    """Note that a person did something."""
    began = max(table.turn_at, now - table.longest_turn)
    table = table._replace(tick=table.tick + 1, acted_at=max(now, table.acted_at), turn_at=began)
    return table if person is None else hosting.heard_from(table, person, now)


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
    has_chosen = table.call_limit(actor) is not None
    return Due.CHOSEN_AHEAD if has_chosen or (actor.away and not waits_for_anyone) else None


def step(table: Table, secret: bytes, what: Due, now: int) -> Outcome:
    """Do what is due, unless it is a computer's move."""
    match what:
        case Due.START:
            return Outcome(games.start(table, now), [])
        case Due.TOP_UPS:
            return accounts.add_top_ups(table)
        case Due.NEW_OPTIONS:
            return Outcome(games.with_next_options(table), [])
        case Due.REFILL:
            return _give_seat_to_computer(table)
        case Due.DEAL:
            return dealing.deal(table, secret, now)
        case Due.FINISH:
            return Outcome(games.finish(table), [])
    actor = _actor(table)
    limit = table.call_limit(actor) or 0
    return dealing.call_or_fold(table.without_choice_ahead(actor), secret, limit, now)


def next_time_out(table: Table) -> int | None:
    """When time alone next changes the table: a deadline, a call to the host, or a knock."""
    roster = table.roster
    if not (roster.call or roster.knocks):
        return table.deadline
    times = [table.deadline, roster.call and roster.call.lapses_at]
    return min(filter(None, times + [knock.lapses_at for knock in roster.knocks]))


def time_out(table: Table, secret: bytes) -> Outcome:
    """What happens at `next_time_out`."""
    now, call = next_time_out(table), table.roster.call
    assert now is not None
    if now != table.deadline:
        table = table._replace(tick=table.tick + 1)
        if call and call.lapses_at == now:
            return hosting.call_lapses(table)
        lapsed = [knock for knock in table.roster.knocks if knock.lapses_at <= now]
        return Outcome(door.without_knocks(table, lapsed), [])
    if table.status is Status.WAITING:
        table = touch(table, None, now)  # idle time counts from this start
        return Outcome(games.start(table, now), [])
    table = table._replace(tick=table.tick + 1)
    if table.hand is None:
        return Outcome(games.finish(table), [])
    slow = _actor(table)
    slow = slow._replace(misses=min(slow.misses + 1, MISSES_TO_BE_AWAY))
    table, events = dealing.call_or_fold(table.with_occupant(slow), secret, 0, now)
    news = News.AWAY if slow.away else News.TIMED_OUT
    return Outcome(table, [Noted(table.person_of(slow), news), *events])


def _actor(table: Table) -> Occupant:
    actor = None if table.actor is None else table.seats[table.actor]
    assert actor
    return actor


def _due_between_hands(table: Table) -> Due | None:
    options, people, players = table.options, table.people, table.players
    if table.ending or not people:
        return Due.FINISH
    if table.pending.options:
        return Due.NEW_OPTIONS
    if table.pending.top_ups:
        return Due.TOP_UPS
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


def _give_seat_to_computer(table: Table) -> Outcome:
    """At a drop-in table, a computer takes the seat of whoever has left or stays away."""
    lost = next(filter(_loses_drop_in_seat, table.occupants))
    events: list[Event] = [] if lost.gone else [Noted(table.person_of(lost), News.REMOVED)]
    table, _ = seating.replace(table, lost.seat, Role.COMPUTER)
    return Outcome(table, events)
