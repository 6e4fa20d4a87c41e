"""A round of past mistakes, asked again. All that it remembers is in its address."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from engine.coach.mistakes import Verdict
from wapoker.history.progress import ReviewedGame
from wapoker.history.steps import step_of

ROUND = 5  # questions
_QUESTION = re.compile(r"(\d{1,6})\.(\d{1,6})\.(\d{1,3})", re.ASCII)


class Question(NamedTuple):
    game: int
    hand: int
    step: int


class Round(NamedTuple):
    todo: tuple[Question, ...]
    asked: int  # how many of the dearest mistakes this round and the earlier ones have taken

    def after(self, right: bool) -> "Round":
        """A question that is got wrong goes to the back."""
        return self._replace(todo=self.todo[1:] if right else (*self.todo[1:], self.todo[0]))

    @property
    def query(self) -> dict[str, object]:
        todo = "_".join(f"{game + 1}.{hand}.{step}" for game, hand, step in self.todo)
        return {"todo": todo, "asked": self.asked} if todo else {"asked": self.asked}


def is_right(verdict: Verdict) -> bool:
    """Whether it is the kind of move that is advised. Any sound size of raise will do."""
    return verdict.fault is None


def read_round(todo: str, asked: int) -> Round:
    found = (map(int, numbers) for numbers in _QUESTION.findall(todo)[:ROUND])
    return Round(tuple(Question(game - 1, hand, step) for game, hand, step in found), asked)


def next_round(games: Sequence[ReviewedGame], asked: int) -> Round:
    """The dearest in big blinds come first. It is empty once all have been asked."""
    by_cost = sorted(
        (-verdict.loss / hand.big_blind, Question(game, hand.number, step_of(decision.spot)))
        for game, hands in games
        for hand in hands
        if hand.mistake
        for decision, verdict in [hand.mistake]
    )
    todo = tuple(question for _cost, question in by_cost[asked : asked + ROUND])
    return Round(todo, asked + len(todo))
