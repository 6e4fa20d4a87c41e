"""Applies time-outs at tables that have notices or a date, when no request comes to do it."""

import os
import threading
import time
from contextlib import suppress

from wapoker.common import journal
from wapoker.common.errors import Expired, NewerRow, StoreDown
from wapoker.live.tables import Tables

_PULSE, _BATCH = 0.2, 25


def wake_due(tables: Tables) -> None:
    """Loading a table is enough: it is brought up to now, and the swap's winner sends."""
    while due := tables.store.to_wake(int(tables.clock()), _BATCH):
        for table_id in due:
            with suppress(Expired, NewerRow):
                if tables.for_id(table_id).table.id != table_id:
                    _let_go_if_stranded(tables, table_id)


def _let_go_if_stranded(tables: Tables, table_id: int) -> None:
    """A table whose field the store has lost."""
    record = tables.storage.table(table_id)
    if record and record.whole_id and not record.retired:
        tables.storage.let_sleep(table_id, int(tables.clock()))


class Waker:
    """One thread in each process. Any number of them may share a store."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._process, self._lock = 0, threading.Lock()

    def start(self) -> None:
        """It may be called at every request, since a thread does not survive a fork."""
        with self._lock:
            if self._process != os.getpid():
                self._process = os.getpid()
                threading.Thread(target=self._run, daemon=True).start()

    def _run(self) -> None:
        while True:
            try:
                wake_due(self._tables)
            except StoreDown:
                time.sleep(5 * _PULSE)
            except Exception as error:  # the table is handed out again later
                journal.note(f"the waker failed at a table: {type(error).__name__}")
            time.sleep(_PULSE)
