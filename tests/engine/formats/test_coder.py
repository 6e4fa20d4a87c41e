import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.formats.coder import Reader, Writer


@given(st.lists(st.integers(1, 2_000_000), min_size=1, max_size=20), st.integers(-(10**12), 10**12))
def test_numbers_come_back_as_they_were_written(parts, number):
    out = Writer()
    out.signed(number, 128)
    out.parts(parts, len(parts), sum(parts))
    source = Reader(out.number)
    assert (source.signed(0, 128), source.parts((), len(parts), sum(parts))) == (number, parts)


def test_a_number_that_does_not_fit_its_field_is_an_error():
    with pytest.raises(ValueError, match="not a digit"):
        Writer().digit(3, 3)
