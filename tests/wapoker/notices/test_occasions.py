"""When a notice is sent, to whom, and what its link opens. A plain receiver stands in for ntfy."""

import random
from urllib.parse import urlsplit

import pytest

from tests.support.corpus import choose_move
from tests.support.play import end_game
from tests.support.players import FOLDS, player, through_menu, to_the_table
from tests.support.processes import eventually
from tests.support.web import MARKUPS, Site
from wapoker.notices import courier

DAY = 86_400


@pytest.fixture
def site(tmp_path, receiver):
    return Site(tmp_path, url="http://poker.test", ntfy=receiver.url)


def subscribed(site, table, query=""):
    """The path of their topic."""
    return urlsplit(
        site.ok(site.post(f"{table['url']}notify{query}", via="ntfy"))["notices"]["url"]
    ).path


def told(site, receiver):
    """The topic and text of each notice since the last call."""
    site.deliver()
    found = [(one.path, one.body.decode().split("\n")[0]) for one in receiver.got]
    receiver.got.clear()
    return sorted(found)


def actor_and_waiter(site, **fields):
    tables = site.night(**fields)
    actor = site.actor(tables)
    return actor, tables[2 - actor["seat"]]


def test_a_turn_is_told_once_in_the_players_language_and_its_link_lasts_as_long(site, receiver):
    actor, waiter = actor_and_waiter(site)
    topic = subscribed(site, waiter, "?l=fr")
    site.move(actor, "c")
    site.post(site.look(actor)["url"] + "say", text="hi")
    site.deliver()
    (notice,) = receiver.got
    link, table = notice.headers["click"].removeprefix(site.origin), site.look(waiter)
    assert (notice.path, notice.body.decode().startswith("À vous - ")) == (topic, True)
    assert len(link) == 27
    assert not any(secret in repr(notice) for secret in (table["pin"], table["code"], "/t/"))
    for markup in MARKUPS:
        assert player(site, markup, url=link + ".").offers(FOLDS)
    assert site.get(link).json["cards"] == table["cards"]
    site.move(table, "c")  # and it is their turn again, by their own doing
    assert (site.look(waiter)["moves"] is not None, site.get(link).status) == (True, 410)
    assert len(told(site, receiver)) == 1


def test_a_made_up_link_opens_nothing(site, receiver):
    actor, waiter = actor_and_waiter(site)
    subscribed(site, waiter)
    site.move(actor, "c")
    link = receiver.wait_for(1).headers["click"].removeprefix(site.origin)
    for forged in (link[:-1] + ("a" if link[-1] != "a" else "b"), "/n/" + "a" * 24):
        assert (site.get(forged).status, list(site.get(forged).json)) == (410, ["error"])


def test_a_time_out_is_told_with_no_request(site, receiver):
    _actor, waiter = actor_and_waiter(site, clock="1d")
    topic = subscribed(site, waiter)
    site.now += DAY - 1
    assert told(site, receiver) == []
    site.now += 1
    assert [path for path, _ in told(site, receiver)] == [topic]
    site.look(waiter)
    assert told(site, receiver) == []


def test_a_table_with_no_notices_is_never_woken(site):
    site.night()
    assert site.tables.store.to_wake(int(site.now) + 1000 * DAY, 10) == []


def test_a_start_a_next_game_a_call_and_a_knock_are_told(site, receiver):
    host = site.new(p1="Ana", club="Tuesdays")
    tables = [host, site.sit(host, "Bo"), site.sit(host, "Cy")]
    ana, bo, cy = topics = [subscribed(site, table) for table in tables]
    turn = topics[site.do(host, "s")["turn"] - 1]
    assert told(site, receiver) == sorted(
        (topic, f"{'Your turn' if topic == turn else 'The game has started'} - Tuesdays")
        for topic in (bo, cy)
    )
    end_game(site, tables)
    told(site, receiver)
    site.do(host, "next")
    assert told(site, receiver) == sorted((t, "The next game is open - Tuesdays") for t in (bo, cy))
    site.sit(host, "Bo")
    assert told(site, receiver) == [(ana, "Someone asks to join - Tuesdays")]
    site.do(tables[2], "nudge")
    assert told(site, receiver) == [(ana, "A player calls the host - Tuesdays")]


