"""Choosing a move: estimate what each of a few moves is worth, and take the best.

The weights here and in ranges.py were tuned by matches against `sparring`, on seeds of their own.
"""

from math import exp, prod
from typing import NamedTuple

from engine.bots import equity
from engine.bots.ranges import Rival, rivals
from engine.chance import Chance
from engine.habits import fold_chance
from engine.hand import Hand, clockwise
from engine.rules import CALL, FOLD, PREFLOP, RIVER, Chips, Move, Seat
from engine.view import View

PUSH_OR_FOLD = 10  # big blinds
_BLUFFS = 0.36  # the share of any range that is taken to be any two cards


class Style(NamedTuple):
    holdings: int  # opposing holdings sampled: the fixed amount of work
    adapts: bool = False  # uses what it remembers of each person
    heed: float = 1.0  # how far it believes what the betting says
    nerve: float = 1.0  # how far it counts on others folding
    hope: float = 0.0  # how much it overrates a call
    whim: float = 0.03  # noise on each move's worth, in pots, so that it cannot be read
    sizes: tuple[float, ...] = (0.4, 0.7, 1.0, 1.6)  # raises that it weighs, in pots


class _Spot(NamedTuple):
    style: Style
    hand: Hand
    me: Seat
    rivals: list[Rival]
    equity: equity.Curve
    depth: Chips  # the most that can still be won from or lost to one opponent
    caution: float  # per chip
    looseness: float  # 1 heads-up, where any two cards are played, and near 0 at a full table


def decide(style: Style, view: View, chance: Chance) -> Move:
    hand, me = view.table.game.hand, view.seat
    assert me is not None
    others = rivals(view.table, me, style.adapts, style.heed)
    covered = max(hand.stacks[r.seat] + hand.paid[r.seat] for r in others) - hand.paid[me]
    depth = min(hand.stacks[me], covered)
    curve = equity.curve(view.cards, view.board, style.holdings, chance)
    safe = hand.street == RIVER and curve(0) >= 0.5  # a sure split is no coin flip
    caution = 1e-7 if safe else _caution(hand, me, others)
    looseness = (2 / len(view.table.game.dealt)) ** 2
    spot = _Spot(style, hand, me, others, curve, depth, caution, looseness)
    moves = _candidates(spot)
    at_stake = sum(min(paid, hand.paid[me] + hand.big_blind) for paid in hand.paid)
    noise = style.whim * min(at_stake, 4 * hand.big_blind + at_stake / 4)
    worth = {move: _worth(spot, move) + noise * (chance.fraction() - 0.5) for move in moves}
    return max(moves, key=worth.__getitem__)


def _candidates(spot: _Spot) -> list[Move]:
    hand = spot.hand
    price, raise_range = hand.legal_moves()
    moves = [CALL, FOLD] if price else [CALL]
    if raise_range is None:
        return moves
    least, most = raise_range
    pot, room = hand.pot + price, spot.depth - price
    short = hand.street == PREFLOP and spot.depth <= PUSH_OR_FOLD * hand.big_blind
    if short and any(rival.read.folds > 0.1 for rival in spot.rivals):
        return [*moves, most]
    sizes = spot.style.sizes
    if sticky := all(rival.read.folds < 0.12 for rival in spot.rivals):
        sizes = (*sizes, 2.5, 4, 7)
    unit = hand.big_blind // 4
    amounts = {max(least, round(size * pot / unit) * unit) for size in sizes}
    # A raise that leaves little behind commits the rest, so it goes in at once.
    moves += sorted(amount for amount in amounts if amount < 0.6 * room)
    if sticky or room <= 1.2 * pot or room <= PUSH_OR_FOLD * hand.big_blind:
        moves.append(most)
    return moves


def _caution(hand: Hand, me: Seat, others: list[Rival]) -> float:
    """Against players who pay every bet off, a better spot will come: avoid coin flips."""
    held = hand.stacks[me] + hand.paid[me]
    chips = held + min(held, max(hand.stacks[r.seat] + hand.paid[r.seat] for r in others))
    softness = min(max(0, 1 - r.read.folds / 0.38) * (1 - r.read.big_raises) for r in others)
    time_left = min(1.0, chips / hand.big_blind / 60)
    wildness = min(r.read.big_raises for r in others)
    return (0.3 + 4.8 * softness + 0.1 * wildness) * time_left / chips


