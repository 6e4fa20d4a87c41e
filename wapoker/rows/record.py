"""A table with its log, chat and profiles, and its club. A change gives a new record."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, NamedTuple, Self

from engine import dealer
from engine.bots.memory import Memory
from engine.bots.styles import CAST
from engine.club import dated_games, membership
from engine.club import games as club_games
from engine.club import machine as club_machine
from engine.club.state import Club, Repeat, Step
from engine.dealer import Knowledge
from engine.formats import packing
from engine.poker.events import Ended, Shown
from engine.poker.rules import PersonId
from engine.table import door, hosting, machine
from engine.table.bookkeeping import Door
from engine.table.commands.command import Sender
from engine.table.log import CardsShown, Event, Outcome
from engine.table.messages import Reason
from engine.table.roster import STRANGER, Admission, Person
from engine.table.standings import Standing, standings
from engine.table.state import Role, Status, Table
from wapoker.common.dates import next_date
from wapoker.rows import hand_log
from wapoker.rows.club_row import club_id
from wapoker.rows.contents import (
    NO_PROFILE,
    NO_PROGRESS,
    ClubRow,
    DeletedHand,
    File,
    FinishedGame,
    KeptHands,
    Profile,
    Progress,
    Said,
)

RESULTS_KEPT, CHAT_KEPT = 5, 12
HANDS_KEPT_SECONDS = 30 * 86_400  # after their game has ended
_HANDS_KEPT_A_CLUB_GAME, _GAMES_WITH_HANDS, _DELETED_AT_ONCE = 10_000, 50, 500


class Moment(NamedTuple):
    """What a change may use beside the record."""

    now: int  # rounded up, so that no clock is ever short
    secret_of: Callable[[int], bytes]  # a table, by its id
    dice: Callable[[], int]  # for new ids
    clock_is_doubted: bool = False  # it has leapt ahead, so nothing is deleted for its age
    present: int = 0  # while `now` is the earlier moment at which a timer fell due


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
    retired: Annotated[bool, Stored("retired")] = False  # its club has moved on to another table
    # When time alone next calls for a notice, or 0. Every cue that is due sooner has been told.
    next_cue_at: Annotated[int, Stored("next_cue")] = 0
    # The club whose present game this is. It, the people and the profiles are in the club's row.
    club: Club | None = None
    club_row: ClubRow | None = None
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
        start = hand_log.hand_starts(self.events)[-1:] or [0]
        now = Knowledge().after(self.events[start[0] :]) if table.hand else Knowledge()
        animated = [person for person, progress in self.progress.items() if progress.animated]
        return Knowledge(now.began, now.actions, self.memories, computers, animated)

    @cached_property
    def standings(self) -> list[Standing]:
        return standings(self.table)

    @property
    def is_stored(self) -> bool:
        """Whether all its rows exist. A club of format 3 has none of its own yet."""
        return self.stamp is not None and (self.club is None or self.club_row is not None)

    @property
    def home(self) -> int:
        """The row that has the past games and the photos beside it."""
        return club_id(self.table.id) if self.club else self.table.id

    @property
    def games_numbered(self) -> int:
        """Every game that has a file has a lower number."""
        return max(self.table.game, self.club.games_ended if self.club else 0)

    @property
    def door(self) -> Door:
        return self.club.door if self.club else self.table.door

    @property
    def why_no_newcomer(self) -> Reason | None:
        if self.club:
            return membership.why_no_room(self.club, STRANGER) if self.club.open else Reason.CLOSED
        return door.why_no_newcomer(self.table)

    def sender(self, person: PersonId, now: float, shown: Table | None = None) -> Sender:
        """With `shown`, as they would have found a table that an old token holds."""
        if self.club:
            return club_machine.sender(self.club, shown or self.table, person, now)
        return machine.sender(shown or self.table, person, now)

    @cached_property
    def subscribers(self) -> frozenset[PersonId]:
        """Those who have turned notices on, or begun to."""
        return frozenset(person for person, one in self.profiles.items() if one.subscriptions)

    def may_have_notices(self, person: PersonId) -> bool:
        return self.table.roster.person(person).welcome or self.door.knock_of(person) is not None

    def without_subscriptions(self, people: Iterable[PersonId]) -> Self:
        record = self
        for person in people:
            record = record.with_profile(person, subscriptions=(), games_only=False)
        return record

    @cached_property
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
            computers=tuple(p for p, one in players.items() if one.computer or one.awaited),
            incomplete=table.ledger.incomplete, interventions=table.ledger.interventions,
            table_id=table.id, price=table.options.entry_price, percentages=table.options.prizes,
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
        computers = [
            table.person_of(one)
            for one in table.occupants
            if one.role is Role.COMPUTER or one.seat in table.named_seats.kept_for
        ]
        taken = {one.key for one in map(table.roster.person, seated) if not one.computer}
        for person, role in seated.items():
            known = table.roster.people.get(person)
            if known is None and person not in computers:
                admission = Admission.PUT_OUT if role is Role.REMOVED else Admission.IN
                table = table.with_person(person, admission=admission, awaited=role is Role.INVITED)
            elif known is None or (known.computer and known.name.lower() in taken):
                used = [one.name for one in table.roster.people.values()]
                near = taken | {table.roster.person(other).name.lower() for other in seated}
                name = min(CAST, key=lambda name: (name.lower() in near, used.count(name)))
                table = table.with_person(person, **Person(name, computer=True)._asdict())
        for dealt in table.dealt_people:
            if dealt is not None and dealt not in table.roster.people:
                table = table.with_person(dealt)
        return self if table is self.table else replace(self, table=table)

    def after(self, change: Outcome | Step, at: Moment) -> Self:
        """Let the club and the dealer follow a change through, and log all of it."""
        club, outcome = change if isinstance(change, Step) else (self.club, change)
        if self.club and club:
            step = Step(club, outcome)
            club, outcome = club_games.follow(self.club, self.table, step, at.dice, at.now)
        table, events = dealer.run(outcome, at.secret_of(outcome.table.id), self.knowledge, at.now)
        outcome = Outcome(table, events + hosting.news_of_role(self.table, table))
        record = self if table.game == self.table.game else self._between_games(at.now)
        if table.id != self.table.id:  # the earlier table's row keeps its own hands
            record = replace(record, kept_hands=(), keep_until=0)
        record = record._logged(outcome, club, at.now)
        if table.status is Status.OVER and not record.ended_at:
            record = record._ended(at.now)
        if table.status is Status.OVER:
            record = record._with_next_date(at.present or at.now)
        if record.table.roster.people is not self.table.roster.people or record.door != self.door:
            record = record._without_what_is_needless()
        return record if at.clock_is_doubted else record._without_old_hands(at.now)

    def _ended(self, now: int) -> Self:
        """A club has the result at once. A plain table files it if another game follows."""
        record = replace(self, ended_at=now)
        if self.club is None:
            return record
        club = self.club._replace(games_ended=max(self.club.games_ended, self.table.game + 1))
        return replace(record, club=club, files=(*self.files, record.game_so_far))

    def _with_next_date(self, now: int) -> Self:
        """The engine knows no calendar, so it is told when the next game would be."""
        if self.club is None or (schedule := self.club.schedule).repeat is Repeat.NEVER:
            return self
        next_at = next_date(schedule, dated_games.next_is_after(self.table, now))
        if next_at == schedule.next_at:
            return self
        return replace(self, club=self.club._replace(schedule=schedule._replace(next_at=next_at)))

    def _without_what_is_needless(self) -> Self:
        """The profiles of the forgotten go, and so do the notices of those who are out."""
        people, record = self.table.roster.people, self
        if self.profiles.keys() - people.keys():
            record = replace(self, profiles={p: v for p, v in self.profiles.items() if p in people})
        if self.club:  # whose table is written at each move, and must not grow with its members
            seated = set(map(self.table.person_of, self.table.occupants))
            progress = {p: one for p, one in self.progress.items() if p in seated or one.receipts}
            record = replace(record, progress=progress)
        out = [person for person in record.subscribers if not self.may_have_notices(person)]
        return record.without_subscriptions(out)

    def _between_games(self, now: int) -> Self:
        last = self.game_so_far._replace(ended_at=self.ended_at or now)
        kept = KeptHands(last.game, last.hands, last.ended_at + HANDS_KEPT_SECONDS)
        files = self.files if self.club else (*self.files, last)
        seated = set(map(self.table.person_of, self.table.occupants))
        progress = {
            p: Progress(one.animated, 0, one.moved_at)
            for p, one in self.progress.items()
            if p in seated
        }
        return replace(
            self, progress=progress, results=(), files=files, ended_at=0,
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

    def _logged(self, outcome: Outcome, club: Club | None, now: int) -> Self:
        table, events = outcome.table, list(self.events)
        results, files = list(self.results), list(self.files)
        for event in outcome.events:
            events.append(event)
            if isinstance(event, Ended):
                results.append(event)
                files += hand_log.as_file(table.game, events, event, now)
                if self.club and event.number > _HANDS_KEPT_A_CLUB_GAME:
                    files.append(DeletedHand(table.game, event.number - _HANDS_KEPT_A_CLUB_GAME))
            elif isinstance(event, CardsShown) and results and results[-1].number == event.number:
                shown = (*results[-1].shown, Shown(event.seat, event.cards))
                results[-1] = results[-1]._replace(shown=shown)
                files += hand_log.as_file(table.game, events, results[-1], now)
        people = map(self.table.person_of, self.table.people)
        played = {self.progress.get(person, NO_PROGRESS).moved_in for person in people}
        older = [ended for ended in results[:-RESULTS_KEPT] if ended.number in played]
        cut = hand_log.start_of_kept(events, len(self.events))
        return replace(
            self, table=table, club=club, files=tuple(files), events=tuple(events[cut:]),
            dropped=self.dropped + cut, results=(*older, *results[-RESULTS_KEPT:]),
            memories=self.knowledge.after(outcome.events).memories,
        ).named()  # fmt: skip
