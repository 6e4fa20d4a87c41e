"""Reads a table's newest state, brings it up to now, changes it, and swaps it back."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import NamedTuple

from engine.poker.rules import PersonId
from engine.table.roster import Admission
from wapoker.common.errors import Expired, Forgotten, KeyDropped, StoreDown
from wapoker.common.settings import Settings
from wapoker.live import lifetimes, restoring, timers
from wapoker.live.cues import is_due, still_to_tell
from wapoker.live.limits import Limits
from wapoker.live.occasions import Cue
from wapoker.live.storage import Storage
from wapoker.live.view import TableView, table_view
from wapoker.rows.record import Moment, Record
from wapoker.rows.table_row import Brief
from wapoker.sealing.keys import Key, Keyring
from wapoker.sealing.tokens import Ticket
from wapoker.store.base import BATCH, Store

_ATTEMPTS = 100
_SWEEP_SECONDS = 60


class WouldWrite(Exception):
    """A view that was to be read only needs a change first. Nothing has been done."""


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
        self._sweep_at, self._doubts_clock = 0.0, False
        self.storage = Storage(self.store, self.settings.idle, self.clock)

    def for_ticket(
        self, ticket: Ticket, change: Change | None = None, *, expired_too: bool = False
    ) -> TableView:
        return self._update(ticket.table_id, ticket, change, expired_too)

    def for_id(
        self, table_id: int, change: Change | None = None, *, expired_too: bool = False
    ) -> TableView:
        return self._update(table_id, None, change, expired_too)

    def read_only_view(self, ticket: Ticket) -> TableView:
        """Like `for_ticket`, but it raises WouldWrite rather than wait for the store."""
        return self._update(ticket.table_id, ticket, None, expired_too=False, may_write=False)

    def stored(self, table_id: int) -> Record | None:
        """The record as it stands. For any table of a club, that is the club's present game."""
        record = self.storage.table(table_id)
        if record and (record.club_row or not record.table.options.club):
            return record
        present = self.storage.present_game(table_id)
        is_its_table = record or (present and present.club and present.club.first_table == table_id)
        return present if is_its_table else None

    def moment(self, key: Key, now: float) -> Moment:
        return Moment(ceil(now), key.secret, partial(self.random_bits, 48), self._doubts_clock)

    def key_of(self, record: Record | Brief) -> Key | None:
        """None once the operator has dropped it, which ends the table."""
        key = self.keyring.get(record.key_id)
        if key is None or record.key_mark:
            return key if key and key.fingerprint == record.key_mark else None
        return None if self.store.count(renewal_note(key.id), 0, 0, 0) else key

    def save(self, record: Record, key: Key, before: Record | None = None) -> Record | None:
        """The record as it was stored, or None if another change came first."""
        self.sweep()
        return self.storage.save(replace(record, key_mark=key.fingerprint), before)

    def sweep(self) -> None:
        """Housekeeping rides on requests, a batch at a time, so no thread runs it."""
        now = self.clock()
        if not now < self._sweep_at <= now + _SWEEP_SECONDS:  # a clock may also go back
            self._sweep_at = now + _SWEEP_SECONDS
            with suppress(StoreDown):  # whatever needs the store will say so itself
                self._doubts_clock = self.store.safe_time(int(now)) < int(now)
                if BATCH in (self.store.purge(int(now)), self.store.unlist(int(now))):
                    self._sweep_at = now
                self.store.mark_key(self.keyring.newest.fingerprint, replace=False)

    def _update(
        self,
        table_id: int,
        ticket: Ticket | None,
        change: Change | None,
        expired_too: bool,
        may_write: bool = True,
    ) -> TableView:
        idle = self.settings.idle
        if may_write:
            self.sweep()
        for _ in range(_ATTEMPTS):
            now = self.clock()
            stored, record = self._load(table_id, ticket, now)
            if record is None:
                raise Expired
            if (key := self.key_of(record)) is None:
                if may_write and lifetimes.wake_at(record, idle):
                    self.storage.let_sleep(record.table.id, record.keep_until)
                raise KeyDropped
            if ticket and ticket.key.fingerprint != key.fingerprint:
                raise Expired
            at, viewer = self.moment(key, now), ticket and ticket.person
            _refuse_if_forgotten(record, viewer)
            record = self._caught_up(record, at, now, may_write)
            if now >= lifetimes.expires_at(record.table, idle):
                if not may_write:
                    raise WouldWrite
                if record.subscribers and not at.clock_is_doubted:
                    self.save(record.without_subscriptions(record.subscribers), key, stored)
                if not expired_too or now >= record.keep_until:
                    raise Expired(kept=now < record.keep_until)
                return table_view(record, key, viewer, now, idle)
            if ticket:
                record = restoring.with_what_the_token_knows(record, ticket, at)
            caught_up = record
            if change:
                record, found = change(record, at)
                _refuse_if_forgotten(record, found)
                viewer = viewer if found is None else found
            if record is stored and record.is_stored and not is_due(record, now):
                return table_view(record, key, viewer, now, idle)
            if not may_write:
                raise WouldWrite
            record, cues = still_to_tell(stored, caught_up, record, viewer, now)
            if saved := self.save(record, key, stored):
                earlier = stored or saved  # has the notices of whoever has just been shut out
                for cue in cues:
                    self.announce(saved if cue.person in saved.subscribers else earlier, key, cue)
                return table_view(saved, key, viewer, now, idle)
        raise StoreDown("too many changes to one table at once")

    def _load(
        self, table_id: int, ticket: Ticket | None, now: float
    ) -> tuple[Record | None, Record | None]:
        """What the store has, and that as a token brings it back or moves it on."""
        if ticket is None:
            return (stored := self.stored(table_id)), stored
        stored = restoring.destination(self.storage, ticket, now, self.settings.idle)
        if not restoring.is_needed(stored, ticket):
            return stored, stored
        dice = self.random_bits(restoring.SKIP_BITS)
        return stored, restoring.restored(stored, ticket, now, self.settings.idle, dice)

    def _caught_up(self, record: Record, at: Moment, now: float, may_write: bool) -> Record:
        """Apply every timer so far, each at the moment when it fell due."""
        record = timers.at_rest(timers.with_clock_put_back(record, at), at)
        while (timer := timers.next_timer(record)) and timer.at <= now:
            if timer.at >= lifetimes.expires_at(record.table, self.settings.idle):
                break
            if not may_write:  # and the computers' moves that follow may take a while
                raise WouldWrite
            record = timers.after_timer(record, timer, at)
        return record


def _refuse_if_forgotten(record: Record, person: PersonId | None) -> None:
    if person is not None and record.table.roster.person(person).admission is Admission.FORGOTTEN:
        raise Forgotten
