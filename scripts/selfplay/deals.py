"""The cards that training draws from, judged once by the code that judges them at a table."""

from concurrent.futures import ProcessPoolExecutor
from typing import Any, NamedTuple

import numpy as np

from engine.bots.network.card_features import card_inputs
from engine.poker.cards import DECK, Cards
from engine.poker.chance import Chance
from engine.poker.ranking import value
from engine.poker.rules import BOARD_SIZES

HOLES = (len(DECK) - BOARD_SIZES[-1]) // 2
_RUN_OUTS = 12


class Deals(NamedTuple):
    """Boards, each with the rest of its deck in pairs. A hand takes any of one board's pairs."""

    inputs: Any  # by board, pair and street
    # At the showdown, by board, street, run-out and pair. The first run-out is the board itself.
    # The others take the luck out of an all-in, and are 0 for a pair that holds one of their cards.
    values: Any


def _values(holes: list[Cards], shown: Cards, board: Cards, chance: Chance) -> list[list[int]]:
    unseen = [card for card in DECK if card not in shown]
    others = (chance.sample(unseen, len(board) - len(shown)) for _ in range(_RUN_OUTS - 1))
    return [
        [0 if set(hole) & set(whole) else value(hole + whole) for hole in holes]
        for whole in (board, *((*shown, *more) for more in others))
    ]


def _deal(number: int) -> tuple[Any, Any]:
    chance = Chance(b"selfplay", str(number))
    deck = tuple(chance.sample(DECK, len(DECK)))
    board = deck[-BOARD_SIZES[-1] :]
    holes = [deck[2 * n : 2 * n + 2] for n in range(HOLES)]
    inputs = [[card_inputs(hole, board[:size], chance) for size in BOARD_SIZES] for hole in holes]
    luck = Chance(b"run-outs", str(number))
    values = [_values(holes, board[:size], board, luck) for size in BOARD_SIZES]
    return np.array(inputs, np.float32), np.array(values, np.int32)


def deal(boards: int) -> Deals:
    with ProcessPoolExecutor() as pool:
        inputs, values = zip(*pool.map(_deal, range(boards), chunksize=50), strict=True)
    return Deals(np.array(inputs), np.array(values))
