"""A light load generator for loopback: many clients in one thread."""

import heapq
import re
import selectors
import socket
import time
from collections.abc import Generator, Sequence
from contextlib import ExitStack

# A client yields how long to wait and what to send, and is given the body of each answer.
Client = Generator[tuple[float, bytes], bytes, None]
_LENGTH = re.compile(rb"(?i)content-length: (\d+)")


def request(method: str, url: str, accept: str = "application/json") -> bytes:
    headers = f"Host: bench\r\nAccept: {accept}\r\nAccept-Encoding: gzip\r\n"
    if accept == "application/json" and method == "POST":
        headers = f"Host: bench\r\nAccept: {accept}\r\n"  # its body is read, so it comes plain
    return f"{method} {url} HTTP/1.1\r\n{headers}\r\n".encode()


def drive(port: int, clients: Sequence[Client], seconds: float) -> list[float]:
    """Run until the time is up or all have finished. Gives each answer's latency, from when its
    request was due, so that a stall counts against every request that it held up."""
    latencies = []
    with ExitStack() as stack:
        selector = stack.enter_context(selectors.DefaultSelector())
        lines = [
            stack.enter_context(socket.create_connection(("127.0.0.1", port))) for _ in clients
        ]
        for i, line in enumerate(lines):
            selector.register(line, selectors.EVENT_READ, i)
        now = time.perf_counter()
        queue = [(now + wait, i, data) for i, (wait, data) in enumerate(map(next, clients))]
        heapq.heapify(queue)
        due: dict[int, float] = {}
        inboxes, stop = [b""] * len(clients), now + seconds
        while (queue or due) and (now := time.perf_counter()) < stop:
            while queue and queue[0][0] <= now:
                at, i, data = heapq.heappop(queue)
                due[i] = at
                lines[i].sendall(data)
            for key, _ in selector.select(min(queue[0][0] if queue else stop, stop) - now):
                i = key.data
                inboxes[i] += (more := lines[i].recv(65_536))
                head, _blank, body = inboxes[i].partition(b"\r\n\r\n")
                if not more or head[9:12] != b"200":
                    raise RuntimeError(f"the server answered {head[:60]!r}")
                if (length := _LENGTH.search(head)) and len(body) == int(length[1]):
                    inboxes[i], done = b"", time.perf_counter()
                    latencies.append(done - due.pop(i))
                    try:
                        wait, data = clients[i].send(body)
                    except StopIteration:
                        continue
                    heapq.heappush(queue, (done + wait, i, data))
    return latencies
