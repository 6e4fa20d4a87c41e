"""A table's games: starting one, ending it, opening the next, and changing their options."""

from engine.poker.rules import MOST_SEATS, PersonId
from engine.table import hosting, seating
from engine.table.messages import Reason, Refused
from engine.table.options import Options
from engine.table.roster import Pending
from engine.table.state import Occupant, Role, Status, Table


def finish(table: Table) -> Table:
    return table._replace(status=Status.OVER, paused_after=None)


def all_want_another(table: Table) -> bool:
    asked = any(one.again for one in table.occupants)
    return asked and all(one.again for one in table.people) and len(_stayers(table)) > 1


def _stayers(table: Table) -> list[Occupant]:
    return [one for one in table.occupants if one.again or not one.gone]


def start(table: Table, now: int) -> Table:
    """The game that waits, or another with the same people."""
    if table.status is Status.WAITING:
        return table._replace(status=Status.PLAYING, turn_at=now)
    stayers = _stayers(table)
    options = next_options(table)._replace(seats=len(table.seats))

    def for_next_game(one: Occupant) -> Occupant:
        if one not in stayers:
            return Occupant(one.id, one.role, 0, buy_ins=0)
        return Occupant(one.id, Role.SEATED if one.gone else one.role, options.stack)

    seats = tuple(one and for_next_game(one) for one in table.seats)
    new = _following(table, options, seats, now)._replace(status=Status.PLAYING)
    while len(new.players) < 2:  # the host will not wait, and nobody plays alone
        empty = next(seat for seat, one in enumerate(new.seats) if one is None or one.gone)
        new, _ = seating.replace(new, empty, Role.COMPUTER)
    return new


def open_next(table: Table, host: PersonId, now: int) -> Table:
    """A game that waits for its host, with only them and the computers seated."""
    options = next_options(table)._replace(open=True)
    computers = [
        table.person_of(one) for one in table.occupants if one.role is Role.COMPUTER and one.buy_ins
    ]
    earlier = max(one.id // MOST_SEATS for one in table.occupants) + 1
    new = _following(table, options, (None,) * options.seats, now)
    new = new._replace(earlier_occupants=earlier, host_seat=0).with_roster(stays={})
    for seat, person in enumerate([host, *computers][: options.seats]):
        new, _ = seating.replace(new, seat, Role.COMPUTER if seat else Role.SEATED, person)
    return new


def _following(
    table: Table, options: Options, seats: tuple[Occupant | None, ...], now: int
) -> Table:
    """The next game. It keeps the people, and none of the chips."""
    roster, seated = table.roster, set(map(table.person_of, table.occupants))
    people = {
        person: one
        for person, one in roster.people.items()
        if person in seated or roster.knock_of(person) or (one.member and not one.computer)
    }
    roster = roster._replace(
        people=roster.people if len(people) == len(roster.people) else people,
        departed={}, bought={}, freed_at={}, incomplete=False, owner=hosting.owner(table),
    )  # fmt: skip
    return Table(
        table.id, options, seats, now, now, Status.WAITING, table.game + 1,
        host_seat=table.host_seat, open=table.open, shared=table.shared,
        earlier_occupants=table.earlier_occupants, roster=roster, pending=Pending(),
    )  # fmt: skip


def next_options(table: Table) -> Options:
    """The options with what the host has changed. `ask` never waits for the next hand."""
    return (table.pending.options or table.options)._replace(ask=table.options.ask)


def with_next_options(table: Table) -> Table:
    """Between hands, or before the first."""
    options = next_options(table)
    table = table.with_pending(options=None)
    if table.status is not Status.WAITING:
        return table._replace(options=options)
    used = max(one.seat for one in table.occupants) + 1
    if options.seats < used:
        raise Refused(Reason.SEATS_IN_USE, least=used)
    seats = (*table.seats, *[None] * MOST_SEATS)[: options.seats]
    if (options.stack, options.cash) != (table.options.stack, table.options.cash):
        seats = tuple(
            one._replace(stack=options.stack) if one and one.buy_ins else one for one in seats
        )
        table = table.with_roster(bought={}).with_pending(top_ups={})
    return table._replace(options=options, seats=seats)


def with_computers(table: Table, count: int) -> Table:
    """Before a game starts: that many computers, or as many as there are seats for."""
    computers = [one for one in table.occupants if one.role is Role.COMPUTER]
    for one in computers[count:]:
        table = table.with_occupant(Occupant(one.id, Role.REMOVED, 0, buy_ins=0))
    empty = [seat for seat, one in enumerate(table.seats) if one is None or one.gone]
    for seat in empty[: max(count - len(computers), 0)]:
        table, _ = seating.replace(table, seat, Role.COMPUTER)
    return table
