"""Solves heads-up play in which the small blind goes all-in or folds, and the big blind answers.

    python scripts/solve_push_fold.py > benchmarks/push_fold.txt    # seeded; about two minutes

The coach is measured against the result, and never reads it.
"""

import random
from itertools import combinations
from typing import Any

import numpy as np

from engine.poker.cards import DECK, starting_hand
from engine.poker.ranking import key, overlap, value_of_key

BOARDS, ROUNDS = 20_000, 20_000
STACKS = (3, 5, 7, 10, 12, 15)  # in big blinds, before the blinds are posted
HOLES = list(combinations(DECK, 2))
NAMES = sorted({starting_hand(hole) for hole in HOLES})
Array = Any


def matchups(boards: int) -> tuple[Array, Array]:
    """For each pair of starting hands: how many ways it is dealt, and the first one's equity."""
    dice, keys = random.Random(0), [key(hole) for hole in HOLES]
    apart = np.array([[not overlap(one, other) for other in keys] for one in keys])
    wins = np.zeros(apart.shape, np.uint16)
    possible = np.zeros((boards, len(HOLES)), np.float32)
    for n in range(boards):
        board = key(dice.sample(DECK, 5))
        values = np.array(
            [0 if overlap(board, hole) else value_of_key(board + hole) for hole in keys], np.int32
        )
        possible[n] = values > 0
        wins += values[:, None] > np.where(values, values, np.int32(1 << 30))
    grouped = np.array([[starting_hand(hole) == name for hole in HOLES] for name in NAMES], float)

    def by_name(table: Array) -> Array:
        return grouped @ (table * apart) @ grouped.T

    won, played = by_name(wins), by_name(possible.T @ possible)
    return by_name(1), 0.5 + (won - won.T) / (2 * played)


def solve(ways: Array, equity: Array, stack: float) -> tuple[Array, Array]:
    """What each hand gains over a fold, in big blinds: by going all-in, and by calling.

    By fictitious play: each side keeps answering the other's average strategy.
    """
    showdown = stack * (2 * equity - 1)
    pushes = calls = np.ones(len(NAMES))
    for n in range(2, ROUNDS):
        push_gain = (ways * (1 - calls + calls * showdown)).sum(1) / ways.sum(1) + 0.5
        call_gain = (ways * showdown) @ pushes / (ways @ pushes) + 1
        pushes = pushes + ((push_gain > 0) - pushes) / n
        calls = calls + ((call_gain > 0) - calls) / n
    return push_gain, call_gain


def main() -> None:
    ways, equity = matchups(BOARDS)
    gains = [side for stack in STACKS for side in solve(ways, equity, stack)]
    print("# Written by scripts/solve_push_fold.py: big blinds gained over a fold, at each stack.")
    print("hand", *(f"{move}{stack}" for stack in STACKS for move in ("push", "call")))
    for n, name in enumerate(NAMES):
        print(name, *(f"{side[n]:.2f}" for side in gains))


if __name__ == "__main__":
    main()
