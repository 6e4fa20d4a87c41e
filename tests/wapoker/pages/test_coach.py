"""The review, the hint, and "Is it fair?"."""

import random
import re
import tomllib

import pytest

from benchmarks import coach
from engine.coach import luck
from engine.coach.mistakes import Decision, Fault, judge, pot_to_win
from engine.poker.cards import parse
from engine.poker.rules import CALL, FOLD
from tests.support.corpus import choose_move
from tests.support.play import end_game, shove_until
from tests.support.players import FOLDS, player, read_all
from tests.support.poker import play, spot
from tests.support.web import MARKUPS

every_markup = pytest.mark.parametrize("markup", MARKUPS)
RIVER = "Qs Js 9d 2d 7c"


@pytest.mark.parametrize(
    ("stacks", "words", "cards", "board", "move", "fault"),
    [
        ([5000] * 2, "", "5s 3h", "", 4900, Fault.RAISES_TOO_MUCH),
        ([5000] * 6, "", "5s 3h", "", 4900, Fault.RAISES_TOO_MUCH),
        ([5000] * 6, "", "As Ah", "", FOLD, Fault.FOLDS_TOO_MUCH),
        ([5000] * 2, "r4900", "7s 2h", "", CALL, Fault.CALLS_TOO_MUCH),
        ([5000] * 2, "r400 c c c c c c", "Kh Th", RIVER, CALL, Fault.BETS_TOO_LITTLE),
        ([5000] * 2, "r900 c c c c c c", "Kh Th", RIVER, 100, Fault.BETS_TOO_LITTLE),
        ([5000] * 6, "", "7s 2h", "", FOLD, None),
        ([5000] * 6, "", "As Kh", "", 150, None),
        ([700] * 6, "", "As Kh", "", 600, None),
        ([5000] * 2, "r400 c c c c c c", "4c 3h", RIVER, 700, None),
        ([5000] * 2, "r400 c c c c c c", "4c 3h", RIVER, CALL, None),
    ],
)
def test_a_move_is_named_only_if_another_is_clearly_worth_more(
    stacks, words, cards, board, move, fault
):
    mistake = judge(Decision(1, spot(stacks, words, cards, board), move))
    assert (mistake and mistake.fault) == fault


def test_the_pot_that_is_printed_is_the_one_that_could_be_won():
    short = spot([120, 6000], "r5900", "7s 2h")
    assert (short.hand.legal_moves().call, pot_to_win(short)) == (20, 220)
    assert short.odds == 20 / 240


def test_it_names_planted_mistakes_and_leaves_hard_alone():
    counts = sum((coach.one_game(1, index) for index in range(40)), start=coach.Counter())
    own = counts.pop((coach.OWN, True)), counts.pop((coach.OWN, False))
    assert own[0] / sum(own) < 0.05
    assert sum(n for (_, named), n in counts.items() if named) / counts.total() > 0.9


def solo_game(site, choose, **fields):
    table, dice = site.new(**fields), random.Random(1)
    while table["moves"]:
        table = site.move(table, choose(table, dice))
    return table


def shove(table, dice):
    return f"r{table['moves']['raise'][1]}" if table["moves"]["raise"] else "c"


def test_a_review_stays_readable_after_a_rematch(site):
    site.new()  # whose first cards are worth an all-in
    over = solo_game(site, shove)
    review = site.get(over["url"] + "review").json
    costs = [one["cost"] for one in review["mistakes"]]
    assert costs == sorted(costs, reverse=True) != []
    assert list(review["mistakes"][0]) == ["hand", "street", "played", "better", "cost"]
    again = site.move(over, "again")
    assert site.get(again["url"] + "review").json == review
    assert site.get(again["url"] + "review?game=2").status == 409
    assert site.get(again["url"] + "history?game=1&hand=1").json["computers"]
    assert site.get(again["url"] + "history?hand=1").json.get("computers", []) == []


