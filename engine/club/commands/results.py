"""An organiser's changes to a season's results. The games themselves are files beside the club."""

from functools import partial

from engine.club.commands.command import ORGANISER, ClubCommand, Result
from engine.club.state import Club
from engine.table.commands.command import Act, Question, never
from engine.table.messages import N_, News


def number_for_another(club: Club, present_game: int) -> int:
    """For a game that was played elsewhere."""
    return max(club.games_ended, present_game + 1)


def _amend(club: Club, act: Act) -> Result:
    if act.order.number is None:
        club = club._replace(games_ended=number_for_another(club, act.table.game) + 1)
    return club._replace(amendments=club.amendments + 1), act.table


_amendment = partial(
    ClubCommand,
    needs=ORGANISER,
    club_effect=_amend,
    stale=never,
    news=News.AMENDED,
    number_in=("game",),
    any_game=True,
)
VOID = _amendment(
    "void",
    question=Question(
        N_("Void this game"),
        N_("Take this game out of its season? Members see that you did, and it can be undone."),
        N_("Yes, do it"),
    ),
)
COUNT = _amendment("count")
RESULT = _amendment("result", text_in="places")
