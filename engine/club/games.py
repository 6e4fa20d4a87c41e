"""A club's games. Each is an ordinary table, which the club tells who its people are."""

from collections.abc import Callable

from engine.club import answers, membership
from engine.club.state import MEMBER_IDS, Club, Step, new_member_id
from engine.poker.rules import MOST_SEATS, Chips, PersonId
from engine.table import games, hosting
from engine.table.bookkeeping import Ledger
from engine.table.log import Outcome
from engine.table.options import Options
from engine.table.roster import People, Person
from engine.table.state import CODES, ID_BITS, Status, Table


def found(name: str, table: Table, dice: Callable[[], int]) -> tuple[Club, Table]:
    """A club of a new table's people. That table is their first game."""
    people: dict[PersonId, Person] = {}
    person_ids = {}
    for occupant_id, one in table.roster.people.items():
        if not one.name:
            text, key = membership.numbered_nickname(table.roster.people, occupant_id + 1)
            table = table.with_person(occupant_id, name=text, key=key)
        person_ids[occupant_id] = new_member_id(people, dice())
        people[person_ids[occupant_id]] = table.roster.people[occupant_id]
    founder = person_ids[0]
    club = Club(name, table.id, table.id, founder, founder, people)
    club = club._replace(host_admits=table.options.host_admits)
    return club, briefed(table.with_roster(people={}, person_ids=person_ids), club)


def briefed(table: Table, club: Club) -> Table:
    """The table, with the club's people, hosts and door."""
    table = table.with_roster(people={**own_people(table, club), **club.people})
    table = table.with_hosts(owner=club.owner, organisers=club.organisers)
    return table.with_door(club.open, club.host_admits)


def own_people(table: Table, club: Club) -> People:
    """Those whom only the table knows: computers, and players whom a backup lacks."""
    people = table.roster.people
    own = sorted(people.keys() - club.people.keys())
    return {one: people[one] for one in own if people[one].computer or people[one].welcome}


def seat_if_possible(club: Club, table: Table, person: PersonId, chips: Chips | None) -> Outcome:
    return answers.say_yes(briefed(table, club), person, chips)


def follow(earlier: Club, before: Table, step: Step, dice: Callable[[], int], now: int) -> Step:
    """What the club does after any change, and before any card is dealt.

    A game gets a new table when it opens, and another when it starts. So a backup from before the
    start knows nothing of its cards, and cannot deal them again.
    """
    club, (table, events) = step
    if table.status is Status.OVER and _rematch_is_agreed(table):
        table = games.start(table, now)
    starts = before.status is Status.WAITING and table.status is Status.PLAYING
    if starts or table.game != before.game:
        # A game that was played elsewhere may have taken the next number.
        number = table.game if table.game == before.game else max(table.game, club.games_ended)
        table = table._replace(id=next_table_id(before.id, dice()), game=number)
        club = club._replace(table_id=table.id)
    if starts:  # a call that was to last a week must not keep out those of this evening
        table = table.with_hosts(call=None)
    if club is not earlier:
        table = briefed(table, club)
        for person in {*table.plan.queue, *table.plan.cannot_come} - set(club.members):
            table = answers.without_answer(table, person)
    table, moved_up = answers.with_list_moved_up(before, table)
    return Step(club, Outcome(table, events + moved_up))


def _rematch_is_agreed(table: Table) -> bool:
    """Players cannot give themselves games: an organiser must be among those who ask."""
    asking = (table.person_of(one) for one in table.occupants if one.again)
    return any(hosting.rank_by_right(table, one) for one in asking) and games.all_want_another(
        table
    )


def next_table_id(last: int, dice: int) -> int:
    """Another id with the same code, which is how a token finds its club."""
    count = (1 << ID_BITS) // CODES
    return (last // CODES + 1 + dice % (count - 1)) % count * CODES + last % CODES


def in_place_of_lost_game(club: Club, now: int) -> Table:
    """For a store that has the club and not its table: a game that is over, and was not played."""
    options = Options(seats=MOST_SEATS, private=True, open=True, club=True)
    # A member from format 3 has an occupant's id, which no computer may now be given.
    counted = (person for person in club.people if 0 <= person < MEMBER_IDS.start)
    table = Table(
        club.table_id, options, (None,) * options.seats, now, now, Status.OVER, club.games_ended,
        shared=True, earlier_occupants=max(counted, default=0) // MOST_SEATS + 1,
        ledger=Ledger(incomplete=True),
    )  # fmt: skip
    return briefed(table, club)
