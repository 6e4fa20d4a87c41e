"""wApua on a virtual screen."""

import time
from contextlib import ExitStack
from itertools import groupby

import pytest

from tests.support.outside import program
from tests.support.processes import eventually
from tests.support.screens import Screen

TEXT = (10, 72, 60, 296)  # the left edge of wApua's page, where each line starts
LINE_HEIGHT = 17


class Wapua(Screen):
    def __init__(self, stack, url, folder):
        super().__init__(stack, "420x360", folder)
        self.start(program("wApua"), url)
        eventually(self.links)

    def links(self):
        """The height of each line that starts with a link, which wApua draws in white."""
        strip = self.grab().crop(TEXT).convert("L")
        lit = [
            y
            for y in range(strip.height)
            if strip.crop((0, y, strip.width, y + 1)).getextrema()[1] > 235
        ]
        runs = [
            [y for _, y in run]
            for _, run in groupby(enumerate(lit), lambda pair: pair[1] - pair[0])
        ]
        return [TEXT[1] + run[len(run) // 2] for run in runs if 6 < len(run) < LINE_HEIGHT]

    def click(self, index):
        before, y = self.grab().crop(TEXT).tobytes(), self.links()[index]
        self.xdotool(f"mousemove 16 {y} sleep 0.1 click 1 mousemove 300 20 sleep 0.4")
        eventually(lambda: self.links() and self.grab().crop(TEXT).tobytes() != before)


@pytest.fixture
def wapua(tmp_path):
    for name in ("wApua", "xdotool"):
        program(name)
    with ExitStack() as stack:
        yield lambda url: Wapua(stack, url, tmp_path)


def test_play_now_deals_a_hand_and_its_other_cards_make_no_second_table(serve, wapua):
    server = serve()
    browser = wapua(server.origin + "/")
    browser.click(0)
    eventually(lambda: "lobby.new 200 wml" in server.log)
    browser.click(0)  # the card with the price and the raises
    assert len(server.get("/").json["tables"]) == 1


def is_quiet(server):
    """Whether the deck's timer has stopped, as it does on the player's turn."""
    before = server.log
    time.sleep(1.6)
    return server.log == before


def test_some_hands_against_a_friend(serve, wapua):
    server = serve("--refresh", 1)
    mine, theirs = server.friends(p1="Zoë", p2="Nina", clock=0)
    if mine["turn"] == 1:
        server.move(mine, "c")
    browser = wapua(server.origin + server.look(mine)["url"])
    while (table := server.look(theirs))["hand"] < 3:
        if table["moves"]:
            server.move(table, "c")
            continue
        eventually(lambda: is_quiet(server) and browser.links())
        browser.grab().save(browser.folder / f"wapua-{table['hand']}-{len(table['board'])}.png")
        # The first link always leads on: from a showdown, a stale wait and a price, to the move.
        for _ in range(5):
            browser.click(0)
            if server.look(theirs)["url"] != table["url"]:
                break
        assert server.look(theirs)["url"] != table["url"]
    assert server.log.count("GET table.move 200 wml") >= 7
