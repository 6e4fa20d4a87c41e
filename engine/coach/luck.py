"""A player's cards and all-ins, beside what chance gives."""

from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate, combinations
from math import comb, exp, lgamma, log, sqrt
from typing import NamedTuple

from engine.poker.cards import DECK, RANKS, Cards, rank, suit
from engine.poker.chance import Chance
from engine.poker.hand import Hand
from engine.poker.pots import pay_out
from engine.poker.ranking import value
from engine.poker.rules import BOARD_SIZES, Seat

_TAIL, _SPREADS = 0.025, 1.96  # either way, 19 honest results in 20 are within the normal range
_RUN_OUTS = 300  # at most: the fixed amount of work
KINDS: dict[str, Callable[[Cards], bool]] = {
    "pairs": lambda hole: rank(hole[0]) == rank(hole[1]),
    "suited": lambda hole: suit(hole[0]) == suit(hole[1]),
    "aces": lambda hole: max(map(rank, hole)) == len(RANKS) - 1,
}
_HOLES = list(combinations(DECK, 2))
_CHANCES = {name: sum(map(test, _HOLES)) / len(_HOLES) for name, test in KINDS.items()}


class Tally(NamedTuple):
    seen: int
    expected: float
    normal: tuple[int, int]

    @property
    def is_normal(self) -> bool:
        return self.normal[0] <= self.seen <= self.normal[1]


class AllIn(NamedTuple):
    """Each figure is of what the pots paid the player."""

    won: int
    expected: float
    variance: float
    most: int


def starting_hands(holes: Sequence[Cards]) -> dict[str, Tally]:
    return {
        name: Tally(
            sum(map(test, holes)), len(holes) * _CHANCES[name], _normal(len(holes), _CHANCES[name])
        )
        for name, test in KINDS.items()
    }


def _normal(tries: int, chance: float) -> tuple[int, int]:
    """The middle of the binomial distribution."""

    def exactly(k: int) -> float:
        ways = lgamma(tries + 1) - lgamma(k + 1) - lgamma(tries - k + 1)
        return exp(ways + k * log(chance) + (tries - k) * log(1 - chance))

    sums = list(accumulate(map(exactly, range(tries + 1))))
    return sum(total <= _TAIL for total in sums), sum(total < 1 - _TAIL for total in sums)


def all_in(
    hand: Hand, seat: Seat, holes: Mapping[Seat, Cards], board: Cards, cards_then: int
) -> AllIn:
    """`hand` is as the betting ended, when `cards_then` of the final board were out."""
    known, missing = board[:cards_then], BOARD_SIZES[-1] - cards_then
    out = {card for live in hand.live for card in holes[live]} | set(known)
    unseen = [card for card in DECK if card not in out]
    dice = Chance(b"luck", repr(sorted(out)))
    run_outs: list[Sequence[int]]
    if comb(len(unseen), missing) <= _RUN_OUTS:
        run_outs = list(combinations(unseen, missing))
    else:
        run_outs = [dice.sample(unseen, missing) for _ in range(_RUN_OUTS)]

    def paid(whole: Cards) -> int:
        payout = pay_out(hand, {live: value(holes[live] + whole) for live in hand.live})
        return sum(pot.shares().get(seat, 0) for pot in payout.pots)

    results = [paid((*known, *more)) for more in run_outs]
    mean = sum(results) / len(results)
    variance = sum((result - mean) ** 2 for result in results) / len(results)
    return AllIn(paid(board), mean, variance, max(*results, paid(board)))


def all_ins(found: Sequence[AllIn]) -> Tally:
    expected = sum(one.expected for one in found)
    spread = _SPREADS * sqrt(sum(one.variance for one in found))
    most = min(round(expected + spread), sum(one.most for one in found))
    return Tally(sum(one.won for one in found), expected, (max(round(expected - spread), 0), most))
