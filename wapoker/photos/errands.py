"""Photos are fetched beside the game, which never waits for one."""

import queue
import threading

from engine.rules import Seat
from wapoker import journal
from wapoker.errors import Refusal, TooOften
from wapoker.language import N_
from wapoker.photos.fetch import BadPhoto, fetch
from wapoker.photos.pictures import thumbnail
from wapoker.tables import limits
from wapoker.tables.keeper import Keeper
from wapoker.tables.record import Record

_THREADS, _WAITING = 3, 100


class Errands:
    def __init__(self, keeper: Keeper) -> None:
        self._keeper = keeper
        self._queue: queue.Queue[tuple[int, Seat, str]] = queue.Queue(_WAITING)
        self._free = threading.Semaphore(_THREADS)

    def ask(self, table_id: int, seat: Seat, url: str, client: str) -> None:
        if not self._keeper.settings.photos:
            self._report(table_id, seat, N_("this server fetches no photos"))
            return
        try:
            self._keeper.limits.spend(limits.PHOTOS, client)
            self._queue.put_nowait((table_id, seat, url))
        except (TooOften, queue.Full):
            self._report(table_id, seat, limits.PHOTOS.message)
        else:
            if self._free.acquire(blocking=False):
                threading.Thread(target=self._work, daemon=True).start()

    def _work(self) -> None:
        while True:
            table_id, seat, url = self._queue.get()
            try:
                photo = thumbnail(fetch(url, self._keeper.settings.photo_network))
                self._report(table_id, seat, "", photo)
            except BadPhoto as error:
                self._report(table_id, seat, error.args[0])

    def _report(self, table_id: int, seat: Seat, problem: str, photo: bytes = b"") -> None:
        def change(record: Record, secret: bytes, now: int) -> None:
            record.photos[seat], record.changed = problem, True
            if photo:
                record.files[f"photo{seat}"] = photo

        try:
            self._keeper.for_id(table_id, None, change)
        except Refusal as error:
            journal.note(f"a photo was not saved: {error.message}")
