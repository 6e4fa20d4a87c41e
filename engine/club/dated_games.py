"""Games that start at their date, are called off, and come round again with no word from anyone."""

from collections.abc import Mapping
from typing import Any

from engine.club import answers
from engine.club.state import Club, Points, Repeat, Step
from engine.poker.rules import PersonId
from engine.table import accounts, games
from engine.table.bookkeeping import CalledOff, Deed, Intervention
from engine.table.kinds import DAY, HOUR
from engine.table.log import Outcome
from engine.table.messages import Reason, Refused
from engine.table.state import Status, Table

SECONDS_TO_SEE_THE_END = 60  # before the next game takes its place
_LATEST_START = HOUR  # for a server that was stopped at the time
_LONGEST_SILENCE = 12 * HOUR


def present_fields(club: Club, table: Table) -> dict[str, Any]:
    """What `with_fields` can change. Once a game is over, its date and note are gone."""
    is_over, points = table.status is Status.OVER, club.points_of(len(club.seasons))
    return {
        "at": 0 if is_over else table.plan.starts_at,
        "note": "" if is_over else table.plan.note,
        "zone": club.schedule.zone,
        "repeat": club.schedule.repeat,
        "points": points.by_place if points else (),
    }


def with_fields(
    club: Club, table: Table, fields: Mapping[str, Any], by: PersonId
) -> tuple[Club, Table]:
    """What an organiser has chosen beside the table's options."""
    schedule = club.schedule._replace(**{n: fields[n] for n in ("zone", "repeat") if n in fields})
    if "at" in fields and table.status is Status.PLAYING:
        raise Refused(Reason.FIXED_OPTION, field="at")
    if fields.keys() & {"at", "note"} and table.status is Status.OVER:
        raise Refused(Reason.DATE_NEEDS_A_GAME)
    if "at" in fields:
        table = table.with_plan(starts_at=fields["at"], by_repeat=False, called_off=None)
        schedule = schedule._replace(first_at=fields["at"])
    if schedule.repeat is not Repeat.NEVER and not schedule.first_at:
        if "repeat" in fields:
            raise Refused(Reason.NO_DATE_TO_REPEAT)
        schedule = schedule._replace(repeat=Repeat.NEVER)
    if "points" in fields:
        season = len(club.seasons)
        earlier = (one for one in club.points if one.season < season)
        club = club._replace(points=(*earlier, Points(season, fields["points"], by)))
    table = table.with_plan(note=fields.get("note", table.plan.note))
    return club._replace(schedule=schedule), table


def with_next_date(club: Club, table: Table) -> Table:
    """For a game that has just been opened, at a club whose games repeat."""
    return table.with_plan(starts_at=club.schedule.next_at, by_repeat=True)


def next_is_after(table: Table, now: int) -> int:
    """A game that was played on its day, but early, is not played again at its hour."""
    return max(now, table.plan.starts_at) if table.plan.starts_at < now + DAY else now


def start_or_call_off(club: Club, table: Table, now: int) -> Step:
    coming, starts_at = answers.coming(table), table.plan.starts_at
    if len(coming) > 1 and now <= starts_at + max(_LATEST_START, table.options.clock):
        return Step(club, Outcome(games.start(table, now), []))
    table = table._replace(turn_at=now).with_plan(called_off=CalledOff(starts_at, tuple(coming)))
    return Step(club, Outcome(games.finish(table), []))


def open_next(club: Club, table: Table, now: int) -> Step:
    """Nobody is seated, and it is no person's action, so it keeps no dead club alive."""
    opened = with_next_date(club, games.open_next(table, [], now))
    return Step(club, Outcome(opened.with_plan(called_off=table.plan.called_off), []))


def abandoned_at(table: Table) -> int:
    silence = max(_LONGEST_SILENCE, 3 * table.options.clock)
    return max(table.acted_at, table.plan.starts_at) + silence


def end_abandoned(club: Club, table: Table, now: int) -> Step:
    """Or it would stand in the way of every later game."""
    nobody_came = table.acted_at < table.plan.starts_at
    deed = Intervention(Deed.NOBODY_CAME if nobody_came else Deed.ABANDONED, None)
    table = accounts.with_intervention(table._replace(ending=True), deed)
    return Step(club, Outcome(table, []))


def with_call_off_undone(table: Table, now: int) -> Table:
    """If it was called off before its time, by a clock that has since been put right."""
    if (called_off := table.plan.called_off) is None or called_off.at < now + HOUR:
        return table
    if table.status is Status.OVER:
        table = games.open_next(table, [], now)
    for person in called_off.people:
        table, _ = answers.say_yes(table, person, None)
    return table.with_plan(starts_at=called_off.at, called_off=None)
