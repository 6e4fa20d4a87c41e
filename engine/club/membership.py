"""Who gets into a club, who waits for a yes, and what a yes, a no or a drop does."""

from itertools import count

from engine.club.state import MOST_MEMBERS, Club
from engine.poker.rules import Chips, PersonId
from engine.table.commands.privacy import erased
from engine.table.door import MOST_KNOCKS
from engine.table.kinds import SLOW
from engine.table.messages import Reason
from engine.table.roster import (
    Admission,
    Nickname,
    People,
    Person,
    holders,
    nickname_needs_a_yes,
    row_of,
)

# How many are remembered of those who hold no nickname. A member who was dropped always is.
_KEPT = {Admission.UNANSWERED: 30, Admission.TURNED_DOWN: 200, Admission.FORGOTTEN: 200}


def numbered_nickname(people: People, least: int = 0) -> Nickname:
    """For a program that gives none. It is a nickname like any other, in every language."""
    keys = {one.key for one in people.values()}
    number = next(n for n in count(least or len(people) + 1) if f"player{n}" not in keys)
    return Nickname(f"Player {number}", f"player{number}")


def called(club: Club, nickname: Nickname, but: PersonId) -> PersonId | None:
    """The other member who has that nickname. A club of format 3 may have two that are alike."""
    alike = [one for one in holders(club.people, nickname.key, but) if club.people[one].welcome]
    return min(alike, key=lambda one: club.people[one].name != nickname.text, default=None)


def claimed_by(club: Club, me: Person) -> PersonId | None:
    """The member, or former member, whose nickname a stranger has given."""
    if me.holds_nickname:
        return None
    alike = holders(club.people, me.key)
    return min(alike, key=lambda one: not club.people[one].welcome, default=None)


def is_stranger(club: Club, me: Person) -> bool:
    """Whether the club has never known them, or their nickname."""
    known = me.needs_a_yes or nickname_needs_a_yes(club.people, me.key)
    return not known and claimed_by(club, me) is None


def must_wait(club: Club, me: Person) -> bool:
    return club.host_admits or not is_stranger(club, me)


def why_no_room(club: Club, me: Person) -> Reason | None:
    """Someone who is to be a member that the club has already takes no more room."""
    claimed = claimed_by(club, me)
    if len(club.people) < MOST_MEMBERS or (claimed is not None and club.people[claimed].welcome):
        return None
    admissions = [one.admission for one in club.people.values()]
    return Reason.CLUB_FULL if admissions.count(Admission.IN) >= MOST_MEMBERS else None


def why_not_asking(club: Club, me: Person) -> Reason | None:
    """Why someone who is no member could neither come in nor wait."""
    if not club.open:
        return Reason.CLOSED
    if len(club.door.knocks) >= MOST_KNOCKS and must_wait(club, me):
        return Reason.TOO_MANY_KNOCKS
    return why_no_room(club, me)


def ask(club: Club, person: PersonId, me: Person, chips: Chips | None, now: int) -> Club:
    """They come in, or they wait. A wait hinders nobody, whatever nickname it is under."""
    waits = must_wait(club, me)
    club = club._replace(people={**club.people, person: me})
    if not waits:
        return admit(club, person)
    door = club.door.with_knock(person, now + SLOW.time_to_admit, chips)
    return _without_old_strangers(club._replace(door=door))


def admit(club: Club, person: PersonId) -> Club:
    """Under another's nickname, they are from now on that member, with none of their secrets."""
    earlier = claimed_by(club, club.people[person])
    club = club.with_person(person, admission=Admission.IN)
    if not club.person(club.owner).welcome:  # everyone else has asked to be erased
        club = club._replace(owner=person)
    if earlier is None:
        return club._replace(door=club.door.without([person]))
    name, row = club.people[earlier].name, row_of(club.people, earlier)
    club = club.with_person(person, name=name, row=row)
    return club.with_person(earlier, admission=Admission.REPLACED)._replace(
        door=club.door.without([person, earlier]),
        organisers=tuple(person if one == earlier else one for one in club.organisers),
    )


def deny(club: Club, person: PersonId) -> Club:
    if not club.people[person].needs_a_yes:
        club = club.with_person(person, admission=Admission.TURNED_DOWN)
    return _without_old_strangers(club._replace(door=club.door.without([person])))


def drop(club: Club, person: PersonId) -> Club:
    organisers = tuple(one for one in club.organisers if one != person)
    return club.with_person(person, admission=Admission.PUT_OUT)._replace(organisers=organisers)


def forget(club: Club, person: PersonId) -> Club:
    """An owner who goes leaves the club to an organiser, or else to its oldest member."""
    people = {**club.people, person: erased(club.people[person])}
    if club.people[person].holds_nickname:  # which they may have had under earlier PINs too
        row = row_of(people, person)
        people |= {p: erased(one) for p, one in people.items() if row_of(people, p) == row}
    club = club._replace(people=people, door=club.door.without([person]))
    heirs = [one for one in (club.owner, *club.organisers, *club.members) if one != person]
    owner = heirs[0] if heirs else person
    organisers = tuple(one for one in club.organisers if one not in (person, owner))
    return _without_old_strangers(club._replace(owner=owner, organisers=organisers))


def _without_old_strangers(club: Club) -> Club:
    forgotten = []
    for admission, kept in _KEPT.items():
        such = [person for person, one in club.people.items() if one.admission is admission]
        forgotten += [person for person in such[:-kept] if not club.door.knock_of(person)]
    if not forgotten:
        return club
    return club._replace(people={p: one for p, one in club.people.items() if p not in forgotten})
