"""Bringing a record up to now, by the timers of its table and of its club."""

from engine.club import dated_games
from engine.club import machine as club_machine
from engine.club.machine import ClubTimer
from engine.table import machine
from engine.table.kinds import AT_A_CLUB, HOUR
from engine.table.log import Noted, Outcome
from engine.table.messages import News
from engine.table.timers import Timer, timers
from wapoker.rows import changes
from wapoker.rows.record import Moment, Record

# Less is a difference between machines. With more, the table had expired and was not written, so it
# is the present clock that is wrong.
_LEFT_BY_A_WRONG_CLOCK = range(HOUR, AT_A_CLUB.always_lasts)


def next_timer(record: Record) -> Timer | ClubTimer | None:
    of_club = club_machine.timers(record.club, record.game, record.ended_at) if record.club else ()
    found = [*timers(record.table), *of_club]
    return min(found, key=lambda timer: timer.at, default=None)


def must_not_wait(record: Record) -> bool:
    """Whether its timers are to run with no request, though nobody has notices."""
    if record.whole_id:  # other tables may be waiting for its hand to end
        return True
    club = record.club
    return bool(club and club_machine.date_timers(club, record.table, record.ended_at))


def after_timer(record: Record, timer: Timer | ClubTimer, at: Moment) -> Record:
    table = record.table
    if isinstance(timer, ClubTimer):
        assert record.club
        return changes.after(record, timer.run(record.club, record.game, at.now), at)
    at = at._replace(now=timer.at, present=at.now)
    return changes.after(record, timer.run(table, at.secret_of(record.game.id)), at)


def at_rest(record: Record, at: Moment) -> Record:
    """An older format can leave a table with something still to do. So can a lost table's field."""
    table = record.table
    if record.whole and record.stamp is None:
        return changes.after(record, Outcome(table, [Noted(0, News.HAND_LOST)]), at)
    if not machine.due(table):
        return record
    ticked = Outcome(table._replace(tick=table.tick + 1), [])
    return changes.after(record, ticked, at._replace(now=table.acted_at))


def with_clock_put_back(record: Record, at: Moment) -> Record:
    """A clock that was wrong has left times that lie ahead. Nobody waits for those."""
    table = record.table
    if table.turn_at - at.now not in _LEFT_BY_A_WRONG_CLOCK:
        return record
    table = table._replace(tick=table.tick + 1, turn_at=at.now).with_hosts(call=None)
    return changes.after(record, Outcome(dated_games.with_call_off_undone(table, at.now), []), at)
