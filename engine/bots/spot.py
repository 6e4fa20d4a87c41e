"""All that a computer player is told."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from engine.bots.memory import Memory
from engine.poker.cards import Cards
from engine.poker.chance import Chance
from engine.poker.events import Acted
from engine.poker.hand import Hand
from engine.poker.rules import CALL, Chips, Move, Seat


class Spot(NamedTuple):
    hand: Hand  # holds no card
    seat: Seat
    cards: Cards
    board: Cards
    actions: tuple[Acted, ...]  # of this hand, from the blinds on
    memories: Mapping[Seat, Memory]
    tournament: bool

    @property
    def dealt(self) -> int:
        return sum(bool(self.hand.held(seat)) for seat in range(len(self.hand.stacks)))

    @property
    def depth(self) -> Chips:
        """The most that can still be won from one opponent, or lost."""
        hand, me = self.hand, self.seat
        covered = max(hand.stacks[seat] + hand.paid[seat] for seat in hand.live - {me})
        return min(hand.stacks[me], max(covered, hand.level) - hand.paid[me])

    def raise_near(self, amount: float) -> Move:
        """The legal raise nearest to `amount`, or a call where there is none."""
        allowed = self.hand.legal_moves().raise_range
        return CALL if allowed is None else int(min(max(amount, allowed.least), allowed.most))


Player = Callable[[Spot, Chance], Move]
