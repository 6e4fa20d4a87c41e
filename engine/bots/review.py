"""A person's hands gone over by `hard`, which sees only what they saw."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.bots import equity, players, postflop, rivals
from engine.bots.spot import Spot
from engine.poker import rebuild
from engine.poker.cards import Cards
from engine.poker.chance import Chance
from engine.poker.events import RAISES, Acted, Action, Began
from engine.poker.rules import BOARD_SIZES, CALL, FOLD, Chips, Rules, Seat

_OPINIONS = 8  # all must agree, each with dice of its own
_CLEAR_GAP = 0.08  # between the chance of winning and the chance that the price asks for
_STRONG = 0.8  # a hand that wins this often should have been bet
_CANDIDATES = 40  # the fixed amount of work
_HOLDINGS = 300  # for odds that are good to a few points
_CALLERS = 0.5  # of all hands, for each other player who has come in


class Decision(NamedTuple):
    number: int  # of the hand
    spot: Spot
    acted: Acted


class Lesson(NamedTuple):
    decision: Decision
    better: Action
    wins: float  # the chance, against the hands that the opponents' play suggested
    needs: float  # the chance at which a call breaks even
    cost: Chips  # a rough figure, to rank lessons by


def decisions(
    rules: Rules,
    began: Began,
    events: Sequence[object],
    seat: Seat,
    cards: Cards,
    board: Cards,
    tournament: bool,
) -> Iterator[Decision]:
    actions = [event for event in events if isinstance(event, Acted)]
    for hand, acted in rebuild.decisions(rules, began, events):
        if acted.seat == seat:
            before = tuple(actions[: next(i for i, a in enumerate(actions) if a is acted)])
            seen = board[: BOARD_SIZES[hand.street]]
            yield Decision(
                began.number, Spot(hand, seat, cards, seen, before, {}, tournament), acted
            )


def lessons(made: Sequence[Decision], most: int) -> list[Lesson]:
    """The costliest decisions that `hard` would clearly have made otherwise, one a hand."""
    weighty = sorted(made, key=lambda one: -(one.spot.hand.pot + one.acted.chips))[:_CANDIDATES]
    found = sorted(filter(None, map(_lesson, weighty)), key=lambda lesson: lesson.cost)
    by_hand = {lesson.decision.number: lesson for lesson in found}
    return sorted(by_hand.values(), key=lambda lesson: -lesson.cost)[:most]


def _lesson(decision: Decision) -> Lesson | None:
    spot, did = decision.spot, decision.acted.action
    price, wins, needs = spot.hand.legal_moves().call, _chance(spot), spot.odds
    if did is Action.FOLD and wins > needs + _CLEAR_GAP:
        rejected = {FOLD}
    elif did is not Action.FOLD and price and wins < needs - _CLEAR_GAP:
        rejected = {CALL, 1}
    elif did not in RAISES and wins > _STRONG:
        rejected = {CALL, FOLD}
    else:
        return None
    hard, moves = players.player("hard"), []
    for n in range(_OPINIONS):
        moves.append(min(hard(spot, Chance(b"review", str(n))), 1))
        if moves[-1] in rejected:
            return None
    if CALL in moves:
        better = Action.CALL if price else Action.CHECK
    else:
        better = Action.FOLD if FOLD in moves else Action.RAISE if price else Action.BET
    cost = abs(wins - max(needs, 0.5 * (did is not Action.FOLD and better in RAISES)))
    return Lesson(decision, better, wins, needs, int(cost * (spot.hand.pot + decision.acted.chips)))


def _chance(spot: Spot) -> float:
    seen = rivals.reading(spot)
    first, others = seen[0], [r for r in seen[1:] if r.moves]
    if not spot.board:
        crowd = equity.before_flop(spot.cards, _CALLERS) ** (len(others) * postflop.CROWD)
        return float(equity.before_flop(spot.cards, first.width) * crowd)
    sample = equity.sample(
        spot.cards, spot.board, first.width, _HOLDINGS, Chance(b"review", "odds")
    )
    theirs = postflop.their_range(spot, first, sample, players.WEIGHTS, every_street=True)
    return float(sample.equity(theirs) * sample.equity() ** (len(others) * postflop.CROWD))
