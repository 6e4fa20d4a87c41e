import pytest
from engine.packing import pack, unpack, write
from hypothesis import given
from hypothesis import strategies as st

from engine.formats.digits import Reader, Writer
from engine.poker.hand import replaced
from engine.poker.rules import MOST_SEATS
from tests.support.poker import NOW, seated


@given(st.lists(st.integers(1, 20_000), min_size=1, max_size=10), st.integers(0, 10**12))
def test_numbers_come_back_as_they_were_written(parts, number):
    out = Writer()
    out.put_any(number, 128)
    out.put_parts(parts)
    source = Reader(out.number)
    assert (source.take_any(128), source.take_parts(len(parts), sum(parts))) == (number, parts)


def test_a_number_that_does_not_fit_its_field_is_an_error():
    with pytest.raises(ValueError, match="not a digit"):
        Writer().put(3, 3)


@pytest.mark.parametrize("moment", [0, NOW, 1 << 34])
def test_any_date_is_packed(moment):
    table = seated(2)._replace(acted_at=moment, turn_at=moment + 80_000, tick=5000)
    assert unpack(pack(table)) == table


@pytest.mark.parametrize(("seats", "budget"), [(2, 64), (10, 100)])
def test_the_widest_state_is_within_the_token_budget(seats, budget):
    """Even stacks, everyone in for nearly all, and one has quit: each field at its widest."""
    for people in range(1, seats + 1):
        table = seated(people, seats=seats)
        hand = table.game.hand._replace(
            stacks=(1,) * seats, paid=(999,) * seats, level=999, live=frozenset(range(seats))
        )
        for places in (table.game.places, replaced(table.game.places, seats - 1, seats)):
            widest = table._replace(game=table.game._replace(hand=hand, places=places))
            size = ((write(widest).span * MOST_SEATS).bit_length() + 7) // 8
            assert (17 + size) * 4 <= budget * 3
