"""A club after a backup is put back, and after a wrong clock."""

import random

import pytest

from tests.support.clubs import DAY, club, next_game, play_one, season
from tests.support.play import end_game, fold_hands
from tests.support.web import Site
from wapoker.cli import main

MOMENTS = ["open", "in play", "between"]


class Year:
    """Three members play two games. A fourth joins after the backup. Every link is kept."""

    def __init__(self, folder, moment):
        self.folder, self.site, self.moment = folder, Site(folder), moment
        self.links, self.hands = {}, set()
        self.tables = club(self.site, 3, blind=2)
        self.keep()
        play_one(self.site, self.tables)
        self.step("between")
        next_game(self.site, self.tables)
        self.step("open")
        self.site.do(self.tables[0], "s")
        self.play(2)
        self.step("in play")
        self.tables.append(self.site.sit(self.tables[0], "Late"))
        self.play(3)
        end_game(self.site, self.tables)
        self.keep()
        next_game(self.site, self.tables)
        self.site.do(self.tables[0], "s")
        self.play(2)

    def keep(self):
        self.tables = [self.site.look(table) for table in self.tables]
        for n, table in enumerate(self.tables):
            self.links.setdefault(n, []).append(table)
        self.hands.add(tuple(tuple(table["cards"]) for table in self.tables[:3]))

    def play(self, hands):
        for _ in range(hands):
            self.keep()
            fold_hands(self.site, self.tables, 1)
        self.keep()

    def step(self, moment):
        self.keep()
        if moment == self.moment:
            self.season = season(self.site, self.tables[0])
            assert (
                main(["backup", str(self.folder / "b"), "--data", str(self.folder / "data")]) == 0
            )

    def restored(self):
        assert (
            main(["restore", str(self.folder / "b"), "--data", str(self.folder / "new/data")]) == 0
        )
        site = Site(self.folder / "new")
        site.tables.random_bits = random.Random("later").getrandbits
        return site


@pytest.mark.parametrize("newest_first", [True, False])
@pytest.mark.parametrize("moment", MOMENTS)
def test_no_link_changes_a_club_that_was_put_back(tmp_path, moment, newest_first):
    year = Year(tmp_path, moment)
    site, host = year.restored(), year.links[0][0]
    newcomer = site.sit(host, "Newcomer")
    for member, links in year.links.items():
        for link in links[:: -1 if newest_first else 1]:
            seen = site.look(link)
            if member == 3:
                assert seen["role"] is None
                assert seen["pin"] != newcomer["pin"]
            elif seen["club"]:
                assert (seen["pin"], seen["role"]) == (links[0]["pin"], links[0]["role"])
            assert season(site, host) == year.season
    site.now += 30 * DAY
    for member in range(3):
        assert {site.look(link)["club"] for link in year.links[member]} == {"Tuesdays"}
    assert season(site, host) == year.season


@pytest.mark.parametrize("moment", MOMENTS)
def test_the_games_after_a_restore_have_new_cards(tmp_path, moment):
    year = Year(tmp_path, moment)
    site, tables = year.restored(), [year.links[n][0] for n in range(3)]
    if moment == "in play":
        end_game(site, [site.look(table) for table in tables])
    if moment != "open":
        next_game(site, tables)
    site.do(tables[0], "s")
    for _ in range(3):
        tables = [site.look(table) for table in tables]
        assert tuple(tuple(table["cards"]) for table in tables) not in year.hands
        fold_hands(site, tables, 1)


def test_a_game_in_play_at_the_backup_moves_on_to_the_newest_link_of_it(tmp_path):
    year = Year(tmp_path, "in play")
    last = [link for link in year.links[1] if link["status"] == "playing"][-4]
    seen = year.restored().look(last)
    assert (seen["club"], seen["hand"], seen["cards"]) == ("Tuesdays", 6, last["cards"])


@pytest.mark.parametrize("days", [365, 100, 2, -365])
def test_a_wrong_clock_harms_no_club(tmp_path, store_url, days):
    site = Site(tmp_path, store=store_url, url="http://poker.test", ntfy="http://127.0.0.1:1")
    site.tables.announce = lambda *cue: None
    tables = host, member = club(site)
    before = season(site, play_one(site, tables))
    site.post(member["url"] + "notify", via="ntfy")
    site.now += days * DAY
    for url in ("/", member["url"], f"/j/{host['code']}"):
        site.get(url)
    site.deliver()
    site.post(host["url"] + "say", text="Hello")
    site.now -= days * DAY
    assert season(site, host) == before
    assert site.look(member)["notices"]["via"] == "ntfy"
    assert site.get(member["url"] + "hand1.phh").status == 200


def test_a_turn_that_began_by_a_wrong_clock_runs_out_by_the_right_one(site):
    tables = club(site, clock="3d")
    site.do(tables[0], "s")
    site.now += 2 * DAY
    site.move(site.actor([site.look(table) for table in tables]), "c")
    site.now -= 2 * DAY
    assert site.look(tables[0])["deadline"] == site.now + 3 * DAY
