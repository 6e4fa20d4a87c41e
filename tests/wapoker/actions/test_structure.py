"""A tournament's own levels, its breaks and its prizes."""

import pytest

from tests.support.play import fold_hands, shove_until
from tests.support.web import MARKUPS


def blinds_of_next_hands(site, tables, count):
    found = []
    for _ in range(count):
        found.append(site.look(tables[0])["blinds"][1])
        fold_hands(site, tables, 1)
    return found


def until_the_break(site):
    tables = site.friends(2, levels="10/20; 10m; 30; 44", every=1, stack=5000)
    site.move(site.actor(tables), "f")
    return tables


def test_levels_are_played_as_listed_and_then_rise(site):
    tables = site.night(2, levels="30; 30; 70", every=1, stack=5000)
    assert blinds_of_next_hands(site, tables, 5) == [30, 30, 70, 140, 280]


def test_a_break_says_when_it_ends_and_ends_by_itself(site):
    tables = until_the_break(site)
    table = site.look(tables[1])
    assert (table["turn"], table["break_until"], table["deadline"]) == (None, site.now + 600, None)
    for markup in MARKUPS:
        page = site.get(table["url"], markup).text
        assert "Break" in page
        assert "10 min" in page
    site.now += 601
    table = site.look(table)
    assert (table["hand"], table["blinds"], table["deadline"]) == (2, [15, 30], site.now + 89)


def test_the_host_can_cut_a_break_short(site):
    host, guest = until_the_break(site)
    assert "resume" not in site.look(guest)["can"]
    assert site.do(host, "resume")["hand"] == 2


@pytest.mark.parametrize(
    ("every", "blinds"), [("5", [40] * 4 + [80] * 2), ("1", [40, 80, 160]), ("30m", [40] * 6)]
)
def test_a_level_that_changes_its_length_in_play_goes_on(site, every, blinds):
    tables = site.night(2, every=3, stack=5000)
    fold_hands(site, tables, 4)
    site.do(tables[0], f"set?every={every}")
    assert blinds_of_next_hands(site, tables, len(blinds)) == blinds


def test_a_token_restores_the_present_blinds_of_levels_that_were_lost(site):
    tables = site.night(2, levels="30; 74; 76; 78", every=2, stack=5000)
    fold_hands(site, tables, 2)
    tables = [site.look(table) for table in tables]
    site.lose_store()
    restored = site.look(tables[0])
    assert [restored[f] for f in ("blinds", "pot", "game")] == [[37, 74], 111, "tournament"]
    assert blinds_of_next_hands(site, tables, 3)[-1] == 148


def test_prizes_are_shown_from_the_start_and_settled_at_the_end(site):
    tables = site.night(4, buyin=10, prizes="70;30", stack=200, computers=1)
    for markup in MARKUPS:
        page = site.get(tables[1]["url"] + "about", markup).text
        assert "prize pool 40" in page
        assert "first place: 28, 12" in page
    site.do(tables[0], "end")
    over = shove_until(site, tables, lambda table: table["status"] == "over")
    people = {
        row["name"]: row["prize"] - 10
        for row in over["standings"]
        if row["name"][0:4] in ("Host", "Gues")
    }
    assert sum(row["prize"] for row in over["standings"]) == sum(people.values()) + 40 == 40
    for debt in over["debts"]:
        people[debt["from"]] += debt["chips"]
        people[debt["to"]] -= debt["chips"]
    assert set(people.values()) == {0}


def test_a_rebuy_adds_to_the_pool(site):
    tables = site.night(2, buyin=10, rebuys=1, stack=200)
    shove_until(site, tables, lambda table: table["turn"] is None)
    site.do(next(one for one in tables if "rebuy" in site.look(one)["can"]), "rebuy")
    assert "prize pool 30" in site.get(tables[0]["url"] + "about", "html").text


@pytest.mark.parametrize(
    ("fields", "told"),
    [({"blind": "0.25/0.50"}, "cents"), ({"prizes": "60;30"}, "90"), ({"levels": "400"}, "200"),
     ({"at": "tomorrow 20:00"}, "club")],
)  # fmt: skip
def test_a_structure_that_cannot_be_is_refused_with_the_reason(site, fields, told):
    answer = site.post("/new", **fields)
    assert (answer.status, told in answer.json["error"]) == (400, True)
