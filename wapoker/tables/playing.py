"""What the holder of a token can do."""

from dataclasses import replace
from functools import partial

from engine.table import machine
from engine.table.commands.command import Order
from engine.table.log import Outcome
from engine.table.machine import is_stale, why_not
from engine.table.messages import Reason, Refused
from engine.table.state import Role
from wapoker.tables import limits
from wapoker.tables.record import CHAT_KEPT, Record, Said
from wapoker.tables.refusals import in_words
from wapoker.tables.tables import Changed, Moment, Tables
from wapoker.tables.tokens import Ticket
from wapoker.tables.view import TableView


def command(tables: Tables, ticket: Ticket, order: Order, animated: bool = False) -> TableView:
    try:
        return tables.for_ticket(ticket, partial(_obey, ticket, order, animated))
    except Refused as refused:
        raise in_words(refused) from None


def _obey(ticket: Ticket, order: Order, animated: bool, record: Record, at: Moment) -> Changed:
    table, serial, shown = record.table, ticket.serial, ticket.table
    reason, stale = why_not(table, serial, order), is_stale(shown, table, serial, order)
    if reason is Reason.ALREADY_SO and order.command.quiet and not stale:
        return Changed(record)
    # A refusal that the page could not have foreseen only says that time has passed.
    if reason and (not table.occupant(serial) or not stale or why_not(shown, serial, order)):
        raise Refused(reason)
    profile = record.profiles[serial]
    obeyed_at = profile.done.get(order.word)
    if stale or (obeyed_at and ticket.age <= obeyed_at):
        raise Refused(Reason.TOO_LATE)
    if order.command.is_move:
        place = record.dropped + len(record.events) + 1
        profile = profile._replace(moved_in=table.number, moved_at=place, animated=animated)
    else:
        profile = profile._replace(done={**profile.done, order.word: table.age})
    outcome = machine.apply(table, at.secret, serial, order, at.now)
    return Changed(record.with_profile(serial, profile).after(outcome, at.secret, at.now))


def say(
    tables: Tables, ticket: Ticket, text: str, phrase: int | None, request_key: str
) -> TableView:
    tables.limits.spend(limits.CHAT, f"{ticket.table_id} {ticket.serial}")
    # Saying anything changes the token, so only a repeat of a request has the same mark.
    request = "{}.{}.{}.".format(*ticket.age) + request_key
    return tables.for_ticket(ticket, partial(_say, Said(ticket.serial, text, phrase, 0, request)))


def _say(said: Said, record: Record, at: Moment) -> Changed:
    me = record.table.occupant(said.serial)
    if me is None or me.role is Role.REMOVED:
        raise in_words(Refused(Reason.NO_SEAT))
    if any(line._replace(hand=0) == said for line in record.chat):
        return Changed(record)
    chat = (*record.chat, said._replace(hand=record.table.number))[-CHAT_KEPT:]
    return Changed(replace(record, chat=chat, table=machine.touch(record.table, at.now)))


def stay(tables: Tables, ticket: Ticket) -> TableView:
    """Answer the warning that the table is about to close."""
    return tables.for_ticket(ticket, partial(_stay, ticket))


def _stay(ticket: Ticket, record: Record, at: Moment) -> Changed:
    table, me = record.table, record.table.occupant(ticket.serial)
    if me is None or me.gone or ticket.table.acted_at != table.acted_at:
        return Changed(record)
    return Changed(record.after(Outcome(machine.touch(table, at.now), []), at.secret, at.now))
