"""Expiry, and tokens against a store that is lost or behind."""

import shutil

from tests.support.web import Site

DAY = 86_400


def test_a_shared_table_ends_ten_minutes_after_the_last_persons_action(site):
    ana, _bob = site.friends(clock=0)
    site.now += 599
    site.look(ana)  # a refresh is no action
    site.now += 1
    for answer in (
        site.get(ana["url"]),
        site.post(ana["url"] + "q"),
        site.get(f"/j/{ana['code']}"),
    ):
        assert answer.status == 410


def test_a_solo_game_waits_thirty_days(site):
    table = site.new()
    site.now += 30 * DAY - 1
    assert site.look(table) == table
    site.now += 1
    assert site.get(table["url"]).status == 410


def test_an_old_token_opens_a_table_that_others_kept_alive(site):
    ana, bob = site.friends(clock=0)
    for n in range(3):
        site.now += 500
        site.post(bob["url"] + "say", text=n)
    assert site.look(ana)["cards"] == ana["cards"]


def test_a_dead_row_is_purged_and_its_tokens_do_not_bring_it_back(site, tmp_path):
    ana, _bob = site.friends()
    site.now += 2 * 3600
    site.get("/")
    assert site.keeper.store.find(ana["code"]) is None
    assert site.get(ana["url"]).status == 410
    patient = Site(tmp_path, idle=DAY)
    patient.now = site.now
    assert patient.get(ana["url"]).status == 410


def test_a_token_restores_a_lost_table_and_the_newest_wins(site):
    tables = site.friends()
    old = site.actor(tables)
    new = site.move(old, "r100")
    site.lose_store()
    assert (site.look(old)["pot"], site.look(new)["pot"], site.look(old)["pot"]) == (30, 140, 140)
    restored = site.look(new)
    assert (restored["cards"], restored["code"]) == (new["cards"], new["code"])
    assert restored["seats"][0]["name"] == "Player 1"


def test_a_token_overtakes_a_backup_that_is_behind(site):
    actor, database = site.actor(site.friends()), site.settings.data / "tables.db"
    site.keeper.store.close()
    backup = shutil.copy(database, site.settings.data / "backup")
    after = site.move(actor, "r100")
    site.lose_store()
    shutil.copy(backup, database)
    assert site.look(after) == after


def test_a_restored_table_takes_no_claims_but_honours_earlier_ones(site):
    ana = site.new(p1="a", p2="b", p3="c")
    bob = site.ok(site.post(f"/j/{ana['code']}/2"))
    site.lose_store()
    site.move(ana, "s")
    assert site.post(f"/j/{ana['code']}/2").status == 409
    assert not site.look(bob)["seats"][1]["bot"]


def test_a_finished_game_cannot_be_rewound_by_cleaning_it_away(site):
    table = site.new()
    site.move(table, "q")
    site.post("/clean")
    site.now += 29 * DAY
    site.get("/")
    assert site.look(table)["status"] == "over"


def test_a_kept_page_is_not_sent_once_a_time_out_is_due(site):
    ana, _bob = site.friends()
    tag = site.get(ana["url"], "html").headers["etag"]
    site.now += 89
    unchanged = site.get(ana["url"], "html", If_None_Match=tag)
    assert (unchanged.status, unchanged.body) == (304, b"")
    assert "1 s left" in site.get(ana["url"], "html").text
    site.now += 1
    assert "timed out" in site.get(ana["url"], "html", If_None_Match=tag).text
