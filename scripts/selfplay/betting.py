"""One hand by the classic rules, in arrays. It is the engine's, without the odd chips."""

from typing import Any

from engine.bots.network.inputs import ACTED, LIVE, PAID, STACK, Game, Turn, note, stake_of
from engine.poker.rules import FOLD, PREFLOP, RIVER
from scripts.selfplay.compiled import compiled

OVER = -1  # as the actor


@compiled
def next_dealt(stacks: Any, after: int) -> int:
    seat = (after + 1) % len(stacks)
    while not stacks[seat]:
        seat = (seat + 1) % len(stacks)
    return seat


@compiled
def begin(table: Any, seats: Any) -> tuple[Game, Turn]:
    """Post the blinds into `seats`."""
    stacks, dealt = table.stacks[: len(seats)], 0
    seats[:] = 0
    for n in range(len(seats)):
        seats[n, STACK], seats[n, LIVE] = stacks[n], stacks[n] > 0
        dealt += stacks[n] > 0
    small = table.button if dealt == 2 else next_dealt(stacks, table.button)
    big = next_dealt(stacks, small)
    _pay(seats[small], table.blind / 2)
    _pay(seats[big], table.blind)
    dead = min(table.ante * table.blind, seats[big, STACK])
    seats[big, STACK] -= dead
    game = Game(table.blind, dead, table.button, dealt, table.tournament)
    return game, _pass_turn(game, Turn(big, PREFLOP, table.blind, 0, big, 0.0), seats, table.blind)


@compiled
def _pay(seat: Any, chips: float) -> None:
    chips = min(chips, seat[STACK])
    seat[STACK] -= chips
    seat[PAID] += chips


@compiled
def act(game: Game, turn: Turn, seats: Any, move: float) -> Turn:
    """Make the move in `seats`."""
    seat, least = seats[turn.actor], turn.least
    if move == FOLD:
        seat[LIVE] = 0
        return _pass_turn(game, turn, seats, least)
    stake = stake_of(game, turn, seats)
    move = min(float(round(move)), seat[STACK] - stake.price)
    note(seat, turn.street, stake.price, min(move, stake.depth - stake.price) / stake.pot)
    _pay(seat, stake.price + move)
    seat[ACTED] = 1
    if move:
        before = least if turn.raises or turn.street == PREFLOP else 0.0
        least = max(before + move, game.big_blind) if seat[STACK] else 0.0
        turn = Turn(turn.actor, turn.street, turn.level + move, turn.raises + 1, turn.actor, least)
    return _pass_turn(game, turn, seats, least)


@compiled
def _pass_turn(game: Game, turn: Turn, seats: Any, least: float) -> Turn:
    """`least` is the round's highest bet, at least a big blind, or 0 after an all-in raise."""
    after, street, level, raises, raiser, _ = turn
    live, able, highest = 0, 0, 0.0
    for n in range(len(seats)):
        if seats[n, LIVE]:
            live, able = live + 1, able + (seats[n, STACK] > 0)
            highest = max(highest, seats[n, PAID])
    while live > 1:
        for step in range(1, len(seats) + 1):
            n = (after + step) % len(seats)
            if seats[n, LIVE] and seats[n, STACK]:
                owes = seats[n, PAID] < (level if able > 1 else highest)
                if owes or (able > 1 and not seats[n, ACTED]):
                    return Turn(n, street, level, raises, raiser, least)
        if able < 2 or street == RIVER:
            break
        after, street, raises, least = game.button, street + 1, 0, game.big_blind
        seats[:, ACTED] = 0
    return Turn(OVER, street, level, raises, raiser, 0.0)


@compiled
def as_seen(game: Game, turn: Turn, seats: Any) -> Turn:
    """The actor cannot raise without chips to spare, or anyone to answer."""
    stake = stake_of(game, turn, seats)
    least = turn.least if stake.depth > stake.price else 0.0
    return Turn(turn.actor, turn.street, turn.level, turn.raises, turn.raiser, least)


@compiled
def ends_with(game: Game, seats: Any, values: Any, me: int) -> float:
    """A seat's stack once each pot is paid."""
    stack: float = seats[me, STACK]
    floor, dead = 0.0, game.dead
    while seats[me, LIVE] and floor < seats[me, PAID]:
        top, sharers, beaten = seats[me, PAID], 0, False
        for n in range(len(seats)):
            if seats[n, LIVE] and seats[n, PAID] > floor:
                top = min(top, seats[n, PAID])
                sharers, beaten = (
                    sharers + (values[n] == values[me]),
                    beaten or values[n] > values[me],
                )
        pot = dead
        for n in range(len(seats)):
            pot += max(min(seats[n, PAID], top) - floor, 0)
        stack, floor, dead = stack + (not beaten) * pot / sharers, top, 0.0
    return stack
