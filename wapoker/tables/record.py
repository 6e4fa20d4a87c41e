"""A table's row: the table, and what tokens leave out."""

import json
import secrets
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from engine import packing
from engine.dealer import Step
from engine.events import Began, Ended, Event
from engine.rules import Seat
from engine.table import Status, Table
from wapoker.store.base import Row
from wapoker.tables import log

CODE_DIGITS = 8
CLAIM_SECONDS = 600
SOLO_SECONDS = 30 * 86_400
RESULTS_KEPT, CHAT_KEPT = 5, 12
# A shared table's token restores it for an hour at most, and its row stays at least that long.
# So no change of --idle, and no small difference between clocks, lets a token outlive its row.
_RESTORE_SECONDS, _CLOCK_SLACK = 3600, 300


class Said(NamedTuple):
    seat: Seat
    words: str | int  # an int is a ready-made phrase, which each reads in their own language
    hand: int


def code_of(table_id: int) -> str:
    """Part of the id, so that the code survives the loss of the store."""
    return f"{table_id % 10**CODE_DIGITS:0{CODE_DIGITS}}"


def expires_at(table: Table, idle: int) -> int:
    return table.acted_at + (idle if table.shared else SOLO_SECONDS)


def restores_until(table: Table, idle: int) -> int:
    return expires_at(table, min(idle, _RESTORE_SECONDS))


@dataclass
class Record:
    table: Table
    key_id: int
    names: list[str]  # of the people; "" for one who gave none
    created_at: int  # 0 once restored from a token, which closes the claims
    photos: list[str | None]  # None for no photo, "" for one that is stored, else why not
    claims: list[str]  # what marks the click that took each seat, so that it may be repeated
    moved: list[tuple[int, int]]  # each person's last move: its hand, and its place in the log
    events: list[Event] = field(default_factory=list)  # of this hand and the last
    dropped: int = 0  # how many events came before those
    results: list[Ended] = field(default_factory=list)
    chat: list[Said] = field(default_factory=list)
    stamp: int | None = None
    changed: bool = False
    files: dict[str, bytes] = field(default_factory=dict)  # to write with the next swap

    @classmethod
    def blank(cls, table: Table, key_id: int) -> Self:
        count = len(table.people)
        return cls(table, key_id, [""] * count, 0, [None] * count, [""] * count, [(0, 0)] * count)

    @classmethod
    def decode(cls, data: bytes, stamp: int | None = None) -> Self:
        """With no stamp it is only to be listed, so its log is left out."""
        row = json.loads(data)
        table = packing.unpack(int(row["table"], 16))
        moved = [(hand, place) for hand, place in row["moved"]]
        record = cls(
            table, row["key"], row["names"], row["created"], row["photos"], row["claims"], moved
        )
        if stamp is not None:
            record.stamp, record.dropped = stamp, row["dropped"]
            record.events = log.from_lists(row["events"])
            record.results = [log.read_ended(*fields) for fields in row["results"]]
            record.chat = [Said(*fields) for fields in row["chat"]]
        return record

    def row(self, idle: int) -> Row:
        table = self.table
        data = {
            "table": f"{packing.pack(table):x}",
            "key": self.key_id,
            "names": self.names,
            "created": self.created_at,
            "photos": self.photos,
            "claims": self.claims,
            "moved": self.moved,
            "events": log.to_lists(self.events),
            "dropped": self.dropped,
            "results": self.results,
            "chat": self.chat,
        }
        purge_at = expires_at(table, max(idle, _RESTORE_SECONDS)) + _CLOCK_SLACK
        # Friends look for their table in the lobby, so shared tables stand above solo games
        # made in the same ten minutes.
        rank = (self.created_at or table.acted_at) + table.shared * CLAIM_SECONDS
        return Row(
            table.id,
            code_of(table.id),
            secrets.randbits(62) + 1,
            log.to_json(data),
            rank=None if table.options.private else rank,
            unlist_at=purge_at if table.shared else table.acted_at + idle,
            dead_at=0 if table.status is Status.OVER else table.acted_at + idle,
            purge_at=purge_at,
        )

    @property
    def claims_close(self) -> int:
        return self.created_at + CLAIM_SECONDS

    def free_seats(self, now: float) -> list[Seat]:
        table = self.table
        if now >= self.claims_close or table.status is Status.OVER:
            return []
        named = range(len(table.people))
        return [seat for seat in named if not table.is_person(seat) and not table.game.places[seat]]

    def restore(self, table: Table) -> None:
        """Take a state that the store had lost. The log cannot lead up to it, so it starts anew."""
        self.dropped += len(self.events)
        self.table, self.created_at, self.events, self.changed = table, 0, [], True

    def mark_move(self, seat: Seat) -> None:
        self.moved[seat] = self.table.game.number, self.dropped + len(self.events) + 1

    def apply(self, step: Step) -> None:
        table, events = step
        self.changed |= table is not self.table
        self.table = table
        for event in events:
            if isinstance(event, Began):
                older = self._hand_start() or 0
                self.events, self.dropped = self.events[older:], self.dropped + older
            self.events.append(event)
            if isinstance(event, Ended):
                self.results = [*self.results, event][-RESULTS_KEPT:]
                if (start := self._hand_start()) is not None:
                    whole = log.to_lists(self.events[start:])
                    self.files[f"hand{event.number}"] = log.to_json(whole)

    def _hand_start(self) -> int | None:
        starts = (i for i, event in enumerate(self.events) if isinstance(event, Began))
        return max(starts, default=None)
