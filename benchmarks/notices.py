"""From a turn's start to its notice arriving on loopback, with 1,000 tables that have notices."""

import socket
import threading
import time
from collections import defaultdict

from benchmarks.server import spread
from benchmarks.setups import wapoker

_TABLES, _CLOCK = 1000, 20


def _receive(listener: socket.socket, arrivals: dict[str, list[float]]) -> None:
    """It stands in for ntfy."""
    while True:
        with listener.accept()[0] as line:
            data = b""
            while b"/n/" not in data.partition(b"\r\n\r\n")[2]:
                data += line.recv(4096)
            arrivals[data.split()[1].decode()].append(time.time())
            line.sendall(b"HTTP/1.0 200 OK\r\n\r\n")


def main() -> None:
    arrivals: dict[str, list[float]] = defaultdict(list)
    listener = socket.create_server(("127.0.0.1", 0), backlog=128)
    threading.Thread(target=_receive, args=[listener, arrivals], daemon=True).start()
    ntfy = f"http://127.0.0.1:{listener.getsockname()[1]}"
    with wapoker(more=f"--url http://bench --ntfy {ntfy}") as server:
        tables = []
        for _ in range(_TABLES):
            host = server.ask("POST", f"/new?open=1&clock={_CLOCK}")
            players = host, server.ask("POST", f"/j/{host['code']}/sit")
            told = [server.ask("POST", one["url"] + "notify?via=ntfy") for one in players]
            tables.append((told[0]["url"], [one["notices"]["url"][len(ntfy) :] for one in told]))
        # They start as fast as one client can send, and so time out as close together.
        starts = [(time.time(), server.do(url, "s"), topics) for url, topics in tables]
        time.sleep(_CLOCK + 5)
    by_a_player = [arrivals[topics[1]][0] - at for at, _, topics in starts]
    by_the_clock = []
    for _, table, topics in starts:
        deadline, next_players = table["deadline"], arrivals[topics[2 - table["turn"]]]
        by_the_clock.append(min(at for at in next_players if at >= deadline) - deadline)
    print(f"They started within {starts[-1][0] - starts[0][0]:.1f} s. Budget: 2 s")
    for name, delays in (("a player", by_a_player), ("a time-out", by_the_clock)):
        print(f"By {name}: {spread(delays)}, at most {1000 * max(delays):.0f} ms")


if __name__ == "__main__":
    main()
