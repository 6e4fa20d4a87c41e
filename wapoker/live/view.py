"""All that one viewer is told of a table. Pages and JSON are made from this alone."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from math import inf
from typing import NamedTuple

from engine.club import commands as club_commands
from engine.club.state import Club
from engine.poker.cards import Cards
from engine.poker.chance import Chance
from engine.poker.events import Ended
from engine.poker.rules import PersonId, Seat
from engine.table import claims, hosting, levels, visible_cards
from engine.table.bookkeeping import Knock
from engine.table.commands import COMMANDS
from engine.table.commands.command import Command, Order, allowed
from engine.table.commands.moves import FOLD
from engine.table.hosting import QUIET_SECONDS, Rank
from engine.table.log import Event
from engine.table.messages import Reason
from engine.table.roster import STRANGER, Person
from engine.table.standings import Standing
from engine.table.state import Occupant, Status, Table, code_of
from wapoker.live import lifetimes
from wapoker.live.timers import next_timer
from wapoker.rows.contents import NO_PROFILE, NO_PROGRESS, Profile, Progress, Said
from wapoker.rows.record import Record
from wapoker.rows.table_row import Brief
from wapoker.sealing import share_links
from wapoker.sealing.keys import Key
from wapoker.sealing.tokens import seal

PIN_DIGITS = 6
SECONDS_TO_WATCH_FOR_A_START = 6 * 3600
PHOTO_SECONDS = 300  # after which a photo that is still coming has been lost on the way


class SeatState(StrEnum):
    IN = "in"
    FOLDED = "folded"  # or seated, but not dealt into this hand
    ALL_IN = "allin"
    OUT = "out"


class Listing(NamedTuple):
    """What anyone with the code may know."""

    table: Table
    code: str
    claimable: list[Seat]  # named seats that wait for their friend
    has_room: bool  # for a guest who names themself
    expired: bool
    places: Mapping[PersonId, int]  # those that are known
    standings: list[Standing]  # the lobby has none
    club: Club | None = None  # the lobby has none of these either
    why_no_room: Reason | None = None

    @property
    def can_be_joined(self) -> bool:
        """A named seat can also be claimed after its game, but that is for its friend to find."""
        return self.has_room or (bool(self.claimable) and self.table.status is not Status.OVER)

    def state(self, occupant: Occupant | None) -> SeatState:
        table = self.table
        if occupant is None or not (occupant.in_game and occupant.stack):
            return SeatState.OUT
        if table.hand and not table.is_live(occupant):
            return SeatState.FOLDED
        return SeatState.IN if table.stack(occupant) else SeatState.ALL_IN

    def person_in(self, occupant: Occupant) -> Person:
        return self.table.roster.person(self.table.person_of(occupant))


class Result(NamedTuple):
    ended: Ended
    cards: Cards  # the viewer's own, in that hand


class TableView(NamedTuple):
    listing: Listing
    record: Record
    viewer: PersonId | None  # None for an onlooker
    me: Occupant | None  # None too while the viewer has no seat
    cards: Cards
    board: Cards
    can: list[Order]
    commands: frozenset[str]  # the words of those orders
    token: str  # empty for an onlooker
    pin: str
    results: list[Result]  # oldest first
    now: float
    expires_at: int
    warns_from: int
    holds_until: float  # when time alone will change it
    key: Key
    parting: tuple[Event, ...]  # in a field: the hand after which they moved or went out

    @property
    def table(self) -> Table:
        return self.listing.table

    @property
    def game(self) -> Table:
        return self.record.game

    @property
    def clocked(self) -> Table:
        """The game, for telling of its levels. A field's clock is written only at each deal."""
        game = self.game
        runs = self.record.whole and not (game.paused or game.pending.break_until)
        return levels.with_time_played(game, int(self.now)) if runs else game

    @property
    def events(self) -> tuple[Event, ...]:
        """The end of the log."""
        return self.record.events

    @property
    def chat(self) -> tuple[Said, ...]:
        return tuple(said for said in self.record.chat if said.person not in self.person.mutes)

    @property
    def person(self) -> Person:
        return STRANGER if self.viewer is None else self.table.roster.person(self.viewer)

    @property
    def profile(self) -> Profile:
        return (
            NO_PROFILE if self.viewer is None else self.record.profiles.get(self.viewer, NO_PROFILE)
        )

    @property
    def progress(self) -> Progress:
        if self.viewer is None:
            return NO_PROGRESS
        return self.record.progress.get(self.viewer, NO_PROGRESS)

    @property
    def welcome(self) -> bool:
        return self.person.welcome

    @property
    def club(self) -> Club | None:
        return self.record.club

    @property
    def home(self) -> int:
        return self.record.home

    @property
    def zone(self) -> str:
        """Only a club knows where its players are."""
        return self.club.schedule.zone if self.club else "UTC"

    @property
    def shows_the_club(self) -> bool:
        """In place of the table: between games, once the last one's end has been seen."""
        table = self.table
        if self.club is None or table.status is Status.PLAYING:
            return False
        has_just_ended = table.number and self.now < self.record.ended_at + QUIET_SECONDS
        return table.status is Status.WAITING or not has_just_ended

    @property
    def share_path(self) -> str:
        return share_links.path(self.key, self.club.first_table) if self.club else ""

    @property
    def rank(self) -> Rank:
        return Rank.PLAYER if self.viewer is None else hosting.rank(self.table, self.viewer)

    @property
    def hosts(self) -> bool:
        return self.rank > Rank.PLAYER

    @property
    def knocks(self) -> tuple[Knock, ...]:
        """Only the host sees who waits."""
        knocks = self.record.door.knocks
        return knocks if knocks and self.hosts else ()

    @property
    def knocking(self) -> bool:
        return self.record.door.knock_of(self.viewer) is not None

    @property
    def closing(self) -> bool:
        return self.warns_from <= self.now < self.expires_at

    @property
    def at_rest(self) -> bool:
        return self.now >= self.table.acted_at + QUIET_SECONDS

    @property
    def my_turn(self) -> bool:
        return self.may(FOLD)

    @property
    def results_since_move(self) -> list[Result]:
        moved_in = 0 if self.parting else self.progress.moved_in
        return [one for one in self.results if one.ended.number >= moved_in]

    @property
    def folder(self) -> str:
        """Where this viewer's pages are."""
        return f"/t/{self.token}/" if self.token else f"/j/{self.listing.code}/"

    @property
    def path(self) -> str:
        """Where this viewer sees the table."""
        return self.folder if self.token else f"{self.folder}watch"

    def profile_of(self, person: PersonId) -> Profile:
        """As far as it is shown to this viewer."""
        is_muted = person in self.person.mutes
        return NO_PROFILE if is_muted else self.record.profiles.get(person, NO_PROFILE)

    def may(self, command: Command) -> bool:
        return command.word in self.commands

    def command(self, command: Command) -> Command:
        """The record that this word has here. A club has its own for some."""
        return (club_commands.COMMANDS if self.club else COMMANDS).get(command.word, command)

    def offers(self, order: Order) -> bool:
        return any(order.word == one.word for one in self.can)


