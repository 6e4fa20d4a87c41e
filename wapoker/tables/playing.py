"""What the holder of a token can do."""

import json
from typing import NamedTuple

from engine import dealer
from engine.cards import Cards
from engine.events import Event
from engine.rules import CALL, FOLD, Chips, Move
from engine.table import Status
from wapoker.errors import BadInput, Conflict, TooLate
from wapoker.language import N_
from wapoker.tables import limits, log
from wapoker.tables.keeper import Keeper
from wapoker.tables.record import CHAT_KEPT, Record, Said
from wapoker.tables.scene import Scene, own_cards
from wapoker.tokens import Ticket


class PastHand(NamedTuple):
    events: list[Event]  # from Began to Ended
    cards: Cards  # the viewer's own


def fold(keeper: Keeper, ticket: Ticket) -> Scene:
    return _move(keeper, ticket, FOLD, raising=False)


def call(keeper: Keeper, ticket: Ticket) -> Scene:
    return _move(keeper, ticket, CALL, raising=False)


def raise_by(keeper: Keeper, ticket: Ticket, amount: Chips | None) -> Scene:
    """None is an amount that could not be read. It gets the range, like one outside it."""
    return _move(keeper, ticket, amount or 0, raising=True)


def _move(keeper: Keeper, ticket: Ticket, move: Move, raising: bool) -> Scene:
    shown = ticket.table.game.decision

    def change(record: Record, secret: bytes, now: int) -> None:
        game = record.table.game
        if game.decision != shown or game.hand.actor != ticket.seat:
            raise TooLate
        if raising:
            if (allowed := game.hand.legal_moves().raise_range) is None:
                raise BadInput(N_("You cannot raise now. Call or fold."))
            least, most = allowed
            if not least <= move <= most:
                raise BadInput(N_("Raise by {least} to {most} chips."), least=least, most=most)
        record.mark_move(ticket.seat)
        record.apply(dealer.move(record.table, secret, move, now))

    return keeper.for_ticket(ticket, change)


def plan(keeper: Keeper, ticket: Ticket, ahead: bool = True) -> Scene:
    """Choose "check or fold" ahead of the turn. It holds only for the round that was shown."""
    shown, seat = ticket.table, ticket.seat

    def change(record: Record, secret: bytes, now: int) -> None:
        table, game = record.table, record.table.game
        if game.decision[:2] != shown.game.decision[:2] or seat not in game.hand.live:
            raise TooLate
        if game.hand.paid[seat] != shown.game.hand.paid[seat] or (
            seat in game.hand.acted and seat not in shown.game.hand.acted
        ):
            raise TooLate  # the seat has acted since, so this is a repeat
        if table.people[seat].away:
            record.apply(dealer.come_back(table, secret, seat, now))
        record.apply(dealer.plan(record.table, secret, seat, ahead, now))

    return keeper.for_ticket(ticket, change)


def start(keeper: Keeper, ticket: Ticket) -> Scene:
    def change(record: Record, secret: bytes, now: int) -> None:
        if record.table.status is not Status.WAITING:
            raise TooLate
        if record.table.host != ticket.seat:
            raise Conflict(N_("Only the player who made the table can start it."))
        record.apply(dealer.start(dealer.touch(record.table, now), secret, now))

    return keeper.for_ticket(ticket, change)


def come_back(keeper: Keeper, ticket: Ticket) -> Scene:
    def change(record: Record, secret: bytes, now: int) -> None:
        if record.table.people[ticket.seat].away and record.table.status is Status.PLAYING:
            record.apply(dealer.come_back(record.table, secret, ticket.seat, now))

    return keeper.for_ticket(ticket, change)


def leave(keeper: Keeper, ticket: Ticket) -> Scene:
    def change(record: Record, secret: bytes, now: int) -> None:
        if record.table.status is Status.OVER or record.table.game.places[ticket.seat]:
            raise TooLate
        record.apply(dealer.leave(record.table, secret, ticket.seat, now))

    return keeper.for_ticket(ticket, change)


def say(keeper: Keeper, ticket: Ticket, words: str | int) -> Scene:
    keeper.limits.spend(limits.CHAT, f"{ticket.table_id} {ticket.seat}")

    def change(record: Record, secret: bytes, now: int) -> None:
        said = Said(ticket.seat, words, record.table.game.number)
        own = [line for line in record.chat if line.seat == ticket.seat]
        if own[-1:] != [said]:  # else it is a reload or a double click
            record.chat = [*record.chat, said][-CHAT_KEPT:]
            record.apply((dealer.touch(record.table, now), []))

    return keeper.for_ticket(ticket, change)


def past_hand(keeper: Keeper, ticket: Ticket, number: int) -> PastHand | None:
    """A hand that has ended, unless its log was lost with the store."""
    data = keeper.store.file(ticket.table_id, f"hand{number}")
    if data is None:
        return None
    events = log.from_lists(json.loads(data))
    secret = ticket.key.secret(ticket.table_id)
    return PastHand(events, own_cards(events, number, secret, ticket.seat))
