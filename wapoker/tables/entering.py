"""Finding a table, and taking a seat or getting back into one."""

import hmac
from contextlib import suppress
from dataclasses import replace
from functools import partial

from engine.poker.rules import Seat, Serial
from engine.table import machine, seating
from engine.table.messages import Reason, Refused
from engine.table.options import DROP_IN
from engine.table.seating import Arrival
from engine.table.state import Role, seat_of
from wapoker.common.errors import BadInput, Conflict, Expired, NameTaken, NotFound
from wapoker.common.language import N_
from wapoker.common.text import look
from wapoker.tables import creating, lifetimes, limits, rows
from wapoker.tables.creating import Caller, Guest, NewTable
from wapoker.tables.record import Profile, Record
from wapoker.tables.refusals import in_words
from wapoker.tables.tables import Changed, Moment, Tables
from wapoker.tables.view import Listing, TableView, listing, pin_of

NO_SUCH_SEAT = N_("This table has no such seat.")
_DROP_INS_TRIED = 20
_LEAST_SKIP, _SKIP_BITS = 64, 10


def find(tables: Tables, code: str, address: str) -> tuple[int, str]:
    """A code's table and its language. After too many wrong codes, private ones look wrong too."""
    table_id = tables.store.find(code)
    if table_id is None or (record := tables.stored(table_id)) is None:
        tables.limits.spend(limits.CODES, address)
        raise NotFound(N_("No table has the code {code}. Check its digits."), code=code)
    if record.table.options.private:
        tables.limits.check(limits.CODES, address)
    return table_id, record.language


def lobby(tables: Tables, offset: int, limit: int) -> list[Listing]:
    now = tables.clock()
    tables.sweep()
    found = tables.store.listed(int(now), offset, limit)
    records = (rows.read_record(data, None, lambda name: None) for data in found)
    return [listing(one, now, tables.settings.idle) for one in records if tables.key_of(one)]


def seat_taken_by(tables: Tables, table_id: int, caller: Caller) -> TableView | None:
    """The seat that this same request took before. Its answer may have been lost or bookmarked."""
    record = tables.stored(table_id) if caller.secret else None
    serial = _seated_by_request(record, caller) if record else None
    if serial is None:
        return None
    return tables.for_id(table_id, lambda record, _: Changed(record, serial))


def claim(tables: Tables, table_id: int, seat: Seat, caller: Caller) -> TableView:
    """Take a seat that the host named."""
    mine, skip = creating.profile_of(tables, Guest(), caller), _skip(tables)
    return _seated(tables, table_id, partial(_claim, seat, mine, caller, skip, tables.clock()))


def sit(tables: Tables, table_id: int, guest: Guest, caller: Caller) -> tuple[TableView, bool]:
    """Sit at an open table. It gives the guest's view, and whether they have only now sat."""
    if again := seat_taken_by(tables, table_id, caller):
        return again, False
    mine, record = creating.profile_of(tables, guest, caller), tables.stored(table_id)
    limit = limits.PUBLIC_SEATS if record and record.table.options.drop_in else limits.SEATS
    with tables.limits.spent(limit, caller.address):
        return _seated(tables, table_id, partial(_sit, mine, caller, _skip(tables))), True


def play(tables: Tables, guest: Guest, caller: Caller) -> tuple[TableView, bool]:
    """Sit at the drop-in table that has the most people and a seat to give, or open one."""
    if again := played_by(tables, caller):
        return again, False
    for found in lobby(tables, 0, _DROP_INS_TRIED):
        if found.table.options.drop_in and found.has_room:
            try:
                seated = sit(tables, found.table.id, guest, caller)
            except (Conflict, Expired):
                continue
            break
    else:
        with tables.limits.spent(limits.PUBLIC_SEATS, caller.address):
            seated = creating.create(tables, NewTable([guest], DROP_IN, DROP_IN.seats - 1), caller)
    creating.remember(tables, caller, "play", seated[0].table.id)
    return seated


def played_by(tables: Tables, caller: Caller) -> TableView | None:
    if table_id := creating.recall(tables, caller, "play"):
        with suppress(Expired):
            return seat_taken_by(tables, table_id, caller)
    return None


