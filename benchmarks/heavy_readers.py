"""Other players' waits, while eight clients download and review the longest history."""

import threading
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection

from benchmarks.server import refreshing
from benchmarks.setups import Server, make_tables, wapoker, word

_HANDS = 2000
_PAGES = ("hands.phhs", "review", "hands.txt", "luck") * 2


def longest_game(server: Server) -> str:
    table = server.ask("POST", "/new?game=cash&stack=1000000&level=easy")
    while table["hand"] < _HANDS:
        table = server.ask("POST", table["url"] + (word(table) if table["hand"] > 1500 else "f"))
    return str(server.do(server.do(table["url"], "end")["url"], "f")["url"])


@contextmanager
def heavy_readers(server: Server, url: str) -> Iterator[Counter[int]]:
    """It counts their answers by status."""
    statuses: Counter[int] = Counter()
    done = threading.Event()

    def read(number: int, page: str) -> None:
        headers = {"Accept-Encoding": "gzip", "X-Forwarded-For": f"192.0.2.{number}"}
        while not done.is_set():
            with closing(HTTPConnection("127.0.0.1", server.port, timeout=120)) as http:
                http.request("GET", url + page, headers=headers)
                (answer := http.getresponse()).read()
            statuses[answer.status] += 1
            done.wait(0 if answer.status == 200 else 1)

    with ThreadPoolExecutor(len(_PAGES)) as pool:
        readers = pool.map(read, range(len(_PAGES)), _PAGES)
        try:
            yield statuses
        finally:
            done.set()
        list(readers)


def main() -> None:
    with wapoker(more="--proxy 127.0.0.1") as server:
        url, tables = longest_game(server), make_tables(server.port, 100, moves=5)
        print("With no long work:")
        refreshing(server.port, tables, slow=0)
        print("Beside eight downloads and reviews (budget: p99 250 ms):")
        with heavy_readers(server, url) as statuses:
            refreshing(server.port, tables, slow=0)
        print(f"Of those, {statuses[200]} were answered and {statuses[503]} told to try again")


if __name__ == "__main__":
    main()
