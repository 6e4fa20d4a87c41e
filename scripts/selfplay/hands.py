"""Plays a hand at every training table."""

from typing import Any

import numpy as np
from numba import prange

from engine.bots.network import inputs
from engine.bots.network.inputs import MOVES
from engine.poker.rules import RIVER, STREETS
from scripts.selfplay import betting
from scripts.selfplay.choosing import ROLLS, Dealt, Scratch, choose
from scripts.selfplay.compiled import allocating, compiled, on_all_cores
from scripts.selfplay.deals import HOLES, Deals
from scripts.selfplay.habits import ROW_FIELDS, observe
from scripts.selfplay.lessons import TURNS, Lessons, study, worth_of
from scripts.selfplay.opponents import Mind

_STREETS = len(STREETS)


@compiled
def _play(
    layers: Any, table: Any, dealt: Dealt, pad: Scratch, lessons: Lessons, stacks: Any
) -> None:
    seats, taken = pad.seats, 0
    for n in range(len(seats)):
        for habit in range(inputs.HABITS):
            tally = table.tallies[n, habit]
            inputs.note_habit(dealt.reads[n], habit, tally[0], tally[1], tally[2])
    game, turn = betting.begin(table, seats)
    while turn.actor != betting.OVER:
        move = choose(layers, dealt, game, turn, seats, pad)
        if dealt.players[turn.actor].mind == Mind.LEARNER.value and taken < TURNS:
            study(layers, table, dealt, game, turn, pad, move, lessons, taken)
            taken += 1
        if table.remembers:
            observe(table.tallies[turn.actor], game, turn, seats, move)
        turn = betting.act(game, turn, seats, move)
    for n in range(len(seats)):
        stacks[n] = round(betting.ends_with(game, seats, dealt.values[RIVER, 0], n))
        if dealt.players[n].mind == Mind.LEARNER.value:
            result = worth_of(table, dealt, game, turn, seats, n)
            for t in range(taken):
                for m in range(MOVES * (lessons.seat[t] == n)):
                    lessons.worth[t, m] = (lessons.worth[t, m] - result) * lessons.weights[t, m]
    table.button = betting.next_dealt(
        stacks[: len(seats)] if table.tournament else table.stacks[: len(seats)], table.button
    )


@on_all_cores
def play(
    layers: Any, tables: Any, players: Any, deals: Deals, seeds: Any, lessons: Lessons, stacks: Any
) -> None:
    """Each table has a seed of its own, so the number of cores changes nothing."""
    for t in prange(len(tables)):
        seat, given, offered, worth, weights, style = lessons
        taken = Lessons(seat[t], given[t], offered[t], worth[t], weights[t], style[t])
        _deal_and_play(layers, tables[t], players[t], deals, seeds[t], taken, stacks[t])


@allocating
def _deal_and_play(
    layers: Any, table: Any, players: Any, deals: Deals, seed: int, lessons: Lessons, stacks: Any
) -> None:
    np.random.seed(seed)
    size = table.size
    board = np.random.randint(len(deals.values))
    holes = np.random.permutation(HOLES)[:size]
    rolls = np.random.random((size, _STREETS, ROLLS))
    reads = np.empty((size, inputs.READ_INPUTS))
    dealt = Dealt(
        players, deals.inputs[board][holes], deals.values[board][:, :, holes], rolls, reads
    )
    first, second, last = layers
    units = (
        np.empty(inputs.INPUTS, np.float32),
        np.empty(first.shape[1], np.float32),
        np.empty(second.shape[1], np.float32),
        np.empty(last.shape[1], np.float32),
    )
    seats = np.empty((size, ROW_FIELDS))
    _play(
        layers, table, dealt, Scratch(seats, seats.copy(), units, np.empty(MOVES)), lessons, stacks
    )
