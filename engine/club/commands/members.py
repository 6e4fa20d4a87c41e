"""Members' nicknames and roles, freeing a member's seat, and dropping one."""

from functools import partial

from engine.club import answers, membership
from engine.club.commands.command import (
    MEMBER,
    ORGANISER,
    OWNER,
    ClubCommand,
    Result,
    at_a_club,
    of_club,
)
from engine.club.state import Club
from engine.poker.rules import PersonId
from engine.table import hosting, seating
from engine.table.commands import coming_and_going, own_seat, privacy
from engine.table.commands.coming_and_going import person_in_seat
from engine.table.commands.command import Act, Command, Question, never, of_sender
from engine.table.log import Noted, Outcome
from engine.table.messages import N_, News, Reason, Refused
from engine.table.roster import Admission
from engine.table.state import Table


def _rename(club: Club, act: Act) -> Result:
    own_seat.check_new_name(act)
    name, key = act.order.nickname
    return club.with_person(act.person, name=name, key=key), act.table


RENAME = at_a_club(own_seat.RENAME, needs=(MEMBER,), club_effect=_rename)


def _keep_mutes(command: Command, club: Club, act: Act) -> Result:
    table = command.effect(act)
    assert isinstance(table, Table)
    return club.with_person(act.person, mutes=table.roster.person(act.person).mutes), table


MUTE, UNMUTE = (
    at_a_club(one, needs=(MEMBER, *one.needs), club_effect=partial(_keep_mutes, one))
    for one in (privacy.MUTE, privacy.UNMUTE)
)
FORGET = at_a_club(
    privacy.FORGET,
    needs=(
        of_club(lambda club, me: me.person in club.people, Reason.UNKNOWN_TO_CLUB),
        of_club(
            lambda club, me: club.people[me.person].admission is not Admission.REPLACED,
            Reason.REPLACED,
        ),
    ),
    club_effect=lambda club, act: (membership.forget(club, act.person), privacy.FORGET.effect(act)),
)


def _free_seat(act: Act) -> Outcome:
    """It is no drop: they stay a member, and keep their notices."""
    person = person_in_seat(act.table, act.order.number)
    return seating.remove(act.table, act.secret, person, act.person, act.now)


REMOVE = at_a_club(coming_and_going.REMOVE, needs=ORGANISER, effect=_free_seat)


def _hand_over(club: Club, act: Act) -> Result:
    person = person_in_seat(act.table, act.order.number)
    if not club.person(person).welcome:
        raise Refused(Reason.NO_SUCH_MEMBER)
    organisers = tuple(one for one in club.organisers if one != person)
    return club._replace(owner=person, organisers=organisers), coming_and_going.HAND_OVER.effect(
        act
    )


HAND_OVER = at_a_club(coming_and_going.HAND_OVER, needs=OWNER, club_effect=_hand_over)


def _member_named(club: Club, act: Act) -> PersonId:
    if (person := membership.called(club, act.order.nickname, but=act.person)) is None:
        raise Refused(Reason.NO_SUCH_MEMBER)
    return person


def _junior_named(club: Club, act: Act) -> PersonId:
    person = _member_named(club, act)
    if hosting.rank_by_right(act.table, person) >= act.rank:
        raise Refused(Reason.OUTRANKED)
    return person


def has_no_seat_number(game: Table, person: PersonId) -> bool:
    """Whether they are in the game, where `remove3` cannot name them."""
    return person in game.plan.queue or (game.kind.directed and game.is_in_a_seat(person))


def _unseat(club: Club, act: Act) -> Result:
    if not has_no_seat_number(act.game, person := _junior_named(club, act)):
        raise Refused(Reason.NOT_IN_THE_GAME)
    return club, answers.remove(act, person)


UNSEAT = ClubCommand(
    "unseat",
    needs=(
        *ORGANISER,
        of_sender(lambda me: me.game.plan.queue or me.game.field.tables, Reason.NOT_IN_THE_GAME),
    ),
    club_effect=_unseat,
    stale=never,
    takes_nickname=True,
    question=coming_and_going.REMOVE.question,
)


def _drop(club: Club, act: Act) -> Result:
    person = _junior_named(club, act)
    return membership.drop(club, person), answers.remove(act, person)


DROP = ClubCommand(
    "drop",
    needs=ORGANISER,
    club_effect=_drop,
    stale=never,
    takes_nickname=True,
    question=Question(
        N_("Drop"), N_("Drop {name} from the club? Their results stay."), N_("Yes, drop")
    ),
)


def _promote(club: Club, act: Act) -> Result:
    if (person := _member_named(club, act)) in club.organisers:
        raise Refused(Reason.ALREADY_SO)
    table = hosting.after_leaving(act.table, person)  # an organiser stands in for nobody
    club = club._replace(organisers=(*club.organisers, person))
    return club, Outcome(table, [Noted(person, News.PROMOTED)])


def _demote(club: Club, act: Act) -> Result:
    if (person := _member_named(club, act)) not in club.organisers:
        raise Refused(Reason.ALREADY_SO)
    club = club._replace(organisers=tuple(one for one in club.organisers if one != person))
    return club, Outcome(act.table, [Noted(person, News.DEMOTED)])


PROMOTE = ClubCommand(
    "promote",
    needs=OWNER,
    club_effect=_promote,
    stale=never,
    takes_nickname=True,
    question=Question(
        N_("Make organiser"),
        N_("Make {name} an organiser? They can then run games, and admit and drop members."),
        N_("Yes, do it"),
    ),
)
DEMOTE = ClubCommand(
    "demote",
    needs=OWNER,
    club_effect=_demote,
    stale=never,
    takes_nickname=True,
    question=Question(
        N_("Take the role back"), N_("Make {name} a plain member again?"), N_("Yes, do it")
    ),
)
