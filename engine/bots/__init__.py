"""Computer players. Each is a function from a seat's view and its own dice to a move."""

from collections.abc import Callable
from functools import partial

from engine.bots.strategy import Style, decide
from engine.chance import Chance
from engine.rules import Move
from engine.view import View

Player = Callable[[View, Chance], Move]

STYLES = {
    "easy": Style(holdings=30, heed=0.1, nerve=0, hope=0.13, whim=0.5, sizes=(0.25,)),
    "normal": Style(holdings=60, heed=1.2, nerve=0.3, whim=0.15, sizes=(0.5, 0.8)),
    "hard": Style(holdings=110, adapts=True),
}
PLAYERS: dict[str, Player] = {name: partial(decide, style) for name, style in STYLES.items()}
