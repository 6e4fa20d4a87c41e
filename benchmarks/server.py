"""The server under load from one other process, on loopback. It takes about four minutes."""

import json
import random
import resource
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import cycle
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from benchmarks.load import Client, drive, request

ACCEPT = {
    "WML": "text/vnd.wap.wml",
    "WMLC": "application/vnd.wap.wmlc",
    "XHTML-MP": "application/vnd.wap.xhtml+xml",
    "HTML": "text/html",
    "JSON": "application/json",
}
CLIENTS, SECONDS, ROUNDS = 16, 1.5, 3
PLAYERS, PEOPLE = 1000, 4  # at each table of six
Views = list[Any]  # the JSON of one table, for each person


@contextmanager
def running(*arguments: str) -> Iterator[tuple[int, int]]:
    """A process's port and id. Its log goes to a file, as it would in service."""
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(
            [sys.executable, "-m", *arguments], stdout=subprocess.PIPE, stderr=log
        ) as process,
    ):
        try:
            assert process.stdout
            yield int(process.stdout.readline().rpartition(b":")[2].strip(b"/\n")), process.pid
        finally:
            process.terminate()


@contextmanager
def wapoker(workers: int = 1) -> Iterator[tuple[int, int]]:
    with tempfile.TemporaryDirectory() as data:
        options = f"--port 0 --rate 0 --idle 3600 --workers {workers} --data".split()
        with running("wapoker", "serve", *options, data) as found:
            yield found


def _word(table: Any) -> str:
    return "c" if table["moves"]["call"] <= 2 * table["blinds"][1] else "f"


def _step(views: Views, wait: float = 0) -> Client:
    """Whoever's turn it is looks, and moves."""
    latest = json.loads((yield wait, request("POST", views[0]["url"])))
    if latest["turn"]:
        actor = json.loads((yield 0, request("POST", views[latest["turn"] - 1]["url"])))
        views[actor["seat"] - 1] = json.loads(
            (yield 0, request("POST", actor["url"] + _word(actor)))
        )


def make_tables(port: int, count: int, moves: int = 0) -> list[Views]:
    tables: list[Views] = []
    names = "&".join(f"p{n}=Player{n}" for n in range(1, PEOPLE + 1))

    def maker(share: int) -> Client:
        for _ in range(share):
            views = [json.loads((yield 0, request("POST", f"/new?{names}&seats=6&clock=600")))]
            for seat in range(2, PEOPLE + 1):
                views.append(
                    json.loads((yield 0, request("POST", f"/j/{views[0]['code']}/{seat}")))
                )
            for _ in range(moves):
                yield from _step(views)
            tables.append(views)

    drive(port, [maker(count // 10) for _ in range(10)], 300)
    return tables


def repeat(requests: list[bytes], wait: float = 0, start: float = 0) -> Client:
    yield start, requests[0]
    for data in cycle(requests):
        yield wait, data


def rate(port: int, requests: list[bytes], seconds: float = SECONDS) -> float:
    return (
        len(drive(port, [repeat(requests[i::CLIENTS]) for i in range(CLIENTS)], seconds)) / seconds
    )


def solo() -> Client:
    while True:
        table = json.loads((yield 0, request("POST", "/new")))
        while table["moves"]:
            table = json.loads((yield 0, request("POST", table["url"] + _word(table))))


def refreshes(port: int, urls: list[str]) -> None:
    print(f"Refreshes a second by {len(urls)} players, and as a share of bare Bottle's")
    with running("benchmarks.bare") as (bare_port, _):
        for name, accept in ACCEPT.items():
            same = [request("GET", url, accept) for url in urls]
            # A notice makes the server draw the page anew, as a change to the table does.
            changed = [request("GET", url + "?late=1", accept) for url in urls]
            rate(port, same)
            runs = [
                (rate(bare_port, same), rate(port, same), rate(port, changed))
                for _ in range(ROUNDS)
            ]
            bare, kept, drawn = map(median, zip(*runs, strict=True))
            print(
                f"  {name:9} bare {bare:5.0f}   unchanged {kept:5.0f} ({kept / bare:.2f})"
                f"   just changed {drawn:5.0f} ({drawn / bare:.2f})"
            )


def latency(port: int, tables: list[Views], slow: bool) -> None:
    """Each player refreshes every 5 seconds, and each table moves every 10."""
    dice = random.Random(0)

    def mover(views: Views) -> Client:
        for wait in (dice.uniform(0, 10), 10, 10):
            yield from _step(views, wait)

    kinds = cycle(ACCEPT.values())
    urls = [view["url"] for views in tables for view in views]
    # Ten players share a connection, as they would behind a gateway or a proxy.
    groups = [
        [request("GET", url, next(kinds)) for url in urls[i : i + 10]]
        for i in range(0, len(urls), 10)
    ]
    clients = [repeat(group, 0.5, dice.uniform(0, 0.5)) for group in groups] + list(
        map(mover, tables)
    )
    with ExitStack() as stack:
        address = ("127.0.0.1", port)
        lines = [stack.enter_context(socket.create_connection(address)) for _ in range(700 * slow)]

        def trickle() -> Client:
            while True:
                for line in lines[:200]:
                    line.send(b"x")
                yield 1, request("GET", "/robots.txt")

        cuts = quantiles(drive(port, [*clients, trickle()], 20), n=100)
    middle, worst = cuts[49] * 1e3, cuts[98] * 1e3
    company = "with 500 silent and 200 trickling connections" if slow else "alone"
    print(f"{len(urls)} players, {company}: median {middle:.1f} ms, p99 {worst:.1f} ms")


def growth() -> None:
    """Two servers, measured in turn, so that the machine's own drift falls on both."""
    with wapoker() as small, wapoker() as large:
        servers = {1000: small, 10_000: large}
        for total, (port, _) in servers.items():
            urls = [view["url"] for views in make_tables(port, total)[:1000] for view in views]
            rate(port, [request("GET", url, ACCEPT["HTML"]) for url in urls], 4)
        moves: dict[int, list[float]] = {total: [] for total in servers}
        lobbies: dict[int, list[float]] = {total: [] for total in servers}
        for total, (port, _) in [*servers.items()] * 8:
            moves[total] += drive(port, [solo()], 1)
            lobbies[total] += drive(port, [repeat([request("GET", "/", ACCEPT["HTML"])])], 0.3)
        for total, (_, pid) in servers.items():
            peak = Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0]
            move, lobby = median(moves[total]) * 1e3, median(lobbies[total]) * 1e3
            print(
                f"{total:6} tables: {int(peak) / 1024:.0f} MB at most,"
                f" a move {move:.1f} ms, the lobby {lobby:.1f} ms"
            )


def main() -> None:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 2048), hard))
    with wapoker() as (port, _):
        tables = make_tables(port, PLAYERS // PEOPLE, moves=12)
        refreshes(port, [view["url"] for views in tables for view in views])
        latency(port, tables, slow=False)
        latency(port, tables, slow=True)
    rates = []
    for workers in (1, 2):
        with wapoker(workers) as (port, _):
            drive(port, [solo() for _ in range(CLIENTS)], 2)
            rates.append(len(drive(port, [solo() for _ in range(CLIENTS)], 5)) / 5)
    one, two = rates
    print(
        f"Moves a second against five computers: {one:.0f}; two workers {two:.0f} ({two / one:.2f})"
    )
    growth()


if __name__ == "__main__":
    main()
