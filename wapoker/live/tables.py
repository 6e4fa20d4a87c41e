"""Reads a table's newest state, brings it up to now, changes it, and swaps it back."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from math import ceil, inf
from typing import NamedTuple

from engine.poker.rules import PersonId
from engine.table import machine
from engine.table.log import Outcome
from wapoker.common.caches import Cache
from wapoker.common.errors import Expired, StoreDown
from wapoker.common.settings import Settings
from wapoker.live import lifetimes, restoring
from wapoker.live.cues import Cue, still_to_tell
from wapoker.live.limits import Limits
from wapoker.live.view import TableView, table_view
from wapoker.rows import table_row
from wapoker.rows.record import Record, code_of
from wapoker.rows.table_row import Brief
from wapoker.sealing.keys import Key, Keyring
from wapoker.sealing.tokens import Ticket
from wapoker.store.base import BATCH, Row, Store, Write

_ATTEMPTS = 100
_SWEEP_SECONDS = 60
_KEPT_BYTES, _GROWTH = 6_000_000, 9  # a row takes about nine times its text once it is read


class Moment(NamedTuple):
    """What a change may use beside the record."""

    secret: bytes
    now: int  # rounded up, so that no clock is ever short


class Changed(NamedTuple):
    record: Record  # the very one that was given, if nothing changed
    viewer: PersonId | None = None  # if the change has found out who asks


Change = Callable[[Record, Moment], Changed]  # pure, since it may run again


def renewal_note(key_id: int) -> str:
    """Format 1 rows name their key by id alone. This counter says that the id has been reused."""
    return f"key {key_id} renewed"


@dataclass
class Tables:
    store: Store
    keyring: Keyring
    settings: Settings
    clock: Callable[[], float] = time.time
    random_bits: Callable[[int], int] = secrets.randbits

    def __post_init__(self) -> None:
        self.limits = Limits(self.store, self.settings.rate, self.clock)
        # Called by the one process whose swap has brought the cue about.
        self.announce: Callable[[Record, Key, Cue], None] = lambda record, key, cue: None
        self._sweep_at = 0.0
        self._read: Cache[int, Record] = Cache(_KEPT_BYTES)

    def for_ticket(
        self, ticket: Ticket, change: Change | None = None, *, expired_too: bool = False
    ) -> TableView:
        return self._update(ticket.table_id, ticket, change, expired_too)

    def for_id(
        self, table_id: int, change: Change | None = None, *, expired_too: bool = False
    ) -> TableView:
        return self._update(table_id, None, change, expired_too)

    def read_only_view(self, ticket: Ticket) -> TableView | None:
        """Like `for_ticket`, but it never writes. Where that might, this gives None."""
        now, idle, record = self.clock(), self.settings.idle, self.stored(ticket.table_id)
        if record is None or record.key_mark != ticket.key.fingerprint:
            return None
        table, key = record.table, self.key_of(record)
        changes_at = min(machine.next_time_out(table) or inf, lifetimes.expires_at(table, idle))
        if key is None or ticket.age > table.age or now >= changes_at or machine.due(table):
            return None
        known = restoring.with_what_the_token_knows(record, ticket, key.secret(table.id), ceil(now))
        return table_view(record, key, ticket.person, now, idle) if known is record else None

    def stored(self, table_id: int) -> Record | None:
        """The row as it stands. One read lately is used again only if its stamp still holds."""
        if (known := self._read.get(table_id)) and self.store.stamp(table_id) == known.stamp:
            return known
        if (row := self.store.get(table_id)) is None:
            return None
        record = table_row.read_record(row.data, row.stamp, partial(self.store.file, table_id))
        self._read.put(table_id, record, _GROWTH * len(row.data))
        return record

    def is_newest(self, table_id: int, stamp: int | None) -> bool:
        """A refresh that hears no will read the row next, so this spares it a second question."""
        if (known := self._read.get(table_id)) and known.stamp != stamp:
            return False
        if not (holds := self.store.stamp(table_id) == stamp):
            self._read.drop(table_id)
        return holds

    def key_of(self, record: Record | Brief) -> Key | None:
        """None once the operator has dropped it, which ends the table."""
        key = self.keyring.get(record.key_id)
        if key is None or record.key_mark:
            return key if key and key.fingerprint == record.key_mark else None
        return None if self.store.count(renewal_note(key.id), 0, 0, 0) else key

    def save(self, record: Record, key: Key) -> Record | None:
        """The record as it was stored, or None if another change came first."""
        self.sweep()
        idle, table = self.settings.idle, record.table
        stamp = secrets.randbits(62) + 1
        keep_until = lifetimes.keep_until(record, idle)
        saved = table_row.with_people_text(
            replace(record, key_mark=key.fingerprint, keep_until=keep_until, stamp=stamp, files=())
        )
        listed = lifetimes.listed(saved, idle)
        data = table_row.write_record(saved, in_lobby=listed.rank is not None)
        times = lifetimes.purge_at(saved), lifetimes.wake_at(saved, idle)
        row = Row(table.id, code_of(table.id), stamp, data, *listed, *times)
        if not self.store.swap(Write(row, record.stamp, table_row.write_files(record))):
            return None
        self._read.put(table.id, saved, _GROWTH * len(data))
        return saved

    def sweep(self) -> None:
        """Housekeeping rides on requests, a batch at a time, so no thread runs it."""
        now = self.clock()
        if now >= self._sweep_at:
            self._sweep_at = now + _SWEEP_SECONDS
            with suppress(StoreDown):  # whatever needs the store will say so itself
                if BATCH in (self.store.purge(int(now)), self.store.unlist(int(now))):
                    self._sweep_at = now
                self.store.mark_key(self.keyring.newest.fingerprint, replace=False)

    def _update(
        self, table_id: int, ticket: Ticket | None, change: Change | None, expired_too: bool
    ) -> TableView:
        idle = self.settings.idle
        for _ in range(_ATTEMPTS):
            now, stored = self.clock(), self.stored(table_id)
            record = stored
            if ticket and (stored is None or ticket.age > stored.table.age):
                dice = self.random_bits(restoring.SKIP_BITS)
                record = restoring.restored(stored, ticket, now, idle, dice)
            if record is None or (key := self.key_of(record)) is None:
                raise Expired
            if ticket and ticket.key.fingerprint != key.fingerprint:
                raise Expired
            moment = Moment(key.secret(table_id), ceil(now))
            viewer = ticket and ticket.person
            record = _caught_up(record, moment.secret, now, idle)
            if now >= lifetimes.expires_at(record.table, idle):
                if record.subscribers:
                    self.save(record.without_subscriptions(record.subscribers), key)
                if not expired_too or now >= record.keep_until:
                    raise Expired(kept=now < record.keep_until)
                return table_view(record, key, viewer, now, idle)
            if ticket:
                record = restoring.with_what_the_token_knows(record, ticket, *moment)
            caught_up = record.table
            if change:
                record, found = change(record, moment)
                viewer = viewer if found is None else found
            if record is stored:
                return table_view(record, key, viewer, now, idle)
            if saved := self.save(record, key):
                if stored and (people := saved.subscribers):
                    for cue in still_to_tell(stored.table, caught_up, saved.table, viewer, people):
                        self.announce(saved, key, cue)
                return table_view(saved, key, viewer, now, idle)
        raise StoreDown("too many changes to one table at once")


def _caught_up(record: Record, secret: bytes, now: float, idle: int) -> Record:
    """Apply every time-out so far, each at the moment when it fell due."""
    if machine.due(record.table):  # only a table from format 1 can have been left so
        ticked = record.table._replace(tick=record.table.tick + 1)
        record = record.after(Outcome(ticked, []), secret, record.table.acted_at)
    while (due := machine.next_time_out(record.table)) is not None and due <= now:
        if due >= lifetimes.expires_at(record.table, idle):
            break
        record = record.after(machine.time_out(record.table, secret), secret, due)
    return record
