"""Taking a seat, and losing one."""

from engine.poker.play import Debt
from engine.poker.rules import MOST_SEATS, Chips, PersonId, Seat
from engine.table import accounts, dealing, hosting
from engine.table.log import Event, Noted, Outcome
from engine.table.messages import News, Reason, Refused
from engine.table.roster import Account
from engine.table.state import Occupant, Role, Status, Table, without


def why_no_entry(table: Table) -> Reason | None:
    if table.status is Status.OVER:
        return Reason.NO_GAME_OPEN if table.options.club else Reason.OVER
    return None if table.takes_entries else Reason.ENTRY_OVER


def free_seat(table: Table) -> Seat | None:
    """An empty seat, else that of the computer whose going changes the hand least."""
    for seat, occupant in enumerate(table.seats):
        if occupant is None or occupant.gone:
            return seat
    roles = [Role.COMPUTER] if table.status is Status.WAITING else [Role.COMPUTER, Role.INVITED]
    if not (computers := [one for one in table.occupants if one.role in roles]):
        return None
    return min(computers, key=lambda c: (roles.index(c.role), table.is_live(c), c.stack)).seat


def why_no_seat(table: Table, holder: PersonId | None) -> Reason | None:
    """`holder` has the row of the standings that the one who comes would take up, if any."""
    if reason := why_no_entry(table):
        return reason
    if free_seat(table) is None:
        return Reason.FULL
    account = None if holder is None else accounts.of_person(table, holder)
    if account and not account.stack and not (table.options.cash or table.options.rebuys):
        return Reason.NO_REBUYS
    return None


def is_claimable(table: Table, seat: Seat) -> bool:
    """A named seat waits for its friend, and does so again if the host frees it."""
    occupant = table.seats[seat]
    if occupant is None or table.status is Status.OVER:
        return False
    if occupant.role is Role.REMOVED:
        return table.takes_entries and not table.open and not table.options.open
    return occupant.role is Role.INVITED and occupant.in_game


def take_seat(
    table: Table, person: PersonId | None, holder: PersonId | None, chips: Chips | None
) -> tuple[Table, PersonId]:
    """Seat a person, or a new one, with the chips and the row of `holder`, or with a new row."""
    if reason := why_no_seat(table, holder):
        raise Refused(reason)
    buy_in = accounts.checked_buy_in(table, chips)
    account = None if holder is None else accounts.of_person(table, holder)
    last_stay = table.occupant_of(holder) or table.occupant_of(person)
    if last_stay and table.person_of(last_stay) == person:
        table = table.with_occupant(last_stay._replace(role=Role.SEATED))
    else:
        seat = last_stay.seat if last_stay else free_seat(table)
        assert seat is not None
        table = _without_old_stay(table, person)
        table, person = replace(table, seat, Role.SEATED, person)
    guest = table.occupant_of(person)
    assert guest
    assert person is not None
    if account and holder is not None:
        # Whoever kept their seat has been charged for each blind that passed it.
        debt = last_stay.debt if last_stay else Debt(big=True, small=True)
        table = _pass_row(table, holder, person)
        table = accounts.with_account(table, guest._replace(debt=debt), account._replace(exit=0))
    else:
        debt = Debt(big=table.options.cash and table.number > 0)
        table = accounts.with_account(table, guest._replace(debt=debt), Account(0, 0, 0))
    return _with_chips(table, person, buy_in, chips is not None)._replace(shared=True), person


def _without_old_stay(table: Table, person: PersonId | None) -> Table:
    """A stay that holds no row is left to nobody, so that a person never has two."""
    if (old := table.occupant_of(person)) is None:
        return table
    return replace(table, old.seat, Role.QUIT)[0]


def _pass_row(table: Table, holder: PersonId, person: PersonId) -> Table:
    roster, heirs = table.roster, dict(table.roster.heirs)
    for occupant_id, dealt in zip(table.lineup, table.dealt_people, strict=True):
        if (
            occupant_id is not None
            and not table.occupant(occupant_id)
            and heirs.get(occupant_id, dealt) == holder
        ):
            heirs[occupant_id] = person
    return table.with_roster(departed=without(roster.departed, holder), heirs=heirs)


def _with_chips(table: Table, person: PersonId, buy_in: Chips, asked_for: bool) -> Table:
    """Whoever comes back with chips keeps them all, and may make them up to `buy_in`."""
    guest = table.occupant_of(person)
    assert guest
    if not guest.stack:
        return accounts.buy_in(table, guest, buy_in)
    if asked_for and table.options.cash and buy_in > guest.stack:
        return table.with_pending(top_ups={**table.pending.top_ups, person: buy_in - guest.stack})
    return table


def replace(
    table: Table, seat: Seat, role: Role, person: PersonId | None = None
) -> tuple[Table, PersonId]:
    """A new occupant, who is dealt in from the next hand. A computer first plays this one out."""
    before, skip = table.seats[seat], table.roster.skips.get(seat, 0)
    earlier = table.earlier_occupants + skip
    table = table.with_roster(owner=hosting.owner(table), skips=without(table.roster.skips, seat))
    if before:
        earlier = before.id // MOST_SEATS + 1 + skip
        table = _depart(table, before)
    stack = 0 if role is Role.QUIT else table.options.stack
    debt = Debt(big=table.options.cash and table.number > 0)
    newcomer = Occupant(seat + earlier * MOST_SEATS, role, stack, buy_ins=int(stack > 0), debt=debt)
    if person is not None:
        table = table.with_roster(stays={**table.roster.stays, newcomer.id: person})
    if seat == table.host_seat and (host := table.occupant_of(hosting.acting_host(table))):
        table = table._replace(host_seat=host.seat)  # the role does not go with the seat
    return table.with_occupant(newcomer), table.person_of(newcomer)


def _depart(table: Table, occupant: Occupant) -> Table:
    """Move the occupant's row from the seat to the roster."""
    person, departed = table.person_of(occupant), dict(table.roster.departed)
    if table.number and occupant.buy_ins:
        if not occupant.gone:
            table = dealing.eliminate(table, [occupant])
        account = accounts.of_person(table, person)
        assert account
        departed[person] = account
    return table.with_roster(departed=departed, bought=without(table.roster.bought, person))


def vacate(table: Table, secret: bytes, occupant: Occupant, role: Role, now: int) -> Outcome:
    """Whoever quits folds. A computer plays out the hand of one who is removed."""
    person = table.person_of(occupant)
    events: list[Event] = [Noted(person, News.QUIT if role is Role.QUIT else News.REMOVED)]
    table = table.without_choice_ahead(occupant).with_roster(owner=hosting.owner(table))
    table = table.with_pending(top_ups=without(table.pending.top_ups, person))
    gone = Occupant(
        occupant.id, role, occupant.stack, occupant.buy_ins, occupant.exit, occupant.debt
    )
    if table.status is Status.WAITING and (
        table.open or table.options.open or role is Role.REMOVED
    ):
        return Outcome(accounts.with_account(table, gone, Account(0, 0, 0)), events)
    table = table.with_occupant(gone)
    if table.status is Status.OVER:
        return Outcome(table, events)
    table = dealing.eliminate(table, [gone])
    if role is Role.REMOVED or not table.is_live(gone):
        return Outcome(table, events)
    table, folded = dealing.withdraw(table, secret, gone.seat, now)
    return Outcome(table, events + folded)
