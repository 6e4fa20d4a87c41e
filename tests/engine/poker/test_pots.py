from engine.poker.hand import fold
from engine.poker.pots import Pot, award, open_pots, pay_out, winnings
from tests.support.poker import play


def split(pots, values, order):
    return winnings(award(pots, values, order))


def test_each_pot_is_split_on_its_own():
    pots = [Pot(chips, frozenset({0, 1})) for chips in (25, 12, 39)]
    assert split(pots, {0: 1, 1: 1}, [0, 1]) == {0: 39, 1: 37}


def test_odd_chips_go_one_each_from_the_first_seat_after_the_button():
    assert split([Pot(14, frozenset({0, 1, 2}))], {0: 1, 1: 1, 2: 1}, [2, 0, 1]) == {
        2: 5,
        0: 5,
        1: 4,
    }


def test_short_stacks_win_only_the_main_pot():
    hand = play([100, 100, 300, 300], "r200 c c")
    aces, kings, queens = 3, 2, 1
    assert pay_out(hand, {0: aces, 1: aces, 2: kings, 3: queens}).stacks == (200, 200, 400, 0)


def test_an_uncalled_bet_goes_back_and_is_not_winnings():
    assert pay_out(play([1000] * 3, "r400 f f"), {2: 0}) == (
        (950, 900, 1150),
        ((250, (2,)),),
        (2, 400),
    )


def test_a_side_pot_that_all_have_left_goes_to_who_is_still_in():
    hand = fold(fold(play([1000, 1000, 200, 1000], "r100 r300 c"), 3), 0)
    assert pay_out(fold(hand, 1), {2: 0}).stacks == (500, 900, 1300, 500)


def test_only_an_all_in_opens_a_side_pot():
    assert open_pots(play([1000] * 3, "r200 c")) == [700]
    assert open_pots(play([1000, 1000, 200], "r100 r300 c")) == [600, 600]


def test_an_uncalled_bet_is_no_side_pot():
    assert open_pots(play([1000, 1000, 200], "r100 r300")) == [500]
    hand = play([280, 415, 2710], "r2610 c c")
    assert pay_out(hand, {0: 3, 1: 2, 2: 1})[1:] == (((840, (0,)), (270, (1,))), (2, 2295))
