"""Blinds are 50 and 100. Seat 0 is the small blind, and the last seat has the button."""

import pytest

from engine.poker.hand import IllegalMove, act, fold
from engine.poker.rules import CLASSIC, FLOP, RIVER, STANDARD
from tests.support.poker import play

both = pytest.mark.parametrize("rules", [CLASSIC, STANDARD], ids=lambda rules: rules.name)


@pytest.mark.parametrize(("rules", "total"), [(CLASSIC, 600), (STANDARD, 500)])
def test_the_least_raise_over_a_raise_to_300(rules, total):
    hand = play([5000] * 3, "r200", rules)
    assert hand.highest_bet + hand.legal_moves().raise_range[0] == total


@both
def test_the_least_opening_bet_is_the_big_blind(rules):
    assert play([1000] * 3, "c c c", rules).legal_moves() == (0, (100, 900))


@both
def test_an_all_in_is_allowed_below_the_least_raise(rules):
    assert play([350, 1000, 1000], "r200", rules).legal_moves().raise_range == (50, 50)


def test_in_classic_an_all_in_ends_the_raising_for_the_round():
    assert play([350, 1000, 1000], "r200 r50", CLASSIC).legal_moves() == (250, None)
    assert play([350, 1000, 1000], "r200 r50 c", CLASSIC).legal_moves() == (50, None)
    assert play([350, 1000, 1000], "r200 r50 c c", CLASSIC).legal_moves() == (0, (100, 650))


def test_in_classic_calling_with_the_last_chips_is_not_a_raise():
    assert play([300, 1000, 1000], "r200 c", CLASSIC).legal_moves().raise_range == (300, 700)


def test_short_all_in_does_not_reopen_the_betting():
    assert play([350, 1000, 1000], "r200 r50").legal_moves().raise_range == (200, 650)
    assert play([350, 1000, 1000], "r200 r50 c").legal_moves().raise_range is None


@pytest.mark.parametrize(("second", "reopened"), [(500, True), (499, False)])
def test_short_all_ins_that_add_up_to_a_full_raise_reopen_the_betting(second, reopened):
    hand = play([5000, 5000, 5000, 400, second], f"r200 r100 r{second - 400} c c")
    assert hand.actor == 2
    assert bool(hand.legal_moves().raise_range) is reopened


def test_a_third_short_all_in_does_not_close_what_two_reopened():
    hand = play([5000, 5000, 5000, 290, 330, 368], "r100 r90 r40 r38 c c")
    assert (hand.actor, hand.legal_moves()) == (2, (168, (100, 4632)))


def test_a_caller_may_not_raise_a_short_all_in():
    hand = play([1000, 1000, 1000, 150], "c r50 c c")
    assert (hand.actor, hand.legal_moves()) == (2, (50, None))


@both
def test_a_short_big_blind_does_not_lower_the_price(rules):
    assert play([1000, 60, 1000], "", rules).legal_moves().call == 100


@both
def test_a_big_blind_who_is_all_in_from_posting_is_not_asked(rules):
    hand = play([1000, 100, 1000], "c c", rules)
    assert (hand.street, hand.actor) == (FLOP, 0)


@both
def test_nobody_raises_when_no_opponent_can_answer(rules):
    assert play([5000, 400], "r300", rules).legal_moves() == (300, None)


@both
def test_heads_up_the_button_posts_the_small_blind_and_acts_first_then_last(rules):
    hand = play([1000, 1000], "", rules)
    assert (hand.button, hand.paid, hand.actor) == (1, (100, 50), 1)
    assert play([1000, 1000], "c c", rules).actor == 0


def test_the_board_runs_out_when_the_blinds_leave_nothing_to_decide():
    hand = play([30, 1000])
    assert (hand.actor, hand.street) == (None, RIVER)


def test_a_fold_out_of_turn_leaves_the_turn_where_it_was():
    assert fold(play([1000] * 4), 0).actor == 2


@pytest.mark.parametrize("amount", [99, 901, -2])
def test_a_raise_out_of_range_is_refused(amount):
    with pytest.raises(IllegalMove):
        act(play([1000] * 3), amount)
