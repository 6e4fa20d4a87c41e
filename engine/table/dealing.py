"""A table's hands: dealing one, moving in it, and what its end does to the seats."""

import hmac

from engine.poker import play
from engine.poker.chance import Chance
from engine.poker.events import Began, Ended
from engine.poker.hand import clockwise
from engine.poker.play import Debt, Hidden
from engine.poker.rules import CALL, FOLD, Move, Seat
from engine.poker.stakes import TOP_LEVEL, Positions, from_button, move_on
from engine.table.log import Event, Noted, Outcome
from engine.table.messages import News
from engine.table.state import MISSES_TO_BE_AWAY, Occupant, Role, Table

LONGEST_COUNTED_TURN = 600  # with no clock, no more of one turn than this counts as play


def game_secret(secret: bytes, game: int) -> bytes:
    """Each game at a table has cards of its own."""
    return hmac.digest(secret, b"game %d" % game, "sha256") if game else secret


def ready(table: Table) -> list[Occupant]:
    """Who would be dealt in. Only a tournament deals to those who are away."""
    return [one for one in table.players if one.stack and not (table.options.cash and one.away)]


def deal(table: Table, secret: bytes, now: int) -> Outcome:
    options, count, secret = table.options, len(table.seats), game_secret(secret, table.game)
    dealt = {one.seat: one for one in ready(table)}
    if table.positions is None:
        button = list(dealt)[Chance(secret, "button").below(len(dealt))]
        positions = from_button(button, dealt, count)
    else:
        positions = move_on(options.rules, table.positions, dealt, count)
    debts = {seat: one.debt for seat, one in dealt.items() if any(one.debt)}
    dealt |= {seat: dealt[seat]._replace(debt=Debt()) for seat in debts}
    seats = tuple(
        one and (dealt.get(one.seat) or _owing_missed_blinds(table, one, positions))
        for one in table.seats
    )
    number = table.number + 1
    level = min(options.level(number, table.played), TOP_LEVEL)
    lineup = tuple(dealt[seat].serial if seat in dealt else None for seat in range(count))
    stacks = tuple(dealt[seat].stack if seat in dealt else 0 for seat in range(count))
    began = Began(number, lineup, stacks, positions, options.stakes(level))
    table = table._replace(
        seats=seats, number=number, tick=0, lineup=lineup, positions=positions, level=level
    )
    return _follow(table._replace(turn_at=now), play.deal(options.rules, began, secret, debts), now)


def move(table: Table, secret: bytes, chosen: Move, now: int) -> Outcome:
    assert table.hand
    return _follow(table, play.play(table.hand, _hidden(table, secret), chosen), now)


def check_or_fold(table: Table, secret: bytes, now: int) -> Outcome:
    assert table.hand
    return move(table, secret, FOLD if table.hand.legal_moves().call else CALL, now)


def withdraw(table: Table, secret: bytes, seat: Seat, now: int) -> Outcome:
    assert table.hand
    return _follow(table, play.withdraw(table.hand, _hidden(table, secret), seat), now)


def eliminate(table: Table, occupant: Occupant) -> Table:
    """Note the order in which players leave a tournament, which gives their places."""
    if table.options.cash or occupant.exit:
        return table.with_occupant(occupant)
    exits = table.exits + 1
    return table.with_occupant(occupant._replace(exit=exits))._replace(exits=exits)


def _hidden(table: Table, secret: bytes) -> Hidden:
    return Hidden(game_secret(secret, table.game), table.number, table.lineup)


def _owing_missed_blinds(table: Table, occupant: Occupant, new: Positions) -> Occupant:
    """A blind that passes a seat is owed by whoever sits it out."""
    if table.positions is None or occupant.gone or (occupant.exit and not table.options.rebuys):
        return occupant
    onward = clockwise(table.positions.big, len(table.seats))
    if occupant.seat in onward[: onward.index(new.big)]:
        # At a drop-in table, this is how one who never plays again comes to be away.
        misses = min(occupant.misses + table.options.drop_in, MISSES_TO_BE_AWAY)
        return occupant._replace(debt=Debt(big=True, small=True), misses=misses)
    if occupant.seat == table.positions.big:
        return occupant._replace(debt=occupant.debt._replace(small=True))
    return occupant


def _follow(table: Table, step: play.Step, now: int) -> Outcome:
    before, hand = table.hand, step.hand
    events: list[Event] = list(step.events)
    new_round = before is None or hand.actor is None or hand.street != before.street
    turn_at = table.turn_at
    if new_round or table.actor != hand.actor:
        if table.paused:
            table = table._replace(paused_after=0)
        else:
            table, turn_at = _add_turn_time(table, now), now
    if new_round and any(one and one.ahead for one in table.seats):
        table = table._replace(
            seats=tuple(one and one._replace(ahead=False) for one in table.seats)
        )
    if isinstance(ended := events[-1], Ended):
        return _settle(table._replace(turn_at=turn_at), ended, events)
    return Outcome(table._replace(hand=hand, turn_at=turn_at), events)


def _add_turn_time(table: Table, now: int) -> Table:
    """Levels by minutes count the turn that has just ended."""
    if not table.options.by_minutes:
        return table
    seconds = min(max(now - table.turn_at, 0), max(table.options.clock, LONGEST_COUNTED_TURN))
    return table._replace(played=table.played + seconds)


def _settle(table: Table, ended: Ended, events: list[Event]) -> Outcome:
    dealt = [one for one in table.occupants if table.is_dealt(one)]
    table = table._replace(hand=None, lineup=())
    # Of two who go out in one hand, the one who began it with more chips places higher.
    for one in sorted(dealt, key=lambda one: one.stack):
        if one.stack == ended.stacks[one.seat]:
            continue
        one = one._replace(stack=ended.stacks[one.seat])
        if one.stack or one.gone:
            table = table.with_occupant(one)
        elif table.options.cash and one.role is not Role.SEATED:
            table = table.with_occupant(bought_again(table, one))
            events.append(Noted(one.serial, News.REBOUGHT))
        else:
            table = eliminate(table, one._replace(misses=0, sits_out=False))
            events.append(Noted(one.serial, News.OUT))
    return Outcome(table, events)


def bought_again(table: Table, occupant: Occupant) -> Occupant:
    return occupant._replace(stack=table.options.stack, buy_ins=occupant.buy_ins + 1, exit=0)
