import random
import re
import warnings
from io import BytesIO

import pytest
from pokerkit import HandHistory

from tests.support.corpus import choose_move
from wapoker.phh.reader import documents, read_hand
from wapoker.phh.replay import check, final_stacks


@pytest.mark.parametrize("rules", ["classic", "standard"])
@pytest.mark.parametrize("seats", [2, 5])
def test_a_download_replays_in_pokerkit_and_holds_only_cards_that_were_shown(site, rules, seats):
    tables, dice, seen = site.friends(seats, rules=rules, p1='Zoë "Z" \\'), random.Random(seats), {}
    while (mine := site.look(tables[0]))["hand"] < 15 and mine["turn"]:
        seen.setdefault(mine["hand"], set()).update(mine["cards"])
        actor = site.actor(tables)
        for result in site.move(actor, choose_move(actor, dice))["results"]:
            public = [card for one in result["winners"] + result["shown"] for card in one["cards"]]
            seen.setdefault(result["hand"], set()).update(public + result["board"])
    data = site.get(tables[0]["url"] + "hands.phhs").body
    histories = list(HandHistory.load_all(BytesIO(data)))
    assert len(histories) >= 14 or not mine["turn"]
    for history, (_, fields) in zip(histories, documents(data), strict=True):
        assert set(re.findall("[2-9TJQKA][cdhs]", " ".join(history.actions))) == seen[history.hand]
        check(read_hand(fields), final_stacks(read_hand(fields)))
        with warnings.catch_warnings(action="ignore"):
            assert list(history)[-1].stacks == pytest.approx(history.finishing_stacks, abs=2)
    assert 'Zoë "Z" \\' in HandHistory.loads(site.get(tables[0]["url"] + "hand1.phh").text).players


def test_the_hand_in_play_cannot_be_downloaded(site):
    assert site.get(site.friends()[0]["url"] + "hand1.phh").status == 404


@pytest.mark.parametrize("after", [1, 2])
def test_a_quit_out_of_turn_is_written_as_a_fold_in_turn(site, after):
    tables = site.friends(3)
    site.move(tables[(site.actor(tables)["seat"] + after - 1) % 3], "q")
    while (actor := site.actor(tables))["hand"] == 1:
        site.move(actor, "c")
    history = HandHistory.loads(site.get(actor["url"] + "hand1.phh").text)
    assert f"p{after} f" in history.actions
    with warnings.catch_warnings(action="ignore"):
        assert not list(history)[-1].status
