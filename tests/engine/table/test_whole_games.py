"""Any options, and any command that is allowed, in any order."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.formats import packing
from engine.poker.chance import shuffle
from engine.poker.events import Acted, Action, Began, Ended
from engine.poker.hand import clockwise
from engine.poker.rules import CLASSIC, STANDARD
from engine.table import dealing, machine, seating, visible_cards
from engine.table.commands import COMMANDS
from engine.table.commands.coming_and_going import QUIT, REMOVE
from engine.table.commands.command import Order
from engine.table.commands.host import END, PAUSE
from engine.table.commands.moves import RAISE
from engine.table.log import Departed
from engine.table.machine import allowed
from engine.table.messages import Refused
from engine.table.options import Difficulty
from engine.table.standings import standings
from engine.table.state import Role, Status
from tests.support.poker import Game, random_move

EVERY = [Order(one, n) for one in COMMANDS.values() for n in (range(1, 5) if one.target else [0])]
options = st.fixed_dictionaries({
    "rules": st.sampled_from([CLASSIC, STANDARD]),
    "stack": st.sampled_from([200, 1000, 7777]),
    "blind": st.sampled_from([2, 20, 38]),
    "every": st.sampled_from([1, 10]),
    "clock": st.sampled_from([0, 90]),
    "difficulty": st.sampled_from(Difficulty),
    **dict.fromkeys(["open", "cash", "by_minutes", "gentle", "ante", "rebuys"], st.booleans()),
})  # fmt: skip


def check_packing(table):
    packed = packing.pack(table)
    assert (packing.unpack(packed), packing.peek(packed)) == (table, (table.id, table.age))
    for serial in (0, 11, table.occupants[-1].serial):
        assert packing.unpack_viewer(packing.with_viewer(table, packed, serial)) == (serial, packed)


def check_offers(game, player):
    table, offered = game.table, allowed(game.table, player)
    for command in EVERY:
        sized = command
        if command in offered and command.command is RAISE:
            sized = command._replace(number=table.hand.legal_moves().raise_range.least)
        if command in offered:
            assert machine.apply(table, game.secret, player, sized, game.now).table.age > table.age
        else:
            with pytest.raises(Refused):
                machine.apply(table, game.secret, player, command, game.now)


def check_chips(game):
    table, departed = game.table, {}
    for event in game.events:
        if isinstance(event, Departed):
            departed[event.serial] = event
        elif isinstance(event, Ended):
            for serial in departed.keys() & set(event.lineup):
                stack = event.stacks[event.lineup.index(serial)]
                departed[serial] = departed[serial]._replace(stack=stack)
    for serial in departed.keys() & set(table.lineup):
        departed[serial] = departed[serial]._replace(
            stack=table.hand.stacks[table.lineup.index(serial)]
        )
    rows = standings(table, departed.values())
    held = sum(row.stack for row in rows) + (table.hand.pot if table.hand else 0)
    assert held == sum(row.bought for row in rows)
    if table.status is Status.OVER and not (table.options.cash or table.ending):
        places = [row.place for row in rows if row.place]
        assert places == list(range(len(rows) - len(places) + 1, len(rows) + 1))


def check_hands(game):
    """Cards, pots and blinds, over all the hands of one game."""
    secret, last, began, owing = (
        dealing.game_secret(game.secret, game.table.game),
        None,
        None,
        set(),
    )
    seen, posted = set(), {}
    for event in game.events:
        if isinstance(event, Began):
            last, began, posted = began, event, {}
            if last:
                onward = clockwise(last.positions.big, len(began.stacks))
                passed = onward[: onward.index(began.positions.big)]
                owing |= {s for s in seen if s % 10 in passed and s not in began.lineup}
                owing |= set(began.lineup) - seen - {None}
            seen |= set(began.lineup) - {None}
        elif isinstance(event, Acted) and event.action is Action.BLIND:
            posted[event.seat] = event.chips
        elif isinstance(event, Ended):
            for serial in owing & set(event.lineup):
                assert posted[serial % 10] == min(began.stakes.big, began.stacks[serial % 10])
            owing -= set(event.lineup)
            cards = shuffle(secret, event.number)
            assert sum(event.stacks) == sum(began.stacks)
            assert sum(pot.chips for pot in event.pots) == sum(win.won for win in event.wins)
            assert bool(event.shown) is (event.showdown and game.table.options.rules is STANDARD)
            assert all(hole == cards.hole(seat) for seat, hole in event.shown)
            for win in event.wins:
                assert (
                    len(set(win.cards) & set(cards.hole(win.seat) + event.board))
                    == 5 * event.showdown
                )


@settings(max_examples=40)
@given(st.integers(1, 7), st.integers(1, 3), options, st.booleans(), st.binary(max_size=4))
def test_every_rule_holds_whatever_is_done(people, computers, chosen, drop_in, secret):
    if drop_in and chosen["cash"] and chosen["open"]:
        chosen = chosen | {"drop_in": True}
    game, dice, decisions = Game(people, computers, secret, **chosen), random.Random(secret), set()
    for _ in range(120):
        table, roll = game.table, dice.random()
        player = dice.choice(table.occupants)
        check_packing(table)
        check_chips(game)
        assert not table.hand or table.paused or table.seats[table.actor].role is Role.SEATED
        assert bool(visible_cards.own_cards(table, secret, player.serial)) == table.is_dealt(player)
        game.now += dice.randrange(8)
        if roll < 0.08:
            game.wait(100)
        elif roll < 0.16 and seating.has_room(table):
            game.sit()
        elif roll < 0.4 or not table.hand or table.paused:
            person = dice.choice(table.people or table.occupants)
            check_offers(game, person.serial)
            rare = (END, QUIT, PAUSE, REMOVE) if dice.random() < 0.8 else ()
            offered = [
                c
                for c in allowed(table, person.serial)
                if not c.command.is_move and c.command not in rare
            ]
            if offered and person.role is not Role.COMPUTER:
                command, before = dice.choice(offered), len(game.events)
                game.do_command(person.serial, command)
                if game.table.game != table.game:
                    game.events = game.events[before:]
        else:
            assert table.decision not in decisions
            decisions.add(table.decision)
            game.move(random_move(table.hand, dice))
        assert game.table == table or game.table.age > table.age
    check_hands(game)
