"""The training tables: what games they play, and what a chip is worth in each."""

from enum import Enum, auto
from random import Random
from typing import Any, NamedTuple

import numpy as np

from engine.bots.network.inputs import HABITS
from engine.poker.rules import MOST_SEATS
from scripts.selfplay import opponents
from scripts.selfplay.opponents import LEARNER, SCRIPTS, SEAT, Opponent

_BLIND = 20
_CASH_HANDS = 70
_STRANGERS = 0.25  # of games against itself, those in which nobody is remembered
_EDGE_STEP = 0.03
_LEAST_EDGE = 0.01  # the formula has no value at none
TABLE = np.dtype(
    [
        ("size", "i8"),
        ("button", "i8"),
        ("blind", "f8"),
        ("ante", "?"),
        ("tournament", "?"),
        ("remembers", "?"),
        ("edge", "f8"),  # see `chance_to_win`
        ("field", "i8"),  # whose edge that is: 1 for made-up scripts, then each of SCRIPTS
        ("hands", "i8"),
        ("every", "i8"),
        ("stacks", "f8", MOST_SEATS),
        ("tallies", "f8", (MOST_SEATS, HABITS, 3)),
    ]
)


class Field(Enum):
    """Who the first seat plays against."""

    ITSELF = auto()
    LEANING = auto()
    SCRIPT = auto()
    MADE_UP = auto()
    MIXED = auto()


class Format(NamedTuple):
    tournament: bool
    heads_up: bool


# How many tables there are of each kind. Half of all play is sound, so a stranger is met soundly.
_FLOOR = {
    Format(True, True): (190, 80, 270, 70, 0),
    Format(False, True): (50, 20, 15, 15, 0),
    Format(True, False): (60, 15, 90, 30, 30),
    Format(False, False): (75, 15, 15, 10, 25),
}
_KINDS = [
    (form, field)
    for form, counts in _FLOOR.items()
    for field, count in zip(Field, counts, strict=True)
    for _ in range(count)
]
Random(0).shuffle(_KINDS)  # so that each core has as much to do


def chance_to_win(share: Any, edge: Any) -> Any:
    """The gambler's ruin: with an edge, a chip lost counts for more than a chip won."""
    return np.expm1(-edge * share) / np.expm1(-edge)


class Floor:
    """All the tables. A game that ends makes way for another of its kind."""

    def __init__(self, seed: int) -> None:
        self._dice = Random(seed)
        self.tables: Any = np.zeros(len(_KINDS), TABLE)
        self.players: Any = np.zeros((len(_KINDS), MOST_SEATS), SEAT)
        # By field, by whether two players are left, and by how deep the stacks are.
        self.edges = np.zeros((2 + len(SCRIPTS), 2, 8))
        for n in range(len(_KINDS)):
            self._open(n)
        self.tables["edge"] = _LEAST_EDGE

    def _open(self, n: int) -> None:
        (tournament, heads_up), field = _KINDS[n]
        dice, table = self._dice, self.tables[n]
        size = 2 if heads_up else dice.choice((3, 4, 6, 6, 6, 6, 8, 10))
        usual, script = dice.random() < 0.65, dice.randrange(len(SCRIPTS))
        depth = (50 if tournament else 100) if usual else 15 * 20 ** dice.random()
        table["stacks"] = table["tallies"] = table["hands"] = 0
        uneven = not usual and not tournament
        table["stacks"][:size] = [
            round(_BLIND * depth * (dice.uniform(0.3, 1.5) if uneven else 1)) for _ in range(size)
        ]
        table["size"], table["button"], table["blind"] = size, dice.randrange(size), _BLIND
        table["tournament"], table["ante"] = tournament, not usual and dice.random() < 0.5
        table["every"] = 10 if usual else dice.choice((5, 10, 20))
        table["remembers"] = field is not Field.ITSELF or dice.random() > _STRANGERS
        table["field"] = tournament * {Field.MADE_UP: 1, Field.SCRIPT: 2 + script}.get(field, 0)
        others = [self._opponent(field, script)] * (size - 1)
        if field in (Field.MIXED, Field.LEANING):
            others = [self._opponent(field, dice.randrange(len(SCRIPTS))) for _ in others]
        self.players[n, :size] = [LEARNER, *others]

    def _opponent(self, field: Field, script: int) -> Opponent:
        if field is Field.MIXED:
            field = self._dice.choices(list(Field)[:-1], (5, 2, 1, 2))[0]
        if field is Field.LEANING:
            return opponents.leaning(self._dice)
        if field is Field.MADE_UP:
            return opponents.made_up(self._dice)
        return SCRIPTS[script] if field is Field.SCRIPT else LEARNER

    def _standing(self) -> tuple[Any, Any]:
        """The first seat's share of the chips, and where its edge is kept."""
        stacks = self.tables["stacks"]
        chips, left = stacks.sum(1), (stacks > 0).sum(1)
        depth = np.log2(chips / left / self.tables["blind"]).round().clip(0, 7).astype(int)
        return stacks[:, 0] / chips, (self.tables["field"], (left <= 2).astype(int), depth)

    def advance(self, stacks: Any) -> None:
        """Go on from a hand that ended with these stacks, and learn the edges from it."""
        tables, tournament = self.tables, self.tables["tournament"]
        share, place = self._standing()
        tables["stacks"][tournament] = stacks[tournament]
        tables["hands"] += 1
        tables["blind"][tournament & (tables["hands"] % tables["every"] == 0)] *= 2
        new_share, new_place = self._standing()
        edges = np.maximum(self.edges, _LEAST_EDGE)
        surprise = chance_to_win(new_share, edges[new_place]) - chance_to_win(share, edges[place])
        np.add.at(self.edges, place, _EDGE_STEP * 4 * share * (1 - share) * surprise)
        self.edges[0] = 0
        won = (tables["stacks"] > 0).sum(1) < 2
        over = np.where(tournament, won | (new_share == 0), tables["hands"] >= _CASH_HANDS)
        for n in np.flatnonzero(over):
            self._open(n)
        tables["edge"] = np.maximum(self.edges, _LEAST_EDGE)[self._standing()[1]]
