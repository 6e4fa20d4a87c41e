"""Others' waits, while one client takes all that it can at the default --rate.

Name some of the cases to run only those.
"""

import json
import sys
import tempfile
import threading
import time
from base64 import urlsafe_b64encode
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from benchmarks.heavy_readers import longest_game
from benchmarks.load import drive, request
from benchmarks.server import refreshing, spread
from benchmarks.setups import Server, Views, in_turn, make_tables, wapoker
from wapoker.common.settings import Settings

_CONNECTIONS, _TABLES, _GAMES, _RETRIES, _NOTICES = 8, 10_000, 5000, 4500, 50
_GREEDY = "192.0.2.1"  # only a name, in X-Forwarded-For
_PUSH = "--url http://127.0.0.1 --photo-network 127.0.0.1"
_POINT = (
    ec.derive_private_key(7, ec.SECP256R1())
    .public_key()
    .public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
)
_KEYS = {"p256dh": urlsafe_b64encode(_POINT), "auth": urlsafe_b64encode(bytes(16))}


def _limited(data: str) -> AbstractContextManager[Server]:
    return wapoker(data=data, more=f"--rate {Settings.rate} --proxy 127.0.0.1 {_PUSH}")


def _send(
    server: Server, client: str, method: str, url: str, accept: str = "application/json"
) -> tuple[int, bytes]:
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=120)) as http:
        http.request(method, url, headers={"Accept": accept, "X-Forwarded-For": client})
        answer = http.getresponse()
        return answer.status, answer.read()


@contextmanager
def _repeating(*tasks: Callable[[], object]) -> Iterator[None]:
    """Each in a thread of its own."""
    done = threading.Event()

    def repeat(task: Callable[[], object]) -> None:
        while not done.is_set():
            task()

    with ThreadPoolExecutor(len(tasks)) as pool:
        threads = pool.map(repeat, tasks)
        try:
            yield
        finally:
            done.set()
        list(threads)


def _beside(server: Server, tables: list[Views], task: Callable[[], object], threads: int) -> None:
    """400 players refresh and move, and one more asks for hints."""
    hint, waits, statuses = server.ask("POST", "/new")["url"] + "hint", [], Counter[int]()

    def ask_for_a_hint() -> None:
        started = time.perf_counter()
        statuses[_send(server, "127.0.0.1", "GET", hint)[0]] += 1
        waits.append(time.perf_counter() - started)
        time.sleep(0.3)

    with _repeating(ask_for_a_hint, *[task] * threads):
        refreshing(server.port, tables, slow=0)
    print(f"Hints: {spread(waits)}; {statuses[503]} of {statuses.total()} were refused")


def long_work(data: str) -> None:
    with wapoker(data=data) as server:
        url, tables = longest_game(server), make_tables(server.port, 100)
    with _limited(data) as server:
        _beside(server, tables, lambda: _send(server, _GREEDY, "GET", url + "review"), _CONNECTIONS)


def deep_pages(data: str) -> None:
    with wapoker(data=data) as server:
        drive(server.port, [in_turn([request("POST", "/new?open=1")] * _TABLES)], 600)
        tables = make_tables(server.port, 100)
    with _limited(data) as server:
        last = f"/?n=1&page={_TABLES // 50}"
        _beside(server, tables, lambda: _send(server, _GREEDY, "GET", last), _CONNECTIONS)


def games(data: str) -> None:
    """It plays until it is refused. Then the server restarts, and must add up the season anew."""
    with wapoker(data=data) as server:
        tables = make_tables(server.port, 100)
    with _limited(data) as server:
        host, played = server.ask("POST", "/new?club=Club&p1=Host&seats=2&game=cash"), 0
        players = host["url"], server.ask("POST", f"/j/{host['code']}/sit?name=Guest")["url"]
        server.do(host["url"], "s")
        try:
            while played < _GAMES:
                table = server.do(host["url"], "end")
                while table["turn"]:
                    table = server.do(players[table["turn"] - 1], "f")
                played += 1
                for link in players if played < _GAMES else ():
                    server.do(link, "again")
        except HTTPError as error:
            if error.status != 429:
                raise
    print(f"It made {played} games, of the {_GAMES} that it tried for")
    with _limited(data) as server:

        def refresh() -> None:
            time.sleep(1)
            _send(server, _GREEDY, "GET", host["url"], "text/html")

        _beside(server, tables, refresh, 1)


class _PushService(BaseHTTPRequestHandler):
    """It takes what is sent to /good, and asks for any other again in two days."""

    arrived: Counter[str] = Counter()  # noqa: RUF012

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.arrived[self.path] += 1
        self.send_response(201 if self.path == "/good" else 429)
        self.send_header("Retry-After", str(2 * 86_400))
        self.end_headers()

    def log_message(self, *_: Any) -> None:
        pass


def _subscribed(server: Server, client: str, endpoint: str) -> list[str]:
    """The links of two players at a table that has started, who both have notices."""

    def post(url: str) -> Any:
        return json.loads(_send(server, client, "POST", url)[1])

    host = post("/new?open=1&game=cash&stack=100000&clock=3600&seats=2")
    links = [host["url"], post(f"/j/{host['code']}/sit")["url"]]
    for link in links:
        post(f"{link}notify?{urlencode({'via': 'push', 'endpoint': endpoint, **_KEYS})}")
    server.do(host["url"], "s")
    return links


def _pass_the_turn(server: Server, links: list[str]) -> None:
    server.do(links[server.ask("GET", links[0])["turn"] - 1], "f")


def retries(data: str) -> None:
    services = [ThreadingHTTPServer(("127.0.0.1", 0), _PushService) for _ in range(5)]
    for service in services:
        threading.Thread(target=service.serve_forever, daemon=True).start()
    good, *bad = (f"http://127.0.0.1:{service.server_port}" for service in services)
    arrived = _PushService.arrived
    with wapoker(data=data) as server:
        tables = make_tables(server.port, 100)
    with _limited(data) as server:
        own, moves = [_subscribed(server, _GREEDY, f"{url}/bad") for url in bad], count()
        others = _subscribed(server, "127.0.0.1", f"{good}/good")

        def move() -> None:
            _pass_the_turn(server, own[next(moves) % len(own)])

        for _ in range(_RETRIES):
            move()
        _beside(server, tables, move, 1)
        before = arrived["/good"]
        for _ in range(_NOTICES):
            _pass_the_turn(server, others)
        time.sleep(2)
    print(f"After {arrived['/bad']} notices of its own were put off,", end=" ")
    print(f"{arrived['/good'] - before} of another table's {_NOTICES} arrived")


def main() -> None:
    print("Budget: p99 250 ms, with no 503 and no lost notice")
    for case in (long_work, deep_pages, retries, games):
        if case.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(f"{case.__name__}:")
            with tempfile.TemporaryDirectory() as data:
                case(data)


if __name__ == "__main__":
    main()
