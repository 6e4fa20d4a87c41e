"""What the holder of a token can do."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from engine.table import machine
from engine.table.commands.coming_and_going import SIT
from engine.table.commands.command import Order
from engine.table.commands.own_seat import RENAME
from engine.table.log import Outcome
from engine.table.messages import Reason, Refused
from engine.table.state import Table
from wapoker.actions.creating import digest
from wapoker.actions.refusals import in_words
from wapoker.common.errors import PlayedAlready
from wapoker.live import limits
from wapoker.live.tables import Changed, Moment, Tables
from wapoker.live.view import TableView
from wapoker.rows.contents import NO_PROGRESS, Said
from wapoker.rows.record import CHAT_KEPT, Record
from wapoker.sealing.tokens import Ticket

_ORDERS_REMEMBERED, _MOVES_REMEMBERED = 24, 3

# Options that are left blank keep the values that they have, so their order depends on the table.
Complete = Callable[[Order, Table], Order]


def command(
    tables: Tables, ticket: Ticket, order: Order, complete: Complete, address: str, animated: bool
) -> TableView:
    with ExitStack() as stack:
        if order.command is SIT:
            stack.enter_context(tables.limits.spent(limits.SEATS, address))
        elif order.command is RENAME:
            stack.enter_context(
                tables.limits.spent(limits.NAMES, f"{ticket.table_id} {ticket.person}")
            )
        try:
            return tables.for_ticket(ticket, partial(_obey, ticket, order, complete, animated))
        except Refused as refused:
            raise in_words(refused) from None


def _as_shown(ticket: Ticket, table: Table) -> Table:
    """The token's table. What no token holds is taken from the table as it is now."""
    shown = ticket.table._replace(roster=table.roster, pending=table.pending)
    if ticket.occupant_id in (None, ticket.person):
        return shown
    return shown.with_roster(stays={**table.roster.stays, ticket.occupant_id: ticket.person})


def _name_of(order: Order) -> str:
    """The same for two copies of one order, and for no two different orders."""
    if order.command.takes_nickname or order.command.takes_options:
        return f"{order.word} {digest(repr(order[2:]))[:8]}"
    return order.word if order.command.target or not order.number else f"{order.word}{order.number}"


def _obey(
    ticket: Ticket, order: Order, complete: Complete, animated: bool, record: Record, at: Moment
) -> Changed:
    table = record.table
    person = ticket.person
    shown = _as_shown(ticket, record.table)
    progress, name = record.progress.get(person, NO_PROGRESS), _name_of(order)
    move = f"{'.'.join(map(str, shown.decision or ()))}{name}"
    if order.command.is_move and move in progress.last_moves:
        raise PlayedAlready
    if order.command.takes_options and not machine.why_not(table, person, order, at.now):
        order = complete(order, table)
        name = _name_of(order)
    reason = machine.why_not(table, person, order, at.now)
    stale = machine.is_stale(shown, table, person, order, at.now)
    if reason is Reason.ALREADY_SO and order.command.quiet and not stale:
        return Changed(record)
    # A refusal that the page could not have foreseen only says that time has passed.
    if reason and (
        reason is Reason.NO_SEAT or not stale or machine.why_not(shown, person, order, at.now)
    ):
        raise Refused(reason, name=table.roster.person(person).name)
    obeyed_at = progress.done.get(name)
    if stale or (obeyed_at and ticket.age <= obeyed_at):
        raise Refused(Reason.TOO_LATE)
    outcome = machine.apply(table, at.secret, person, order, at.now)
    if order.command.is_move:
        record = record.with_progress(
            person, moved_in=table.number, moved_at=record.dropped + len(record.events) + 1,
            animated=animated, last_moves=(*progress.last_moves, move)[-_MOVES_REMEMBERED:],
        )  # fmt: skip
    else:
        earlier = sorted(progress.done.items(), key=lambda pair: pair[1])[-_ORDERS_REMEMBERED:]
        record = record.with_progress(person, done={**dict(earlier), name: table.age})
    return Changed(record.after(outcome, at.secret, at.now))


def say(
    tables: Tables, ticket: Ticket, text: str, phrase: int | None, request_key: str
) -> TableView:
    tables.limits.spend(limits.CHAT, f"{ticket.table_id} {ticket.person}")
    # Saying anything changes the token, so only a repeat of a request has the same mark.
    request = "{}.{}.{}.".format(*ticket.age) + request_key
    return tables.for_ticket(ticket, partial(_say, Said(ticket.person, text, phrase, 0, request)))


def may_speak(table: Table, person: int | None) -> bool:
    """Whoever has a seat may, and every member of a club."""
    if person is None or not table.roster.person(person).welcome:
        return False
    return table.options.club or table.occupant_of(person) is not None


def _say(said: Said, record: Record, at: Moment) -> Changed:
    table, me = record.table, record.table.occupant_of(said.person)
    if not may_speak(table, said.person):
        raise in_words(Refused(Reason.NO_SEAT))
    if any(line._replace(hand=0, seat=None) == said for line in record.chat):
        return Changed(record)
    chat = (*record.chat, said._replace(hand=table.number, seat=me.seat if me else None))
    touched = Outcome(machine.touch(table, said.person, at.now), [])
    return Changed(replace(record, chat=chat[-CHAT_KEPT:]).after(touched, at.secret, at.now))


def stay(tables: Tables, ticket: Ticket) -> TableView:
    """Answer the warning that the table is about to close."""
    return tables.for_ticket(ticket, partial(_stay, ticket))


def _stay(ticket: Ticket, record: Record, at: Moment) -> Changed:
    table = record.table
    if not may_speak(table, ticket.person) or ticket.table.acted_at != table.acted_at:
        return Changed(record)
    touched = Outcome(machine.touch(table, ticket.person, at.now), [])
    return Changed(record.after(touched, at.secret, at.now))
