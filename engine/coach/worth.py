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
from engine.poker.cards import DECK
from engine.poker.chance import Chance
from engine.poker.events import RAISES
from engine.poker.ranking import Kind, kind_made
from engine.poker.rules import CALL, FOLD, PREFLOP, RIVER, Chips, Move

_HOLDINGS = 200  # opposing hands that are weighed for each opponent: the fixed amount of work
_STUBBORN = 0.12  # of the hands that sound play would fold, people call with this many
_ALWAYS_CALL = 0.2  # of all starting hands, shared among the opponents: nobody folds these
_LIMPS_BEHIND = 0.25  # of their hands, for a player who may come in for the blind
_CROWD = 0.7  # from the flop on, each further opponent takes less than the most dangerous one
_LATER_BETS = (0.55, 0.5, 0.35, 0.0)  # by street: how far they favour the better hand
_POSITION = 0.06  # of its share, gained by acting last and lost by acting first
_NARROWEST = 0.1  # of an opponent's hands at the flop, the fewest that betting can leave
_LIGHT_RAISES = 1.5  # before the flop, a raise that is not all-in has bluffs beside its best hands
_DRAW_OUTS = 8
_DRAWN_TO = (Kind.STRAIGHT, Kind.FLUSH, Kind.STRAIGHT_FLUSH, Kind.ROYAL_FLUSH)


class Worth(NamedTuple):
    move: Move
    chips: float
    wins: float  # its share of the pot at a showdown, if anybody stays in


def pot_to_win(spot: Spot) -> Chips:
    """Without the call, and without what lies above the player's stack."""
    hand = spot.hand
    reach = hand.paid[spot.seat] + hand.stacks[spot.seat]
    return sum(min(paid, reach) for paid in hand.paid) + sum(hand.dead)


def is_a_limp(spot: Spot) -> bool:
    """Whether a call would be one: of the big blind, when nobody has raised and we could."""
    price, allowed = spot.hand.legal_moves()
    return bool(price and allowed) and not (spot.board or spot.raises)


def has_a_draw(spot: Spot) -> bool:
    """Whether eight cards or more would make it a straight or a flush that the board lacks."""
    known = spot.cards + spot.board
    if spot.hand.street in (PREFLOP, RIVER) or kind_made(known) >= Kind.STRAIGHT:
        return False
    outs = (
        kind_made((*known, card)) in _DRAWN_TO and kind_made((*spot.board, card)) < Kind.STRAIGHT
        for card in DECK
        if card not in known
    )
    return sum(outs) >= _DRAW_OUTS


class _Likely:
    """One opponent's likely hands, and how ours does against the best of them."""

    def __init__(self, spot: Spot, rival: Rival) -> None:
        self.rival, self._cards = rival, spot.cards
        self._sample = None
        raised = any(one.acted.action in RAISES for one in rival.moves)
        self._bluffs = _LIGHT_RAISES if raised and spot.hand.stacks[rival.seat] else 1.0
        if spot.board:
            dice = Chance(b"coach", str(rival.seat))
            self._sample = equity.sample(spot.cards, spot.board, rival.width, _HOLDINGS, dice)
            self._weights = _spread(postflop.their_range(spot, rival, self._sample, WEIGHTS, True))

    def our_share(self, best: float) -> float:
        if self._sample is None:
            width = self.rival.width * (best if best < 1 else self._bluffs)
            return equity.before_flop(self._cards, max(width, 0.01))
        return self._sample.equity(equity.narrowed(self._weights, best, 1, 0.05))


def _spread(weights: list[float]) -> list[float]:
    """Raise upon raise would leave only the nuts, and nobody can be read that closely."""
    heaviest, rest = sorted(weights, reverse=True), sum(weights)
    fewest = _NARROWEST * len(weights)
    for capped, weight in enumerate(heaviest):
        if weight * (fewest - capped) <= rest:
            cap = rest / (fewest - capped)
            return [min(one, cap) for one in weights]
        rest -= weight
    return weights


class _Answer(NamedTuple):
    stays: float  # the chance of it
    our_share: float
    paid: Chips  # now
    would_pay: Chips  # in all, by staying


class Valuer:
    def __init__(self, spot: Spot) -> None:
        self.spot, self._seen = spot, rivals.reading(spot)
        self._likely = [_Likely(spot, rival) for rival in self._seen]
        self._known: dict[Move, Worth] = {}

    def worth(self, move: Move) -> Worth:
        if move not in self._known:
            self._known[move] = self._estimate(move)
        return self._known[move]

    def _estimate(self, move: Move) -> Worth:
        if move == FOLD:
            return Worth(move, 0.0, 0.0)
        hand, me = self.spot.hand, self.spot.seat
        ours = min(hand.full_price + move, hand.paid[me] + self.spot.depth)
        answers = [self._answer(likely, move, ours) for likely in self._likely]
        chips = wins = contested = 0.0
        for chance, staying in _who_stays(answers):
            chips += chance * self._outcome(ours, staying)
            if staying:
                wins += chance * self._share(staying)
                contested += chance
        return Worth(move, chips, wins / contested)

    def _answer(self, likely: _Likely, move: Move, ours: Chips) -> _Answer:
        spot, rival = self.spot, likely.rival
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
        hand, me = self.spot.hand, self.spot.seat
        others = [paid for seat, paid in enumerate(hand.paid) if seat != me]
        for one in staying:
            others[others.index(one.paid)] = one.would_pay
        caps = sorted({ours, *(one.would_pay for one in staying if one.would_pay < ours)})
        left = self.spot.depth - (ours - hand.paid[me])
        won, below = 0.0, -sum(hand.dead)
        for cap in caps:
            upto = cap + sum(min(paid, cap) for paid in others)
            rivals_for_it = [one for one in staying if one.would_pay >= cap]
            share = self._share(rivals_for_it)
            if rivals_for_it and cap == ours:
                share = self._realised(share, len(rivals_for_it), left / upto)
            won, below = won + share * (upto - below), upto
        return won - (ours - hand.paid[me])

    def _realised(self, share: float, opponents: int, pots_left: float) -> float:
        """With more betting to come, a good hand wins more than its share, and a poor one less."""
        street, room = self.spot.hand.street, min(pots_left / 2, 1)
        if street == RIVER:
            return share
        edge = share * (opponents + 1) - 1
        position = _POSITION if rivals.acts_last(self.spot) else -_POSITION
        return share * (1 + room * (_LATER_BETS[street] * min(edge, 1) + position))

    def _share(self, staying: list[_Answer]) -> float:
        """Against all of these at once."""
        shares = sorted(one.our_share for one in staying) or [1.0]
        if self.spot.board:
            return float(shares[0] * prod(shares[1:]) ** _CROWD)
        # A board that beats one opponent tends to beat them all, so the odds against us add up.
        return 1 / (1 + sum((1 - share) / share for share in shares))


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
