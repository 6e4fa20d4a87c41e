"""wApua on a virtual screen. Set SCREENSHOTS to a folder to keep its pictures."""

import os
import subprocess
import time
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path

import pytest
from PIL import ImageGrab

from tests.support.outside import program
from tests.support.processes import end, eventually

TEXT = (10, 72, 60, 296)  # the left edge of wApua's page, where each line starts
LINE_HEIGHT = 17


class Wapua:
    def __init__(self, stack, url, folder):
        screen = [
            program("Xvfb"),
            "-displayfd",
            "1",
            "-screen",
            "0",
            "420x360x24",
            "-noreset",
            "-nolisten",
            "tcp",
        ]
        xvfb = stack.enter_context(subprocess.Popen(screen, stdout=subprocess.PIPE, text=True))
        stack.callback(end, xvfb)
        self.env = os.environ | {
            "DISPLAY": f":{xvfb.stdout.readline().strip()}",
            "HOME": str(folder),
        }
        self.folder = Path(os.environ.get("SCREENSHOTS", folder))
        stack.callback(end, subprocess.Popen([program("wApua"), url], env=self.env))
        eventually(self.links)

    def grab(self):
        return ImageGrab.grab(xdisplay=self.env["DISPLAY"])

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
        words = f"mousemove 16 {y} sleep 0.1 click 1 mousemove 300 20 sleep 0.4".split()
        subprocess.run([program("xdotool"), *words], env=self.env, check=True)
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
    browser.click(1)  # Raise or, facing an all-in, Fold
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
        browser.click(0)
        eventually(lambda table=table: server.look(theirs)["url"] != table["url"])
    assert server.log.count("GET table.move 200 wml") >= 7
