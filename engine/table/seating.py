"""Taking a seat, and losing one."""

from engine.poker.play import Debt
from engine.poker.rules import MOST_SEATS, Chips, PersonId, Seat
from engine.table import accounts, dealing, hosting, missed_blinds
from engine.table.bookkeeping import Account, Deed, Intervention
from engine.table.log import Event, Noted, Outcome
from engine.table.messages import News, Reason, Refused
from engine.table.roster import row_of
from engine.table.state import Occupant, Role, Status, Table, without


def why_no_entry(table: Table) -> Reason | None:
    if table.status is Status.OVER:
        return Reason.OVER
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


def row_holder(table: Table, row: PersonId | None) -> PersonId | None:
    """Of those who have held that row of results, the one who has its chips in this game."""
    people = table.roster.people
    with_chips = (*map(table.person_of, table.occupants), *table.ledger.departed)
    holders = (one for one in with_chips if row_of(people, one) == row)
    return next((one for one in holders if accounts.of_person(table, one)), None)


def why_no_seat(table: Table, holder: PersonId | None) -> Reason | None:
    """`holder` has the row of the standings that the one who comes would take up, if any."""
    if reason := why_no_entry(table):
        return reason
    if free_seat(table) is None:
        return Reason.FULL
    account = None if holder is None else accounts.of_person(table, holder)
    return Reason.NO_REBUYS if account and not (account.stack or table.takes_rebuys) else None


def take_seat(
    table: Table, person: PersonId | None, holder: PersonId | None, chips: Chips | None
) -> tuple[Table, PersonId]:
    """Seat a person, or a new one, with the chips and the row of `holder`, or with a new row."""
    if reason := why_no_seat(table, holder):
        raise Refused(reason)
    buy_in = accounts.checked_buy_in(table, chips)
    account = None if holder is None else accounts.of_person(table, holder)
    earlier = table.occupant_of(holder) or table.occupant_of(person)
    if earlier and table.person_of(earlier) == person:
        table = table.with_occupant(earlier._replace(role=Role.SEATED))
    else:
        seat = earlier.seat if earlier else free_seat(table)
        assert seat is not None
        table = _without_earlier_occupant(table, person)
        table, person = replace(table, seat, Role.SEATED, person)
    guest = table.occupant_of(person)
    assert guest
    assert person is not None
    if account and holder is not None:
        # Whoever kept their seat has been charged for each blind that passed it.
        debt = earlier.debt if earlier else Debt(big=True, small=True)
        table = pass_row(table, holder, person)
        table = accounts.with_account(table, guest._replace(debt=debt), account._replace(exit=0))
    else:
        debt = missed_blinds.of_newcomer(table)
        table = accounts.with_account(table, guest._replace(debt=debt), Account(0, 0, 0))
    return _with_chips(table, person, buy_in, chips is not None)._replace(shared=True), person


def _without_earlier_occupant(table: Table, person: PersonId | None) -> Table:
    """An occupant that holds no row is left to nobody, so that a person is never two."""
    if (old := table.occupant_of(person)) is None:
        return table
    return replace(table, old.seat, Role.QUIT)[0]


def pass_row(table: Table, holder: PersonId, person: PersonId) -> Table:
    """With it go what the hand in play still gives it, and the blinds that it has missed."""
    ledger, row_holders = table.ledger, dict(table.ledger.row_holders)
    for dealt, who in zip(table.lineup, table.dealt_people, strict=True):
        if (
            dealt is not None
            and not table.occupant(dealt)
            and row_holders.get(dealt, who) == holder
        ):
            row_holders[dealt] = person
    missed = {person if who == holder else who: one for who, one in ledger.missed_blinds.items()}
    return table.with_ledger(
        departed=without(ledger.departed, holder), row_holders=row_holders, missed_blinds=missed
    )


