"""Expiry, and tokens against a store that is lost or behind."""

import shutil

import pytest

from tests.support.players import player
from tests.support.web import MARKUPS, Site

DAY = 86_400


def test_a_shared_table_ends_ten_minutes_after_the_last_persons_action(site):
    ana, _bob = site.friends()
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
    assert "closes within a day" in site.get(table["url"], "html").text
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
    site.now += 8 * DAY
    site.get("/")
    assert site.tables.store.find(ana["code"]) is None
    assert site.get(ana["url"]).status == 410
    patient = Site(tmp_path, idle=30 * DAY)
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
    site.tables.store.close()
    backup = shutil.copy(database, site.settings.data / "backup")
    after = site.move(actor, "r100")
    site.lose_store()
    shutil.copy(backup, database)
    assert site.look(after) == after | {"actions": []}  # the log is not in the token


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
    assert "out of time" in site.get(ana["url"], "html", If_None_Match=tag).text


def test_with_the_defaults_a_host_who_waits_ten_minutes_is_playing(site):
    host = site.new(p1="Ana", p2="Bob")
    site.now += 600
    assert site.look(host)["status"] == "playing"
    site.now += 599
    assert site.get(host["url"]).status == 200
    site.now += 1
    assert site.get(host["url"]).status == 410


def test_a_long_clock_runs_its_course(site):
    actor = site.actor(site.friends(clock=3600))
    site.now += 3599
    assert site.look(actor)["moves"]
    site.now += 510
    assert site.look(actor)["hand"] == 2
    site.now += 1
    assert site.get(actor["url"]).status == 410


@pytest.mark.parametrize("markup", MARKUPS)
@pytest.mark.parametrize(
    ("clock", "silence", "warning"),
    [(90, 450, "closes in a few minutes"), (0, 6.5 * DAY, "closes within a day")],
)
def test_a_table_warns_before_it_expires_and_can_be_kept(site, markup, clock, silence, warning):
    tables = site.friends(clock=clock)
    waiter = player(site, markup, url=tables[2 - site.actor(tables)["seat"]]["url"])
    assert "closes" not in waiter.text
    site.now += silence
    waiter.refresh()
    assert warning in waiter.text
    waiter.click("Keep the table")
    site.now += silence - 50
    waiter.refresh()
    assert "Pot 30" in waiter.text


def test_the_standings_of_a_table_that_expired_stay_for_a_week(site):
    tables = site.friends()
    site.move(site.actor(tables), "f")
    site.now += 6 * DAY
    visitor = player(site, "wml", url=tables[0]["url"])
    visitor.click("Standings")
    assert "Chips bought in all: 2000" in visitor.text
    assert site.get(tables[0]["url"] + "hand1.phh").status == 200


def test_a_token_from_a_pause_cannot_bring_back_a_table_that_played_on_and_expired(site):
    host, _guest = site.friends()
    paused = site.move(host, "pause")
    site.move(paused, "resume")
    site.now += 6 * DAY
    site.get("/")
    assert site.get(paused["url"]).status == 410


def test_a_two_seat_token_stays_short_when_its_player_chats_a_month_later(site):
    table = site.new(seats=2)
    site.now += 29 * DAY
    assert len(site.post(table["url"] + "say", text="hi").json["url"].split("/")[2]) <= 64


def test_after_a_lost_store_a_newcomer_is_never_taken_for_one_who_was_lost(site):
    host, _guest = site.night(game="cash")
    lost = site.sit(host, "Lost")
    site.lose_store()
    site.look(host)
    newcomer = site.sit(host, "New")
    site.post(newcomer["url"] + "say", text="now this state is the newer")
    assert (newcomer["seat"], site.look(lost)["seat"], site.look(lost)["pin"]) == (3, None, None)


@pytest.mark.parametrize(
    ("kind", "clock", "days"),
    [("friends", 0, 7), ("night", 90, 7), ("night", "2h", 14)],
)
def test_a_game_that_is_open_or_slow_outlasts_a_long_silence(site, kind, clock, days):
    table = getattr(site, kind)(clock=clock)[0]
    site.now += 601
    assert site.get("/").json["tables"] == []
    site.now += days * DAY - 602
    assert site.get(table["url"]).status == 200
    site.now += 1
    assert site.get(table["url"]).status == 410
