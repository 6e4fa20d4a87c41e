"""A table with all that its tokens leave out. It is frozen: a change gives a new one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from typing import Annotated, NamedTuple, Self

from engine import dealer
from engine.bots.memory import Memory
from engine.bots.styles import CAST
from engine.dealer import Knowledge
from engine.formats import packing
from engine.poker.events import Began, Ended
from engine.poker.rules import Seat, Serial
from engine.table import seating
from engine.table.log import Departed, Event, Outcome
from engine.table.standings import Standing, standings
from engine.table.state import SECONDS_TO_SIT, Age, Role, Status, Table
from wapoker.common.text import look

CODE_DIGITS = 8
RESULTS_KEPT, CHAT_KEPT = 5, 12
_HANDS_KEPT = 6  # in the log, when one change plays through many


class Photo(StrEnum):
    NONE = "none"
    COMING = "coming"
    STORED = "stored"
    REFUSED = "refused"


class Profile(NamedTuple):
    """What is known of one occupant, for as long as the table lasts."""

    name: str = ""  # empty for a person who gave none
    computer: bool = False
    photo: Photo = Photo.NONE
    photo_problem: str = ""
    photo_at: int = 0  # when that last changed, in Unix seconds
    photo_hand: int = 0  # and in which hand
    click: str = ""  # marks the request that took the seat, so that it can be repeated
    address: str = ""  # marks where it came from, so that one who leaves is known again
    animated: bool = False  # their page plays each hand out, so their clock starts later
    moved_in: int = 0  # the hand of their last move
    moved_at: int = 0  # its place in the log
    done: Mapping[str, Age] = {}  # when each word was last obeyed, so that a repeat is not


NO_PROFILE = Profile()


class Said(NamedTuple):
    serial: Serial
    text: str
    phrase: int | None  # a ready-made one, which each reads in their own language
    hand: int
    request: str  # marks the request that said it


class FinishedHand(NamedTuple):
    game: int
    number: int
    events: tuple[Event, ...]  # from Began to Ended


class FinishedGame(NamedTuple):
    game: int
    hands: int
    standings: list[Standing]


class StoredPhoto(NamedTuple):
    serial: Serial
    jpeg: bytes


def code_of(table_id: int) -> str:
    """Part of the id, so that the code survives the loss of the store."""
    return f"{table_id % 10**CODE_DIGITS:0{CODE_DIGITS}}"


class Stored(NamedTuple):
    """A field's name in the row. A new field needs a default, which older rows then have."""

    name: str
    events: bool = False  # each item is stored after a tag for its kind
    by_name: bool = False  # each value is stored as an object, without its defaults


