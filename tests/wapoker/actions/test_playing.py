import pytest

from tests.support.web import chips


def test_a_table_has_the_documented_shape(site):
    ana, bob = site.friends(seats=2)
    actor = site.actor([ana, bob])
    assert (ana["status"], ana["rules"], ana["hand"], ana["blinds"]) == (
        "playing",
        "classic",
        1,
        [10, 20],
    )
    assert (actor["moves"], actor["pot"]) == ({"call": 10, "raise": [20, 980]}, 30)
    assert actor["seat"] == actor["button"]
    assert (ana["seat"], bob["seat"], [ana["moves"], bob["moves"]].count(None)) == (1, 2, 1)
    assert len({*ana["cards"], *bob["cards"]}) == 4
    assert sorted((s["stack"], s["bet"], s["state"]) for s in ana["seats"]) == [
        (980, 20, "in"),
        (990, 10, "in"),
    ]


def test_a_move_applies_once_and_an_old_token_shows_the_present(site):
    actor = site.actor(site.friends())
    after = site.move(actor, "c")
    for word in ("c", "f", "r20"):
        assert site.post(actor["url"] + word).status == 409
    assert site.look(actor) == after


def test_a_token_from_before_the_turn_cannot_move(site):
    tables = site.friends()
    actor = site.actor(tables)
    waiting = tables[2 - actor["seat"]]
    assert site.post(waiting["url"] + "c").status == 409
    site.move(actor, "r100")
    assert site.post(waiting["url"] + "c").status == 409


@pytest.mark.parametrize(("word", "cause"), [("r1.5", "whole numbers"), ("rx", "not a number")])
def test_an_amount_that_cannot_be_read_gets_the_cause(site, word, cause):
    actor = site.actor(site.friends())
    answer = site.post(actor["url"] + word)
    assert (answer.status, site.look(actor)) == (400, actor)
    assert cause in answer.json["error"]


@pytest.mark.parametrize("word", ["r19", "r981", "r0", "r", "r-5", "r" + "9" * 400])
def test_an_amount_out_of_range_gets_the_range(site, word):
    actor = site.actor(site.friends())
    answer = site.post(actor["url"] + word)
    assert (answer.status, answer.json) == (
        400,
        {"error": "Add between 20 and 980 chips on top of the call."},
    )
    assert site.look(actor) == actor


@pytest.mark.parametrize("typed", [" 1000 ", "1 000", "1,000", "1\u202f000", "+1000"])
def test_amounts_are_read_as_people_type_them(site, typed):
    actor = site.actor(site.friends(stack="5,000"))
    assert site.ok(site.post(actor["url"] + "r", by=typed, pick=20))["pot"] == 1040


@pytest.mark.parametrize(
    ("method", "markup"), [("GET", "json"), ("GET", "html"), ("GET", "xhtml-mp"), ("HEAD", "wml")]
)
def test_only_a_post_or_a_wml_get_changes_anything(site, method, markup):
    table = site.new(p1="Ana", p2="Bob")
    for url in (
        table["url"] + "s",
        table["url"] + "q",
        table["url"] + "say?text=x",
        f"/j/{table['code']}/2",
        "/new",
    ):
        site.request(method, url, markup)
    assert site.look(table) == table
    assert len(site.get("/").json["tables"]) == 1
    site.get(table["url"] + "s", "wml")
    assert site.look(table)["status"] == "playing"


def test_results_hold_the_last_five_hands_since_the_seats_last_move(site):
    tables = site.friends(3)
    site.move(tables[2], "q")
    while (actor := site.actor(tables))["hand"] < 9:
        after = site.move(actor, "f")
        assert [result["hand"] for result in after["results"]] == [actor["hand"]]
    assert [result["hand"] for result in site.look(tables[2])["results"]] == [4, 5, 6, 7, 8]


@pytest.mark.parametrize(("rules", "shown"), [("classic", 0), ("standard", 2)])
def test_a_showdown_shows_what_its_rules_say(site, rules, shown):
    tables = site.friends(rules=rules)
    while not (table := site.move(site.actor(tables), "c"))["results"]:
        assert chips(table) == 2000
    (result,) = table["results"]
    assert sum(winner["won"] for winner in result["winners"]) == 40
    assert (len(result["winners"][0]["cards"]), len(result["shown"])) == (5, shown)


def test_quitting_works_off_turn_and_ends_a_duel(site):
    tables = site.friends()
    actor = site.actor(tables)
    left = site.move(tables[2 - actor["seat"]], "q")
    assert (left["status"], left["turn"], left["moves"]) == ("over", None, None)
    assert {(s["state"], s["stack"], s["place"]) for s in left["seats"]} == {
        ("out", 0, 2),
        ("in", 1010, 1),
    }


def test_check_or_fold_is_for_the_round_that_was_shown(site):
    tables = site.friends()
    actor = site.actor(tables)
    waiting = tables[2 - actor["seat"]]
    site.move(waiting, "k")
    assert len(site.move(actor, "c")["board"]) == 3
    assert site.post(waiting["url"] + "k").status == 409


def test_check_or_fold_that_arrives_after_a_raise_folds(site):
    tables = site.friends()
    actor = site.actor(tables)
    site.move(actor, "r100")
    after = site.move(tables[2 - actor["seat"]], "k")
    assert after["results"][0]["winners"][0]["seat"] == actor["seat"]


def test_chat_is_bounded_and_a_reload_does_not_repeat_it(site):
    ana, bob = site.friends()
    for _ in range(2):
        site.post(ana["url"] + "say", text=" hello\r\n\0<you> ")
    site.post(bob["url"] + "say", phrase=2)
    assert site.post(ana["url"] + "say", text="x" * 81).status == 400
    chat = site.get(bob["url"], Accept_Language="fr").json["chat"]
    assert chat == [{"seat": 1, "text": "hello <you>"}, {"seat": 2, "text": "Bien joué\xa0!"}]
    assert [site.post(ana["url"] + "say", text=n).status for n in range(9)][-2:] == [200, 429]


def test_the_actions_add_up_to_the_pot_and_a_result_names_each_pot(site):
    tables = site.friends(3, rules="standard", ante=1)
    after = site.move(site.actor(tables), "r40")
    assert [(a["action"], a["chips"], a["to"]) for a in after["actions"]] == [
        ("ante", 20, 0), ("blind", 10, 10), ("blind", 20, 20), ("raise", 60, 60),
    ]  # fmt: skip
    assert (after["pot"], after["actions"][-1]["street"]) == (110, "preflop")
    assert site.actor(tables)["can"][:3] == ["f", "c", "r"]
    site.move(site.actor(tables), "f")
    (result,) = site.move(site.actor(tables), "f")["results"]
    assert result["pots"] == [{"chips": 70, "winners": [after["seat"]]}]
    assert result["returned"] == {"seat": after["seat"], "chips": 40}