def test_the_figures_agree_with_each_other_and_with_the_stacks(site):
    over = solo_game(site, choose_move, stack=3000)
    text = read_all(player(site, "html", url=over["url"] + "review"))
    dealt, played, raised, won = map(int, re.findall(r"Hands \w+: (\d+)", text))
    hands = tomllib.loads(site.get(over["url"] + "hands.phhs").text).values()
    gains = [
        h["finishing_stacks"][at] - h["starting_stacks"][at]
        for h in hands
        for at in [h["seats"].index(1)]
    ]
    assert dealt >= played >= raised > 0
    assert won == sum(gain > 0 for gain in gains)


def test_at_a_shared_table_each_gets_their_own_review_once_the_game_is_over(site):
    tables = site.night(stack=5000)
    site.now += 91
    shover = site.actor(tables)
    assert site.get(shover["url"] + "review").status == 409
    for _ in range(12):
        actor = site.actor(tables)
        site.move(actor, shove(actor, None) if actor["seat"] == shover["seat"] else "f")
    end_game(site, tables)
    own, other = (
        site.get(t["url"] + "review").json["mistakes"] for t in (shover, tables[2 - shover["seat"]])
    )
    assert {one["played"][0] for one in own} >= {"r"}
    assert {one["played"] for one in other} <= {"f"}
    assert 1 not in [one["hand"] for one in other]  # the clock made that fold


@every_markup
def test_a_hint_says_the_move_the_chance_and_the_price_and_changes_nothing(site, markup):
    table = site.new()
    hint = site.get(table["url"] + "hint").json
    reader = player(site, markup, url=table["url"] + ("menu" if markup == "wml" else ""))
    reader.click("Hint")
    assert f"A call is {table['moves']['call']} to win {table['pot']}" in reader.text
    assert re.search(rf"Advice: .*wins about {round(100 * hint['equity'])}\b", reader.text)
    assert site.look(table) == table
    reader.click("Table")
    assert reader.offers(FOLDS)
    assert site.move(table, hint["move"]) != table


def test_whoever_follows_the_hints_is_told_of_no_mistake(site):
    over = solo_game(
        site, lambda table, dice: site.get(table["url"] + "hint").json["move"], seats=3
    )
    assert site.get(over["url"] + "review").json["mistakes"] == []


def test_there_is_no_hint_where_another_person_was_named_or_seated(site):
    assert site.get(site.actor(site.friends())["url"] + "hint").status == 409
    assert site.get(site.post("/play").json["url"] + "hint").status == 409


def test_the_normal_range_is_the_middle_of_the_binomial():
    pairs = luck.starting_hands([parse("As Ah")] * 170)["pairs"]
    assert (pairs.seen, pairs.expected, pairs.normal) == (170, pytest.approx(10), (4, 16))


def test_an_all_in_is_worth_its_share_of_the_cards_to_come():
    holes = {0: parse("Ks Kh"), 1: parse("As Ah")}
    found = luck.all_in(play([1000, 1000], "r900 c"), 0, holes, parse("2c 7d 9s Jc Kd"), 4)
    assert (found.won, found.expected) == (2000, pytest.approx(2000 * 2 / 44))


@pytest.mark.parametrize(("rules", "counted"), [("standard", True), ("classic", False)])
def test_luck_uses_no_card_that_the_player_was_not_shown(site, rules, counted):
    tables = site.night(rules=rules)
    over = shove_until(site, tables, lambda table: table["status"] == "over")
    found = site.get(over["url"] + "luck").json
    assert found["hands"] == over["hand"] == found["all_ins"]["count" if counted else "hidden"]
    assert bool(found["all_ins"]["expected"]) is counted


@every_markup
def test_is_it_fair_says_who_could_see_the_cards(site, markup):
    over = solo_game(site, shove)
    text = read_all(player(site, markup, url=over["url"] + "luck"))
    for words in ("Pairs: ", "Chips won: ", "computers cannot see", "could see every card"):
        assert words in text
