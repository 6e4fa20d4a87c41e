"""What the training tables remember of each player, as `engine.bots.memory` does."""

from typing import Any

from engine.bots import memory
from engine.bots.memory import BIG, HUGE, SPAN, Habit, Situation
from engine.bots.network import inputs
from engine.bots.network.inputs import ACTED, LIVE, PAID, STACK, Game, Turn
from engine.poker.rules import CALL, FOLD, PREFLOP
from scripts.selfplay.compiled import compiled

_BETS_BIG, _OVERBETS = inputs.PLACES[Habit.BETS_BIG], inputs.PLACES[Habit.OVERBETS]


@compiled
def _count(tally: Any, usual: float, did: bool) -> None:
    kept = min(1.0, SPAN / (tally[0] + 1))
    tally[0], tally[1] = (tally[0] + 1) * kept, (tally[1] + did) * kept
    tally[2] = (tally[2] + usual) * kept


@compiled
def situation(game: Game, turn: Turn, seats: Any) -> Situation:
    (price, pot, depth), behind = inputs.stake_of(game, turn, seats), -1
    for n in range(len(seats)):
        owes = seats[n, PAID] < turn.level or not seats[n, ACTED]
        behind += owes and seats[n, LIVE] > 0 and seats[n, STACK] > 0
    return Situation(
        turn.street, turn.raises, int(price), int(pot - price), int(game.big_blind), game.dealt,
        behind, seats[turn.actor, ACTED] > 0, int(depth),
    )  # fmt: skip


@compiled
def observe(tallies: Any, game: Game, turn: Turn, seats: Any, move: float) -> None:
    faced, late = situation(game, turn, seats), int(turn.street > PREFLOP)
    price, pot, depth = inputs.stake_of(game, turn, seats)
    if depth > price:
        attack = inputs.ATTACK_PLACES[late][int(turn.raises > 0)]
        _count(tallies[attack], faced.usual_raises, move > CALL)
    if turn.raises and price:
        _count(tallies[inputs.RETREAT_PLACES[late]], faced.usual_folds, move == FOLD)
    if move > CALL and not (faced.short and move + price >= depth):
        size = min(move, depth - price) / pot
        _count(tallies[_BETS_BIG], memory.BIG_RAISES, size >= BIG)
        _count(tallies[_OVERBETS], memory.HUGE_RAISES, size >= HUGE)
