"""A hint follows its own figures, or gives a reason that is true."""

from collections import Counter

import pytest

from benchmarks import coach
from engine.coach.advice import Reason, advise
from engine.coach.worth import Valuer, has_a_draw
from engine.poker.hand import act, clockwise
from engine.poker.rules import CALL, FOLD, RIVER
from tests.support.poker import spot


@pytest.fixture(scope="module")
def hints():
    """At every turn of a player who mixes the hint with calls, so that odd spots come up too."""
    found = []

    def hero(asked, chance):
        found.append((asked, advise(Valuer(asked))))
        return found[-1][1].move if chance.below(3) else CALL

    for index in range(90):
        coach.play_one(hero, 1, index)
    return found


def holds(reason, asked, advice):
    """Each is worked out from the rules of betting, and not as the coach does it."""
    hand, called = asked.hand, act(asked.hand, CALL)
    bets_to_come = hand.street < RIVER and called.actor is not None and called.stacks[asked.seat]
    last = [seat for seat in clockwise(hand.button, len(hand.stacks)) if seat in hand.live][-1]
    can_fold = all(hand.stacks[seat] for seat in hand.live)
    return {
        Reason.VALUE: advice.wins_if_called >= 0.5,
        Reason.OTHERS_FOLD: can_fold,
        Reason.DRAW_OR_FOLD: can_fold and has_a_draw(asked),
        Reason.BETTER_HANDS_CALL: advice.wins_if_called < 0.55,
        Reason.DRAW: bets_to_come and has_a_draw(asked),
        Reason.WINS_MORE_LATER: bets_to_come and not asked.board,
        Reason.PLAYERS_BEHIND: bets_to_come and called.street == hand.street,
        Reason.OUT_OF_POSITION: bets_to_come and last != asked.seat,
        Reason.BETS_TO_COME: bets_to_come,
    }[reason]


def test_over_thousands_of_hints_the_advice_follows_the_figures_or_says_truly_why_not(hints):
    assert len(hints) > 3000
    for asked, advice in hints:
        if advice.reason is Reason.ODDS:
            assert advice.move == (CALL if advice.wins >= asked.odds else FOLD)
        else:
            assert holds(advice.reason, asked, advice), (asked, advice)
    assert set(Counter(advice.reason for _, advice in hints)) == set(Reason)


def test_every_hint_is_a_legal_move(hints):
    for asked, advice in hints:
        assert act(asked.hand, advice.move) != asked.hand


@pytest.mark.parametrize("seats", [2, 6])
@pytest.mark.parametrize("cards", ["As Ah", "As Jh", "Ad Jc"])
def test_a_good_hand_opens_with_a_small_raise_at_25_big_blinds(seats, cards):
    assert 100 <= advise(Valuer(spot([2500] * seats, "", cards))).move <= 200


@pytest.mark.parametrize("cards", ["Qs 8h", "Qd 8c", "Qh 8d"])
@pytest.mark.parametrize(("seats", "words"), [(2, "r100"), (2, "r150"), (6, "f f f r100 f")])
def test_the_big_blind_defends_queen_eight_against_a_small_raise(seats, words, cards):
    assert advise(Valuer(spot([5000] * seats, words, cards))).move == CALL


@pytest.mark.parametrize(
    ("cards", "board", "draws"),
    [
        ("Ah 4h", "Kh 9h 2c", True),
        ("8c 7d", "9h 6s Kd", True),
        ("8c 7d", "Jh Ts 2d", False),
        ("Ac 3d", "Kh 9h 2h 7h", False),
        ("Ah 4h", "Kh 9h 2c 7s Jd", False),
    ],
)
def test_a_draw_has_eight_outs_of_its_own_and_a_card_to_come(cards, board, draws):
    words = "c c" + " c c" * (len(board.split()) - 3)
    assert has_a_draw(spot([5000] * 2, words, cards, board)) is draws
