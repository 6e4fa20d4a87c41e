"""How well a computer plays, and in what manner."""

from enum import StrEnum
from typing import NamedTuple


class Skill(NamedTuple):
    holdings: int  # opposing hands that it weighs: the fixed amount of work
    attention: float  # how much each move that it has seen counts towards a read
    reads_streets: bool  # narrows a range by every move after the flop, not only by the last bet
    exploits: bool  # sizes its bets for a player who pays them all, and then avoids coin flips
    light_reraises: bool  # re-raises a wide opening as a bluff


NORMAL = Skill(
    holdings=40, attention=0.25, reads_streets=False, exploits=False, light_reraises=False
)
HARD = Skill(holdings=120, attention=0.5, reads_streets=True, exploits=True, light_reraises=True)


class Manner(NamedTuple):
    """Each is a multiple of the usual, near enough to 1 that it costs little."""

    hands: float = 1.0  # how many it plays
    bluffs: float = 1.0
    traps: float = 1.0  # how often it hides a strong hand


class Character(StrEnum):
    STEADY = "steady"
    TIGHT = "tight"
    LOOSE = "loose"
    PUSHY = "pushy"
    TRAPPY = "trappy"


MANNERS = {
    Character.STEADY: Manner(),
    Character.TIGHT: Manner(hands=0.8, bluffs=0.6),
    Character.LOOSE: Manner(hands=1.25),
    Character.PUSHY: Manner(hands=1.05, bluffs=1.5, traps=0.3),
    Character.TRAPPY: Manner(bluffs=0.75, traps=3.0),
}
CAST = {
    "Nestor": Character.STEADY,
    "Ada": Character.TIGHT,
    "Hugo": Character.LOOSE,
    "Iris": Character.TRAPPY,
    "Max": Character.PUSHY,
    "Lou": Character.LOOSE,
    "Otto": Character.TIGHT,
    "Nina": Character.PUSHY,
    "Remy": Character.TRAPPY,
    "Zoe": Character.STEADY,
}
