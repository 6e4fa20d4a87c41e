"""Whole games, at every size of table."""

import random

import pytest
from engine.packing import pack, peek, unpack
from engine.view import View, view
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import dealer, game
from engine.poker.chance import shuffle
from engine.poker.events import Began, Ended
from engine.poker.hand import IllegalMove, act, blind_seats
from engine.poker.rules import CALL, CLASSIC, FOLD, STANDARD, blinds
from engine.table import Status
from tests.support.poker import NOW, SECRET, random_move, seated


def test_blinds_double_after_every_tenth_hand():
    assert [blinds(n) for n in (1, 10, 11, 20, 21)] == [
        (10, 20),
        (10, 20),
        (20, 40),
        (20, 40),
        (40, 80),
    ]


def check_moves(hand):
    _, allowed = hand.legal_moves()
    least, most = allowed or (0, 0)
    for move in (FOLD, CALL, *([least, (least + most) // 2, most] if allowed else ())):
        assert min(act(hand, move).stacks) >= 0
    for move in {-2, least - 1, most + 1, *(() if allowed else hand.stacks)} - {FOLD, CALL}:
        with pytest.raises(IllegalMove):
            act(hand, move)


def check_views(table, secret):
    cards = shuffle(secret, table.game.number)
    assert len(set(cards.cards)) == len(cards.cards)
    for seat in (None, *range(table.options.seats)):
        own = () if seat is None or table.game.places[seat] else cards.hole(seat)
        assert view(table, secret, seat) == View(
            table, seat, own, cards.board(table.game.hand.street)
        )


def check_result(ended, rules, secret):
    cards = shuffle(secret, ended.number)
    if ended.wins[0].kind is None:
        assert (ended.shown, ended.wins[0].cards) == ((), ())
        return
    assert bool(ended.shown) is (rules is STANDARD)
    assert all(hole == cards.hole(seat) for seat, hole in ended.shown)
    for win in ended.wins:
        assert len(set(win.cards) & set(cards.hole(win.seat) + cards.board(3))) == 5


@settings(max_examples=60)
@given(
    st.integers(2, 10),
    st.sampled_from([CLASSIC, STANDARD]),
    st.integers(200, 10_000),
    st.binary(max_size=4),
    st.sampled_from([0, 0, 0.03]),
)
def test_a_whole_game_keeps_every_rule(seats, rules, stack, secret, quitting):
    table, dice = seated(seats, secret, rules=rules, stack=stack), random.Random(secret)
    total, decisions, big_blinds = seats * stack, set(), [None]
    for step in range(5000):
        assert unpack(pack(table)) == table
        assert peek(pack(table)) == (table.id, table.age)
        if table.status is Status.OVER:
            break
        hand, age = table.game.hand, table.age
        assert sum(hand.stacks) + hand.pot == total
        check_moves(hand)
        check_views(table, secret)
        if dice.random() < quitting:
            table, events = dealer.leave(table, secret, dice.choice(table.game.playing), NOW + step)
        else:
            assert table.game.decision not in decisions
            decisions.add(table.game.decision)
            table, events = dealer.move(table, secret, random_move(hand, dice), NOW + step)
        assert table.age > age
        for event in events:
            if isinstance(event, Ended):
                assert sum(event.stacks) == total
                check_result(event, rules, secret)
            elif isinstance(event, Began):
                assert quitting or sum(event.stacks) == total
                total = sum(event.stacks)
                dealt = [seat for seat in range(seats) if event.stacks[seat]]
                big_blinds.append(blind_seats(event.button, dealt, seats)[1])
                assert big_blinds[-1] != big_blinds[-2]
    assert table.status is Status.OVER
    assert sorted(table.game.places) == [0, *range(2, seats + 1)]


def test_a_quitter_folds_and_their_stack_leaves_the_game():
    state, _ = game.deal(game.new_game(CLASSIC, 3, 1000), SECRET)
    quitter = state.hand.paid.index(20)
    state, _ = game.leave(state, SECRET, quitter)
    state, _ = game.play(state, SECRET, FOLD)
    assert sorted(state.hand.stacks) == [0, 1000, 1010]
    assert state.places[quitter] == 3


def test_of_two_who_go_out_together_the_richer_places_higher():
    start = game.new_game(STANDARD, 3, 1000)
    for n in range(50):
        secret = bytes([n])
        state, _ = game.deal(
            start._replace(hand=start.hand._replace(stacks=(100, 200, 900))), secret
        )
        while state.hand.actor is not None:
            allowed = state.hand.legal_moves().raise_range
            state, _ = game.play(state, secret, allowed[1] if allowed else CALL)
        if state.playing == [2]:
            break
    assert state.places == (3, 2, 0)
