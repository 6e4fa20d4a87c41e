"""Scripted players at real servers, a thread for each table, while processes may be killed."""

import os
import random
import shutil
import signal
import time
import tomllib
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from http.client import HTTPException
from itertools import pairwise

from tests.support.processes import SEEDED_SERVER, Server

OPTIONS = {"rules": "standard", "stack": 1000, "every": "120m", "clock": 3600}


class Servers:
    """Two that share a Redis or, with no `store`, one with two workers on SQLite."""

    def __init__(self, folder, store, command=SEEDED_SERVER):
        options = ("--store", store) if store else ("--workers", 2)
        self._start = lambda data: Server(data, "--rate", 0, *options, command=command)
        self.all = [self._start(folder / "first")]
        if store:
            shutil.copytree(folder / "first", folder / "second")
            self.all.append(self._start(folder / "second"))

    def ask(self, dice, method, url):
        """As a player would, it tries again until some server answers."""
        for _ in range(600):
            with suppress(OSError, HTTPException):
                if (answer := dice.choice(self.all).request(method, url)).status != 503:
                    assert answer.status in (200, 409), answer.body
                    return answer.json
            time.sleep(0.05)
        raise AssertionError("no server answers")

    def kill_one(self, dice):
        n = dice.randrange(len(self.all))
        if workers := self.all[n].workers() if len(self.all) == 1 else ():
            os.kill(dice.choice(workers), signal.SIGKILL)
        elif len(self.all) > 1:
            self.all[n].kill()
            self.all[n] = self._start(self.all[n].data)

    def stop(self):
        for server in self.all:
            server.stop()


def started(servers, names, **fields):
    """A game's code, and each player's link."""
    server = servers.all[0]
    host = server.new(p1=names[0], **OPTIONS | fields)
    links = {names[0]: host["url"]} | {name: server.sit(host, name)["url"] for name in names[1:]}
    server.do(host, "s")
    return host["code"], links


def play_table(servers, watch, links, seed, boldness, pause):
    """Until it closes or the game ends. It gives the seconds that each move took."""
    dice, waits = random.Random(seed), []
    while (table := servers.ask(dice, "GET", watch))["url"] == watch and table["status"] != "over":
        if table["field"]:
            rows = table["standings"]
            assert sum(row["stack"] for row in rows) == sum(row["bought"] for row in rows)
        time.sleep(dice.uniform(0, 2 * pause) if table["turn"] else 0.05)
        name = table["turn"] and table["seats"][table["turn"] - 1]["name"]
        if name and (me := servers.ask(dice, "GET", links[name]))["moves"]:
            links[name], most = me["url"], me["moves"]["raise"]
            word = f"r{most[1]}" if most and dice.random() < boldness else dice.choice("cff")
            began = time.perf_counter()
            servers.ask(dice, "POST", me["url"] + word)
            waits.append(time.perf_counter() - began)
    return waits


def play(servers, watches, links, boldness, pause=0, kill_every=0, most_kills=1000):
    """It gives the seconds of every move, and how many processes were killed."""
    dice, kills = random.Random(0), 0
    with ThreadPoolExecutor(len(watches)) as pool:
        tables = [
            pool.submit(play_table, servers, watch, links, seed, boldness, pause)
            for seed, watch in enumerate(watches)
        ]
        while kill_every and kills < most_kills and wait(tables, kill_every).not_done:
            servers.kill_one(dice)
            kills += 1
        return [one for table in tables for one in table.result()], kills


def play_field(servers, entrants, seats, **how):
    names = [f"P{n}" for n in range(entrants)]
    code, links = started(servers, names, club="Field", players=entrants, seats=seats)
    watches = [f"/j/{code}/watch?table={n + 1}" for n in range(-(-entrants // seats))]
    played = play(servers, watches, links, **how)
    check_every_chip(servers, links)
    return played


def check_every_chip(servers, links):
    """Each player began every hand with what their last one left them, at whatever table."""
    dice = random.Random(0)
    over = servers.ask(dice, "GET", links["P0"])
    assert (over["status"], over["standings"][0]["stack"]) == ("over", 1000 * len(links))
    for row in over["standings"]:
        hands = tomllib.loads(servers.all[0].get(links[row["name"]] + "hands.phhs").text).values()
        stacks = [1000]
        for hand in hands:
            seat = hand["players"].index(row["name"])
            stacks += hand["starting_stacks"][seat], hand["finishing_stacks"][seat]
        assert all(left == found for left, found in list(pairwise([*stacks, row["stack"]]))[::2])