@pytest.mark.parametrize("markup", MARKUPS)
def test_notices_are_turned_on_and_off_from_the_menu_and_stop_the_refreshes(site, markup):
    actor, waiter = actor_and_waiter(site)
    someone = player(site, markup, url=waiter["url"])
    through_menu(someone, "Notices", "The ntfy app")
    assert site.look(waiter)["notices"]["url"] in someone.text
    assert site.look(actor)["notices"] is None
    to_the_table(someone)
    assert not any(sign in someone.responses[-1].body for sign in (b"ontimer", b"http-equiv"))
    through_menu(someone, "Notices", "Turn notices off")
    assert site.look(waiter)["notices"] is None


def test_a_way_is_offered_only_if_the_server_can_use_it(tmp_path):
    site = Site(tmp_path)
    host, _guest = site.night()
    assert "Notices" not in site.get(host["url"] + "menu", "html").text
    assert site.post(host["url"] + "notify", via="ntfy").status == 400


@pytest.mark.parametrize("how", ["off", "removed", "expired"])
def test_an_address_goes_when_it_is_no_longer_needed(site, how):
    host, guest, _third = site.night(3)
    topic, table_id = subscribed(site, guest), site.tables.store.find(host["code"])
    assert topic[1:].encode() not in site.tables.store.get(table_id).data
    if how == "expired":
        site.now += 7 * DAY
        site.deliver()
    else:
        site.post(guest["url"] + "notify", via="off") if how == "off" else site.do(host, "remove2")
    assert b"subscription" not in site.tables.store.get(table_id).data


def test_a_failure_is_tried_again_when_the_service_says_and_while_the_turn_lasts(
    site, receiver, monkeypatch, capsys
):
    monkeypatch.setattr(courier, "RETRY_AFTER", (0, 0, 0))
    actor, waiter = actor_and_waiter(site)
    topic = subscribed(site, waiter)
    receiver.answers += [(503, {}), (429, {"Retry-After": "1"}), (429, {"Retry-After": "2"})]
    site.move(actor, "c")
    assert receiver.wait_for(3).at - receiver.got[1].at >= 1
    site.do(waiter, "r20")
    log = []
    eventually(lambda: log.append(capsys.readouterr().err) or "no longer wanted" in "".join(log))
    assert (len(receiver.got), topic[1:] in "".join(log)) == (3, False)


def test_a_silent_service_delays_no_move_and_no_other_notice(site, receiver):
    receiver.may_answer.clear()
    for count in range(1, 4):
        actor, waiter = actor_and_waiter(site)
        subscribed(site, waiter)
        site.move(actor, "c")
        receiver.wait_for(count)
    assert not site.parts.notifier.courier.is_idle()


def test_a_whole_slow_game_runs_across_restarts_with_no_request_but_the_moves(
    tmp_path, receiver, store_url
):
    def restarted(now=None):
        site = Site(tmp_path, url="http://poker.test", ntfy=receiver.url, store=store_url)
        site.now = now or site.now
        return site

    site, dice = restarted(), random.Random(5)
    host = site.new(p1="Ana", open=1, preset="days")
    for table in (host, site.sit(host, "Bo"), site.sit(host, "Cy")):
        subscribed(site, table)
    table, links, missed = site.do(host, "s"), [], 0
    while table["status"] != "over":
        if table["moves"]:
            table = site.move(table, choose_move(table, dice))
            continue
        site.deliver()
        (turn,) = [one for one in receiver.got if one.body.startswith(b"Your turn")]
        links.append(turn.headers["click"].removeprefix(site.origin))
        receiver.got.clear()
        if len(links) in (2, 5):  # this player lets the clock run out
            site, missed = restarted(site.now + DAY), missed + 1
        else:
            site = restarted(site.now + 3 * 3600) if len(links) % 7 == 0 else site
            table = site.get(links[-1]).json
    assert (missed, len(set(links))) == (2, len(links))


def test_two_workers_send_no_notice_twice(serve, receiver, store_url):
    store = ("--store", store_url) if store_url else ()
    server = serve("--workers", 2, "--url", "http://poker.test", "--ntfy", receiver.url, *store)
    topics = []
    for _ in range(12):
        host = server.new(open=1, clock=2)
        tables = [host, server.sit(host)]
        topics += [subscribed(server, table) for table in tables]
        server.do(host, "s")
    eventually(lambda: {one.path for one in receiver.got} == set(topics) and len(receiver.got) > 40)
    links = [one.headers["click"] for one in receiver.got]
    assert len(links) == len(set(links))
