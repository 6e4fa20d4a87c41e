"""What time does to a table: a list of timers, each with its moment and its effect."""

from collections.abc import Callable
from typing import NamedTuple

from engine.table import dealing, games, hosting, levels
from engine.table.log import Noted, Outcome
from engine.table.messages import News
from engine.table.state import MISSES_TO_BE_AWAY, Status, Table


class Timer(NamedTuple):
    at: int
    effect: Callable[[Table, bytes, int], Outcome]  # takes the table, its secret and the moment

    def run(self, table: Table, secret: bytes) -> Outcome:
        return self.effect(table._replace(tick=table.tick + 1), secret, self.at)


def timers(table: Table) -> list[Timer]:
    found = []
    if (deadline := table.deadline) is not None:
        if table.status is Status.WAITING:
            found.append(Timer(deadline, _start_without_the_rest))
        else:
            found.append(Timer(deadline, _end_turn if table.hand else _end_wait_for_rebuy))
    if table.pending.break_until:
        found.append(Timer(table.pending.break_until, _end_break))
    if table.hosts.call:
        found.append(Timer(table.hosts.call.lapses_at, _end_call))
    return found + [Timer(knock.lapses_at, _end_knocks) for knock in table.door.knocks]


def next_timer(table: Table) -> Timer | None:
    return min(timers(table), key=lambda timer: timer.at, default=None)


def _start_without_the_rest(table: Table, secret: bytes, now: int) -> Outcome:
    """Idle time counts from this start."""
    return Outcome(games.start(table._replace(acted_at=max(now, table.acted_at)), now), [])


def _end_turn(table: Table, secret: bytes, now: int) -> Outcome:
    slow = None if table.actor is None else table.seats[table.actor]
    assert slow
    slow = slow._replace(misses=min(slow.misses + 1, MISSES_TO_BE_AWAY))
    noted = Noted(table.person_of(slow), News.AWAY if slow.away else News.TIMED_OUT)
    table, events = dealing.call_or_fold(table.with_occupant(slow), secret, 0, now)
    return Outcome(table, [noted, *events])


def _end_wait_for_rebuy(table: Table, secret: bytes, now: int) -> Outcome:
    return Outcome(games.finish(table), [])


def _end_break(table: Table, secret: bytes, now: int) -> Outcome:
    return Outcome(levels.end_break(table, now), [])


def _end_call(table: Table, secret: bytes, now: int) -> Outcome:
    return Outcome(hosting.call_lapses(table), [])


def _end_knocks(table: Table, secret: bytes, now: int) -> Outcome:
    return Outcome(table._replace(door=table.door.without_lapsed(now)), [])
