"""A table with its log, chat and profiles. It is frozen, so a change gives a new one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import takewhile
from math import inf
from typing import Annotated, Any, NamedTuple, Self

from engine import dealer
from engine.bots.memory import Memory
from engine.bots.styles import CAST
from engine.dealer import Knowledge
from engine.formats import packing
from engine.poker.events import Began, Ended, Shown
from engine.poker.rules import PersonId, Seat
from engine.table import seating
from engine.table.log import CardsShown, Event, Outcome
from engine.table.roster import Person
from engine.table.standings import Standing, standings
from engine.table.state import SECONDS_TO_SIT, Role, Status, Table
from wapoker.rows.contents import (
    NO_PROFILE,
    NO_PROGRESS,
    DeletedHand,
    File,
    FinishedGame,
    FinishedHand,
    KeptHands,
    Profile,
    Progress,
    Said,
)

CODE_DIGITS = 8
RESULTS_KEPT, CHAT_KEPT = 5, 12
HANDS_KEPT_SECONDS = 30 * 86_400  # after their game has ended
_HANDS_KEPT_A_GAME, _GAMES_WITH_HANDS, _DELETED_AT_ONCE = 10_000, 50, 500
_EVENTS_IN_LOG = 600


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
    profiles: Mapping[PersonId, Profile] = field(default_factory=dict)  # stored beside the people
    progress: Annotated[Mapping[PersonId, Progress], Stored("progress", by_name=True)] = field(
        default_factory=dict
    )
    # The log: this hand, the one before, and all of the last change. `dropped` events came before.
    events: Annotated[tuple[Event, ...], Stored("events", events=True)] = ()
    dropped: Annotated[int, Stored("dropped")] = 0
    results: Annotated[tuple[Ended, ...], Stored("results", events=True)] = ()
    chat: Annotated[tuple[Said, ...], Stored("chat")] = ()
    memories: Annotated[Mapping[PersonId, Memory], Stored("memories")] = field(default_factory=dict)
    language: Annotated[str, Stored("language")] = ""  # the one that its maker read
    form_digest: Annotated[str, Stored("wish")] = ""  # of the form that made it
    # No token of any of its states restores it after this.
    keep_until: Annotated[int, Stored("keep_until")] = 0
    ended_at: Annotated[int, Stored("ended")] = 0  # once this game is over
    kept_hands: Annotated[tuple[KeptHands, ...], Stored("kept_hands")] = ()
    stamp: int | None = None
    files: tuple[File, ...] = ()  # for the next swap
    # The people and profiles as they were last read or written, with their text.
    people_text: tuple[object, object, bytes] = (None, None, b"")

    @cached_property
    def packed(self) -> int:
        return packing.pack(self.table)

    @cached_property
    def knowledge(self) -> Knowledge:
        table, people = self.table, self.table.roster.people
        dealt = (person for person in table.dealt_people if person is not None)
        at_table = {*map(table.person_of, table.occupants), *dealt}
        computers = {
            p: CAST[people[p].name] for p in at_table if p in people and people[p].computer
        }
        start = _hand_starts(self.events)[-1:] or [0]
        now = Knowledge().after(self.events[start[0] :]) if table.hand else Knowledge()
        animated = [person for person, progress in self.progress.items() if progress.animated]
        return Knowledge(now.began, now.actions, self.memories, computers, animated)

    @cached_property
    def standings(self) -> list[Standing]:
        return standings(self.table)

    @cached_property
    def subscribers(self) -> frozenset[PersonId]:
        """Those who have turned notices on, or begun to."""
        return frozenset(person for person, one in self.profiles.items() if one.subscription)

    def without_subscriptions(self, people: Iterable[PersonId]) -> Self:
        record = self
        for person in people:
            record = record.with_profile(person, subscription=None)
        return record

    @property
    def game_so_far(self) -> FinishedGame:
        table, roster = self.table, self.table.roster
        players = {
            row.person: roster.person(row.person)
            for row in self.standings
            if row.person is not None
        }
        return FinishedGame(
            table.game, table.hands_ended, self.standings, table.options.cash,
            table.options.rules.name, self.ended_at,
            names={person: one.name for person, one in players.items() if one.name},
            computers=tuple(person for person, one in players.items() if one.computer),
            incomplete=roster.incomplete,
        )  # fmt: skip

    def with_profile(self, person: PersonId, **changes: Any) -> Self:
        profile = self.profiles.get(person, NO_PROFILE)._replace(**changes)
        return replace(self, profiles={**self.profiles, person: profile})

    def with_progress(self, person: PersonId, **changes: Any) -> Self:
        progress = self.progress.get(person, NO_PROGRESS)._replace(**changes)
        return replace(self, progress={**self.progress, person: progress})

    def named(self) -> Self:
        """Know every occupant as a person. A computer takes a name that nobody at the table has."""
        table = self.table
        seated = {table.person_of(one): one.role for one in table.occupants}
        taken = {one.key for one in map(table.roster.person, seated) if not one.computer}
        for person, role in seated.items():
            known = table.roster.people.get(person)
            if known is None and role is not Role.COMPUTER:
                table = table.with_person(person, removed=role is Role.REMOVED)
            elif known is None or (known.computer and known.name.lower() in taken):
                used = [one.name for one in table.roster.people.values()]
                near = taken | {table.roster.person(other).name.lower() for other in seated}
                name = min(CAST, key=lambda name: (name.lower() in near, used.count(name)))
                table = table.with_person(person, **Person(name, computer=True)._asdict())
        for dealt in table.dealt_people:
            if dealt is not None and dealt not in table.roster.people:
                table = table.with_person(dealt)
        return self if table is self.table else replace(self, table=table)

    def after(self, outcome: Outcome, secret: bytes, now: int) -> Self:
        """Let the dealer follow an outcome through, and log all of it."""
        outcome = dealer.run(outcome, secret, self.knowledge, now)
        record = self if outcome.table.game == self.table.game else self._between_games(now)
        record = record._logged(outcome, now)
        if outcome.table.status is Status.OVER and not record.ended_at:
            record = replace(record, ended_at=now)
        people = record.table.roster.people
        if people is not self.table.roster.people and record.profiles.keys() - people.keys():
            record = replace(
                record, profiles={p: v for p, v in record.profiles.items() if p in people}
            )
        if people is not self.table.roster.people:
            put_out = [person for person in record.subscribers if people[person].removed]
            record = record.without_subscriptions(put_out)
        return record._without_old_hands(now)

    def _between_games(self, now: int) -> Self:
        last = self.game_so_far._replace(ended_at=self.ended_at or now)
        kept = KeptHands(last.game, last.hands, last.ended_at + HANDS_KEPT_SECONDS)
        seated = set(map(self.table.person_of, self.table.occupants))
        progress = {
            p: Progress(one.animated, 0, one.moved_at)
            for p, one in self.progress.items()
            if p in seated
        }
        return replace(
            self, progress=progress, results=(), files=(*self.files, last), ended_at=0,
            events=(), dropped=self.dropped + len(self.events), kept_hands=(*self.kept_hands, kept),
            chat=tuple(said._replace(hand=0) for said in self.chat),
        )  # fmt: skip

    def _without_old_hands(self, now: int) -> Self:
        """They go a batch at a time, with the changes that come anyway."""
        if not self.kept_hands:
            return self
        oldest, *others = self.kept_hands
        if now < oldest.until and len(others) < _GAMES_WITH_HANDS:
            return self
        left = max(oldest.last - _DELETED_AT_ONCE, 0)
        gone = (DeletedHand(oldest.game, number) for number in range(left + 1, oldest.last + 1))
        kept = (oldest._replace(last=left), *others) if left else tuple(others)
        return replace(self, kept_hands=kept, files=(*self.files, *gone))

    def _logged(self, outcome: Outcome, now: int) -> Self:
        table, events = outcome.table, list(self.events)
        results, files = list(self.results), list(self.files)
        for event in outcome.events:
            events.append(event)
            if isinstance(event, Ended):
                results.append(event)
                files += _hand_file(table.game, events, event, now)
                if table.options.club and event.number > _HANDS_KEPT_A_GAME:
                    files.append(DeletedHand(table.game, event.number - _HANDS_KEPT_A_GAME))
            elif isinstance(event, CardsShown) and results and results[-1].number == event.number:
                shown = (*results[-1].shown, Shown(event.seat, event.cards))
                results[-1] = results[-1]._replace(shown=shown)
                files += _hand_file(table.game, events, results[-1], now)
        people = map(self.table.person_of, self.table.people)
        played = {self.progress.get(person, NO_PROGRESS).moved_in for person in people}
        older = [ended for ended in results[:-RESULTS_KEPT] if ended.number in played]
        cut = _log_start(events, len(self.events))
        return replace(
            self, table=table, files=tuple(files), events=tuple(events[cut:]),
            dropped=self.dropped + cut, results=(*older, *results[-RESULTS_KEPT:]),
            memories=self.knowledge.after(outcome.events).memories,
        ).named()  # fmt: skip


def claims_close(table: Table, created_at: int) -> dict[Seat, float]:
    """For each named seat that waits for its friend: until when it can be taken."""
    found: dict[Seat, float] = {}
    for one in table.occupants:
        was_named = one.role in (Role.INVITED, Role.REMOVED)
        if not (was_named and seating.is_claimable(table, one.seat)):
            continue
        if table.roster.person(table.person_of(one)).computer:
            continue
        if one.role is Role.REMOVED:
            found[one.seat] = table.roster.freed_at.get(one.seat, 0) + SECONDS_TO_SIT
        elif created_at:
            found[one.seat] = inf if table.status is Status.WAITING else created_at + SECONDS_TO_SIT
    return found


def _hand_starts(events: Sequence[Event]) -> list[int]:
    return [i for i, event in enumerate(events) if isinstance(event, Began)]


def _hand_file(game: int, events: Sequence[Event], ended: Ended, now: int) -> list[FinishedHand]:
    """Nothing, if the start of the hand is no longer in the log."""
    for start, first in reversed(list(enumerate(events))):
        if isinstance(first, Began) and first.number == ended.number:
            played = takewhile(lambda event: not isinstance(event, Ended), events[start:])
            return [FinishedHand(game, ended.number, (*played, ended), now)]
    return []


def _log_start(events: list[Event], new_from: int) -> int:
    """The log keeps the last two hands, and every hand that this change has touched."""
    starts = [0, *_hand_starts(events)]
    running = max(i for i in starts if i <= new_from)
    cut = min(running, starts[-2:][0])
    # One change can play through many hands, and between hands there could be no end of notes.
    return max(cut, len(events) - _EVENTS_IN_LOG)
