"""All that one viewer is told of a table. Pages and JSON are made from this alone."""

from math import inf
from typing import NamedTuple

from engine.cards import Cards
from engine.chance import Chance, shuffle
from engine.events import Began, Ended, Event
from engine.rules import Seat
from engine.table import Status, Table
from engine.view import View, view
from wapoker.keys import Key
from wapoker.tables.record import Record, Said, code_of, expires_at
from wapoker.tokens import seal

PIN_DIGITS = 6
_COMPUTERS = ("Nestor", "Ada", "Hugo", "Iris", "Max", "Lou", "Otto", "Nina", "Remy", "Zoe")


class Listing(NamedTuple):
    """What anyone with the code may know."""

    table: Table
    code: str
    names: list[str]  # "" for a person who gave none
    free: list[Seat]
    photos: list[str | None]
    expired: bool


class Scene(NamedTuple):
    listing: Listing
    view: View
    token: str  # "" for an onlooker
    pin: str
    has_moved: bool
    events: list[Event]  # of this hand and the last
    unseen: int  # where those since the viewer's last move begin
    results: list[Ended]  # since the viewer's last move
    last: Ended | None
    last_cards: Cards  # the viewer's own, in that hand
    chat: list[Said]
    stamp: int | None
    holds_until: float  # when time alone will change it

    @property
    def folder(self) -> str:
        """Where this viewer's pages are."""
        return f"/t/{self.token}/" if self.token else f"/j/{self.listing.code}/"

    @property
    def path(self) -> str:
        """Where this viewer sees the table."""
        return self.folder if self.token else f"{self.folder}watch"


def pin_of(secret: bytes, seat: Seat) -> str:
    chance = Chance(secret, f"pin {seat}")
    return "".join(f"{chance.below(1000):03}" for _ in range(PIN_DIGITS // 3))


def own_cards(events: list[Event], number: int, secret: bytes, seat: Seat | None) -> Cards:
    """The seat's cards in a hand of the log, if it was dealt any."""
    for event in events:
        if isinstance(event, Began) and event.number == number:
            return (
                shuffle(secret, number).hole(seat)
                if seat is not None and event.stacks[seat]
                else ()
            )
    return ()


def listing(record: Record, now: float, idle: int) -> Listing:
    table = record.table
    taken = {name.casefold() for name in record.names}
    spare = [name for name in _COMPUTERS if name.casefold() not in taken]
    names = [*record.names, *spare][: table.options.seats]
    expired = now >= expires_at(table, idle)
    free = [] if expired else record.free_seats(now)
    return Listing(table, code_of(table.id), names, free, record.photos, expired)


def scene(record: Record, key: Key, seat: Seat | None, now: float, idle: int) -> Scene:
    table, secret = record.table, key.secret(record.table.id)
    shown = listing(record, now, idle)
    hand, place = (0, 0) if seat is None else record.moved[seat]
    last = record.results[-1] if record.results else None
    claims_close = record.claims_close if shown.free else inf
    return Scene(
        shown,
        view(table, secret, seat),
        token="" if seat is None else seal(key, table, seat),
        pin="" if seat is None or table.status is Status.OVER else pin_of(secret, seat),
        has_moved=place > 0,
        events=record.events,
        unseen=max(place - record.dropped, 0),
        results=[result for result in record.results if result.number >= hand],
        last=last,
        last_cards=own_cards(record.events, last.number, secret, seat) if last else (),
        chat=record.chat,
        stamp=record.stamp,
        holds_until=min(table.deadline or inf, expires_at(table, idle), claims_close),
    )