def pin_of(record: Record, key: Key, person: PersonId) -> str:
    """A member's PIN is the same at all the club's tables."""
    return _pin(key.secret(record.club.first_table if record.club else record.table.id), person)


@lru_cache(2048)  # each page asks again, and the entries are small and all of one size
def _pin(secret: bytes, person: PersonId) -> str:
    chance = Chance(secret, f"pin {person}")
    return "".join(f"{chance.below(1000):03}" for _ in range(PIN_DIGITS // 3))


def _listing(
    table: Table,
    created_at: int,
    has_room: bool,
    places: Mapping[PersonId, int],
    now: float,
    idle: int,
) -> Listing:
    expired = now >= lifetimes.expires_at(table, idle)
    closing = {} if expired else claims.closing_times(table, created_at)
    claimable = [seat for seat, until in closing.items() if now < until]
    return Listing(
        table, code_of(table.id), claimable, has_room and not expired, expired, places, []
    )


def lobby_listing(brief: Brief, now: float, idle: int) -> Listing:
    return _listing(brief.table, brief.created_at, brief.has_room, brief.places, now, idle)


def _as_seen_by(viewer: PersonId | None, table: Table) -> Table:
    """Whoever they have muted has no nickname."""
    for person in () if viewer is None else table.roster.person(viewer).mutes:
        table = table.with_person(person, name="") if person in table.roster.people else table
    return table


def _results_for(
    record: Record, viewer: PersonId | None, parting: tuple[Event, ...]
) -> Sequence[Ended]:
    """Whoever has just come sees their own last hand, and none that ended here without them."""
    if not parting:
        return record.results
    own = parting[-1]
    assert isinstance(own, Ended)
    latest = () if record.table.has_seat(viewer) else record.results[-1:]
    return own, *(ended for ended in latest if ended.number != own.number)


def table_view(
    record: Record,
    key: Key,
    viewer: PersonId | None,
    now: float,
    idle: int,
    parting: tuple[Event, ...] = (),
) -> TableView:
    table = record.table
    secret = key.secret(record.game.id)
    rows = record.standings
    places = {row.person: row.place for row in rows if row.place and row.person is not None}
    why_no_room = record.why_no_newcomer
    listing = _listing(table, record.created_at, not why_no_room, places, now, idle)
    me, expires_at = table.occupant_of(viewer), lifetimes.expires_at(table, idle)
    warns_from = lifetimes.warns_from(table, idle)
    changes = [
        timer.at if (timer := next_timer(record)) else inf,
        expires_at,
        warns_from,
        table.acted_at + QUIET_SECONDS,
        record.ended_at + QUIET_SECONDS,
        table.plan.starts_at - SECONDS_TO_WATCH_FOR_A_START,
    ]
    if listing.claimable:
        changes += claims.closing_times(table, record.created_at).values()
    if viewer is not None and viewer in record.profiles:
        changes.append(record.profiles[viewer].photo_at + PHOTO_SECONDS)
    can = [] if listing.expired or viewer is None else allowed(record.sender(viewer, now))
    has_pin = viewer is not None and table.roster.person(viewer).welcome
    return TableView(
        listing._replace(
            table=_as_seen_by(viewer, table),
            standings=rows,
            club=record.club,
            why_no_room=why_no_room,
        ),
        record,
        viewer,
        me,
        cards=visible_cards.own_cards(table, secret, viewer) if me and not me.gone else (),
        board=visible_cards.board(table, secret),
        can=can,
        commands=frozenset([order.command.word for order in can]),
        token="" if viewer is None else seal(key, table, record.packed, viewer),
        pin=pin_of(record, key, viewer) if viewer is not None and has_pin else "",
        results=[
            Result(
                ended, visible_cards.hole(secret, table.game, ended.number, ended.lineup, viewer)
            )
            for ended in _results_for(record, viewer, parting)
        ],
        now=now,
        expires_at=expires_at,
        warns_from=warns_from,
        holds_until=min((moment for moment in changes if moment > now), default=now),
        key=key,
        parting=parting,
    )
