import random

import pytest

from engine.formats import packing
from engine.table import machine
from engine.table.log import Noted
from engine.table.messages import News
from engine.table.state import Status
from tests.support.poker import NOW, Game, random_move

YEAR = 365 * 86_400


def characters(table):
    """Of the last seat's token, with every bit of the id in use."""
    table = table._replace(id=(1 << 48) - 1)
    size = (
        packing.with_viewer(table, packing.pack(table), table.seats[-1].serial).bit_length() + 7
    ) // 8
    return -(-(17 + size) * 4 // 3)


@pytest.mark.parametrize("moment", [0, NOW, 1 << 34])
def test_any_date_is_packed(moment):
    table = Game(2).table._replace(acted_at=moment, turn_at=moment + 80_000, tick=5000)
    assert packing.unpack(packing.pack(table)) == table


@pytest.mark.parametrize(("seats", "budget"), [(2, 64), (10, 100)])
def test_a_wide_state_is_within_the_token_budget_at_any_age(seats, budget):
    """Even stacks, and each seat in for a different large amount."""
    table = Game(seats).table
    paid = tuple(990 - 7 * n for n in range(seats))
    hand = table.hand._replace(
        stacks=tuple(1000 - n for n in paid),
        paid=paid,
        full_price=990,
        street=2,
        earlier_price=501,
        largest_raise=333,
    )
    for years in (0, 1, 30):
        assert characters(machine.touch(table._replace(hand=hand), NOW + years * YEAR)) <= budget


@pytest.mark.parametrize("cash", [False, True])
def test_ten_people_with_every_option_on_and_forty_rebuys_stay_within_the_token_budget(cash):
    options = {"open": True, "private": True, "cash": cash, "by_minutes": True, "gentle": True}
    options |= {"ante": True, "rebuys": True, "entry": 20, "every": 15, "blind": 50}
    game, dice = Game(10, stack=10_000, clock=3600, **options), random.Random(1)
    for _ in range(2500):
        if sum(isinstance(e, Noted) and e.news is News.REBOUGHT for e in game.events) > 40:
            break
        assert characters(game.table) <= 120
        game.now += dice.randrange(20)
        if broke := [one for one in game.table.people if game.table.may_rebuy(one)]:
            game.do(broke[0].seat, "rebuy")
        elif game.table.status is Status.OVER:
            break
        else:
            game.move(random_move(game.table.hand, dice))
    assert game.table.number > 10
