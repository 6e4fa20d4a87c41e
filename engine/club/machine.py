"""From a club, its present game, a person, a command and the time, to a new club and game."""

from collections.abc import Callable
from typing import NamedTuple

from engine.club import dated_games, games, membership
from engine.club.commands import COMMANDS
from engine.club.commands.command import ClubCommand, ClubSender
from engine.club.state import Club, Repeat, Step, new_member_id
from engine.poker.rules import PersonId
from engine.table import accounts, hosting
from engine.table import machine as table_machine
from engine.table.commands.command import Order
from engine.table.door import Arrival
from engine.table.log import Outcome
from engine.table.messages import Refused
from engine.table.roster import stranger
from engine.table.state import Status, Table


def sender(club: Club, game: Table, table: Table, person: PersonId, now: float) -> ClubSender:
    """`game` is that table again, or the whole of its field."""
    rank = hosting.rank(table, person)
    return ClubSender(table, person, table.occupant_of(person), rank, now, COMMANDS, game, club)


def apply(me: ClubSender, secret: bytes, order: Order, now: int) -> Step:
    club, table = me.club, me.table
    act = table_machine.begin(me, secret, order, now)
    command = act.order.command
    if isinstance(command, ClubCommand) and command.club_effect:
        club, result = command.club_effect(club, act)
    else:
        result = command.effect(act)
    return Step(club, table_machine.conclude(table, act, result))


def join(club: Club, table: Table, arrival: Arrival, dice: int, now: int) -> tuple[Step, PersonId]:
    """The one command of someone who has no token yet."""
    if arrival.seat is not None:  # it was named for them when the club was made
        outcome, person = table_machine.sit(table, arrival, now)
        return Step(club.with_person(person, awaited=False), outcome), person
    nickname = (
        arrival.nickname if arrival.nickname.text else membership.numbered_nickname(club.people)
    )
    if reason := membership.why_not_asking(club, me := stranger(nickname)):
        raise Refused(reason)
    accounts.checked_buy_in(table, arrival.chips)
    person = new_member_id(club.people, dice)
    club = membership.ask(club, person, me, arrival.chips, now)
    touched = table_machine.touch(table, None, now)
    after, events = games.seat_if_possible(club, touched, person, arrival.chips)
    return Step(club, Outcome(table_machine.with_clock_started(table, after, now), events)), person


class ClubTimer(NamedTuple):
    """Its effect takes place when it is noticed, so that no game is played while nobody can."""

    at: int
    effect: Callable[[Club, Table, int], Step]

    def run(self, club: Club, table: Table, now: int) -> Step:
        return self.effect(club, table._replace(tick=table.tick + 1), now)


def timers(club: Club, table: Table, ended_at: int) -> list[ClubTimer]:
    """What time does to the club. Its table has timers of its own."""
    knocks = [ClubTimer(knock.lapses_at, _end_knocks) for knock in club.door.knocks]
    return knocks + date_timers(club, table, ended_at)


def date_timers(club: Club, table: Table, ended_at: int) -> list[ClubTimer]:
    """These must not wait for a request."""
    if table.status is Status.WAITING:
        starts_at = table.plan.starts_at
        return [ClubTimer(starts_at, dated_games.start_or_call_off)] if starts_at else []
    if club.schedule.repeat is Repeat.NEVER:
        return []
    if table.status is Status.OVER:
        pause = dated_games.SECONDS_TO_SEE_THE_END if table.number else 0
        return [ClubTimer(ended_at + pause, dated_games.open_next)]
    if table.paused or table.ending:
        return []
    return [ClubTimer(dated_games.abandoned_at(table), dated_games.end_abandoned)]


def _end_knocks(club: Club, table: Table, now: int) -> Step:
    return Step(club._replace(door=club.door.without_lapsed(now)), Outcome(table, []))
