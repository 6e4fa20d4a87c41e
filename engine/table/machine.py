"""From a table, a player, a command and the time, to a new table and events, or a refusal."""

from enum import Enum, auto

from engine.poker.rules import CALL, FOLD, Serial
from engine.table import hands, seating
from engine.table.commands import MOVES, Command, Reason, Refused, Verb
from engine.table.events import Event, News, Noted, Outcome
from engine.table.options import LONGEST_CLOCK
from engine.table.permissions import objection
from engine.table.state import MISSES_TO_BE_AWAY, Occupant, Role, Status, Table


class Due(Enum):
    """What a table does next with no word from any person."""

    START = auto()
    REFILL = auto()
    DEAL = auto()
    COMPUTER = auto()
    CHECK_OR_FOLD = auto()
    FINISH = auto()


def apply(table: Table, secret: bytes, player: Serial, command: Command, now: int) -> Outcome:
    me = table.occupant(player)
    if reason := objection(table, me, command):
        raise Refused(reason)
    assert me
    verb, present = command.verb, me._replace(misses=0, sits_out=False)
    table = touch(table, now)

    def noted(new: Table, news: News, serial: Serial = player) -> Outcome:
        return Outcome(new, [Noted(serial, news)])

    if verb in MOVES:
        return _move(_arrive(table, present._replace(ahead=False), now), secret, command, now)
    match verb:
        case Verb.PLAN:
            table = _arrive(table, present._replace(ahead=True), now)
            return noted(table, News.BACK) if me.away else Outcome(table, [])
        case Verb.UNPLAN:
            return Outcome(table.with_occupant(me._replace(ahead=False)), [])
        case Verb.START:
            return Outcome(_start(table, now), [])
        case Verb.BACK:
            return noted(_arrive(table, present, now), News.BACK)
        case Verb.SIT_OUT:
            return noted(table.with_occupant(me._replace(sits_out=True, ahead=False)), News.SAT_OUT)
        case Verb.REBUY:
            return noted(_arrive(table, hands.bought_again(table, present), now), News.REBOUGHT)
        case Verb.AGAIN:
            return noted(table.with_occupant(me._replace(again=True)), News.AGAIN)
        case Verb.PAUSE:
            ran = 0 if table.deserted else min(max(now - table.turn_at, 0), LONGEST_CLOCK)
            return noted(table._replace(paused_after=ran), News.PAUSED)
        case Verb.RESUME:
            began = now - (table.paused_after or 0)
            return noted(table._replace(paused_after=None, turn_at=began), News.RESUMED)
        case Verb.OPEN:
            return noted(table._replace(open=True), News.OPENED)
        case Verb.CLOSE:
            began = now if table.status is Status.WAITING else table.turn_at
            return noted(table._replace(open=False, turn_at=began), News.CLOSED)
        case Verb.END:
            return noted(table._replace(ending=True), News.ENDING)
        case Verb.QUIT:
            return seating.vacate(table, secret, me, Role.QUIT, now)
    target = table.seats[command.seat]
    assert target
    if verb is Verb.REMOVE:
        return seating.vacate(table, secret, target, Role.REMOVED, now)
    return noted(table._replace(host_seat=target.seat), News.HOSTS, target.serial)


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
        return Due.START if _all_want_another_game(table) else None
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
            return Outcome(_start(table, now), [])
        case Due.REFILL:
            return _refill(table, secret, now)
        case Due.DEAL:
            return hands.deal(table, secret, now)
        case Due.FINISH:
            return Outcome(_finish(table), [])
    actor = _actor(table)
    return hands.check_or_fold(table.with_occupant(actor._replace(ahead=False)), secret, now)


def time_out(table: Table, secret: bytes) -> Outcome:
    """The deadline has come."""
    now = table.deadline
    assert now is not None
    if table.status is Status.WAITING:
        return Outcome(_start(touch(table, now), now), [])  # idle time counts from this start
    table = table._replace(tick=table.tick + 1)
    if table.hand is None:
        return Outcome(_finish(table), [])
    slow = _actor(table)
    slow = slow._replace(misses=min(slow.misses + 1, MISSES_TO_BE_AWAY))
    table, events = hands.check_or_fold(table.with_occupant(slow), secret, now)
    return Outcome(table, [Noted(slow.serial, News.AWAY if slow.away else News.TIMED_OUT), *events])


def _actor(table: Table) -> Occupant:
    actor = None if table.actor is None else table.seats[table.actor]
    assert actor
    return actor


def _move(table: Table, secret: bytes, command: Command, now: int) -> Outcome:
    assert table.hand
    if command.verb is not Verb.RAISE:
        return hands.move(table, secret, FOLD if command.verb is Verb.FOLD else CALL, now)
    allowed = table.hand.legal_moves().raise_range
    assert allowed
    if not allowed.least <= command.amount <= allowed.most:
        raise Refused(Reason.BAD_AMOUNT, least=allowed.least, most=allowed.most)
    return hands.move(table, secret, command.amount, now)


def _arrive(table: Table, person: Occupant, now: int) -> Table:
    """If that ends a wait for anyone to come back, the clock starts again from now."""
    return (table._replace(turn_at=now) if table.deserted else table).with_occupant(person)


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
    if options.drop_in and any(map(_forfeits, table.occupants)):
        return Due.REFILL
    ready = hands.ready(table)
    return Due.DEAL if len(ready) > 1 and any(one in people for one in ready) else None


def _forfeits(occupant: Occupant) -> bool:
    return occupant.gone or occupant.misses >= MISSES_TO_BE_AWAY


def _refill(table: Table, secret: bytes, now: int) -> Outcome:
    """At a drop-in table, a computer takes the seat of whoever has left or stays away."""
    lost = next(filter(_forfeits, table.occupants))
    events: list[Event] = [] if lost.gone else [Noted(lost.serial, News.REMOVED)]
    table, more = seating.replace(table, lost.seat, Role.COMPUTER)
    return Outcome(table, events + more)


def _finish(table: Table) -> Table:
    return table._replace(status=Status.OVER, paused_after=None)


def _all_want_another_game(table: Table) -> bool:
    asked = any(one.again for one in table.occupants)
    return asked and all(one.again for one in table.people) and len(_stayers(table)) > 1


def _stayers(table: Table) -> list[Occupant]:
    return [one for one in table.occupants if one.again or not one.gone]


def _start(table: Table, now: int) -> Table:
    """The first game, or another with the same people and options."""
    if table.status is Status.WAITING:
        return table._replace(status=Status.PLAYING, turn_at=now)
    stayers, stack = _stayers(table), table.options.stack

    def afresh(one: Occupant) -> Occupant:
        if one not in stayers:
            return Occupant(one.serial, one.role, 0, buy_ins=0)
        role = Role.SEATED if one.gone else one.role
        return Occupant(one.serial, role, stack)

    new = Table(
        table.id, table.options, tuple(one and afresh(one) for one in table.seats), now, now,
        Status.PLAYING, table.game + 1,
        host_seat=table.host_seat, open=table.open, shared=table.shared,
    )  # fmt: skip
    if len(stayers) < 2:  # the host will not wait, and nobody plays alone
        empty = next(seat for seat in range(len(new.seats)) if seat != stayers[0].seat)
        new = seating.replace(new, empty, Role.COMPUTER).table
    return new
