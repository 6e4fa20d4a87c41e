"""Each seat as the table shows it."""

from typing import NamedTuple

from engine.events import Acted, Began, Event, Turned
from engine.hand import blind_seats
from engine.rules import Chips, Seat
from engine.table import Presence, Status, Table
from wapoker.language import Translate
from wapoker.pages.words import Teller
from wapoker.photos import faces
from wapoker.tables.scene import Listing, Scene


class SeatRow(NamedTuple):
    name: str
    me: bool
    computer: bool
    stack: Chips
    bet: Chips
    state: str  # in, folded, allin or out
    marks: list[tuple[str, str]]  # the button and the blinds, short and in full
    status: str  # what sets it apart, such as being away
    action: str  # its last in this round
    turn: bool
    picture: str
    place: int  # round the table, from the viewer

    @property
    def summary(self) -> str:
        """For a small screen: the stack, the bet in brackets, the button and any status."""
        stack = "" if self.state == "out" else str(self.stack)
        bet = f"({self.bet})" if self.bet else ""
        button = "D" if self.marks and self.marks[0][0] == "D" else ""
        return " ".join(filter(None, (stack, bet, button, self.status)))


def state_of(table: Table, seat: Seat) -> str:
    hand = table.game.hand
    if table.game.places[seat]:
        return "out"
    if hand.actor is not None and seat not in hand.live:
        return "folded"
    return "in" if hand.stacks[seat] else "allin"


def stack_of(table: Table, seat: Seat) -> Chips:
    return 0 if table.game.places[seat] else table.game.hand.stacks[seat]


def is_computer(table: Table, seat: Seat) -> bool:
    awaited = seat < len(table.people) and table.status is Status.WAITING
    return not (awaited or table.is_person(seat))


def picture(listing: Listing, seat: Seat, wbmp: bool = False) -> str:
    computer = is_computer(listing.table, seat)
    if not computer and listing.photos[seat] == "":
        return f"/j/{listing.code}/{seat + 1}.{'wbmp' if wbmp else 'jpg'}"
    number = (int(listing.code) + seat) % faces.COUNT
    return f"/s/{'robot' if computer else 'face'}{number}.{'wbmp' if wbmp else 'png'}"


def seat_rows(_: Translate, scene: Scene, teller: Teller) -> list[SeatRow]:
    table, me = scene.view.table, scene.view.seat
    hand, count = table.game.hand, table.options.seats
    marks: list[list[tuple[str, str]]] = [[] for _seat in range(count)]
    if table.status is Status.PLAYING:
        small, big = blind_seats(hand.button, table.game.dealt, count)
        marks[hand.button].append(("D", _("dealer")))
        marks[small].append((_("SB"), _("small blind")))
        marks[big].append((_("BB"), _("big blind")))
    last = _last_actions(scene.events) if table.status is Status.PLAYING else {}
    rows = []
    for seat in range(count):
        state = state_of(table, seat)
        rows.append(
            SeatRow(
                teller.names[seat],
                seat == me,
                is_computer(table, seat),
                stack_of(table, seat),
                hand.bet(seat),
                state,
                marks[seat],
                _status(_, table, seat, state),
                teller.action(last[seat]) if seat in last else "",
                seat == hand.actor,
                picture(scene.listing, seat),
                (seat - (me or 0)) % count,
            )
        )
    return rows


def _last_actions(events: list[Event]) -> dict[Seat, Acted]:
    last: dict[Seat, Acted] = {}
    for event in reversed(events):
        if isinstance(event, Began | Turned):
            break
        if isinstance(event, Acted):
            last.setdefault(event.seat, event)
    return last


def _status(_: Translate, table: Table, seat: Seat, state: str) -> str:
    person = table.people[seat] if seat < len(table.people) else None
    if state == "out":
        return _("quit") if person and person.presence is Presence.LEFT else _("out")
    if person and person.away:
        return _("away")
    if person and person.presence is Presence.INVITED and table.status is Status.WAITING:
        return _("invited")
    return _("folded") if state == "folded" else _("all-in") if state == "allin" else ""