@dataclass(frozen=True)
class Record:
    table: Table
    key_id: Annotated[int, Stored("key")]
    # Its key's fingerprint, since ids come round again. It is empty in format 1.
    key_mark: Annotated[str, Stored("key_mark")]
    # 0 once it has been restored from a token, which closes the claims.
    created_at: Annotated[int, Stored("created")] = 0
    profiles: Annotated[Mapping[Serial, Profile], Stored("profiles", by_name=True)] = field(
        default_factory=dict
    )
    departed: Annotated[tuple[Departed, ...], Stored("departed", events=True)] = ()
    # The log: this hand, the one before, and all of the last change. `dropped` events came before.
    events: Annotated[tuple[Event, ...], Stored("events", events=True)] = ()
    dropped: Annotated[int, Stored("dropped")] = 0
    results: Annotated[tuple[Ended, ...], Stored("results", events=True)] = ()
    chat: Annotated[tuple[Said, ...], Stored("chat")] = ()
    memories: Annotated[Mapping[Serial, Memory], Stored("memories")] = field(default_factory=dict)
    language: Annotated[str, Stored("language")] = ""  # the one that its maker read
    form_digest: Annotated[str, Stored("wish")] = ""  # of the form that made it
    # Seats that a store which is now lost may have given to someone.
    seats_maybe_given: Annotated[tuple[Seat, ...], Stored("doubtful")] = ()
    # No token of any of its states restores it after this.
    keep_until: Annotated[int, Stored("keep_until")] = 0
    stamp: int | None = None
    files: tuple[FinishedHand | FinishedGame | StoredPhoto, ...] = ()  # for the next swap

    @cached_property
    def packed(self) -> int:
        return packing.pack(self.table)

    @cached_property
    def knowledge(self) -> Knowledge:
        computers = {s: CAST[p.name] for s, p in self.profiles.items() if p.computer}
        start = _hand_starts(self.events)[-1:] or [0]
        now = Knowledge().after(self.events[start[0] :]) if self.table.hand else Knowledge()
        animated = [serial for serial, profile in self.profiles.items() if profile.animated]
        return Knowledge(now.began, now.actions, self.memories, computers, animated)

    @cached_property
    def standings(self) -> list[Standing]:
        hand, lineup = self.table.hand, self.table.lineup
        # A computer that has given up its seat may still be playing its last hand.
        departed = [
            gone._replace(stack=hand.stacks[lineup.index(gone.serial)])
            if hand and gone.serial in lineup
            else gone
            for gone in self.departed
        ]
        return standings(self.table, departed)

    @property
    def claims_close(self) -> int:
        return self.created_at + SECONDS_TO_SIT

    def claimable(self, now: float) -> list[Seat]:
        """Named seats that their friend can take now."""
        table = self.table
        in_time = self.created_at and (now < self.claims_close or table.status is Status.WAITING)
        return [
            one.seat
            for one in table.occupants
            if (one.role is Role.REMOVED or (one.role is Role.INVITED and in_time))
            and seating.is_claimable(table, one.seat)
            and not self.profiles[one.serial].computer
        ]

    def with_profile(self, serial: Serial, profile: Profile) -> Self:
        return replace(self, profiles={**self.profiles, serial: profile})

    def restored(self, table: Table) -> Self:
        """Take a state that the store had lost. The log cannot lead up to it, so it starts anew."""
        same_game = table.game == self.table.game
        departed = (gone for gone in self.departed if same_game and not table.occupant(gone.serial))
        return replace(
            self, table=table, created_at=0, events=(), dropped=self.dropped + len(self.events),
            departed=tuple(departed), results=self.results if same_game else (),
            seats_maybe_given=tuple(range(len(table.seats))),
        ).named()  # fmt: skip

    def named(self) -> Self:
        """Give every occupant a profile. A computer takes a name that nobody at the table has."""
        profiles, table = dict(self.profiles), self.table
        seated = [one.serial for one in table.occupants]
        people = {look(p.name) for s, p in profiles.items() if s in seated and not p.computer}
        for one in table.occupants:
            known = profiles.get(one.serial)
            if known is None and one.role is not Role.COMPUTER:
                profiles[one.serial] = Profile()
            elif known is None or (known.computer and known.name.lower() in people):
                used = [p.name for p in profiles.values()]
                near = people | {profiles[s].name.lower() for s in seated if s in profiles}
                name = min(CAST, key=lambda name: (name.lower() in near, used.count(name)))
                profiles[one.serial] = Profile(name, computer=True)
        for serial in table.lineup:
            if serial is not None and serial not in profiles:
                profiles[serial] = Profile()
        return self if profiles == self.profiles else replace(self, profiles=profiles)

    def after(self, outcome: Outcome, secret: bytes, now: int) -> Self:
        """Let the dealer follow an outcome through, and log all of it."""
        outcome = dealer.run(outcome, secret, self.knowledge, now)
        same_game = outcome.table.game == self.table.game
        return (self if same_game else self._next_game())._logged(outcome)

    def _next_game(self) -> Self:
        last = FinishedGame(self.table.game, self.table.number, self.standings)
        profiles = {s: p._replace(moved_in=0, done={}) for s, p in self.profiles.items()}
        return replace(
            self, profiles=profiles, departed=(), results=(), files=(*self.files, last),
            events=(), dropped=self.dropped + len(self.events),
            chat=tuple(said._replace(hand=0) for said in self.chat),
        )  # fmt: skip

    def _logged(self, outcome: Outcome) -> Self:
        table, events = outcome.table, list(self.events)
        departed = {gone.serial: gone for gone in self.departed}
        results, files = list(self.results), list(self.files)
        for event in outcome.events:
            if isinstance(event, Departed):
                departed[event.serial] = event
                continue
            events.append(event)
            if isinstance(event, Ended):
                results.append(event)
                for serial in departed.keys() & set(event.lineup):
                    stack = event.stacks[event.lineup.index(serial)]
                    departed[serial] = departed[serial]._replace(stack=stack)
                if starts := _hand_starts(events):
                    files.append(FinishedHand(table.game, event.number, (*events[starts[-1] :],)))
        played = {self.profiles[one.serial].moved_in for one in self.table.people}
        older = [ended for ended in results[:-RESULTS_KEPT] if ended.number in played]
        cut = _log_start(events, len(self.events))
        return replace(
            self, table=table, departed=tuple(departed.values()), files=tuple(files),
            events=tuple(events[cut:]), dropped=self.dropped + cut,
            results=(*older, *results[-RESULTS_KEPT:]),
            memories=self.knowledge.after(outcome.events).memories,
        ).named()  # fmt: skip


def _hand_starts(events: list[Event] | tuple[Event, ...]) -> list[int]:
    return [i for i, event in enumerate(events) if isinstance(event, Began)]


def _log_start(events: list[Event], new_from: int) -> int:
    starts = [0, *_hand_starts(events)]
    running = max(i for i in starts if i <= new_from)
    cut = max(min(running, starts[-2:][0]), starts[-_HANDS_KEPT:][0])
    # Between hands, only notes are added, and there could be no end of them.
    return max(cut, len(events) - 600)