def _worth(spot: _Spot, move: Move) -> float:
    """What a move is worth, in chips more than folding."""
    if move == FOLD:
        return 0.0
    hand, me = spot.hand, spot.me
    mine = min(hand.level + move, hand.paid[me] + spot.depth)
    cost = mine - hand.paid[me]
    pot = sum(min(paid, mine) for paid in hand.paid)
    stays, added, shares = [], 0.0, 0.0
    for rival in spot.rivals:
        price = min(max(mine - hand.paid[rival.seat], 0), hand.stacks[rival.seat])
        stay = _stays(spot, rival, price, pot + cost, raised=move > CALL)
        stays.append(stay)
        added += stay * price
        shares += stay * (
            _BLUFFS * spot.equity(1) + (1 - _BLUFFS) * spot.equity(rival.width * stay)
        )
    contested = 1 - prod(1 - stay for stay in stays)
    callers = sum(stays) / contested
    share = _in_position(spot, (shares / sum(stays)) ** callers**0.85, cost)
    if move == CALL:
        share += spot.style.hope * min(1, 4 * share) * (cost > 0)
    called = _gamble(spot, share, pot + added / contested, cost)
    called = _under_fire(spot, called, move, pot + added, cost)
    return (1 - contested) * _gamble(spot, 1, pot, 0) + contested * called


def _under_fire(spot: _Spot, worth: float, move: Move, pot: float, cost: Chips) -> float:
    """Against a player who keeps raising big, chips go in only if they can stand that raise."""
    hand = spot.hand
    wild = max(spot.rivals, key=lambda rival: rival.read.big_raises * bool(hand.stacks[rival.seat]))
    answers = move > CALL or wild.seat not in hand.acted
    if not (answers and cost < spot.depth and hand.stacks[wild.seat]):
        return worth
    big = wild.read.big_raises
    risk = min(1, max(0, big - 0.25) * 1.6)
    more = min(spot.depth - cost, (pot + cost) * (1 + 8 * big**2))
    stand = _gamble(spot, spot.equity(wild.width * big), pot + more, cost + more)
    return worth + risk * (max(stand, _gamble(spot, 0, 0, cost)) - worth)


def _gamble(spot: _Spot, share: float, gain: float, loss: float) -> float:
    """What it is worth to win `gain` this share of the time, and else to lose `loss`."""
    k = spot.caution
    return (1 - share * exp(-k * gain) - (1 - share) * exp(k * loss)) / k


def _stays(spot: _Spot, rival: Rival, price: Chips, pot: Chips, raised: bool) -> float:
    """The chance that an opponent pays the price. One who has shown strength folds less."""
    if not price:
        return 1.0
    if spot.hand.street > PREFLOP:
        choosiness = 1 + 0.7 * spot.looseness  # most wide ranges miss the board
    elif len(spot.rivals) > 1 and rival.seat not in spot.hand.acted:
        choosiness = 1.7  # few hands are worth playing into a crowd
    else:
        choosiness = 1 + 0.15 * spot.looseness
    usually = (1 - fold_chance(rival.read.folds, price, pot)) ** choosiness
    stay: float = min(1.0, usually / rival.width**0.45)
    return max(1 - (1 - stay) * (spot.style.nerve if raised else 1), 0.02)


def _in_position(spot: _Spot, share: float, cost: Chips) -> float:
    """A hand is worth more once others have checked, and less with betting to come."""
    hand = spot.hand
    if hand.street < RIVER and cost < spot.depth:
        order = [seat for seat in clockwise(hand.button, len(hand.stacks)) if seat in hand.live]
        share *= (0.95 if order[-1] == spot.me else 0.92) - 0.04 * (hand.street == PREFLOP)
    checked = bool(hand.acted) and not hand.highest_bet
    return float(share ** (1 - 0.22 * spot.looseness * checked))
