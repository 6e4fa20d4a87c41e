"""Bringing a table back from a token, when the store has lost it or has only an older state."""

from dataclasses import replace

from engine.poker.rules import MOST_SEATS
from engine.table import machine
from engine.table.door import Arrival
from engine.table.roster import Roster
from engine.table.standings import standings
from engine.table.state import Role, Status, Table, without
from wapoker.common.errors import ClubLost, Expired
from wapoker.live import lifetimes
from wapoker.rows.record import Record
from wapoker.sealing.tokens import Ticket

LEAST_SKIP, SKIP_BITS = 64, 10


def restored(stored: Record | None, ticket: Ticket, now: float, idle: int, dice: int) -> Record:
    """The log cannot lead up to the token's state, so it starts anew."""
    table = ticket.table
    record = stored or Record(table, ticket.key.id, ticket.key.fingerprint)
    if table.options.club and not (stored and stored.table.options.club):
        table = _without_club(table, now, idle)
    elif now >= lifetimes.restores_until(table, idle):
        raise Expired
    same_game = stored is not None and table.game == stored.table.game
    roster = _roster_for(table, stored.table.roster if stored else Roster(), same_game, dice)
    table = table._replace(
        roster=roster._replace(club_lost=roster.club_lost or table.roster.club_lost)
    )
    if table.options.cash and not table.number:  # nobody has won or lost anything yet
        table = table.with_roster(
            bought={table.person_of(one): one.stack for one in table.occupants}
        )
    has_had_others = any(one.id // MOST_SEATS > table.earlier_occupants for one in table.occupants)
    bought_freely = table.options.buy_in_range[0] != table.options.buy_in_range[1]
    adds_up = not sum(row.gain for row in standings(table))
    if table.number and (has_had_others or bought_freely or not adds_up):
        table = table.with_roster(incomplete=True)
    return replace(
        record, table=table, created_at=0, events=(), dropped=record.dropped + len(record.events),
        results=record.results if same_game else (), ended_at=0,
    ).named()  # fmt: skip


def _without_club(table: Table, now: float, idle: int) -> Table:
    """A club is in the store alone. Only a game that was being played there comes back."""
    plain = table._replace(options=table.options._replace(club=False))
    if table.status is not Status.PLAYING or now >= lifetimes.after_a_short_silence(plain, idle):
        raise ClubLost(may_have_lapsed=now >= lifetimes.expires_at(table, idle))
    return plain.with_roster(club_lost=True)


def _roster_for(table: Table, known: Roster, same_game: bool, dice: int) -> Roster:
    """What an older roster still says truly of the table."""
    skip, kept = LEAST_SKIP + dice, known if same_game else Roster()
    seated = {known.stays.get(one.id, one.id) for one in table.occupants}
    return known._replace(
        departed={person: row for person, row in kept.departed.items() if person not in seated},
        bought={}, heirs={}, call=None, freed_at={}, incomplete=kept.incomplete,
        skips=dict.fromkeys(range(len(table.seats)), skip),
        last_unseated=known.last_unseated - skip, last_knock=known.last_knock + skip,
    )  # fmt: skip


def with_what_the_token_knows(record: Record, ticket: Ticket, secret: bytes, now: int) -> Record:
    """A table that came back from another's token may lack this person's stay, or their claim."""
    table = record.table
    if (me := table.occupant(ticket.occupant_id)) is None:
        return record
    if table.person_of(me) == me.id != ticket.person and not table.occupant_of(ticket.person):
        roster = table.roster
        people = {ticket.person: roster.person(me.id), **without(roster.people, me.id)}
        table = table.with_roster(
            stays={**roster.stays, me.id: ticket.person}, people=people,
            departed=without(roster.departed, ticket.person),
            owner=ticket.person if roster.owner == me.id else roster.owner,
        )  # fmt: skip
        if me.id in roster.bought:
            table = table.with_roster(
                bought={
                    **without(roster.bought, me.id),
                    ticket.person: roster.bought[me.id],
                }
            )
        return replace(record, table=table)
    if me.role is Role.INVITED and me.in_game and table.status is not Status.OVER:
        return record.after(machine.sit(table, Arrival(seat=me.seat), now)[0], secret, now)
    return record
