"""Servers and tables to measure."""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import fmean, stdev
from typing import Any, NamedTuple
from urllib.request import Request, urlopen

from benchmarks.load import Answer, Client, drive, request

_JSON = {"Accept": "application/json"}
PEOPLE = 4  # at each table of six
Views = list[Any]  # the JSON of one table, for each person


class Server(NamedTuple):
    port: int
    pid: int

    @property
    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024

    def ask(self, method: str, url: str) -> Any:
        asked = Request(f"http://127.0.0.1:{self.port}{url}", None, _JSON, method=method)
        with urlopen(asked, timeout=60) as answer:
            return json.load(answer)

    def do(self, url: str, word: str) -> Any:
        """Send a word from a player's newest page."""
        return self.ask("POST", self.ask("GET", url)["url"] + word)


@contextmanager
def running(*arguments: str) -> Iterator[Server]:
    """Its log goes to a file, as it would in service."""
    command = [sys.executable, "-m", *arguments]
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=log) as process,
    ):
        try:
            assert process.stdout
            yield Server(
                int(process.stdout.readline().rpartition(b":")[2].strip(b"/\n")), process.pid
            )
        finally:
            process.terminate()


@contextmanager
def wapoker(workers: int = 1, data: str = "", more: str = "") -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as own:
        usual = "--port 0 --rate 0 --idle 3600 --photos off"
        options = f"{usual} {more} --workers {workers} --data".split()
        with running("wapoker", "serve", *options, data or own) as server:
            yield server


def steady(measure: Callable[[], float], most: int = 15) -> str:
    """Repeat until the mean is known to 3%, and give it with its 95% interval."""
    values = [measure() for _ in range(3)]

    def error() -> float:
        return float(1.96 * stdev(values) / len(values) ** 0.5)

    while error() > 0.03 * fmean(values) and len(values) < most:
        values.append(measure())
    return f"{fmean(values):.2f} ± {error():.2f} in {len(values)} runs"


def word(table: Any) -> str:
    return "c" if table["moves"]["call"] <= 2 * table["blinds"][1] else "f"


def read(method: str, url: str) -> bytes:
    return request(method, url, read=True)


def step(views: Views, at: float | None = None, before: Callable[[Answer], object] = id) -> Client:
    """Whoever's turn it is looks, and moves. `before` gets the last answer before the move."""
    latest = json.loads((yield at, read("GET", views[0]["url"])).body)
    if latest["turn"]:
        before(answer := (yield None, read("GET", views[latest["turn"] - 1]["url"])))
        actor = json.loads(answer.body)
        views[actor["seat"] - 1] = json.loads(
            (yield None, read("POST", actor["url"] + word(actor))).body
        )


def make_tables(port: int, count: int, moves: int = 0) -> list[Views]:
    tables: list[Views] = []
    names = "&".join(f"p{n}=Player{n}" for n in range(1, PEOPLE + 1))

    def maker(share: int) -> Client:
        for _ in range(share):
            views = [
                json.loads(
                    (yield None, read("POST", f"/new?{names}&seats=6&clock=3600&stack=10000")).body
                )
            ]
            for seat in range(2, PEOPLE + 1):
                views.append(
                    json.loads((yield None, read("POST", f"/j/{views[0]['code']}/{seat}")).body)
                )
            for _ in range(moves):
                yield from step(views)
            tables.append(views)

    drive(port, [maker(count // 10) for _ in range(10)], 300)
    return tables


def in_turn(requests: Iterable[bytes]) -> Client:
    for data in requests:
        _answer = yield None, data


def solo() -> Client:
    while True:
        table = json.loads((yield None, read("POST", "/new")).body)
        while table["moves"]:
            table = json.loads((yield None, read("POST", table["url"] + word(table))).body)
