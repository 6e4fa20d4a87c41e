"""How long a table lasts, and where it stands in the lobby."""

from typing import NamedTuple

from engine.table import seating
from engine.table.options import Options
from engine.table.state import SECONDS_TO_SIT, Status, Table
from wapoker.tables.record import Record

DAY = 86_400
WEEK, SOLO_SECONDS = 7 * DAY, 30 * DAY
MOST_PROFILES = 200  # a table takes no newcomer after so many, which bounds its row
_USUAL_CLOCK = Options().clock
_RESTORE_SECONDS = 3600  # the longest --idle that a token restores a shared game for
_CLOCK_SLACK = 300  # between machines
_WARNING = 180
_BAND = 1 << 36  # more than any date, so each band of the lobby stands wholly above the next


class Listed(NamedTuple):
    rank: int | None
    unlist_at: int
    dead_at: int


def expires_at(table: Table, idle: int) -> int:
    slack = max(table.options.clock - _USUAL_CLOCK, 0)
    if table.status is Status.WAITING:
        start = table.deadline
        return table.acted_at + WEEK if start is None else start + idle + slack
    if table.alone:
        return table.acted_at + SOLO_SECONDS
    resting = table.paused or table.status is Status.OVER
    return table.acted_at + (WEEK if resting else idle + slack)


def warns_from(table: Table, idle: int) -> int:
    """From when its players are told that it is about to close."""
    end = expires_at(table, idle)
    life = end - table.acted_at
    return (
        end
        if table.status is Status.OVER
        else end - (DAY if life >= WEEK else min(_WARNING, idle // 3))
    )


def restores_until(table: Table, idle: int) -> int:
    return expires_at(table, min(idle, _RESTORE_SECONDS))


def keep_until(record: Record, idle: int) -> int:
    """A row outlives every token that could restore it, and keeps its standings for a week."""
    table = record.table
    return max(
        record.keep_until, expires_at(table, max(idle, _RESTORE_SECONDS)), table.acted_at + WEEK
    )


def purge_at(record: Record) -> int:
    return record.keep_until + _CLOCK_SLACK


def has_room(record: Record) -> bool:
    return len(record.profiles) < MOST_PROFILES and seating.has_room(record.table)


def listed(record: Record, idle: int) -> Listed:
    """First drop-in tables with a seat, fullest first, then other tables that can be joined."""
    table, end = record.table, expires_at(record.table, idle)
    # Friends look for their table, so it stands above solo games made in the same ten minutes.
    rank = (record.created_at or table.acted_at) + table.shared * SECONDS_TO_SIT
    if has_room(record):
        rank += _BAND * (2 + len(table.people) * table.options.drop_in)
    elif table.status is Status.WAITING and record.claimable(table.acted_at):
        rank += _BAND * 2 - table.shared * SECONDS_TO_SIT
    quiet = table.acted_at + idle
    if end - table.acted_at >= WEEK:
        unlist_at = dead_at = quiet
    else:  # it is shown as expired for a while, unless it was there to be joined
        unlist_at, dead_at = end + (0 if rank >= _BAND else _RESTORE_SECONDS), end
    over = table.status is Status.OVER
    return Listed(None if table.options.private else rank, unlist_at, 0 if over else dead_at)
