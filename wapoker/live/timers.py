"""Bringing a record up to now, by the timers of its table and of its club."""

from engine.club import dated_games
from engine.club import machine as club_machine
from engine.club.machine import ClubTimer
from engine.table import machine
from engine.table.kinds import AT_A_CLUB, HOUR
from engine.table.log import Outcome
from engine.table.timers import Timer, timers
from wapoker.rows.record import Moment, Record

# Less is a difference between machines. With more, the table had expired and was not written, so it
# is the present clock that is wrong.
_LEFT_BY_A_WRONG_CLOCK = range(HOUR, AT_A_CLUB.always_lasts)


def next_timer(record: Record) -> Timer | ClubTimer | None:
    table, club = record.table, record.club
    found = [*timers(table), *(club_machine.timers(club, table, record.ended_at) if club else ())]
    return min(found, key=lambda timer: timer.at, default=None)


def must_not_wait(record: Record) -> bool:
    """Whether its timers are to run with no request, though nobody has notices."""
    club = record.club
    return bool(club and club_machine.date_timers(club, record.table, record.ended_at))


def after_timer(record: Record, timer: Timer | ClubTimer, at: Moment) -> Record:
    table = record.table
    if isinstance(timer, ClubTimer):
        assert record.club
        return record.after(timer.run(record.club, table, at.now), at)
    at = at._replace(now=timer.at, present=at.now)
    return record.after(timer.run(table, at.secret_of(table.id)), at)


def at_rest(record: Record, at: Moment) -> Record:
    """Only an older format can have left a table with something still to do."""
    if not machine.due(table := record.table):
        return record
    ticked = Outcome(table._replace(tick=table.tick + 1), [])
    return record.after(ticked, at._replace(now=table.acted_at))


def with_clock_put_back(record: Record, at: Moment) -> Record:
    """A clock that was wrong has left times that lie ahead. Nobody waits for those."""
    table = record.table
    if table.turn_at - at.now not in _LEFT_BY_A_WRONG_CLOCK:
        return record
    table = table._replace(tick=table.tick + 1, turn_at=at.now).with_hosts(call=None)
    return record.after(Outcome(dated_games.with_call_off_undone(table, at.now), []), at)
