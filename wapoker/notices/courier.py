"""Delivers notices beside the game, which never waits for one."""

import threading
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from http.client import HTTPException

from wapoker.common import journal
from wapoker.common.errors import Refusal
from wapoker.common.outbound import Guard, NotAllowed, Outgoing, answer_to

SECONDS_TO_ANSWER = 10
RETRY_AFTER = (2, 10, 60, 300)  # seconds, unless the service names a longer wait
_LONGEST_WAIT = 3 * 86_400
# Each way has its own threads, and one service only some of them, so a slow one delays no other.
_AT_ONCE_A_WAY, _AT_ONCE_A_SERVICE, _MOST_WAITING_A_SERVICE, _MOST_WAITING = 48, 16, 1500, 4000
_GONE, _TRY_AGAIN = (404, 410), (408, 429)


@dataclass(eq=False)
class Delivery:
    way: str
    service: str  # its host
    request: Callable[[], Outgoing]
    guard: Guard
    still_wanted: Callable[[], bool]
    gone: Callable[[], None]  # the service says that nobody is at the address any more
    tries: int = 0
    due: float = 0


class Courier:
    """Retries are kept in memory, so they end with the process."""

    def __init__(self) -> None:
        self._waiting: dict[tuple[str, str], list[Delivery]] = {}
        self._running: Counter[object] = Counter()
        self._changed = threading.Condition()
        self._dispatcher: threading.Thread | None = None

    def send(self, delivery: Delivery) -> None:
        with self._changed:
            queue = self._waiting.setdefault((delivery.way, delivery.service), [])
            waiting = sum(map(len, self._waiting.values()))
            if len(queue) >= _MOST_WAITING_A_SERVICE or waiting >= _MOST_WAITING:
                journal.note(f"notice by {delivery.way}: dropped, since too many wait")
            else:
                queue.append(delivery)
            if self._dispatcher is None or not self._dispatcher.is_alive():
                self._dispatcher = threading.Thread(target=self._dispatch, daemon=True)
                self._dispatcher.start()
            self._changed.notify()

    def is_idle(self) -> bool:
        """Whether nothing is on its way, retries aside."""
        with self._changed:
            waiting = (one for queue in self._waiting.values() for one in queue)
            return not self._running and all(one.tries for one in waiting)

    def _dispatch(self) -> None:
        with self._changed:
            while self._waiting:
                for (way, service), queue in list(self._waiting.items()):
                    self._start_what_may(way, service, queue)
                    if not queue:
                        del self._waiting[way, service]
                self._changed.wait(0.25)
            self._dispatcher = None

    def _start_what_may(self, way: str, service: str, queue: list[Delivery]) -> None:
        now, running = time.monotonic(), self._running
        while running[way] < _AT_ONCE_A_WAY and running[way, service] < _AT_ONCE_A_SERVICE:
            if (delivery := next((one for one in queue if one.due <= now), None)) is None:
                return
            queue.remove(delivery)
            running.update([way, (way, service)])
            threading.Thread(target=self._work, args=[delivery], daemon=True).start()

    def _work(self, delivery: Delivery) -> None:
        try:
            outcome = self._try(delivery)
        except Exception as error:  # only its type is logged, since its text may quote an address
            outcome = error.message if isinstance(error, Refusal) else type(error).__name__
        with self._changed:
            self._running -= Counter([delivery.way, (delivery.way, delivery.service)])
            self._changed.notify()
        journal.note(f"notice by {delivery.way}: {outcome}")

    def _try(self, delivery: Delivery) -> str:
        if delivery.tries and not delivery.still_wanted():
            return "no longer wanted"
        try:
            deadline = time.monotonic() + SECONDS_TO_ANSWER
            with answer_to(delivery.request(), delivery.guard, deadline) as answer:
                status = answer.status
                asked = _seconds(answer.getheader("Retry-After", ""))
        except NotAllowed:
            delivery.gone()
            return "not a public address"
        except (OSError, HTTPException):
            self._again(delivery, 0)
            return "no answer"
        if status in _GONE:
            delivery.gone()
        elif status in _TRY_AGAIN or status >= 500:
            self._again(delivery, asked)
        return str(status)

    def _again(self, delivery: Delivery, asked: float) -> None:
        if delivery.tries < len(RETRY_AFTER) and asked <= _LONGEST_WAIT:
            delivery.due = time.monotonic() + max(RETRY_AFTER[delivery.tries], asked)
            delivery.tries += 1
            self.send(delivery)


def _seconds(retry_after: str) -> float:
    """The header has a count of seconds or a date."""
    try:
        if retry_after.strip().isdecimal():
            return int(retry_after)
        return parsedate_to_datetime(retry_after).timestamp() - time.time()
    except ValueError:
        return 0
