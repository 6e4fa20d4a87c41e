"""Sets a move beside the best other one, and names it only if the gap is clear."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from typing import NamedTuple

from engine.bots import players
from engine.bots.memory import SHORT_RERAISE, Memory
from engine.bots.spot import Spot
from engine.coach.worth import Valuer, Worth
from engine.poker import rebuild
from engine.poker.cards import Cards
from engine.poker.chance import Chance
from engine.poker.events import Acted, Began
from engine.poker.rules import BOARD_SIZES, CALL, FOLD, PREFLOP, Chips, Move, Rules, Seat

_DOUBT_IN_BLINDS = 0.4
# In pots, and by street. After the flop the chance to win is from a sample, and no longer a table.
_DOUBT_OF_A_CALL = (0.02, 0.06, 0.06, 0.06)
_DOUBT_OF_A_RAISE = 0.2  # a raise also rests on who will fold
_SIZES = (0.5, 1.0)  # of the raises that are tried, in pots
_LARGEST_ADVISED = 2.0  # pots
_AHEAD = 0.5  # a raise is advised only for a hand that wins this often when it is called


class Fault(Enum):
    CALLS_TOO_MUCH = auto()
    FOLDS_TOO_MUCH = auto()
    RAISES_TOO_MUCH = auto()
    BETS_TOO_LITTLE = auto()


class Decision(NamedTuple):
    number: int  # of the hand
    spot: Spot
    move: Move


class Mistake(NamedTuple):
    decision: Decision
    better: Move
    cost: Chips
    fault: Fault
    wins: float  # the chance that shows why: of the call, or of the raise once it is called


class Hint(NamedTuple):
    move: Move
    wins: float


def decisions(
    rules: Rules,
    began: Began,
    events: Sequence[object],
    seat: Seat,
    cards: Cards,
    board: Cards,
    memories: Mapping[Seat, Memory],
    tournament: bool,
) -> Iterator[tuple[Decision, Acted]]:
    """One seat's moves in a hand, each with only what had happened by then."""
    actions = [event for event in events if isinstance(event, Acted)]
    for hand, acted in rebuild.decisions(rules, began, events):
        if acted.seat == seat:
            before = tuple(actions[: next(i for i, a in enumerate(actions) if a is acted)])
            seen = board[: BOARD_SIZES[hand.street]]
            spot = Spot(hand, seat, cards, seen, before, memories, tournament)
            yield Decision(began.number, spot, rebuild.move_of(hand, acted)), acted


def pot_to_win(spot: Spot) -> Chips:
    """Without the call, and without what lies above the player's stack."""
    hand = spot.hand
    reach = hand.paid[spot.seat] + hand.stacks[spot.seat]
    return sum(min(paid, reach) for paid in hand.paid) + sum(hand.dead)


def _raises_to_try(spot: Spot) -> set[Move]:
    price, allowed = spot.hand.legal_moves()
    if allowed is None:
        return set()
    pot, room = pot_to_win(spot) + price, spot.depth - price
    moves = {spot.raise_near(spot.rounded(min(size * pot, room))) for size in _SIZES}
    short = spot.hand.street == PREFLOP and spot.depth <= SHORT_RERAISE * spot.hand.big_blind
    return moves | {spot.raise_near(room)} if short or room <= _LARGEST_ADVISED * pot else moves


def judge(decision: Decision) -> Mistake | None:
    spot, price = decision.spot, decision.spot.hand.legal_moves().call
    valuer = Valuer(spot)
    played, call = valuer.worth(decision.move), valuer.worth(CALL)
    others = [one for one in map(valuer.worth, _raises_to_try(spot)) if one.wins >= _AHEAD]
    # A player must be able to check the advice against the odds of the call.
    if not price or decision.move != FOLD or call.wins > spot.odds:
        others.append(call)
    if price and (decision.move != CALL or call.wins < spot.odds):
        others.append(valuer.worth(FOLD))
    clearly_better = [one for one in others if one.chips - played.chips > _doubt(spot, one, played)]
    if (best := max(clearly_better, key=lambda one: one.chips, default=None)) is None:
        return None
    cost = best.chips - played.chips
    return Mistake(decision, best.move, max(round(cost), 1), *_why(played, best, call))


def _doubt(spot: Spot, one: Worth, other: Worth) -> float:
    """A worth is an estimate, and a smaller gap than this may be only its error."""
    pot = pot_to_win(spot) + spot.hand.legal_moves().call
    has_a_raise = max(one.move, other.move) > CALL
    share = _DOUBT_OF_A_RAISE if has_a_raise else _DOUBT_OF_A_CALL[spot.hand.street]
    return _DOUBT_IN_BLINDS * spot.hand.big_blind + share * pot


def _why(played: Worth, best: Worth, call: Worth) -> tuple[Fault, float]:
    if played.move > max(best.move, CALL):
        return Fault.RAISES_TOO_MUCH, played.wins
    wins = best.wins if best.move > CALL else call.wins
    if played.move == FOLD:
        return Fault.FOLDS_TOO_MUCH, wins
    return (Fault.CALLS_TOO_MUCH if best.move == FOLD else Fault.BETS_TOO_LITTLE), wins


def dearest_first(found: Iterable[Mistake]) -> list[Mistake]:
    """The dearest of each hand."""
    by_hand = {one.decision.number: one for one in sorted(found, key=lambda one: one.cost)}
    return sorted(by_hand.values(), key=lambda one: -one.cost)


def dearest_habit(found: Iterable[Mistake]) -> tuple[Fault, Chips] | None:
    costs: Counter[Fault] = Counter()
    for one in found:
        costs[one.fault] += one.cost
    return costs.most_common(1)[0] if costs else None


def hint(spot: Spot) -> Hint:
    """The move of `hard`, unless the review would find fault with it."""
    move = players.player("hard")(spot, Chance(b"hint", repr((spot.cards, spot.board))))
    if mistake := judge(Decision(0, spot, move)):
        move = mistake.better
    return Hint(move, Valuer(spot).worth(CALL).wins)
