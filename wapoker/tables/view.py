"""All that one viewer is told of a table. Pages and JSON are made from this alone."""

from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache
from math import inf
from typing import NamedTuple

from engine.poker.cards import Cards
from engine.poker.chance import Chance
from engine.poker.events import Ended
from engine.poker.rules import Seat, Serial
from engine.table import visible_cards
from engine.table.commands.command import Command, Order
from engine.table.commands.moves import FOLD
from engine.table.log import Event
from engine.table.machine import allowed
from engine.table.standings import Standing
from engine.table.state import Occupant, Table
from wapoker.tables import lifetimes
from wapoker.tables.keys import Key
from wapoker.tables.record import NO_PROFILE, Profile, Record, Said, code_of
from wapoker.tables.tokens import seal

PIN_DIGITS = 6
QUIET_SECONDS = 600  # after which the pages of a table at rest stop refreshing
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
    profiles: Mapping[Serial, Profile]
    claimable: list[Seat]  # named seats that wait for their friend
    has_room: bool  # for a guest who names themself
    expired: bool
    standings: list[Standing]
    language: str

    def state(self, occupant: Occupant | None) -> SeatState:
        table = self.table
        if occupant is None or not (occupant.in_game and occupant.stack):
            return SeatState.OUT
        if table.hand and not table.is_live(occupant):
            return SeatState.FOLDED
        return SeatState.IN if table.stack(occupant) else SeatState.ALL_IN

    def standing(self, serial: Serial | None) -> Standing | None:
        return next((one for one in self.standings if one.serial == serial), None)


class Result(NamedTuple):
    ended: Ended
    cards: Cards  # the viewer's own, in that hand


class TableView(NamedTuple):
    listing: Listing
    viewer: Serial | None  # None for an onlooker
    me: Occupant | None  # None too once the viewer's seat is another's
    cards: Cards
    board: Cards
    can: list[Order]
    token: str  # empty for an onlooker
    pin: str
    events: tuple[Event, ...]  # the end of the log
    dropped: int  # how many came before those
    results: list[Result]  # oldest first
    chat: tuple[Said, ...]
    stamp: int | None
    now: float
    expires_at: int
    warns_from: int
    holds_until: float  # when time alone will change it

    @property
    def table(self) -> Table:
        return self.listing.table

    @property
    def profile(self) -> Profile:
        return (
            NO_PROFILE
            if self.viewer is None
            else self.listing.profiles.get(self.viewer, NO_PROFILE)
        )

    @property
    def closing(self) -> bool:
        return self.warns_from <= self.now < self.expires_at

    @property
    def my_turn(self) -> bool:
        return self.may(FOLD)

    @property
    def results_since_move(self) -> list[Result]:
        moved_in = self.profile.moved_in
        return [one for one in self.results if one.ended.number >= moved_in]

    @property
    def folder(self) -> str:
        """Where this viewer's pages are."""
        return f"/t/{self.token}/" if self.token else f"/j/{self.listing.code}/"

    @property
    def path(self) -> str:
        """Where this viewer sees the table."""
        return self.folder if self.token else f"{self.folder}watch"

    def may(self, command: Command) -> bool:
        return Order(command) in self.can


@lru_cache(2048)  # each page asks again, and the entries are small and all of one size
def pin_of(secret: bytes, serial: Serial) -> str:
    chance = Chance(secret, f"pin {serial}")
    return "".join(f"{chance.below(1000):03}" for _ in range(PIN_DIGITS // 3))


def listing(record: Record, now: float, idle: int) -> Listing:
    table = record.table
    expired = now >= lifetimes.expires_at(table, idle)
    claimable = [] if expired else record.claimable(now)
    has_room = not expired and table.open and lifetimes.has_room(record)
    return Listing(
        table, code_of(table.id), record.profiles, claimable, has_room, expired, record.standings,
        record.language,
    )  # fmt: skip


def table_view(record: Record, key: Key, viewer: Serial | None, now: float, idle: int) -> TableView:
    table, secret = record.table, key.secret(record.table.id)
    shown, me = listing(record, now, idle), table.occupant(viewer)
    expires_at, warns_from = lifetimes.expires_at(table, idle), lifetimes.warns_from(table, idle)
    changes = [table.deadline or inf, expires_at, warns_from, record.claims_close]
    changes += (
        table.acted_at + QUIET_SECONDS,
        (record.profiles[me.serial].photo_at if me else 0) + PHOTO_SECONDS,
    )
    return TableView(
        shown,
        viewer,
        me,
        cards=visible_cards.own_cards(table, secret, viewer) if me and not me.gone else (),
        board=visible_cards.board(table, secret),
        can=[] if shown.expired else allowed(table, viewer),
        token="" if viewer is None else seal(key, table, record.packed, viewer),
        pin=pin_of(secret, me.serial) if me else "",
        events=record.events,
        dropped=record.dropped,
        results=[
            Result(
                ended, visible_cards.hole(secret, table.game, ended.number, ended.lineup, viewer)
            )
            for ended in record.results
        ],
        chat=record.chat,
        stamp=record.stamp,
        now=now,
        expires_at=expires_at,
        warns_from=warns_from,
        holds_until=min((moment for moment in changes if moment > now), default=now),
    )
