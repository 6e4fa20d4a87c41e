"""What the computer players remember of how a person plays.

Each habit is a running average kept in a few bits, because it travels in the token. The fewer
people are still playing, the more bits each one gets.
"""

from typing import NamedTuple

from engine.chance import Chance
from engine.hand import Hand
from engine.rules import CALL, FOLD, Chips, Move

SCALE = 64
BIG_RAISE, HUGE_RAISE = 0.9, 4  # times the pot


class Habits(NamedTuple):
    """Each is in range(SCALE), and a multiple of the grain."""

    raises: int = 0
    big_raises: int = 0
    folds: int = 0


class Read(NamedTuple):
    """How often a player raises, raises big, and folds to a bet of two thirds of the pot."""

    raises: float
    big_raises: float
    folds: float


TYPICAL = Read(0.3, 0.12, 0.4)
_DOUBT = ((1.3, 0), (1.3, 0), (0.5, 0.7))  # of each habit, when it seems rare or frequent


def grain(people: int) -> int:
    """A power of two, so a value stays valid as people go out and the grain gets finer."""
    return SCALE >> min(6, 13 // max(people, 1))


def first_impression(people: int) -> Habits:
    step = grain(people)
    return Habits(*(round(rate * (SCALE - step) / step) * step for rate in TYPICAL))


def read(habits: Habits, people: int) -> Read:
    """The coarser the memory, the closer the read stays to a typical player."""
    step = grain(people)
    trust = min(1.0, (SCALE / step - 1) / 8)
    rates = []
    for seen, usual, doubt in zip(habits, TYPICAL, _DOUBT, strict=True):
        gap = seen / (SCALE - step) - usual
        # A small gap is mostly the luck of the cards, so it counts for less than a large one.
        reach, power = (1 - usual, doubt[1]) if gap > 0 else (usual, doubt[0])
        rates.append(usual + trust * gap * (abs(gap) / reach) ** power)
    raises, big_raises, folds = rates
    return Read(raises, big_raises, min(folds, 0.97))  # nobody folds every hand


def fold_chance(folds: float, price: Chips, pot: Chips) -> float:
    """How often a player folds rather than pay `price` for a pot that holds the bet."""
    odds = price / (pot + price)
    return float(1 - (1 - folds) ** ((odds / 0.286) ** 1.5))


def observe(
    habits: Habits, people: int, number: int, hand: Hand, move: Move, chance: Chance
) -> Habits:
    """The habits after the actor's move. Early hands weigh more, as little else is known."""
    step = grain(people)
    top = SCALE - step
    weight = max(1 / (number + 2), 1 / 14, step / top)
    price, raise_range = hand.legal_moves()
    if move >= HUGE_RAISE * (hand.pot + price):
        weight = min(2 * weight, 0.6)  # few players do this at all, so it says more

    def nudge(habit: int, surprise: float) -> int:
        # Rounding by chance lets a change smaller than the grain count on average.
        moved = int((habit + weight * surprise * top) / step + chance.fraction()) * step
        return min(max(moved, 0), top)

    raises, big_raises, folds = habits
    if raise_range:
        big = move >= BIG_RAISE * (hand.pot + price) or move == raise_range[1]
        raises = nudge(raises, (move > CALL) - raises / top)
        big_raises = nudge(big_raises, big - big_raises / top)
    if price:
        folds = nudge(folds, (move == FOLD) - fold_chance(folds / top, price, hand.pot))
    return Habits(raises, big_raises, folds)
