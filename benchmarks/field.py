"""A whole game of 200 over 20 tables: beside 20 separate tables, and with processes killed.

Each store takes about a quarter of an hour. Name `sqlite` or `redis` to run that one alone.
"""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import quantiles
from typing import Any

from benchmarks.server import spread
from tests.support import field_game, processes

_TABLES, _SEATS, _BOLDNESS = 20, 10, 0.04
_PAUSE = 0.25  # seconds before a move, on average
_SERVE = (sys.executable, "-m", "wapoker", "serve")


@contextmanager
def _servers(with_redis: bool) -> Iterator[Any]:
    with tempfile.TemporaryDirectory() as folder:
        redis = processes.Redis("redis-server", folder) if with_redis else None
        servers = field_game.Servers(Path(folder), redis.url if redis else "", _SERVE)
        try:
            yield servers
        finally:
            servers.stop()
            if redis:
                redis.stop()


def _separate_tables(servers: Any) -> list[float]:
    watches: list[str] = []
    links: dict[str, str] = {}
    for table in range(_TABLES):
        names = [f"P{table}-{seat}" for seat in range(_SEATS)]
        code, own = field_game.started(servers, names, open=1, private=1)
        watches.append(f"/j/{code}/watch")
        links |= own
    waits: list[float] = field_game.play(servers, watches, links, _BOLDNESS, _PAUSE)[0]
    return waits


def main() -> None:
    entrants = _TABLES * _SEATS
    for name in sys.argv[1:] or ("sqlite", "redis"):
        with _servers(with_redis=name == "redis") as servers:
            apart = _separate_tables(servers)
            joined, _ = field_game.play_field(
                servers, entrants, _SEATS, boldness=_BOLDNESS, pause=_PAUSE
            )
            killed, kills = field_game.play_field(
                servers, entrants, _SEATS, boldness=_BOLDNESS, kill_every=4
            )
        ratio = quantiles(joined, n=100)[98] / quantiles(apart, n=100)[98]
        print(f"{name}\n  separate tables: {spread(apart)}, of {len(apart)} moves")
        print(f"  one game: {spread(joined)}, of {len(joined)}: {ratio:.2f} times (budget: 2)")
        print(f"  every chip accounted for after {len(killed)} moves and {kills} kills", flush=True)


if __name__ == "__main__":
    main()
