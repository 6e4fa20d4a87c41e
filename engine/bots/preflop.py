"""Play before the flop."""

from engine.bots import equity, rivals
from engine.bots.memory import COMMITTED, Situation
from engine.bots.rivals import Reading
from engine.bots.spot import Spot
from engine.bots.styles import Manner
from engine.bots.weights import Weights
from engine.poker.chance import Chance
from engine.poker.rules import CALL, FOLD, Move

_EDGE = 0.012  # hands this near a range's edge are played some of the time
_WILD = 0.6  # a player who raises a raise this often will do so again
_WIDE = 0.5  # of all hands
_GIVES_UP = 0.42  # how often they must fold, for a bluff that also wins some flops
_LEAST_OPENS = 0.5  # of the usual range, however seldom the others fold
_CROWD = 0.75  # each further opponent takes a little less than a first one


def decide(spot: Spot, seen: Reading, manner: Manner, weights: Weights, chance: Chance) -> Move:
    blur = _EDGE * (2 * chance.fraction() - 1)
    price, allowed = spot.hand.legal_moves()
    stack = spot.depth + spot.hand.paid[spot.seat]
    if allowed and stack <= weights.push_or_fold * spot.hand.big_blind:
        if _shove_pays(spot, seen):
            return allowed.most
        if not seen.raises:
            return CALL if not price or _cheap(spot, seen, weights.completes / 2) else FOLD
    if seen.raises or (price and not allowed):
        return _defend(spot, seen, manner, weights, blur)
    return _open(spot, seen, manner, weights, blur) if allowed else CALL


def _behind(spot: Spot) -> int:
    hand = spot.hand
    owing = (s for s in hand.live - {spot.seat} if s not in hand.acted or hand.paid[s] < hand.level)
    return sum(bool(hand.stacks[seat]) for seat in owing)


def _open(spot: Spot, seen: Reading, manner: Manner, weights: Weights, blur: float) -> Move:
    hand, behind = spot.hand, _behind(spot)
    price, limpers = hand.legal_moves().call, len(hand.acted)
    here = Situation(
        hand.street, 0, price, hand.pot, hand.big_blind, spot.dealt, behind, False, spot.depth
    )
    usual = here.attack[1] * weights.limper_tightening ** max(limpers - (not price), 0)
    blinds = weights.open_size + limpers + (not rivals.acts_last(spot) and behind < 2) * 0.75
    amount = rivals.sized(spot, blinds * hand.big_blind, weights)
    answer = rivals.answer(spot, seen, amount)
    if answer.reraise > _WILD:
        return _open_into_a_raise(spot, seen, amount)
    width = max(usual + weights.steal * (answer.fold - answer.usual_fold), usual * _LEAST_OPENS)
    if equity.percentile(spot.cards) + blur < width * manner.hands:
        return amount
    plays = weights.completes + (1 - weights.completes) * (1 - answer.fold) ** 2 * (spot.dealt == 2)
    return CALL if not price or _cheap(spot, seen, plays * manner.hands) else FOLD


def _cheap(spot: Spot, seen: Reading, share: float) -> bool:
    """From the small blind, half a bet sees the flop."""
    half = spot.hand.legal_moves().call < spot.hand.big_blind
    return half and equity.percentile(spot.cards) < share


def _open_into_a_raise(spot: Spot, seen: Reading, amount: int) -> Move:
    """Chips go in only with a hand that can stand the raise which is bound to follow."""
    hand, price = spot.hand, spot.hand.legal_moves().call
    overbets = max(rival.read.overbets for rival in seen.rivals)
    cost = price + hand.big_blind + overbets * (spot.depth - price - hand.big_blind)
    share = equity.before_flop(spot.cards, 1) ** len(seen.rivals) ** _CROWD
    if share < rivals.break_even(cost + hand.pot - price, cost, seen.caution):
        return FOLD if price else CALL
    return amount if equity.percentile(spot.cards) < _WILD / 3 or overbets > 0.5 else CALL


def _defend(spot: Spot, seen: Reading, manner: Manner, weights: Weights, blur: float) -> Move:
    hand, behind, raiser = spot.hand, _behind(spot), seen.rivals[0]
    price, allowed = hand.legal_moves()
    callers = max(sum(hand.paid[rival.seat] >= hand.level for rival in seen.rivals), 1)
    heads_up = equity.before_flop(spot.cards, raiser.width) + blur
    share = heads_up * equity.before_flop(spot.cards, 0.35) ** ((callers - 1) * _CROWD)
    needed = rivals.call_odds(spot, seen.caution) + weights.per_player_behind * behind**0.5
    if price < COMMITTED * spot.depth and hand.stacks[raiser.seat]:
        needed += weights.call_margin + weights.out_of_position * (not rivals.acts_last(spot))
        needed += weights.per_percentile * equity.percentile(spot.cards) / manner.hands**2
    if allowed:
        amount = rivals.sized(spot, weights.reraise_size * (hand.pot + price), weights)
        if spot.depth <= weights.reshove * hand.big_blind:
            amount = spot.raise_near(spot.depth - price)
        if amount + price >= spot.depth:
            if _shove_pays(spot, seen, alternative=max(share - needed, 0) * (hand.pot + price)):
                return amount
        elif share < needed:
            # A wide raise is mostly hands that give up, so the best of the folds are bluffed.
            wide = seen.raises == 1 and callers == 1 and raiser.width >= _WIDE
            near = share >= needed - weights.reraise_bluffs * manner.bluffs
            if wide and near and rivals.answer(spot, seen, amount).fold >= _GIVES_UP:
                return amount
        else:
            answer = rivals.answer(spot, seen, amount)
            credit = weights.reraise_credit * answer.fold * 2 + weights.squeeze_credit * bool(
                behind
            )
            risk = rivals.risk(spot, seen, amount, answer.reraise)
            if heads_up >= weights.reraise_equity + risk - credit * manner.bluffs**0.5:
                return amount
    return CALL if share >= needed else FOLD


def _shove_pays(spot: Spot, seen: Reading, alternative: float = 0) -> bool:
    hand, price = spot.hand, spot.hand.legal_moves().call
    answer, caller = rivals.answer(spot, seen, max(spot.depth - price, 0)), seen.rivals[0]
    called_by = max(caller.width * answer.stay, min(caller.width, 0.07))
    fold = min(answer.fold, 1 - called_by / caller.width)
    share = equity.before_flop(spot.cards, called_by)
    gain = hand.pot + max(hand.paid[spot.seat] + spot.depth - hand.paid[caller.seat], 0)
    gain = min(gain, spot.depth + hand.paid[spot.seat] + hand.pot)
    edge = share - rivals.break_even(gain, spot.depth, seen.caution)
    return fold * hand.pot + (1 - fold) * edge * (gain + spot.depth) > alternative
