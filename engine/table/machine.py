"""From a table, a player, a command and the time, to a new table and events, or a refusal."""

from enum import Enum, auto

from engine.poker.rules import PersonId
from engine.table import accounts, dealing, door, games, hosting, levels, seating
from engine.table.commands import COMMANDS
from engine.table.commands.command import Act, Order, Sender, objection
from engine.table.log import Event, Noted, Outcome
from engine.table.messages import News, Refused
from engine.table.state import MISSES_TO_BE_AWAY, Occupant, Role, Status, Table


class Due(Enum):
    """What a table does next with no word from any person."""

    END_A_WAIT = auto()
    START = auto()
    TOP_UPS = auto()
    NEW_OPTIONS = auto()
    REFILL = auto()
    BREAK = auto()
    DEAL = auto()
    COMPUTER = auto()
    CHOSEN_AHEAD = auto()
    FINISH = auto()


def sender(table: Table, person: PersonId, now: float) -> Sender:
    rank = hosting.rank(table, person)
    return Sender(table, person, table.occupant_of(person), rank, now, COMMANDS, table)


def apply(table: Table, secret: bytes, person: PersonId, order: Order, now: int) -> Outcome:
    act = begin(sender(table, person, now), secret, order, now)
    return conclude(table, act, act.order.command.effect(act))


def begin(me: Sender, secret: bytes, order: Order, now: int) -> Act:
    """What an order's effect works from, unless the order is refused."""
    if reason := objection(me, order):
        raise Refused(reason, name=me.table.roster.person(me.person).name)
    order = order._replace(command=me.commands[order.command.word])
    return Act(touch(me.table, me.person, now), secret, me.person, order, now, me.rank, me.game)


def conclude(before: Table, act: Act, result: Table | Outcome) -> Outcome:
    after, events = result if isinstance(result, Outcome) else (result, [])
    if news := act.order.command.news:
        events = [Noted(act.person, news), *events]
    return Outcome(with_clock_started(before, after, act.now), events)


def sit(table: Table, arrival: door.Arrival, now: int) -> tuple[Outcome, PersonId]:
    """The one command of someone who has no token yet."""
    (after, events), person = door.arrive(touch(table, arrival.person, now), arrival, now)
    return Outcome(with_clock_started(table, after, now), events), person


def with_clock_started(before: Table, after: Table, now: int) -> Table:
    """When a second person sits, a turn that had no clock gets a whole one."""
    has_company_now = before.alone and not after.alone
    started = has_company_now or (before.deserted and not after.deserted and not after.ending)
    return after._replace(turn_at=now) if started and after.status is Status.PLAYING else after


def touch(table: Table, person: PersonId | None, now: int) -> Table:
    """Note that a person did something."""
    began = max(table.turn_at, now - table.longest_turn)
    table = table._replace(tick=table.tick + 1, acted_at=max(now, table.acted_at), turn_at=began)
    return table if person is None else hosting.heard_from(table, person)


def due(table: Table) -> Due | None:
    if table.door.knocks and door.needless_wait(table):
        return Due.END_A_WAIT
    if table.status is Status.OVER:
        wanted = table.kind.players_start_rematch and games.all_want_another(table)
        return Due.START if wanted else None
    if table.hand is None:
        return _due_between_hands(table)
    if table.paused:
        return None
    assert table.hand.actor is not None
    actor = table.occupant(table.lineup[table.hand.actor])
    if actor is None or actor.role is not Role.SEATED:
        return Due.COMPUTER
    waits_for_anyone = table.deserted and table.options.game.deals_to_absent
    waits_for_anyone = waits_for_anyone and not table.kind.directed  # or others would wait too
    has_chosen = table.call_limit(actor) is not None
    return Due.CHOSEN_AHEAD if has_chosen or (actor.away and not waits_for_anyone) else None


def step(table: Table, secret: bytes, what: Due, now: int) -> Outcome:
    """Do what is due, unless it is a computer's move."""
    match what:
        case Due.END_A_WAIT:
            knock = door.needless_wait(table)
            assert knock
            after, events = door.end_wait(table, knock)
            return Outcome(with_clock_started(table, after, now), events)
        case Due.START:
            return Outcome(games.start(table, now), [])
        case Due.TOP_UPS:
            return accounts.add_top_ups(table)
        case Due.NEW_OPTIONS:
            return Outcome(games.with_next_options(table), [])
        case Due.REFILL:
            return _give_seat_to_computer(table)
        case Due.BREAK:
            return Outcome(levels.start_break(table, now), [])
        case Due.DEAL:
            return dealing.deal(table, secret, now)
        case Due.FINISH:
            return Outcome(games.finish(table), [])
    actor = _actor(table)
    limit = table.call_limit(actor) or 0
    return dealing.call_or_fold(table.without_choice_ahead(actor), secret, limit, now)


def _actor(table: Table) -> Occupant:
    actor = None if table.actor is None else table.seats[table.actor]
    assert actor
    return actor


def _due_between_hands(table: Table) -> Due | None:
    options, people, players = table.options, table.people, table.players
    if table.kind.directed and table.status is Status.PLAYING:
        return Due.NEW_OPTIONS if table.pending.options else None
    if table.ending or not (people or _waits_with_nobody(table)):
        return Due.FINISH
    if table.pending.options:
        return Due.NEW_OPTIONS
    if table.pending.top_ups:
        return Due.TOP_UPS
    if table.status is Status.WAITING:
        if not table.waits_for_host:
            if all(one.role is not Role.INVITED for one in players) and len(players) > 1:
                return Due.START
            if len(players) < 2 and not any(one.role is Role.REMOVED for one in table.occupants):
                return Due.FINISH
        return None
    if not options.game.knocks_out:
        if len(players) < 2 and not table.open:
            return Due.FINISH
    elif len(players) < 2 or not any(person.in_game for person in people):
        return None if any(map(table.may_rebuy, people)) else Due.FINISH
    if table.paused or table.on_a_break:
        return None
    if options.levels and levels.break_minutes(table):
        return Due.BREAK
    if table.kind.refills and any(map(_loses_drop_in_seat, table.occupants)):
        return Due.REFILL
    ready = dealing.ready(table)
    return Due.DEAL if len(ready) > 1 and any(one in people for one in ready) else None


def _waits_with_nobody(table: Table) -> bool:
    """A game that is open stays so while it has a host, who need not sit."""
    return table.status is Status.WAITING and not table.kind.hosts_need_a_seat


def _loses_drop_in_seat(occupant: Occupant) -> bool:
    return occupant.gone or occupant.misses >= MISSES_TO_BE_AWAY


def _give_seat_to_computer(table: Table) -> Outcome:
    """At a drop-in table, a computer takes the seat of whoever has left or stays away."""
    lost = next(filter(_loses_drop_in_seat, table.occupants))
    events: list[Event] = [] if lost.gone else [Noted(table.person_of(lost), News.REMOVED)]
    table, _ = seating.replace(table, lost.seat, Role.COMPUTER)
    return Outcome(table, events)
