"""A light load generator for loopback: many clients in one thread, each on its own connection."""

import heapq
import re
import selectors
import socket
import time
from collections.abc import Generator, Sequence
from contextlib import ExitStack
from typing import NamedTuple

_LENGTH = re.compile(rb"(?i)content-length: (\d+)")
_TAG = re.compile(rb"(?i)etag: (\S+)")


class Answer(NamedTuple):
    status: int
    tag: str
    body: bytes
    at: float  # seconds into the run


# A client yields when to send, in seconds into the run or None for at once, and what. It is given
# each answer.
Client = Generator[tuple[float | None, bytes], Answer, None]


def request(
    method: str, url: str, accept: str = "application/json", tag: str = "", read: bool = False
) -> bytes:
    """An answer that is to be `read` comes plain."""
    lines = [f"{method} {url} HTTP/1.1", "Host: bench", f"Accept: {accept}"]
    if not read:
        lines.append("Accept-Encoding: gzip")
    if tag:
        lines.append(f"If-None-Match: {tag}")
    return "\r\n".join([*lines, "", ""]).encode()


def drive(port: int, clients: Sequence[Client], seconds: float) -> list[float]:
    """Run until the time is up or all have finished.

    It gives each answer's latency from when its request was due by the schedule, so that a stall
    counts against every request that it held up.
    """
    latencies = []
    with ExitStack() as stack:
        selector = stack.enter_context(selectors.DefaultSelector())
        lines = [
            stack.enter_context(socket.create_connection(("127.0.0.1", port))) for _ in clients
        ]
        for i, line in enumerate(lines):
            selector.register(line, selectors.EVENT_READ, i)
        queue = sorted((at or 0.0, i, data) for i, (at, data) in enumerate(map(next, clients)))
        due: dict[int, float] = {}
        inboxes, start = [b""] * len(clients), time.perf_counter()
        while (queue or due) and (now := time.perf_counter() - start) < seconds:
            while queue and queue[0][0] <= now:
                at, i, data = heapq.heappop(queue)
                due[i] = at
                lines[i].sendall(data)
            for key, _ in selector.select(min(queue[0][0] if queue else seconds, seconds) - now):
                i = key.data
                inboxes[i] += (more := lines[i].recv(65_536))
                head, blank, body = inboxes[i].partition(b"\r\n\r\n")
                if not more or head[9:12] not in (b"200", b"304"):
                    raise RuntimeError(f"the server answered {head[:60]!r}")
                length, tag = _LENGTH.search(head), _TAG.search(head)
                if blank and len(body) == (int(length[1]) if length else 0):
                    inboxes[i], done = b"", time.perf_counter() - start
                    latencies.append(done - due.pop(i))
                    answer = Answer(int(head[9:12]), tag[1].decode() if tag else "", body, done)
                    try:
                        next_at, data = clients[i].send(answer)
                    except StopIteration:
                        continue
                    heapq.heappush(queue, (done if next_at is None else next_at, i, data))
    return latencies
