"""Taking a seat, and losing one."""

from typing import NamedTuple

from engine.poker.play import Debt
from engine.poker.rules import MOST_SEATS, Chips, Seat
from engine.table import dealing
from engine.table.log import Departed, Event, Noted, Outcome
from engine.table.messages import News, Reason, Refused
from engine.table.state import Occupant, Role, Status, Table


class Arrival(NamedTuple):
    """Someone who comes to sit."""

    seat: Seat | None = None  # a seat that the host named; else the table chooses
    left_with: Chips | None = None  # if they have left this game before
    skip: int = 0  # serials to pass over, since a lost store may have given them out


def seat_to_give(table: Table) -> Seat:
    """An empty seat, else that of the computer whose going changes the hand least."""
    if table.status is Status.OVER:
        raise Refused(Reason.OVER)
    if not table.takes_entries:
        raise Refused(Reason.ENTRY_OVER)
    if not table.open:
        raise Refused(Reason.CLOSED)
    for seat, occupant in enumerate(table.seats):
        if occupant is None or occupant.gone:
            return seat
    roles = [Role.COMPUTER] if table.status is Status.WAITING else [Role.COMPUTER, Role.INVITED]
    if not (computers := [one for one in table.occupants if one.role in roles]):
        raise Refused(Reason.FULL)
    return min(computers, key=lambda c: (roles.index(c.role), table.is_live(c), c.stack)).seat


def has_room(table: Table) -> bool:
    try:
        seat_to_give(table)
    except Refused:
        return False
    return True


def is_claimable(table: Table, seat: Seat) -> bool:
    """A named seat waits for its friend, and does so again if the host frees it."""
    occupant = table.seats[seat]
    if occupant is None or table.status is Status.OVER:
        return False
    if occupant.role is Role.REMOVED:
        return table.takes_entries and not table.open and not table.options.open
    return occupant.role is Role.INVITED and occupant.in_game


def sit(table: Table, arrival: Arrival) -> tuple[Outcome, Occupant]:
    seat = seat_to_give(table) if arrival.seat is None else arrival.seat
    before, left_with = table.seats[seat], arrival.left_with
    if arrival.seat is not None:
        if not is_claimable(table, seat):
            computer = before is not None and before.role is Role.COMPUTER
            raise Refused(Reason.COMPUTER_SEAT if computer else Reason.SEAT_TAKEN)
        assert before
        if before.role is Role.INVITED:
            guest = before._replace(role=Role.SEATED)
            return Outcome(table.with_occupant(guest), [Noted(guest.serial, News.JOINED)]), guest
        left_with = table.stack(before)
    stack = table.options.stack
    if left_with is not None and table.number and not table.options.cash:
        # Leaving and sitting again refills no short stack, unless a rebuy would have.
        stack = min(left_with, stack) or stack * table.options.rebuys
        if not stack:
            raise Refused(Reason.NO_REBUYS)
    table, events = replace(table, seat, Role.SEATED, arrival.skip)
    guest = next(one for one in table.occupants if one.seat == seat)
    debt = guest.debt._replace(small=guest.debt.big and left_with is not None)
    guest = guest._replace(stack=stack, debt=debt)
    table = table.with_occupant(guest)._replace(shared=True)
    return Outcome(table, [*events, Noted(guest.serial, News.JOINED)]), guest


def replace(table: Table, seat: Seat, role: Role, skip: int = 0) -> Outcome:
    """A new occupant, who is dealt in from the next hand. A computer first plays this one out."""
    before, serial = table.seats[seat], seat + skip * MOST_SEATS
    events: list[Event] = []
    if before:
        serial += before.serial - seat + MOST_SEATS
        if table.number and before.buy_ins:
            if not before.gone:
                table = dealing.eliminate(table, before)
            left = table.seats[seat]
            assert left
            events.append(Departed(left.serial, table.stack(left), left.buy_ins, left.exit))
    newcomer = Occupant(serial, role, table.options.stack, debt=Debt(big=table.number > 0))
    if seat == table.host_seat and (host := table.host):
        table = table._replace(host_seat=host.seat)  # the role does not go with the seat
    return Outcome(table.with_occupant(newcomer), events)


def vacate(table: Table, secret: bytes, occupant: Occupant, role: Role, now: int) -> Outcome:
    """They fold, and their stack leaves the game."""
    events: list[Event] = [Noted(occupant.serial, News.QUIT if role is Role.QUIT else News.REMOVED)]
    gone = Occupant(occupant.serial, role, occupant.stack, occupant.buy_ins, occupant.exit)
    if table.status is Status.WAITING and (table.open or role is Role.REMOVED):
        return Outcome(table.with_occupant(gone._replace(stack=0, buy_ins=0)), events)
    if table.status is Status.OVER:
        return Outcome(table.with_occupant(gone), events)
    table = dealing.eliminate(table, gone)
    if not table.is_live(gone):
        return Outcome(table, events)
    table, folded = dealing.withdraw(table, secret, gone.seat, now)
    return Outcome(table, events + folded)
