"""The network's weights, moved towards the moves that did best: policy gradient, by Adam."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np

from engine.bots.network.inputs import INPUTS, MOVES, SMALL
from engine.poker.rules import MOST_SEATS
from scripts.selfplay import hands
from scripts.selfplay.deals import Deals
from scripts.selfplay.floor import Floor
from scripts.selfplay.lessons import blank_lessons

SHAPE = (INPUTS, 96, 64, MOVES)
# Both fall from the first figure to the second. The warmth is what a move may lose, in pots, and
# still be made a third as often as the best. Without it, play against itself goes round in circles.
_RATE = (2e-3, 5e-5)
_WARMTH = (0.12, 0.012)
_CURIOSITY = 0.1  # of the warmth: no move dies out before it has been tried in every kind of spot
_MOMENTUM, _SPREAD = 0.9, 0.995
_AVERAGED = 800  # steps, to take the noise out of the last ones

Layers = tuple[Any, ...]  # the last row of each is its bias


def _slopes(layers: Layers, given: Any, worth: Any, offered: Any, warmth: float) -> list[Any]:
    units = [given]
    for layer in layers:
        scores = units[-1] @ layer[:-1] + layer[-1]
        units.append(np.maximum(scores, 0))
    scores = np.where(offered, scores, -1e4)
    scores -= scores.max(1, keepdims=True)
    shares = np.exp(np.maximum(scores, -20)) * offered
    shares /= shares.sum(1, keepdims=True)
    gains = (worth - warmth * scores) * offered
    pull = shares * (gains - (shares * gains).sum(1, keepdims=True))
    pull += _CURIOSITY * warmth * (offered / offered.sum(1, keepdims=True, dtype="f4") - shares)
    slopes = []
    for layer, below in zip(layers[::-1], units[-2::-1], strict=True):
        slopes.append(np.vstack([below.T @ pull, pull.sum(0)]) / len(given))
        if below is not given:
            pull = pull @ layer[:-1].T * (below > 0)
    return slopes[::-1]


def _between(ends: tuple[float, float], done: float) -> float:
    return float(ends[0] * (ends[1] / ends[0]) ** done)


def train(deals: Deals, floor: Floor, steps: int) -> Iterator[Layers]:
    """The weights after each step, which is a hand at every table."""
    dice, count = np.random.default_rng(0), len(floor.tables)
    layers = tuple(
        dice.normal(0, 1 / np.sqrt(rows), (rows + 1, columns)).astype("f4")
        for rows, columns in pairwise(SHAPE)
    )
    means, squares, averages = (tuple(map(np.zeros_like, layers)) for _ in range(3))
    lessons = blank_lessons(count)
    for step in range(1, steps + 1):
        stacks = np.zeros((count, MOST_SEATS))
        seeds = dice.integers(2**32, size=count)
        lessons.seat[:] = -1
        hands.play(layers, floor.tables, floor.players, deals, seeds, lessons, stacks)
        taken = lessons.seat >= 0
        worth = lessons.worth[taken]
        worth[:, SMALL:] += lessons.style[taken][:, None]
        floor.advance(stacks)
        warmth = _between(_WARMTH, (step / steps) ** 0.6)
        rate = _between(_RATE, (step / steps) ** 2)
        slopes = _slopes(layers, lessons.inputs[taken], worth, lessons.offered[taken], warmth)
        for layer, slope, mean, square, average in zip(
            layers, slopes, means, squares, averages, strict=True
        ):
            mean += (1 - _MOMENTUM) * (slope - mean)
            square += max(1 - _SPREAD, 1 / step) * (slope**2 - square)
            layer += rate * mean / (np.sqrt(square) + 1e-8)
            average += (layer - average) / min(step, _AVERAGED)
        yield averages