def reenter(tables: Tables, table_id: int, seat: Seat, pin: str) -> TableView:
    seen = tables.for_id(table_id)
    if seat >= len(seen.table.seats):
        raise NotFound(NO_SUCH_SEAT)
    if (occupant := seen.table.seats[seat]) is None or seen.listing.profiles[
        occupant.serial
    ].computer:
        raise in_words(Refused(Reason.COMPUTER_SEAT if occupant else Reason.EMPTY_SEAT))
    # Counted before it is compared, so that guesses sent all at once gain nothing.
    for limit in limits.PINS:
        tables.limits.spend(limit, f"{table_id} {occupant.serial}")
    view = tables.for_id(table_id, partial(_check_pin, occupant.serial, pin))
    for limit in limits.PINS:
        tables.limits.refund(limit, f"{table_id} {occupant.serial}")
    return view


def _check_pin(serial: Serial, pin: str, record: Record, at: Moment) -> Changed:
    if not _same(pin, pin_of(at.secret, serial)):
        raise BadInput(N_("That is not the PIN of this seat."))
    return Changed(record, serial)


def _seated(tables: Tables, table_id: int, change: partial[Changed]) -> TableView:
    try:
        return tables.for_id(table_id, change)
    except Refused as refused:
        raise in_words(refused) from None


def _claim(
    seat: Seat, mine: Profile, caller: Caller, skip: int, now: float, record: Record, at: Moment
) -> Changed:
    if seat >= len(record.table.seats):
        raise NotFound(NO_SUCH_SEAT)
    if (serial := _seated_by_request(record, caller)) is not None and seat_of(serial) == seat:
        return Changed(record, serial)
    if (before := record.table.seats[seat]) is None:
        raise Refused(Reason.EMPTY_SEAT if record.table.open else Reason.CLOSED)
    named = record.profiles[before.serial]
    if seat not in record.claimable(now):
        if before.role is Role.INVITED:
            raise Conflict(N_("It is too late to take this seat. You can still watch."))
        raise Refused(Reason.COMPUTER_SEAT if named.computer else Reason.SEAT_TAKEN)
    if before.role is Role.INVITED:
        mine = named._replace(click=mine.click, address=mine.address, animated=mine.animated)
    return _seat(record, Arrival(seat), mine._replace(name=named.name), skip, at)


def _sit(mine: Profile, caller: Caller, skip: int, record: Record, at: Moment) -> Changed:
    if (serial := _seated_by_request(record, caller)) is not None:
        return Changed(record, serial)
    table, name = record.table, look(mine.name)
    seating.seat_to_give(table)  # if there is none, that is the first thing to say
    if len(record.profiles) >= lifetimes.MOST_PROFILES:
        raise Conflict(N_("This table has had all the players that it can. Make a new one."))
    present = (record.profiles[one.serial] for one in table.occupants if not one.gone)
    if name and any(look(other.name) == name and not other.computer for other in present):
        raise NameTaken(mine.name)
    # Nobody signs in, so one who has left is known again by their nickname or their address.
    quitters = {one.serial for one in table.occupants if one.gone}
    quitters |= {gone.serial for gone in record.departed}
    for account in reversed(record.standings):
        known = record.profiles[account.serial]
        same = known.address == mine.address or (name and look(known.name) == name)
        if account.serial in quitters and known.address and same:
            record = record.with_profile(account.serial, known._replace(address=""))
            return _seat(record, Arrival(left_with=account.stack), mine, skip, at)
    return _seat(record, Arrival(), mine, skip, at)


def _seat(record: Record, arrival: Arrival, mine: Profile, skip: int, at: Moment) -> Changed:
    seat = seating.seat_to_give(record.table) if arrival.seat is None else arrival.seat
    arrival = arrival._replace(skip=skip if seat in record.seats_maybe_given else 0)
    outcome, serial = machine.sit(record.table, arrival, at.now)
    record = replace(
        record,
        seats_maybe_given=tuple(other for other in record.seats_maybe_given if other != seat),
    )
    mine = mine._replace(moved_in=record.table.number, moved_at=0)
    return Changed(record.with_profile(serial, mine).after(outcome, at.secret, at.now), serial)


def _seated_by_request(record: Record, caller: Caller) -> Serial | None:
    """A request_key that could be guessed works again only until the player's first move."""
    for serial, profile in record.profiles.items() if caller.request_key else ():
        if _same(caller.request_digest, profile.click) and (caller.secret or not profile.moved_at):
            return serial
    return None


def _skip(tables: Tables) -> int:
    return _LEAST_SKIP + tables.random_bits(_SKIP_BITS)


def _same(given: str, right: str) -> bool:
    return hmac.compare_digest(given.encode(), right.encode())
