"""What one seat, or an onlooker, may know. Bots, pages and JSON get nothing else of the cards."""

from typing import NamedTuple

from engine.cards import Cards
from engine.chance import shuffle
from engine.rules import Seat
from engine.table import Table


class View(NamedTuple):
    table: Table  # holds no card; without the server's key, its id gives none away
    seat: Seat | None
    cards: Cards
    board: Cards

    @property
    def my_turn(self) -> bool:
        return self.seat is not None and self.seat == self.table.game.hand.actor


def view(table: Table, secret: bytes, seat: Seat | None) -> View:
    game = table.game
    if game.hand.actor is None:
        return View(table, seat, (), ())
    deal = shuffle(secret, game.number)
    cards = deal.hole(seat) if seat is not None and not game.places[seat] else ()
    return View(table, seat, cards, deal.board(game.hand.street))
