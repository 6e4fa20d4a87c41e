import json
import tarfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import outside
from tests.support.processes import wapoker
from wapoker.phh.reader import BadHand, documents, read_hand
from wapoker.phh.replay import check, final_stacks

SAMPLE = outside.ROOT / "tests/fixtures/side-pot.phh"
HAND = SAMPLE.read_text()


def stacks(text):
    ((_, fields),) = documents(text if isinstance(text, bytes) else text.encode())
    history = read_hand(fields)
    check(history, found := final_stacks(history))
    return [float(stack) for stack in found]


def changed(*pairs):
    text = HAND
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def test_all_the_real_hands_agree():
    with tarfile.open(outside.data("hands.tar.xz")) as archive:
        hands = [archive.extractfile(m).read() for m in archive if m.name.endswith(".phh")]
    assert len(hands) == 10_012
    assert sum(b"finishing_stacks" in hand for hand in hands if stacks(hand)) == 10_011


@pytest.mark.parametrize(
    "data",
    [
        HAND.encode(),
        HAND.encode("utf-8-sig"),
        HAND.encode("utf-16"),
        HAND.replace("\n", "\r\n").encode(),
    ],
    ids=["plain", "bom", "utf-16", "crlf"],
)
def test_a_hand_with_antes_and_a_side_pot(data):
    assert stacks(data) == [900, 1200, 600]


def test_heads_up_p1_is_the_big_blind_and_cents_are_kept():
    text = """variant = "NT"\nantes = [0, 0]\nblinds_or_straddles = [0.25, 0.5]\nmin_bet = 0.5
    starting_stacks = [10, 10]\nactions = ["d dh p1 ????", "d dh p2 ????", "p2 cbr 1.15", "p1 f"]"""
    assert stacks(text) == [9.5, 10.5]


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        (('"NT"', '"FT"'), "variant: 'FT' is not no-limit"),
        (("min_bet = 100", ""), "min_bet: this field is missing"),
        (("min_bet = 100", "min_bet = "), r"not TOML: .*line 6"),
        (("[300, 1000, 1400]", "[300, inf, 1400]"), "starting_stacks: 'Infinity'"),
        (
            ("cbr 290", "cbr 150"),
            r"action 4 \('p3 cbr 150'\): a raise must be to between 200 and 1390",
        ),
        (("p3 cbr 290", "p1 cc"), "action 4 .* p3 is to act"),
        (("p3 cbr 290", "p4 cc"), "no player p4"),
        (("db 2c7d9h", "db 2c7dAs"), "a card appears twice"),
        (("db 2c7d9h", "db 2c7d"), "3 cards are due"),
        (('"d db 2c7d9h",', ""), "next cards are due"),
        (("sm KsKh", "sm QdQc"), "not the cards that were dealt"),
        (("[900, 1200, 600]", "[900, 1201, 599]"), "p2 ends with 1200, but the file says 1201"),
    ],
)
def test_a_broken_hand_gets_the_place_and_the_cause(edits, message):
    with pytest.raises(BadHand, match=message):
        stacks(changed(*edits))


def test_the_command_goes_on_after_a_bad_file_and_exits_with_1(tmp_path):
    (tmp_path / "two.phhs").write_text(f"[1]\n{HAND}\n[2]\nvariant = 'PO'")
    result = wapoker("replay", "--json", tmp_path / "none.phh", tmp_path / "two.phhs", SAMPLE)
    lines = [json.loads(line) for line in result.stdout.splitlines()]
    assert result.returncode == 1
    assert [sorted(line)[0] for line in lines] == ["error", "file", "error", "file"]
    assert lines[3] == {"file": str(SAMPLE), "stacks": [900, 1200, 600]}
    assert wapoker("replay", SAMPLE).returncode == 0


BITS = [
    "",
    "0",
    "-1",
    "1e999",
    "nan",
    "0.001",
    "[]",
    "{}",
    '"',
    "true",
    "p1",
    "f",
    "sm",
    "??",
    "d",
    "cc",
    "9" * 30,
]


@settings(max_examples=600)
@given(
    st.lists(
        st.tuples(st.integers(0, 200), st.sampled_from(BITS) | st.text(max_size=3)), max_size=2
    )
)
def test_no_damage_gives_anything_but_a_message(edits):
    words = (
        HAND.replace('"', ' " ')
        .replace(",", " , ")
        .replace("[", "[ ")
        .replace("]", " ]")
        .split(" ")
    )
    for at, new in edits:
        words[at * 7 % len(words)] = new
    with suppress(BadHand):
        assert min(stacks(" ".join(words).replace(' " NT " ', '"NT"'))) >= 0
