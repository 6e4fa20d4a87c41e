"""Trains the arena's equilibrium player: external-sampling Monte Carlo CFR, heads-up.

It is seeded, and takes under half an hour on one core: python scripts/solve_equilibrium.py
"""

import gzip
import json
import random
from collections import defaultdict
from pathlib import Path

from engine.poker import hand as betting
from engine.poker.chance import Chance, shuffle
from engine.poker.hand import Hand
from engine.poker.pots import pay_out
from engine.poker.ranking import value
from engine.poker.rules import CLASSIC, RIVER
from wapoker.tools.arena import abstraction, equilibrium

DEALS = 120_000
DEPTHS = (4, 7, 12, 18, 25, 35, 50, 50, 100)  # big blinds, as a tournament meets them
BIG_BLIND = 20
regrets: dict[str, list[float]] = defaultdict(lambda: [0.0] * len(abstraction.MOVES))
played: dict[str, list[float]] = defaultdict(lambda: [0.0] * len(abstraction.MOVES))
dice = random.Random(0)


class Deal:
    def __init__(self, number: int) -> None:
        cards = shuffle(b"equilibrium", number)
        chance = Chance(b"equilibrium", str(number))
        self.number = number
        self.values = {seat: value(cards.hole(seat) + cards.board(RIVER)) for seat in (0, 1)}
        self.strengths = [
            [
                abstraction.strength(cards.hole(seat), cards.board(street), chance)
                for street in range(4)
            ]
            for seat in (0, 1)
        ]

    def walk(self, hand: Hand, learner: int) -> float:
        """The learner's stack at the end. It tries all its moves, and the other draws one."""
        if hand.actor is None:
            return pay_out(hand, self.values).stacks[learner]
        key = abstraction.kind_of_spot(hand, self.strengths[hand.actor][hand.street])
        moves, regret = abstraction.moves(hand), regrets[key]
        weights = [max(regret[n], 0) or 1e-9 for n in moves]
        shares = {n: weight / sum(weights) for n, weight in zip(moves, weights, strict=True)}
        if hand.actor != learner:
            for n, share in shares.items():
                played[key][n] += share * self.number  # later deals count for more
            (drawn,) = dice.choices(list(moves.values()), weights)
            return self.walk(betting.act(hand, drawn), learner)
        ends = {n: self.walk(betting.act(hand, move), learner) for n, move in moves.items()}
        mean = sum(shares[n] * ends[n] for n in moves)
        for n in moves:
            regret[n] += (ends[n] - mean) * self.number
        return mean


def main() -> None:
    for number in range(1, DEALS + 1):
        rest = betting.at_rest(CLASSIC, BIG_BLIND, 0, [dice.choice(DEPTHS) * BIG_BLIND] * 2)
        hand = betting.begin(rest, (0, 1), {0: BIG_BLIND // 2, 1: BIG_BLIND}, 1, {})
        deal = Deal(number)
        for learner in (0, 1):
            deal.walk(hand, learner)
    table = {key: [round(100 * n / sum(row)) for n in row] for key, row in sorted(played.items())}
    text = json.dumps(table, separators=(",", ":"))
    Path(str(equilibrium.FILE)).write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main()
