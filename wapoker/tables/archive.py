"""Hands and games that have ended."""

from typing import NamedTuple

from engine.poker.cards import Cards
from engine.poker.events import Began, Ended, Shown
from engine.table.log import Event
from engine.table.state import Status
from engine.table.visible_cards import hole
from wapoker.tables import rows
from wapoker.tables.record import FinishedGame
from wapoker.tables.tables import Tables
from wapoker.tables.tokens import Ticket
from wapoker.tables.view import TableView


class PastHand(NamedTuple):
    began: Began
    events: tuple[Event, ...]  # those between
    ended: Ended
    cards: Cards  # the viewer's own
    revealed: tuple[Shown, ...]  # the computers' cards, once nothing can be gained by them


def reveals_computers(view: TableView) -> bool:
    table = view.table
    return table.status is Status.OVER and not table.shared and not table.options.drop_in


def past_game(tables: Tables, view: TableView, game: int) -> FinishedGame:
    """An earlier game at this table, or else the present one so far."""
    table = view.table
    if 0 <= game < table.game and (data := tables.store.file(table.id, rows.game_file(game))):
        return rows.read_game(game, data)
    return FinishedGame(table.game, table.number - bool(table.hand), view.listing.standings)


def past_hand(
    tables: Tables, ticket: Ticket, view: TableView, game: int, number: int
) -> PastHand | None:
    """None if its log was lost with the store."""
    table = view.table
    in_play = (game, number) > (table.game, table.number - bool(table.hand))
    if in_play or (data := tables.store.file(table.id, rows.hand_file(game, number))) is None:
        return None
    began, *events, ended = rows.read_hand(data)
    assert isinstance(began, Began)
    assert isinstance(ended, Ended)
    secret = ticket.key.secret(table.id)
    revealed = tuple(
        Shown(seat, hole(secret, game, number, began.lineup, serial))
        for seat, serial in enumerate(began.lineup)
        if reveals_computers(view) and serial not in (None, ticket.serial)
    )
    own = hole(secret, game, number, began.lineup, ticket.serial)
    return PastHand(began, tuple(events), ended, own, revealed)
