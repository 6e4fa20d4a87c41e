"""The ranges of "Is it fair?"."""

import random

import pytest

from engine.coach import luck
from engine.poker.cards import DECK, parse
from tests.support.poker import play

ALL_IN = play([1000, 1000], "r900 c")


def test_the_normal_range_is_the_middle_of_the_binomial():
    pairs = luck.starting_hands([parse("As Ah")] * 170)["pairs"]
    assert (pairs.seen, pairs.expected, pairs.normal) == (170, pytest.approx(10), (4, 16))


def test_an_all_in_is_worth_its_share_of_the_cards_to_come():
    holes = {0: parse("Ks Kh"), 1: parse("As Ah")}
    found = luck.all_in(ALL_IN, 0, holes, parse("2c 7d 9s Jc Kd"), 4)
    assert (found.won, found.expected) == (2000, pytest.approx(2000 * 2 / 44))


@pytest.mark.parametrize(("times", "normal"), [(1, True), (3, False)])
def test_to_lose_with_aces_once_is_normal_and_three_times_running_is_not(times, normal):
    holes = {0: parse("As Ah"), 1: parse("Kd Kc")}
    lost = luck.all_in(ALL_IN, 0, holes, parse("Ks 7d 9s Jc 2d"), 0)
    assert luck.all_ins([lost] * times).is_normal is normal


@pytest.mark.parametrize("count", [1, 2, 3, 5, 10, 40])
def test_honest_all_ins_leave_their_range_one_time_in_twenty_at_most(count):
    """Each set of all-ins is run out many times, with a shuffle that is not the coach's."""
    dice, outside, sets, runs = random.Random(count), 0, 120 // count, 1500
    for _ in range(sets):
        played = []
        for _ in range(count):
            cards, stack = dice.sample(DECK, 8), dice.randint(200, 5000)
            hand = play([stack, stack], f"r{stack - 100} c")
            holes, turn = {0: tuple(cards[:2]), 1: tuple(cards[2:4])}, tuple(cards[4:])
            rivers = [card for card in DECK if card not in cards]
            wins = [luck.all_in(hand, 0, holes, (*turn, river), 5).won for river in rivers]
            played.append((luck.all_in(hand, 0, holes, (*turn, rivers[0]), 4), wins))
        least, most = luck.all_ins([one for one, _ in played]).normal
        totals = (sum(dice.choice(wins) for _, wins in played) for _ in range(runs))
        outside += sum(not least <= total <= most for total in totals)
    error = 3 * (0.05 * 0.95 / (sets * runs)) ** 0.5
    assert outside / (sets * runs) < 0.05 + error
    # A few all-ins have too few results to leave out any. With many, the range must be narrow.
    assert count < 10 or outside / (sets * runs) > 0.03


@pytest.mark.parametrize("hands", [1, 10, 100])
def test_honest_cards_leave_their_ranges_one_time_in_twenty_at_most(hands):
    dice = random.Random(hands)
    games = [[tuple(dice.sample(DECK, 2)) for _ in range(hands)] for _ in range(500)]
    tallies = [tally for holes in games for tally in luck.starting_hands(holes).values()]
    assert sum(not tally.is_normal for tally in tallies) <= 0.05 * len(tallies)
