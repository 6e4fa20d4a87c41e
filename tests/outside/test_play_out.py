"""A hand as it happens, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.chromium import in_view, steady
from tests.support.play import before_the_last_call
from tests.support.screens import pictures

RECORD = """() => {
  window.seen = [];
  const note = () => {
    if (!document.body.classList.contains("playing")) return;
    const count = selector => document.querySelectorAll(selector).length;
    const status = document.querySelector("#status").textContent;
    const pot = /pot:/.test(status) ? status.slice(0, 4) : "";
    const now = [count(".hole .card"), count(".board .card"), count(".best"), pot].join(" ");
    if (seen.at(-1) !== now) seen.push(now);
  };
  new MutationObserver(note).observe(felt, { childList: true, subtree: true });
}"""


def assert_shows_the_table(page, server, actor):
    expect(page.locator("body.playing")).to_have_count(0, timeout=20_000)
    table = server.look(actor)
    expect(page.locator("#news")).to_contain_text("Side pot")
    assert page.locator(".stack").all_inner_texts() == [
        str(seat["stack"]) for seat in table["seats"]
    ]
    assert page.locator(".hole, .best, .winner").count() == 0
    assert page.locator("#middle table").count() == (table["status"] == "over")
    assert in_view(page, "#news .win")


@pytest.mark.parametrize("size", [(390, 760), (1440, 860)], ids=lambda size: str(size[0]))
def test_an_all_in_with_a_side_pot_plays_out_in_order(serve, visit, tmp_path, size):
    actor = before_the_last_call(server := serve())
    page = visit(server.origin + actor["url"], size)
    expect(page.locator("li.live:not(.me)")).to_have_count(2)
    page.evaluate(RECORD)
    page.locator(".call input").click()
    expect(page.locator("#status")).to_contain_text("Main pot", timeout=15_000)
    page.screenshot(path=pictures(tmp_path) / f"showdown-{size[0]}.png")
    assert_shows_the_table(page, server, actor)
    steps = [step.split(" ") for step in page.evaluate("seen")]
    assert [step[:2] for step in steps[:5]] == [
        ["0", "0"],
        ["4", "0"],
        ["4", "3"],
        ["4", "4"],
        ["4", "5"],
    ]
    paid = [step for step in steps if step[3]]
    assert [step[3] for step in paid[:2]] == ["Main", "Side"]
    assert int(paid[0][2]) >= 5
    assert (
        server.log.count(" html ") - server.log.count("fixed.") <= 3
    )  # the page, the move, a wait


@pytest.mark.parametrize("way", ["click", "key", "switch", "reduced motion", "lost connection"])
def test_it_ends_in_the_right_state_however_it_is_cut_short(serve, visit, way):
    actor = before_the_last_call(server := serve())
    page = visit(server.origin + actor["url"], reduced_motion="reduce" if "motion" in way else None)
    if way == "switch":
        page.get_by_label("Play hands out").uncheck()
        page.reload()
    page.evaluate(RECORD)
    page.locator(".call input").click()
    if way in ("switch", "reduced motion"):
        expect(page.locator("#news")).to_contain_text("Side pot")
        assert page.evaluate("seen") == []
    else:
        expect(page.locator(".hole")).to_have_count(2)
        if way == "lost connection":
            server.kill()
            expect(page.locator("#problem")).to_contain_text("Connection lost")
            server = serve("--port", server.port)
            expect(page.locator("#problem")).to_have_count(0, timeout=15_000)
        else:
            page.mouse.click(5, 200) if way == "click" else page.keyboard.press("f")
            assert page.locator("body.playing").count() == 0
    assert_shows_the_table(page, server, actor)
    assert server.log.count("table.move") == 5


def test_playing_out_takes_nothing_from_the_clock_which_restarts_for_each_turn(serve, visit):
    server = serve()
    tables = server.friends(clock=30)
    big = server.move(server.actor(tables), "c")["turn"]
    page = visit(server.origin + tables[big - 1]["url"])
    expect(page.locator(".clock")).to_contain_text("28 s")
    page.locator(".call input").click()  # and they are first on the flop too
    expect(page.locator("body:not(.playing) .board .card")).to_have_count(3)
    assert page.locator(".clock").inner_text().startswith("30 s")
    steady(page)
    assert server.look(tables[big - 1])["deadline"] >= page.evaluate("Date.now()") / 1000 + 29
