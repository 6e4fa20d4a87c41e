"""What a club of 200 members and 500 games costs, as a multiple of what a new one does."""

import time
from collections.abc import Callable
from functools import partial
from statistics import median

from benchmarks.load import drive, request
from benchmarks.setups import Server, in_turn, steady, wapoker, word

_PLAYERS, _REQUESTS = 6, 40


def _open_and_start(server: Server, host: str, guests: list[str], first: bool) -> list[str]:
    """It gives each player's link, in the order of their seats."""
    if not first:
        server.do(host, "next")
        for guest in guests:
            server.do(guest, "sit")
    server.do(host, "s")
    return [host, *guests]


def make_club(server: Server, members: int, games: int) -> list[str]:
    """After that many games, with another in play. It gives that one's players."""
    host = server.ask("POST", f"/new?club=Club&p1=Host&seats={_PLAYERS}&game=cash&stack=100000")
    sit = f"/j/{host['code']}/sit?name=Member"
    links = [server.ask("POST", f"{sit}{n}")["url"] for n in range(1, members)]
    for game in range(games + 1):
        guests = [links[(game * (_PLAYERS - 1) + n) % len(links)] for n in range(_PLAYERS - 1)]
        players = _open_and_start(server, host["url"], guests, not game)
        if game < games:
            table = server.do(host["url"], "end")
            while table["turn"]:
                table = server.do(players[table["turn"] - 1], "f")
    return players


def _seconds(server: Server, data: bytes) -> float:
    return drive(server.port, [in_turn([data])], 60)[0]


def _after_a_move(server: Server, players: list[str], path: str | None) -> float:
    """The time of a move, or of a page that is asked for just after one."""
    table = server.ask("GET", players[server.ask("GET", players[0])["turn"] - 1])
    move = _seconds(server, request("POST", table["url"] + word(table)))
    return (
        move if path is None else _seconds(server, request("GET", players[1] + path, "text/html"))
    )


def _ratio(old: Callable[[], float], new: Callable[[], float]) -> float:
    pairs = [(old(), new()) for _ in range(_REQUESTS)]
    return median(one for one, _ in pairs) / median(other for _, other in pairs)


def main() -> None:
    with wapoker() as server:
        old, new = make_club(server, 200, 500), make_club(server, _PLAYERS, 1)
        started = time.perf_counter()
        server.ask("GET", old[0] + "season")
        print(f"The old club's first season page: {1000 * (time.perf_counter() - started):.0f} ms")
        for name, path in (("A move", None), ("A refresh", ""), ("The season's page", "season")):
            timers = (partial(_after_a_move, server, club, path) for club in (old, new))
            print(f"{name}: {steady(partial(_ratio, *timers), most=8)} (budget: 2)")
        longest = max(len(server.ask("GET", link)["url"]) for link in old) - len("/t//")
        print(f"The old club's longest token: {longest} characters")


if __name__ == "__main__":
    main()
