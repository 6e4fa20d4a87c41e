from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from wapoker.wml.compiler import compile_deck, compile_plain, parse
from wapoker.wml.decompiler import BadWmlc, decompile

DECK = b'<wml><card id="a"><p>Zo&#235; $$5 $n<br/><a href="/x/$(n)">go</a></p></card></wml>'


def test_the_bytes_are_those_of_the_specification():
    assert compile_deck(DECK) == (
        b"\x01\x04\x6a\x00\x7f\xe7\x55\x03a\x00\x01\x60\x03Zo\xc3\xab $5 \x00\x42n\x00\x26"
        b"\xdc\x4a\x03/x/\x00\x40n\x00\x01\x03go\x00\x01\x01\x01\x01"
    )


def test_a_lone_dollar_is_an_error():
    with pytest.raises(ValueError, match="must be written"):
        compile_deck(b"<wml><card><p>$50</p></card></wml>")


WORDS = [
    "Nestor",
    "Wolfgang",
    "/t/abcdefgh/",
    "?r=123456",
    " ",
    "$$",
    "$(v:unesc)",
    "é",
    "𝕎",
    "&",
    "<",
]


@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1).map("".join), max_size=30))
def test_any_text_survives_and_the_string_table_never_costs_bytes(texts):
    root = parse(b"<wml><card><p/></card></wml>")
    for text in texts:
        link = etree.SubElement(root[0][0], "a", href=text)
        link.text = link.tail = text
    deck = etree.tostring(root)
    assert etree.tostring(decompile(compile_deck(deck))) == deck
    assert len(compile_deck(deck)) <= len(compile_plain(deck))


@settings(max_examples=500)
@given(st.integers(0, 45), st.binary(max_size=4) | st.just(b"\x60" * 3000), st.integers(0, 3))
def test_damaged_wmlc_is_refused_or_read_but_never_crashes(at, junk, cut):
    good = compile_deck(DECK)
    with suppress(BadWmlc):
        assert (
            etree.fromstring(etree.tostring(decompile(good[:at] + junk + good[at + cut :])))
            is not None
        )
