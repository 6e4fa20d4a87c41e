"""Photos are made ready beside the game, which never waits for one."""

import queue
import threading
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from engine.poker.rules import Serial
from wapoker.common import journal
from wapoker.common.errors import Refusal, TooOften
from wapoker.common.language import N_
from wapoker.photos.fetch import BadPhoto
from wapoker.photos.sandbox import prepare
from wapoker.tables import limits
from wapoker.tables.record import Photo, Record, StoredPhoto
from wapoker.tables.tables import Changed, Moment, Tables

_THREADS, _WAITING = 2, 100


class _Job(NamedTuple):
    table_id: int
    serial: Serial
    source: str | bytes  # a URL, or the picture itself


class PhotoQueue:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._queue: queue.Queue[_Job] = queue.Queue(_WAITING)
        self._free = threading.Semaphore(_THREADS)

    def change(self, table_id: int, serial: Serial, source: str | bytes, address: str) -> None:
        """For a player who is seated already."""
        self._report(_Job(table_id, serial, source), Photo.COMING)
        self.ask(table_id, serial, source, address)

    def ask(self, table_id: int, serial: Serial, source: str | bytes, address: str) -> None:
        job = _Job(table_id, serial, source)
        if not self._tables.settings.photos:
            self._report(job, Photo.REFUSED, N_("this server fetches no photos"))
            return
        try:
            self._tables.limits.spend(limits.PHOTOS, address)
            self._queue.put_nowait(job)
        except (TooOften, queue.Full):
            self._report(job, Photo.REFUSED, limits.PHOTOS.message)
        else:
            if self._free.acquire(blocking=False):
                threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        while True:
            job = self._queue.get()
            try:
                self._report(
                    job, Photo.STORED, jpeg=prepare(job.source, self._tables.settings.photo_network)
                )
            except BadPhoto as error:
                self._report(job, Photo.REFUSED, error.args[0])

    def _report(self, job: _Job, state: Photo, problem: str = "", jpeg: bytes = b"") -> None:
        try:
            self._tables.for_id(
                job.table_id, partial(_with_photo, job.serial, state, problem, jpeg)
            )
        except Exception as error:  # whatever it is, the thread must live to take the next
            cause = error.message if isinstance(error, Refusal) else type(error).__name__
            journal.note(f"a photo was not saved: {cause}")


def _with_photo(
    serial: Serial, state: Photo, problem: str, jpeg: bytes, record: Record, at: Moment
) -> Changed:
    profile = record.profiles[serial]._replace(
        photo=state, photo_problem=problem, photo_at=at.now, photo_hand=record.table.number
    )
    files = (*record.files, StoredPhoto(serial, jpeg)) if jpeg else record.files
    return Changed(replace(record.with_profile(serial, profile), files=files))
