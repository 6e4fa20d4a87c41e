"""Making tables, finding them, and taking seats."""

import hmac
from math import ceil
from typing import NamedTuple

from engine import dealer
from engine.rules import Seat
from engine.table import ID_BITS, Options, new_table
from wapoker.errors import BadInput, Conflict, NotFound
from wapoker.language import N_
from wapoker.tables import limits
from wapoker.tables.keeper import Keeper
from wapoker.tables.record import CLAIM_SECONDS, Record, code_of
from wapoker.tables.scene import Listing, Scene, listing, pin_of, scene

PHOTO_PENDING = N_("it has not arrived")
NO_SUCH_SEAT = N_("This table has no such seat.")


class Guest(NamedTuple):
    name: str
    photo: str = ""  # its URL


def create(keeper: Keeper, guests: list[Guest], options: Options, client: str, click: str) -> Scene:
    """Seat the first guest at a new table. The same `click` again shows the same table."""
    now, key = keeper.clock(), keeper.keyring.newest
    table_id = keeper.random_bits(ID_BITS)
    if click:
        # The time is part of it, so that an id never comes back once its row is purged.
        wish = f"new {now // CLAIM_SECONDS} {client} {click} {guests} {options}"
        table_id = int.from_bytes(key.derive(wish)[: ID_BITS // 8])
        if keeper.store.stamp(table_id):
            return keeper.for_id(table_id, 0)
    keeper.limits.spend(keeper.limits.tables, client)
    while True:
        if keeper.store.find(code_of(table_id)) is None:
            record = Record.blank(new_table(table_id, options, len(guests), ceil(now)), key.id)
            record.names, record.created_at = [guest.name for guest in guests], ceil(now)
            record.photos = [PHOTO_PENDING if guest.photo else None for guest in guests]
            record.apply(dealer.sit(record.table, key.secret(table_id), 0, ceil(now)))
            if keeper.save(record):
                return scene(record, key, 0, now, keeper.settings.idle)
        table_id = keeper.random_bits(ID_BITS)


def find(keeper: Keeper, code: str, client: str) -> int:
    """The id of a code's table. After too many wrong codes, private ones look wrong too."""
    table_id = keeper.store.find(code)
    row = None if table_id is None else keeper.store.get(table_id)
    if table_id is None or row is None:
        keeper.limits.spend(limits.CODES, client)
        raise NotFound(N_("No table has the code {code}. Check its digits."), code=code)
    if Record.decode(row[1]).table.options.private:
        keeper.limits.check(limits.CODES, client)
    return table_id


def claim(keeper: Keeper, table_id: int, seat: Seat, click: str) -> Scene:
    """Take a seat. The same `click` works again until the first move, as its answer may be lost."""

    def change(record: Record, secret: bytes, now: int) -> None:
        _check_named(record, seat)
        if seat in record.free_seats(keeper.clock()):
            record.claims[seat] = click
            record.apply(dealer.sit(record.table, secret, seat, now))
        elif not record.table.is_person(seat):
            raise Conflict(N_("It is too late to take this seat. You can still watch."))
        elif not (click and _same(click, record.claims[seat]) and not record.moved[seat][1]):
            raise Conflict(N_("This seat is taken. If it is yours, get back in with your PIN."))

    return keeper.for_id(table_id, seat, change)


def reenter(keeper: Keeper, table_id: int, seat: Seat, pin: str) -> Scene:
    def check(record: Record, secret: bytes, now: int) -> None:
        _check_named(record, seat)
        # Counted before it is compared, so that guesses sent all at once gain nothing.
        for limit in limits.PINS:
            keeper.limits.spend(limit, f"{table_id} {seat}")
        if not _same(pin, pin_of(secret, seat)):
            raise BadInput(N_("That is not the PIN of this seat."))
        for limit in limits.PINS:
            keeper.limits.refund(limit, f"{table_id} {seat}")

    return keeper.for_id(table_id, seat, check)


def lobby(keeper: Keeper, offset: int, limit: int) -> list[Listing]:
    now = keeper.clock()
    keeper.sweep()
    rows = keeper.store.listed(int(now), offset, limit)
    return [listing(Record.decode(data), now, keeper.settings.idle) for data in rows]


def _check_named(record: Record, seat: Seat) -> None:
    if seat >= record.table.options.seats:
        raise NotFound(NO_SUCH_SEAT)
    if seat >= len(record.names):
        raise Conflict(N_("A computer plays this seat."))


def _same(given: str, right: str) -> bool:
    return hmac.compare_digest(given.encode(), right.encode())
