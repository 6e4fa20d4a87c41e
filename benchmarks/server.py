"""The server's speed under load from one other process, on loopback, in about six minutes."""

import random
import resource
import socket
import tempfile
import time
from contextlib import ExitStack
from functools import partial
from itertools import count, cycle
from statistics import quantiles

from benchmarks.load import Answer, Client, drive, request
from benchmarks.setups import (
    PEOPLE,
    Server,
    Views,
    in_turn,
    make_tables,
    running,
    solo,
    steady,
    step,
    wapoker,
)

ACCEPT = {
    "WML": "text/vnd.wap.wml",
    "WMLC": "application/vnd.wap.wmlc",
    "XHTML-MP": "application/vnd.wap.xhtml+xml",
    "HTML": "text/html",
    "JSON": "application/json",
}
CLIENTS, PLAYERS, SECONDS = 16, 1000, 30


def seconds_for(port: int, requests: list[bytes]) -> float:
    started = time.perf_counter()
    drive(port, [in_turn(requests[i::CLIENTS]) for i in range(CLIENTS)], 60)
    return time.perf_counter() - started


def refresh_ratio(
    server: Server, other: Server, bare: Server, tables: list[Views], accept: str
) -> float:
    """Every table moves through another process. Then each player refreshes twice."""
    drive(other.port, [step(views) for views in tables], 60)
    asked = [request("GET", view["url"], accept) for views in tables for view in views]
    ours = seconds_for(server.port, asked) + seconds_for(server.port, asked)
    return (seconds_for(bare.port, asked) + seconds_for(bare.port, asked)) / ours


def mover(views: Views, start: float, moved_at: dict[str, float]) -> Client:
    def note(answer: Answer) -> None:
        moved_at[views[0]["code"]] = answer.at

    for n in count():
        yield from step(views, start + 10 * n, note)


def spread(values: list[float]) -> str:
    cuts = quantiles(values, n=100)
    return f"median {cuts[49] * 1e3:.1f} ms, p99 {cuts[98] * 1e3:.1f} ms"


def refreshing(port: int, tables: list[Views], slow: int) -> None:
    """Each player refreshes every 5 seconds, and each table moves every 10."""
    dice, kinds = random.Random(0), cycle(ACCEPT.values())

    def player(data: bytes, start: float) -> Client:
        for n in count():
            yield start + 5 * n, data

    def movers(share: list[Views]) -> Client:
        for n, views in enumerate(cycle(share)):
            yield from step(views, 10 * (n + dice.random()) / len(share))

    def trickle() -> Client:
        for n in count():
            for line in lines[: slow // 2]:
                line.send(b"x")
            yield n, request("GET", "/robots.txt")

    clients = [
        player(request("GET", view["url"], next(kinds)), dice.uniform(0, 5))
        for views in tables
        for view in views
    ]
    with ExitStack() as stack:
        lines = [
            stack.enter_context(socket.create_connection(("127.0.0.1", port))) for _ in range(slow)
        ]
        latencies = drive(
            port, [*clients, *(movers(tables[i::25]) for i in range(25)), trickle()], SECONDS
        )
    print(
        f"{len(clients)} players who refresh, beside {slow} slow connections: {spread(latencies)}"
        f", at most {1000 * max(latencies):.0f} ms"
    )


def held(port: int, tables: list[Views]) -> None:
    dice, delays = random.Random(0), []
    moved_at: dict[str, float] = {}

    def browser(url: str, code: str) -> Client:
        answer = yield dice.uniform(0, 4), request("GET", url, ACCEPT["HTML"])
        while True:
            answer = yield None, request("GET", f"{url}?wait=25&e=0", ACCEPT["HTML"], answer.tag)
            if answer.status == 200:
                delays.append(answer.at - moved_at[code])

    clients = [browser(view["url"], view["code"]) for views in tables for view in views]
    drive(
        port,
        clients + [mover(views, dice.uniform(5, 15), moved_at) for views in tables],
        SECONDS + 5,
    )
    print(f"From a move to {len(clients)} held browsers: {spread(delays)} (budget: p99 150 ms)")


def main() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 4096), hard))
    with (
        tempfile.TemporaryDirectory() as data,
        wapoker(data=data) as server,
        wapoker(data=data) as other,
    ):
        tables = make_tables(other.port, PLAYERS // PEOPLE, moves=25)
        print("Refreshes, half after a change, as a share of bare Bottle's rate (budget: 0.5)")
        with running("benchmarks.bare") as bare:
            for name, accept in ACCEPT.items():
                print(
                    f"  {name:9}",
                    steady(partial(refresh_ratio, server, other, bare, tables[:100], accept)),
                    flush=True,
                )
        held(server.port, tables)
        refreshing(server.port, tables, slow=0)
        refreshing(server.port, tables, slow=400)
    with wapoker(1) as one, wapoker(2) as two:

        def rate(server: Server) -> int:
            return len(drive(server.port, [solo() for _ in range(CLIENTS)], 2)) // 2

        print(f"Moves a second against five computers: {max(rate(one) for _ in range(2))}")
        print("Two workers, as a multiple of one:", steady(lambda: rate(two) / rate(one), most=6))


if __name__ == "__main__":
    main()