def _with_chips(table: Table, person: PersonId, buy_in: Chips, asked_for: bool) -> Table:
    """Whoever comes back with chips keeps them all, and may make them up to `buy_in`."""
    guest = table.occupant_of(person)
    assert guest
    if not guest.stack:
        return accounts.buy_in(table, guest, buy_in)
    if asked_for and table.options.game.tops_up and buy_in > guest.stack:
        return table.with_pending(top_ups={**table.pending.top_ups, person: buy_in - guest.stack})
    return table


def replace(
    table: Table, seat: Seat, role: Role, person: PersonId | None = None
) -> tuple[Table, PersonId]:
    """A new occupant, who is dealt in from the next hand. A computer first plays this one out."""
    before, roster = table.seats[seat], table.roster
    earlier = before.id // MOST_SEATS + 1 if before else table.earlier_occupants
    earlier += roster.lost_occupants.get(seat, 0)
    table = table.with_hosts(owner=hosting.owner(table))
    table = table.with_roster(lost_occupants=without(roster.lost_occupants, seat))
    table = table.with_named_seats(kept_for=without(table.named_seats.kept_for, seat))
    if before:
        table = _depart(table, before)
    stack = 0 if role is Role.QUIT else table.options.stack
    debt = missed_blinds.of_newcomer(table)
    newcomer = Occupant(seat + earlier * MOST_SEATS, role, stack, int(stack > 0), debt=debt)
    if person is not None:
        table = table.with_roster(person_ids={**roster.person_ids, newcomer.id: person})
    if seat == table.host_seat and (host := table.occupant_of(hosting.acting_host(table))):
        table = table._replace(host_seat=host.seat)  # the role does not go with the seat
    return table.with_occupant(newcomer), table.person_of(newcomer)


def _depart(table: Table, occupant: Occupant) -> Table:
    """Move the occupant's row from the seat to the ledger."""
    person, departed = table.person_of(occupant), dict(table.ledger.departed)
    if table.number and occupant.buy_ins:
        if not occupant.gone:
            table = dealing.eliminate(table, [occupant])
        account = accounts.of_person(table, person)
        assert account
        departed[person] = account
    return table.with_ledger(departed=departed, bought=without(table.ledger.bought, person))


def remove(table: Table, secret: bytes, person: PersonId, by: PersonId, now: int) -> Outcome:
    """Free the person's seat, if they have one, and end any part that they have as a stand-in."""
    table = hosting.after_leaving(table, person)
    if (target := table.occupant_of(person)) is None:
        return Outcome(table, [])
    if target.gone:
        return Outcome(table.with_occupant(target._replace(again=False)), [])
    if target.in_game and target.stack:
        table = accounts.with_intervention(table, Intervention(Deed.REMOVED, by, person))
    return vacate(table, secret, target, Role.REMOVED, now)


def vacate(table: Table, secret: bytes, occupant: Occupant, role: Role, now: int) -> Outcome:
    """Whoever quits folds. A computer plays out the hand of one who is removed."""
    person = table.person_of(occupant)
    events: list[Event] = [Noted(person, News.QUIT if role is Role.QUIT else News.REMOVED)]
    table = hosting.after_leaving(table.without_choice_ahead(occupant), person)
    table = table.with_pending(top_ups=without(table.pending.top_ups, person))
    table = table.with_named_seats(freed_at={**table.named_seats.freed_at, occupant.seat: now})
    gone = Occupant(
        occupant.id, role, occupant.stack, occupant.buy_ins, occupant.exit, occupant.debt
    )
    if table.status is Status.WAITING and (table.waits_for_host or role is Role.REMOVED):
        return Outcome(accounts.with_account(table, gone, Account(0, 0, 0)), events)
    table = table.with_occupant(gone)
    if table.status is Status.OVER:
        return Outcome(table, events)
    if occupant.in_game:
        table = dealing.eliminate(missed_blinds.counted_from_now(table, gone), [gone])
    if role is Role.REMOVED or not table.is_live(gone):
        return Outcome(table, events)
    table, folded = dealing.withdraw(table, secret, gone.seat, now)
    return Outcome(table, events + folded)
