"""Set SCREENSHOTS to a folder to keep the pictures that these tests take."""

import os
import random
import subprocess
from itertools import combinations
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.corpus import choose_move
from tests.support.outside import program

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
COUNT_BEEPS = """window.beeps = 0;
OscillatorNode.prototype.start = () => beeps++;
OscillatorNode.prototype.stop = () => {};"""
BOXES = """found => found.map(element => element.getBoundingClientRect())
    .map(box => [box.left, box.top, box.right, box.bottom])"""


@pytest.fixture(scope="module")
def chromium():
    path = program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def errors():
    found = []
    yield found
    assert found == []


@pytest.fixture
def visit(chromium, errors):
    contexts = []

    def open_page(url, **options):
        contexts.append(chromium.new_context(locale="en", **options))
        contexts[-1].add_init_script(COUNT_BEEPS)
        page = contexts[-1].new_page()
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()


def steady(page):
    """New buttons ignore clicks for half a second."""
    page.wait_for_timeout(550)


def test_two_people_play_one_with_script_and_one_without(serve, visit, tmp_path):
    server = serve("--refresh", 1)
    ana = visit(server.origin, permissions=["clipboard-read", "clipboard-write"])
    ana.get_by_label("Your nickname").fill("Ana")
    ana.get_by_label("Friend 4").fill("Zoë <b>")
    ana.get_by_role("button", name="Go!").click()
    ana.get_by_role("button", name="Copy the link").click()
    link = ana.evaluate("navigator.clipboard.readText()")
    (tmp_path / "qr.png").write_bytes(
        server.get(ana.locator(".middle img").get_attribute("src")).body
    )
    scanned = subprocess.run(
        [program("zbarimg"), "-q", "--raw", tmp_path / "qr.png"], capture_output=True, text=True
    )
    assert scanned.stdout.strip() == link
    ana.evaluate("window.neverReloaded = true")
    ana.get_by_label("Message").fill("half a senten")
    zoe = visit(link, java_script_enabled=False)
    zoe.get_by_role("button", name="Zoë <b>").click()
    for _ in range(10):
        state = server.get(link).json
        page = ana if state["turn"] == 1 else zoe
        expect(page.locator("#status")).to_contain_text("Your turn")
        expect(page.locator(".board b")).to_have_count(len(state["board"]))
        steady(page)
        with page.expect_response(lambda response: response.status == 303):
            page.locator(".call input").click()
    for page in (ana, zoe):
        expect(page.locator("#news .win").first.locator(".card")).to_have_count(5)
    assert ana.evaluate("neverReloaded")
    assert ana.evaluate("beeps") >= 3
    expect(ana.get_by_label("Message")).to_have_value("half a senten")
    ana.get_by_role("button", name="Send").click()
    expect(ana.locator("#chat")).to_contain_text("half a senten")
    assert "table.show 304 html 0B" in server.log


def test_the_slider_the_keys_and_the_sound_switch(serve, visit):
    server = serve()
    tables = server.friends()
    actor = server.actor(tables)
    page = visit(server.origin + actor["url"])
    page.get_by_role("slider").fill("100")
    expect(page.locator(".raise [type=submit]")).to_have_value("Raise to 1000")
    page.keyboard.press("r")
    page.keyboard.type("60")
    before = page.locator("#moves input").evaluate_all(BOXES)
    server.post(tables[2 - actor["seat"]]["url"] + "say", text="hurry")
    expect(page.locator("#chat")).to_contain_text("hurry")
    assert page.locator("#moves input").evaluate_all(BOXES) == before
    page.keyboard.press("Enter")
    expect(page.locator(".pot")).to_have_text("Pot 100")
    page.get_by_label("Sound").uncheck()
    page.reload()
    expect(page.get_by_label("Sound")).not_to_be_checked()
    page.mouse.click(1, 1)
    server.move(server.actor(tables), "r100")
    expect(page.locator("#status")).to_contain_text("Your turn")
    assert page.evaluate("beeps") == 0
    steady(page)
    page.keyboard.press("f")
    expect(page.locator("h1")).to_contain_text("Hand 2")


def test_a_lost_connection_is_shown_and_recovers(serve, visit, errors):
    server = serve()
    tables = server.friends()
    page = visit(server.origin + tables[0]["url"])
    server.kill()
    expect(page.locator("#offline")).to_contain_text("Connection lost")
    server = serve("--port", server.port)
    server.move(server.actor(tables), "c")
    expect(page.locator(".pot")).to_have_text("Pot 40", timeout=15_000)
    expect(page.locator("#offline")).to_be_hidden()
    errors[:] = [error for error in errors if "net::ERR" not in str(error)]


@pytest.mark.parametrize("seats", [2, 10])
def test_nothing_overlaps_and_the_moves_need_no_scrolling(serve, visit, tmp_path, seats):
    server, dice = serve(), random.Random(1)
    names = ["Wolfgang Amadeus", "WWWWWWWWWWWWWWW", "Marie-Antoinette"] * 4
    tables = server.friends(
        seats, stack=10_000, **{f"p{n + 1}": f"{names[n][:15]}{n}" for n in range(seats)}
    )
    while (actor := server.actor(tables))["hand"] < 2 or not actor["board"]:
        server.move(actor, "c" if actor["hand"] < 2 else choose_move(actor, dice))
    server.move(actor, f"r{actor['moves']['raise'][0] * 7}")
    page = visit(server.origin + server.actor(tables)["url"])
    for width, height in ((240, 320), (390, 760), (760, 390), (1440, 860), (1920, 1000)):
        page.set_viewport_size({"width": width, "height": height})
        page.screenshot(path=Path(os.environ.get("SCREENSHOTS", tmp_path)) / f"{seats}-{width}.png")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        for parts in ("#felt li, .middle .card, .pot", "#moves input"):
            for a, b in combinations(page.locator(parts).evaluate_all(BOXES), 2):
                assert a[2] <= b[0] + 1 or b[2] <= a[0] + 1 or a[3] <= b[1] + 1 or b[3] <= a[1] + 1
        for left, top, right, bottom in page.locator("#moves input").evaluate_all(BOXES):
            assert 0 <= left < right <= width
            assert 0 <= top < bottom <= height
        (bar,) = page.locator("#bar").evaluate_all(BOXES)
        assert all(
            card[3] <= bar[1] for card in page.locator(".middle .card").evaluate_all(BOXES)
        ), width


def test_xhtml_mp_pages_fit_128_pixels(serve, visit, tmp_path):
    server = serve()
    tables = server.friends(p1="W" * 16, p2="M" * 16, stack=10_000)
    url, code = server.actor(tables)["url"], tables[0]["code"]
    waiting = server.new(p1="a", p2="W" * 16)["code"]
    paths = [
        "/",
        "/create",
        "/rules",
        f"/j/{waiting}",
        f"/j/{code}/pin",
        url + "chat",
        url + "menu",
    ]
    page = visit("about:blank", viewport={"width": 128, "height": 480})
    for path in (*paths, tables[0]["url"], tables[1]["url"], url):
        page.goto(f"{server.origin}{path}?f=xhtml-mp&l=fr")
        assert page.evaluate("document.documentElement.scrollWidth") <= 128, path
    page.screenshot(path=Path(os.environ.get("SCREENSHOTS", tmp_path)) / "xhtml-mp.png")
