"""Running a club's games and seasons. A stand-in does nothing that outlasts one game."""

from engine.club import answers, dated_games
from engine.club.commands.command import ORGANISER, ClubCommand, Result, at_a_club, of_club
from engine.club.commands.door import with_door_as_set
from engine.club.state import Club, Repeat
from engine.table import hosting
from engine.table.commands import own_seat, starting
from engine.table.commands.command import Act, Question, of_table
from engine.table.commands.needs import HOST
from engine.table.hosting import Rank
from engine.table.log import Outcome
from engine.table.messages import N_, News, Reason, Refused
from engine.table.state import Role, Status, Table

# A club deals in only those who have said that they are in.
START = at_a_club(
    starting.START,
    needs=(
        HOST,
        of_table(lambda table: table.status is not Status.OVER, Reason.NO_GAME_OPEN),
        of_table(lambda table: table.status is not Status.PLAYING, Reason.TOO_LATE),
        of_table(lambda table: len(table.players or answers.coming(table)) > 1, Reason.TOO_FEW),
    ),
)


def _with_fields(act: Act, result: Result) -> Result:
    club, outcome = result
    assert isinstance(outcome, Outcome)
    club, table = dated_games.with_fields(club, outcome.table, act.order.club_fields, act.person)
    return club, outcome._replace(table=table)


SET = at_a_club(
    starting.SET,
    needs=ORGANISER,
    club_effect=lambda club, act: _with_fields(act, with_door_as_set(starting.SET, club, act)),
)


def _open_next(club: Club, act: Act) -> Result:
    order = act.order
    as_they_are = order.options in (None, act.table.next_options) and order.computers is None
    if act.rank is Rank.STAND_IN and (order.club_fields or not as_they_are):
        raise Refused(Reason.STAND_IN)
    club, (table, events) = with_door_as_set(starting.NEXT, club, act)
    if order.club_fields.get("repeat", club.schedule.repeat) is Repeat.NEVER:
        club = club._replace(schedule=club.schedule._replace(first_at=0))
    else:
        table = dated_games.with_next_date(club, table)
    return _with_fields(act, (club, Outcome(table, events)))


NEXT = at_a_club(starting.NEXT, club_effect=_open_next)


def _organiser_could_agree(table: Table) -> bool:
    still_here = (one for one in table.occupants if one.role is not Role.REMOVED)
    return any(hosting.rank_by_right(table, table.person_of(one)) for one in still_here)


AGAIN = at_a_club(
    own_seat.AGAIN,
    needs=(*own_seat.AGAIN.needs, of_table(_organiser_could_agree, Reason.NO_GAME_OPEN)),
)


def _first_game_to_come(club: Club, table: Table) -> int:
    return max(club.games_ended, table.game)


def _start_season(club: Club, act: Act) -> Result:
    first, table = _first_game_to_come(club, act.table), act.table
    if table.status is Status.WAITING:  # it moves past any that were added since it opened
        table = table._replace(game=first)
    return club._replace(seasons=(*club.seasons, first)), table


NEW_SEASON = ClubCommand(
    "newseason",
    needs=(
        *ORGANISER,
        of_table(lambda table: table.status is not Status.PLAYING, Reason.GAME_IS_ON),
        of_club(
            lambda club, sender: (
                _first_game_to_come(club, sender.table) > max(club.seasons, default=0)
            ),
            Reason.ALREADY_SO,
        ),
    ),
    club_effect=_start_season,
    news=News.NEW_SEASON,
    question=Question(
        N_("Start a new season"),
        N_("Start a new season? The totals begin again, and this one stays readable."),
        N_("Yes, start it"),
    ),
)
