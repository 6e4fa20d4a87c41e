import random

import pytest
from engine.bots.sparring import OPPONENTS
from engine.habits import Habits, read
from engine.packing import pack, unpack
from engine.view import View
from hypothesis import given
from hypothesis import strategies as st

from engine import dealer
from engine.bots import PLAYERS, equity
from engine.poker.cards import parse
from engine.poker.chance import Chance
from engine.poker.rules import CALL, CLASSIC, FOLD, STANDARD
from engine.table import LEVELS, Status
from tests.support.poker import NOW, SECRET, play, seated

every_level = pytest.mark.parametrize("level", LEVELS)


def moves(level, hand, cards, board="", habits=None):
    """What a level does in one spot, over many throws of its dice."""
    table = seated(len(hand.stacks))
    people = [person._replace(habits=habits or person.habits) for person in table.people]
    table = table._replace(game=table.game._replace(hand=hand), people=tuple(people))
    spot = View(table, hand.actor, parse(cards), parse(board))
    return {PLAYERS[level](spot, Chance(SECRET, str(n))) for n in range(25)}


@every_level
def test_no_level_does_anything_absurd(level):
    shove, river = play([5000, 5000], "r4900"), play([5000, 5000], "c c c c c c r4900")
    assert moves(level, shove, "As Ah") == {CALL}
    assert moves(level, shove, "7s 2h") == {FOLD}
    assert moves(level, river, "As Ks", "Qs Js Ts 2d 3c") == {CALL}
    assert moves(level, river, "4d 5h", "Qs Js Ts 2d 8c") == {FOLD}
    assert moves(level, river, "2c 3d", "As Ks Qs Js Ts") == {CALL}
    assert FOLD not in moves(level, play([5000, 5000], "c"), "7s 2h")


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_short_stack_pushes_or_folds(level):
    assert moves(level, play([700] * 6), "As Ks") == {600}
    assert moves(level, play([700] * 6), "7s 2h") == {FOLD}


def test_position_widens_the_hands_that_are_played():
    assert moves("hard", play([5000] * 9), "Ks 8h") == {FOLD}
    assert FOLD not in moves("hard", play([5000] * 9, "f f f f f f f"), "Ks 8h")


def test_only_hard_calls_lighter_against_a_player_who_is_always_all_in():
    shove, wild, calm = play([3000, 3000], "r2900"), Habits(63, 63, 20), Habits(10, 2, 30)
    assert moves("hard", shove, "Ks Th", habits=wild) == {CALL}
    assert moves("hard", shove, "Ks Th", habits=calm) == {FOLD}
    assert moves("normal", shove, "Ks Th", habits=wild) == moves(
        "normal", shove, "Ks Th", habits=calm
    )


def test_hard_bluffs_a_player_who_folds_and_not_one_who_never_does():
    river, board = play([5000, 5000], "c c c c c c c"), "Qs Js 9d 2d 7c"
    assert min(moves("hard", river, "4c 3h", board, Habits(15, 5, 45))) > CALL
    assert moves("hard", river, "4c 3h", board, Habits(0, 0, 0)) == {CALL}


def test_habits_follow_how_a_person_plays():
    table = seated(2)
    for _ in range(60):
        style = OPPONENTS["least-raise" if table.game.hand.actor else "call"]
        table, _ = dealer.move(table, SECRET, dealer.consult(table, SECRET, style), NOW)
    caller, raiser = (read(person.habits, 2) for person in table.people)
    assert max(caller) < 0.1
    assert raiser.raises > 0.9 > 0.2 > raiser.big_raises


@every_level
@pytest.mark.parametrize("rules", [CLASSIC, STANDARD])
def test_the_same_state_gives_the_same_legal_move(level, rules):
    table = seated(5, rules=rules, stack=300)
    while table.status is Status.PLAYING:
        move = dealer.consult(table, SECRET, PLAYERS[level])
        assert dealer.consult(unpack(pack(table)), SECRET, PLAYERS[level]) == move
        table, _ = dealer.move(table, SECRET, move, NOW)


@pytest.mark.parametrize(
    ("hole", "board", "exact"),
    [
        ("As Ah", "", 0.852),
        ("7s 2h", "", 0.346),
        ("As Ks", "Qs Js Ts", 1),
        ("2c 3d", "As Ks Qs Js Ts", 0.5),
    ],
)
def test_equity_against_any_hand(hole, board, exact):
    curve = equity.curve(parse(hole), parse(board), 110, Chance(SECRET, ""))
    assert curve(1) == pytest.approx(exact, abs=0.015)


@given(st.builds(Habits, *[st.sampled_from([0, 1, 32, 62, 63])] * 3), st.integers(0, 1000))
def test_hard_has_a_legal_move_whatever_it_remembers(habits, seed):
    dice, table = random.Random(seed), seated(2)
    for _ in range(seed % 8):
        moves = [CALL] if table.game.hand.highest_bet > 20 else [CALL, CALL, 20]
        table, _ = dealer.move(table, SECRET, dice.choice(moves), NOW)
    table = table._replace(people=tuple(person._replace(habits=habits) for person in table.people))
    assert (
        dealer.move(table, SECRET, dealer.consult(table, SECRET, PLAYERS["hard"]), NOW)[0].age
        > table.age
    )
