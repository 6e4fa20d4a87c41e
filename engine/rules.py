"""The two rule sets, and the words that every other module uses."""

from typing import NamedTuple

Chips = int
Seat = int  # from 0; pages and JSON count from 1
Move = int  # FOLD, CALL, or the chips to add on top of the call
FOLD: Move = -1
CALL: Move = 0
PREFLOP, FLOP, TURN, RIVER = range(4)
BOARD_SIZES = (0, 3, 4, 5)  # on each street

FEWEST_SEATS, MOST_SEATS = 2, 10
HANDS_PER_LEVEL = 10


class Rules(NamedTuple):
    name: str
    raise_doubles: bool  # else a raise matches the round's largest
    all_in_caps: bool  # an all-in bet or raise ends the raising for its round
    shows_all: bool  # else a showdown shows only the winning five cards


CLASSIC = Rules("classic", raise_doubles=True, all_in_caps=True, shows_all=False)
STANDARD = Rules("standard", raise_doubles=False, all_in_caps=False, shows_all=True)
RULE_SETS = {rules.name: rules for rules in (CLASSIC, STANDARD)}


def blinds(number: int) -> tuple[Chips, Chips]:
    """The small and big blind of a hand, counting hands from 1."""
    small = 10 << max(number - 1, 0) // HANDS_PER_LEVEL
    return small, 2 * small
