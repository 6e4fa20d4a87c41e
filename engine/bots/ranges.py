"""What the betting says of each opponent's cards."""

from typing import NamedTuple

from engine import habits
from engine.game import Game
from engine.habits import BIG_RAISE, TYPICAL, Read
from engine.rules import PREFLOP, Seat
from engine.table import Table


class Rival(NamedTuple):
    seat: Seat
    read: Read
    width: float  # they are thought to hold one of this best share of all hands


def rivals(table: Table, me: Seat, adapts: bool, heed: float) -> list[Rival]:
    hand, found = table.game.hand, []
    for seat in sorted(hand.live - {me}):
        known = adapts and seat < len(table.people)
        read = habits.read(table.people[seat].habits, table.remembered) if known else TYPICAL
        found.append(Rival(seat, read, _width(table.game, seat, read, me) ** heed))
    return found


def _width(game: Game, seat: Seat, read: Read, me: Seat) -> float:
    """A player who raises a third of the time is taken to raise with their best third."""
    hand = game.hand
    raises, often = hand.raises[seat], max(read.raises, 0.08)
    leads = hand.paid[seat] > hand.paid[me] or not hand.stacks[seat]
    width = (1 - read.folds) ** (0.15 * hand.street)
    if not raises or not leads:
        called = seat in hand.acted and hand.bet(seat) > 0 and not raises
        return float(width * often ** (0.8 * raises) * (1 - read.folds) ** called)
    price = min(hand.paid[seat] - hand.paid[me], hand.stacks[me])
    size = price / max(hand.pot - price, 1)
    if size >= BIG_RAISE:
        # Huge raises are rarer than big ones, unless this player makes a habit of big ones.
        big = max(read.big_raises, 0.1)
        often = min(often, big ** (1 + (1 - big) * min(size / 12, 0.5)))
    if hand.street == PREFLOP:
        depth = min(hand.stacks[s] + hand.paid[s] for s in (seat, me)) / hand.big_blind
        pushes = min(0.6, 3 / depth) * (2 / len(game.dealt)) ** 0.5  # short stacks push wide
        often = max(often ** (0.8 if len(game.dealt) == 2 else 1), pushes)
    reraised = hand.raises[me] > 0 and hand.bet(me) > 0
    return float(width * often * max(read.raises, 0.08) ** (0.45 * (raises - 1) + 0.8 * reraised))
