"""Lets the thread that watches the sockets answer requests itself, and relieves it if one is slow.

Handing a request to another thread costs more than answering most of them.
"""

import threading
import time
from collections.abc import Callable
from contextlib import suppress

STUCK = 0.05  # seconds


class _Relieved(BaseException):
    """Ends a loop that the other thread has taken over. No `except Exception` may catch it."""


class Relay:
    """Two threads for one loop. One runs it, and the other stands by."""

    def __init__(self, loop: Callable[[], None], running: Callable[[], bool]) -> None:
        self._loop, self._running = loop, running
        self._leader: int | None = None
        self._busy_since: float | None = None
        self._lock = threading.Lock()

    @property
    def busy(self) -> bool:
        return self._busy_since is not None

    def run(self) -> None:
        threading.Thread(target=self._take_turns, daemon=True).start()
        self._take_turns()

    def attempt(self, job: Callable[[], None]) -> bool:
        """Do the job now, if this is the loop's thread and there is another to relieve it."""
        me = threading.get_ident()
        if self._leader != me or self.busy:
            return False
        self._busy_since = time.monotonic()
        try:
            job()
        finally:
            with self._lock:
                self._busy_since, relieved = None, self._leader != me
        if relieved:
            raise _Relieved
        return True

    def _take_turns(self) -> None:
        while self._running():
            if self._leads():
                with suppress(_Relieved):
                    self._loop()
            else:
                time.sleep(STUCK)

    def _leads(self) -> bool:
        with self._lock:
            since = self._busy_since
            if self._leader is None or (since is not None and time.monotonic() - since > STUCK):
                self._leader = threading.get_ident()
            return self._leader == threading.get_ident()
