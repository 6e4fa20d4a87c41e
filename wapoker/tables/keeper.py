"""Reads a table's newest state, brings it up to now, changes it, and swaps it back."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from math import ceil

from engine import dealer
from engine.rules import Seat
from engine.table import Status
from wapoker.errors import Expired, StoreDown
from wapoker.keys import Key, Keyring
from wapoker.settings import Settings
from wapoker.store.base import PURGE_BATCH, Store
from wapoker.tables.limits import Limits
from wapoker.tables.record import Record, expires_at, restores_until
from wapoker.tables.scene import Scene, scene
from wapoker.tokens import Ticket

Change = Callable[[Record, bytes, int], None]  # gets the record, the table's secret and the time
_ATTEMPTS = 100
_SWEEP_SECONDS = 60


@dataclass
class Keeper:
    store: Store
    keyring: Keyring
    settings: Settings
    clock: Callable[[], float] = time.time
    random_bits: Callable[[int], int] = secrets.randbits  # for table ids

    def __post_init__(self) -> None:
        self.limits = Limits(self.store, self.settings.rate, self.clock)
        self._sweep_at = 0.0

    def for_ticket(self, ticket: Ticket, change: Change | None = None) -> Scene:
        return self._update(ticket.table_id, ticket.seat, change, ticket)

    def for_id(
        self, table_id: int, seat: Seat | None = None, change: Change | None = None
    ) -> Scene:
        return self._update(table_id, seat, change, None)

    def save(self, record: Record) -> bool:
        self.sweep()
        row = record.row(self.settings.idle)
        saved = self.store.swap(row, record.stamp, record.files)
        record.stamp = row.stamp
        return saved

    def sweep(self) -> None:
        """Housekeeping rides on requests, so no thread runs it."""
        now = self.clock()
        if now >= self._sweep_at:
            self._sweep_at = now + _SWEEP_SECONDS
            if self.store.purge(int(now)) == PURGE_BATCH:
                self._sweep_at = now
            self.store.mark_key(self.keyring.newest.fingerprint, replace=False)

    def _update(
        self, table_id: int, seat: Seat | None, change: Change | None, ticket: Ticket | None
    ) -> Scene:
        for _ in range(_ATTEMPTS):
            now = self.clock()
            record, key = self._newest(table_id, ticket, now)
            secret = key.secret(table_id)
            self._catch_up(record, secret, now)
            if ticket and not record.table.is_person(ticket.seat):
                # The table came back from a token older than this seat's claim.
                record.apply(dealer.sit(record.table, secret, ticket.seat, ceil(now)))
            if change:
                change(record, secret, ceil(now))  # rounded up, so no clock is ever short
            if not record.changed or self.save(record):
                return scene(record, key, seat, now, self.settings.idle)
        raise StoreDown("too many changes to one table at once")

    def _newest(self, table_id: int, ticket: Ticket | None, now: float) -> tuple[Record, Key]:
        row = self.store.get(table_id)
        record = Record.decode(row[1], row[0]) if row else None
        if ticket and (record is None or ticket.age > record.table.age):
            table = ticket.table
            if now >= restores_until(table, self.settings.idle):
                raise Expired
            record = record or Record.blank(table, ticket.key.id)
            record.restore(table)
        if record is None or now >= expires_at(record.table, self.settings.idle):
            raise Expired
        if (key := self.keyring.get(record.key_id)) is None:
            raise Expired
        return record, key

    @staticmethod
    def _catch_up(record: Record, secret: bytes, now: float) -> None:
        claims_close = record.claims_close
        if record.table.status is Status.WAITING and record.created_at and now >= claims_close:
            record.apply(dealer.start(record.table, secret, claims_close))  # nobody else can come
        record.apply(dealer.pass_time(record.table, secret, now))
