"""What a move is worth in chips, against the hands that the opponents' play suggests.

A fold is worth 0. Each opponent answers a move by folding or by calling with the best part of their
likely hands. The betting still to come is summed up by `_realised`.
"""

from collections.abc import Iterator
from itertools import combinations
from math import prod
from typing import NamedTuple

from engine.bots import equity, postflop, rivals
from engine.bots.players import WEIGHTS
from engine.bots.rivals import Rival
from engine.bots.spot import Spot
from engine.poker.chance import Chance
from engine.poker.rules import CALL, FOLD, PREFLOP, RIVER, Chips, Move

_HOLDINGS = 200  # opposing hands that are weighed for each opponent: the fixed amount of work
_STUBBORN = 0.12  # of the hands that sound play would fold, people call with this many
_ALWAYS_CALL = 0.2  # of all starting hands, shared among the opponents: nobody folds these
_LIMPS_BEHIND = 0.25  # of their hands, for a player who may come in for the blind
_CROWD = 0.7  # each further opponent takes less than the most dangerous one
_LATER_BETS = (0.55, 0.5, 0.35, 0.0)  # by street: how far they favour the better hand
_POSITION = 0.06  # of its share, gained by acting last and lost by acting first


class Worth(NamedTuple):
    move: Move
    chips: float
    wins: float  # its share of the pot at a showdown, if anybody stays in


class _Likely:
    """One opponent's likely hands, and how ours does against the best of them."""

    def __init__(self, spot: Spot, rival: Rival) -> None:
        self.rival, self._cards = rival, spot.cards
        self._sample = None
        if spot.board:
            dice = Chance(b"coach", str(rival.seat))
            self._sample = equity.sample(spot.cards, spot.board, rival.width, _HOLDINGS, dice)
            self._weights = postflop.their_range(spot, rival, self._sample, WEIGHTS, True)

    def our_share(self, best: float) -> float:
        if self._sample is None:
            return equity.before_flop(self._cards, max(self.rival.width * best, 0.01))
        return self._sample.equity(equity.narrowed(self._weights, best, 1, 0.05))


class _Answer(NamedTuple):
    stays: float  # the chance of it
    our_share: float
    paid: Chips  # now
    would_pay: Chips  # in all, by staying


class Valuer:
    def __init__(self, spot: Spot) -> None:
        self._spot, self._seen = spot, rivals.reading(spot)
        self._likely = [_Likely(spot, rival) for rival in self._seen]

    def worth(self, move: Move) -> Worth:
        if move == FOLD:
            return Worth(move, 0.0, 0.0)
        hand, me = self._spot.hand, self._spot.seat
        ours = min(hand.full_price + move, hand.paid[me] + self._spot.depth)
        answers = [self._answer(likely, move, ours) for likely in self._likely]
        chips = wins = contested = 0.0
        for chance, staying in _who_stays(answers):
            chips += chance * self._outcome(ours, staying)
            if staying:
                wins += chance * _share(staying)
                contested += chance
        return Worth(move, chips, wins / contested)

    def _answer(self, likely: _Likely, move: Move, ours: Chips) -> _Answer:
        spot, rival = self._spot, likely.rival
        hand, paid = spot.hand, spot.hand.paid[rival.seat]
        would_pay = max(min(max(ours, hand.full_price), paid + hand.stacks[rival.seat]), paid)
        if would_pay == paid:
            stays = 1.0
        elif move == CALL and not spot.raises:
            stays = _LIMPS_BEHIND
        else:
            stays = rivals.stay_rate(rival.read, rivals.facing(spot, self._seen, rival, move))
            if hand.street > PREFLOP:
                stays += _STUBBORN * (1 - stays) / len(self._seen)
            else:
                stays = max(stays, min(_ALWAYS_CALL / len(self._seen) ** 0.6 / rival.width, 0.9))
        return _Answer(stays, likely.our_share(stays), paid, would_pay)

    def _outcome(self, ours: Chips, staying: list[_Answer]) -> float:
        """What we gain if just these stay, pot by pot."""
        hand, me = self._spot.hand, self._spot.seat
        others = [paid for seat, paid in enumerate(hand.paid) if seat != me]
        for one in staying:
            others[others.index(one.paid)] = one.would_pay
        caps = sorted({ours, *(one.would_pay for one in staying if one.would_pay < ours)})
        left = self._spot.depth - (ours - hand.paid[me])
        won, below = 0.0, -sum(hand.dead)
        for cap in caps:
            upto = cap + sum(min(paid, cap) for paid in others)
            rivals_for_it = [one for one in staying if one.would_pay >= cap]
            share = _share(rivals_for_it)
            if rivals_for_it and cap == ours:
                share = self._realised(share, len(rivals_for_it), left / upto)
            won, below = won + share * (upto - below), upto
        return won - (ours - hand.paid[me])

    def _realised(self, share: float, opponents: int, pots_left: float) -> float:
        """With more betting to come, a good hand wins more than its share, and a poor one less."""
        street, room = self._spot.hand.street, min(pots_left / 2, 1)
        if street == RIVER:
            return share
        edge = share * (opponents + 1) - 1
        position = _POSITION if rivals.acts_last(self._spot) else -_POSITION
        return share * (1 + room * (_LATER_BETS[street] * min(edge, 1) + position))


def _share(staying: list[_Answer]) -> float:
    least, *rest = sorted(one.our_share for one in staying) or [1.0]
    return float(least * prod(rest) ** _CROWD)


def _who_stays(answers: list[_Answer]) -> Iterator[tuple[float, list[_Answer]]]:
    """Each set of opponents with its chance. Two who choose to stay stand for two or more."""
    sure = [one for one in answers if one.stays >= 1]
    unsure = [one for one in answers if one.stays < 1]
    all_fold = prod(1 - one.stays for one in unsure)
    odds = [(one.stays / (1 - one.stays), one) for one in unsure]
    yield all_fold, sure
    for ratio, one in odds:
        yield all_fold * ratio, [*sure, one]
    several = 1 - all_fold * (1 + sum(ratio for ratio, _ in odds))
    pairs = [(a * b, [*sure, one, other]) for (a, one), (b, other) in combinations(odds, 2)]
    total = sum(weight for weight, _ in pairs)
    for weight, staying in pairs:
        yield several * weight / total, staying
