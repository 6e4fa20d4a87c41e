"""Downloads, reviews and hints can take seconds. They run in turns, between other requests."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from wapoker.common.errors import Busy

T = TypeVar("T")
InTurns = Callable[[Iterable[Any]], Iterator[Any]]

MOST_JOBS = 4  # in one process
_END = object()


class LongWork:
    """Python runs one thread at a time, and a busy one keeps the others waiting for 5 ms at each of
    their reads and writes. So only one job runs at once, a small step at a time."""

    def __init__(self) -> None:
        self._places = threading.Semaphore(MOST_JOBS)
        self._turn = threading.Lock()

    @contextmanager
    def job(self, client: str = "") -> Iterator[InTurns]:
        """Gives a function to wrap the job's iterators in. Each of their items is one step."""
        if not self._places.acquire(blocking=False):
            raise Busy
        try:
            yield self._in_turns
        finally:
            self._places.release()

    def _in_turns(self, steps: Iterable[T]) -> Iterator[T]:
        remaining = iter(steps)
        while True:
            with self._turn:
                step: Any = next(remaining, _END)
                time.sleep(0)  # lets go of the interpreter
            if step is _END:
                return
            yield step
            time.sleep(0)  # lets another job have the turn
