"""Seats that the host has named for friends, and taking one."""

from math import inf

from engine.poker.rules import PersonId, Seat
from engine.table import accounts, seating
from engine.table.log import Noted, Outcome
from engine.table.messages import News, Reason, Refused
from engine.table.roster import row_of
from engine.table.state import SECONDS_TO_SIT, Occupant, Role, Status, Table

_MAKER = 0  # the first occupant of the first seat, which was never anyone's to claim


def friend_of(table: Table, occupant: Occupant) -> PersonId:
    """Whom the seat was named for."""
    return table.named_seats.kept_for.get(occupant.seat, table.person_of(occupant))


def is_claimable(table: Table, occupant: Occupant) -> bool:
    """A named seat waits for its friend. It does so again if the wrong person took it and left."""
    if occupant.role in (Role.SEATED, Role.COMPUTER):
        return False
    if table.roster.person(friend_of(table, occupant)).computer:
        return False
    if occupant.role is Role.INVITED:
        return occupant.in_game and table.status is not Status.OVER
    if table.open or table.options.open:  # there, friends come by their nicknames
        return False
    if occupant.role is Role.REMOVED:
        return table.takes_entries
    # Of two players, one who quits ends the game. The friend can still sit, for the next.
    is_in_time = table.takes_entries or table.status is Status.OVER
    was_claimed = occupant.id != _MAKER and occupant.seat in table.named_seats.freed_at
    return is_in_time and was_claimed and occupant.stack > 0


def closing_times(table: Table, created_at: int) -> dict[Seat, float]:
    """For each seat that can be claimed: until when. A table that was restored has no creation."""
    found: dict[Seat, float] = {}
    for one in table.occupants:
        if not is_claimable(table, one):
            continue
        if one.role is Role.REMOVED:
            found[one.seat] = table.named_seats.freed_at.get(one.seat, 0) + SECONDS_TO_SIT
        elif created_at:
            found[one.seat] = inf if table.status is Status.WAITING else created_at + SECONDS_TO_SIT
    return found


def with_computers_of_their_own(table: Table) -> Table:
    """At a cash game's start. Nobody is to owe or win anything for a friend who has not come."""
    if table.options.game.plays_for_friends:
        return table
    for one in table.occupants:
        friend = table.person_of(one)
        if one.role is Role.INVITED and not table.roster.person(friend).computer:
            table, _computer = seating.replace(table, one.seat, Role.INVITED)
            table = table.with_named_seats(
                kept_for={**table.named_seats.kept_for, one.seat: friend}
            )
    return table


def claim(table: Table, seat: Seat) -> tuple[Outcome, PersonId]:
    named = table.seats[seat]
    if named is None or not is_claimable(table, named):
        is_computer = named and named.role is Role.COMPUTER
        raise Refused(Reason.COMPUTER_SEAT if is_computer else Reason.SEAT_TAKEN)
    person = friend_of(table, named)
    if person != table.person_of(named):
        table, _ = seating.replace(table, seat, Role.SEATED, person)
    elif named.role is Role.INVITED:
        table = table.with_occupant(named._replace(role=Role.SEATED))
    else:
        table, person = _in_place_of(table, named)
    return Outcome(table.with_person(person, awaited=False), [Noted(person, News.JOINED)]), person


def _in_place_of(table: Table, gone: Occupant) -> tuple[Table, PersonId]:
    """A new person, with the nickname and the row of the one who left, and none of their cards."""
    earlier = table.person_of(gone)
    if table.status is Status.OVER:
        account = accounts.of_occupant(table, gone)
        table, person = seating.replace(table, gone.seat, Role.SEATED)
        guest = table.occupant_of(person)
        assert guest
        table = accounts.with_account(seating.pass_row(table, earlier, person), guest, account)
    else:
        table, person = seating.take_seat(table, None, earlier, None)
    name, key, *_ = table.roster.person(earlier)
    row = row_of(table.roster.people, earlier)
    return table.with_person(person, name=name, key=key, row=row), person
