"""One table of a field: opening it, seating a player who brings their chips, and freeing seats."""

from engine.poker.hand import clockwise, replaced
from engine.poker.rules import MOST_SEATS, PersonId, Seat
from engine.poker.stakes import move_on
from engine.table import accounts, seating
from engine.table.bookkeeping import Account, FieldTable, Pending, Plan
from engine.table.roster import Roster
from engine.table.state import Occupant, Role, Table, without


def opened(game: Table, number: int, table_id: int) -> Table:
    """With nobody seated yet."""
    return Table(
        table_id, game.options, (None,) * game.options.seats, game.acted_at, game.turn_at,
        game.status, game.game, level=game.level, played=game.played, open=game.open, shared=True,
        paused_after=0 if game.paused else None, ending=game.ending, table_number=number,
        roster=Roster(game.roster.people), hosts=game.hosts, plan=Plan(note=game.plan.note),
        pending=Pending(break_until=game.pending.break_until),
    )  # fmt: skip


def rebuilt(game: Table, number: int) -> Table:
    """For a store that has lost this table alone. The game has its chips as of its last hand."""
    known = game.field.tables[number]
    table = opened(game, number, known.id)
    for seat, person in enumerate(known.people):
        if person is not None and not (account := game.ledger.departed[person]).exit:
            table = with_player(table, seat, person, account)
    return table


def summary(table: Table) -> FieldTable:
    people = tuple(one and table.person_of(one) for one in table.seats)
    return FieldTable(
        table.id, people, table.hand is None, not all(one.away for one in table.players)
    )


def free_seats(table: Table) -> list[Seat]:
    """In the order in which the big blind reaches them."""
    big = table.positions.big if table.positions else -1
    return [seat for seat in clockwise(big, len(table.seats)) if table.seats[seat] is None]


def next_big_blind(table: Table) -> Occupant:
    players = {one.seat: one for one in table.players}
    if table.positions is None:
        return players[max(players)]
    return players[move_on(table.options.rules, table.positions, players, len(table.seats)).big]


def with_player(
    table: Table,
    seat: Seat,
    person: PersonId,
    account: Account,
    as_they_were: Occupant | None = None,
) -> Table:
    """Whoever was away at their last table is so here too."""
    table, _ = seating.replace(table, seat, Role.SEATED, person)
    occupant = table.seats[seat]
    assert occupant
    if as_they_were:
        occupant = occupant._replace(misses=as_they_were.misses, sits_out=as_they_were.sits_out)
    return accounts.with_account(table, occupant, account._replace(exit=0))


def without_occupant(table: Table, occupant: Occupant) -> Table:
    """Between hands. The seat remembers how many it has had, so that no id comes twice."""
    roster, person = table.roster, table.person_of(occupant)
    table = table._replace(seats=replaced(table.seats, occupant.seat, None))
    return table.with_ledger(bought=without(table.ledger.bought, person)).with_roster(
        person_ids=without(roster.person_ids, occupant.id),
        lost_occupants={**roster.lost_occupants, occupant.seat: occupant.id // MOST_SEATS + 1},
    )
