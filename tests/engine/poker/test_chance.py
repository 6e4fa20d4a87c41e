from collections import Counter

from engine.poker.cards import names
from engine.poker.chance import Chance, shuffle


def test_the_deal_of_a_secret_never_changes():
    assert " ".join(names(shuffle(b"a secret", 1).cards[:9])) == "8d Ad 3s 7h 8h 4c Qh Ac 2c"


def test_every_card_is_as_likely_at_the_first_and_the_last_place():
    deals = [shuffle(b"s", number).cards for number in range(10_400)]
    for place in (0, -1):
        counts = Counter(cards[place] for cards in deals)
        assert sum((counts[card] - 200) ** 2 / 200 for card in range(52)) < 88  # chi-square, 99.9%


def test_a_bound_that_does_not_divide_the_range_has_no_bias():
    chance = Chance(b"s", "bias")
    low = sum(chance.below(43_690) < 21_845 for _ in range(6000))
    assert 2850 < low < 3150  # a plain modulo would give 4,000
