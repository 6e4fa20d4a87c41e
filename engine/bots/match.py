"""Whole games between computer players."""

from collections.abc import Sequence

from engine import dealer
from engine.bots import Player
from engine.rules import Seat
from engine.table import Options, Status, new_table


def wins(players: Sequence[Player], hero: Seat, options: Options, secret: bytes) -> bool:
    """Whether the hero wins. Each player sits as a person would, so its habits are watched."""
    table = new_table(0, options, len(players), 0)
    for seat in range(len(players)):
        table, _ = dealer.sit(table, secret, seat, 0)
    while table.status is Status.PLAYING and not table.game.places[hero]:
        actor = table.game.hand.actor
        assert actor is not None
        table, _ = dealer.move(table, secret, dealer.consult(table, secret, players[actor]), 0)
    return not table.game.places[hero]
