"""What happens at a table, in its hands and between them. All of it is public."""

from typing import NamedTuple

from engine.poker.events import HandEvent
from engine.poker.rules import Chips, Serial
from engine.table.messages import News
from engine.table.state import Table


class Noted(NamedTuple):
    serial: Serial
    news: News


class Departed(NamedTuple):
    """The account of an occupant whose seat has gone to another."""

    serial: Serial
    stack: Chips
    buy_ins: int
    exit: int


Event = HandEvent | Noted | Departed


class Outcome(NamedTuple):
    table: Table
    events: list[Event]
