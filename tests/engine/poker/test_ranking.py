import random
from collections import Counter
from itertools import combinations, pairwise

import pytest
from phevaluator.evaluator import evaluate_cards

from engine.poker.cards import DECK, names, parse
from engine.poker.ranking import KEYS, Kind, best, value, value_of_key


@pytest.mark.parametrize(
    ("cards", "kind", "five"),
    [
        ("As 2d 3c 4h 5s 9d Kc", Kind.STRAIGHT, "5s 4h 3c 2d As"),
        ("As Kd Qc Jh Ts 9d 2c", Kind.STRAIGHT, "As Kd Qc Jh Ts"),
        ("Qs Kd Ac 2h 3s 8d 7c", Kind.HIGH_CARD, "Ac Kd Qs 8d 7c"),
        ("Kc Kd 9h 9s Qc Qd 2s", Kind.TWO_PAIR, "Kd Kc Qd Qc 9s"),
        ("7c 7d 7h 9s 9c 9d As", Kind.FULL_HOUSE, "9s 9d 9c 7h 7d"),
        ("7c 7d 7h 7s 9c 9d As", Kind.FOUR_OF_A_KIND, "7s 7h 7d 7c As"),
        ("2h 5h 9h Jh Kh 3h Ks", Kind.FLUSH, "Kh Jh 9h 5h 3h"),
        ("Ah 2h 3h 4h 5h 6s 5s", Kind.STRAIGHT_FLUSH, "5h 4h 3h 2h Ah"),
        ("Ah Kh Qh Jh Th 9h As", Kind.ROYAL_FLUSH, "Ah Kh Qh Jh Th"),
        ("8c 8d 8h As 2c", Kind.THREE_OF_A_KIND, "8h 8d 8c As 2c"),
        ("8c 8d", Kind.PAIR, "8d 8c"),
    ],
)
def test_the_combination_is_named_with_its_cards(cards, kind, five):
    found = best(parse(cards))
    assert (found.kind, " ".join(names(found.cards))) == (kind, five)


def test_a_straight_on_the_board_is_a_split():
    board = parse("9c Td Jh Qs Kc")
    assert value(parse("3d 2h") + board) == value(parse("7d 4h") + board)


def test_five_card_hands_fall_into_7462_classes_in_the_known_numbers():
    values = Counter(map(value_of_key, map(sum, combinations(KEYS, 5))))
    kinds = Counter()
    for found, count in values.items():
        kinds[found >> 20] += count
    assert len(values) == 7462
    assert [kinds[kind] for kind in Kind] == [
        1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 36, 4,
    ]  # fmt: skip


def test_seven_card_hands_are_ordered_as_phevaluator_orders_them():
    dice = random.Random(1)
    hands = [tuple(dice.sample(DECK, 7)) for _ in range(60_000)]
    pairs = sorted({(value(hand), -evaluate_cards(*names(hand))) for hand in hands})
    assert all(low[0] < high[0] and low[1] < high[1] for low, high in pairwise(pairs))
    assert all(value(best(hand).cards) == value(hand) for hand in hands[:3000])
