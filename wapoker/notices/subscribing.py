"""Turning notices on and off."""

import hmac
import secrets

from engine.table.messages import Reason
from wapoker.actions.creating import Caller
from wapoker.common.errors import BadInput, Conflict
from wapoker.common.language import N_
from wapoker.live import limits
from wapoker.live.limits import Limit
from wapoker.live.tables import Changed, Tables
from wapoker.live.view import TableView
from wapoker.notices import ntfy, sms
from wapoker.notices.message import Address
from wapoker.notices.notifier import Notifier
from wapoker.rows.contents import NO_PROFILE, Subscription, Via
from wapoker.rows.record import Moment, Record
from wapoker.sealing.tokens import Ticket

_CODE_SECONDS, _RESEND_SECONDS = 3600, 120
_GUESSES = Limit("sms guesses", 10, 86_400, N_("Too many wrong codes. Try again tomorrow."), True)


def address_of(tables: Tables, view: TableView) -> Address | None:
    chosen, key = view.profile.subscription, tables.key_of(view.record)
    return Address.opened(key, chosen.sealed) if chosen and key else None


def topic_page(tables: Tables, view: TableView) -> str:
    """Where the viewer subscribes, if they have chosen ntfy."""
    chosen = view.profile.subscription
    if not (chosen and chosen.via is Via.NTFY and (address := address_of(tables, view))):
        return ""
    return ntfy.topic_page(tables.settings.ntfy, address.to)


def turn_off(tables: Tables, ticket: Ticket) -> TableView:
    return _choose(tables, ticket, None)


def turn_on(tables: Tables, ticket: Ticket, via: Via, address: Address, language: str) -> TableView:
    tables.limits.spend(limits.NOTICES, f"{ticket.table_id} {ticket.person}")
    chosen = Subscription(via, language, address.sealed(ticket.key), confirmed=not address.code)
    return _choose(tables, ticket, chosen)


def by_ntfy(tables: Tables, ticket: Ticket, language: str) -> TableView:
    """A second press keeps the topic of the first."""
    view = tables.for_ticket(ticket)
    known = address_of(tables, view) if topic_page(tables, view) else None
    return turn_on(
        tables, ticket, Via.NTFY, known or Address(ntfy.new_topic(tables.random_bits)), language
    )


def by_sms(
    tables: Tables, notifier: Notifier, ticket: Ticket, via: Via, typed: str, caller: Caller
) -> TableView:
    """Send a code to the number, unless it is confirmed already or has just been sent one."""
    view = tables.for_ticket(ticket)
    number = sms.checked_number(typed, tables.settings)
    _check_welcome(view.record, ticket)
    known = address_of(tables, view)
    now = int(view.now)
    key = tables.keyring.newest
    if known and known.to == number:
        sent_at = known.code_until - _CODE_SECONDS
        if not known.code or now < sent_at + _RESEND_SECONDS:
            return turn_on(tables, ticket, via, known, caller.language)
    address = Address(
        number, client=sms.digest(key, caller.address), code=f"{secrets.randbelow(10**6):06}",
        code_until=now + _CODE_SECONDS,
    )  # fmt: skip
    codes = (sms.CODES_A_NUMBER, sms.digest(key, number)), (sms.CODES_A_CLIENT, address.client)
    sms.pay_for_one(tables, address, *codes)
    view = turn_on(tables, ticket, via, address, caller.language)
    notifier.send_code(address, caller.language, _CODE_SECONDS)
    return view


def confirm(tables: Tables, ticket: Ticket, code: str) -> TableView:
    view = tables.for_ticket(ticket)
    chosen, address = view.profile.subscription, address_of(tables, view)
    if chosen and chosen.confirmed:
        return view
    if not (chosen and address) or view.now >= address.code_until:
        raise BadInput(N_("That code is out of date. Ask for a new one."))
    tables.limits.spend(_GUESSES, sms.digest(tables.keyring.newest, address.to))
    if not hmac.compare_digest(code.encode(), address.code.encode()):
        raise BadInput(N_("That is not the code that was sent."))
    confirmed = address._replace(code="", code_until=0)
    return turn_on(tables, ticket, chosen.via, confirmed, chosen.language)


def _check_welcome(record: Record, ticket: Ticket) -> None:
    if not record.table.roster.person(ticket.person).welcome:
        raise Conflict(Reason.NO_SEAT.value)


def _choose(tables: Tables, ticket: Ticket, chosen: Subscription | None) -> TableView:
    def change(record: Record, at: Moment) -> Changed:
        if record.profiles.get(ticket.person, NO_PROFILE).subscription == chosen:
            return Changed(record)
        _check_welcome(record, ticket)
        return Changed(record.with_profile(ticket.person, subscription=chosen))

    return tables.for_ticket(ticket, change)
