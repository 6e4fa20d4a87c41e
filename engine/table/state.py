"""A table: its seats, its hand and its times. A token holds all but the last two fields."""

from collections.abc import Mapping
from enum import Enum, StrEnum, auto
from typing import Annotated, Any, NamedTuple, TypeVar

from engine.poker.events import Lineup
from engine.poker.hand import Hand, replaced
from engine.poker.play import Debt
from engine.poker.rules import MOST_SEATS, Chips, OccupantId, PersonId, Seat
from engine.poker.stakes import Positions, Stakes
from engine.table.option_kinds import Slot
from engine.table.options import Options
from engine.table.roster import Pending, Person, Roster

K = TypeVar("K")
V = TypeVar("V")

ID_BITS = 48
MISSES_TO_BE_AWAY = 2
SECONDS_TO_SIT = 600


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    OVER = "over"


class Role(Enum):
    COMPUTER = auto()
    INVITED = auto()  # named by the host, and still to come; a computer plays meanwhile
    SEATED = auto()
    QUIT = auto()  # these two stay on record in their seat until someone else takes it
    REMOVED = auto()


_GONE = (Role.QUIT, Role.REMOVED)


def without(mapping: Mapping[K, V], key: K) -> dict[K, V]:
    return {other: value for other, value in mapping.items() if other != key}


def seat_of(occupant_id: OccupantId) -> Seat:
    """An id's last digit is its seat. The rest tells that seat's occupants apart."""
    return occupant_id % MOST_SEATS


class Occupant(NamedTuple):
    id: OccupantId
    role: Role
    stack: Chips  # when this hand began, or on leaving
    buy_ins: int = 1
    exit: int = 0  # 1 for the first out of a tournament, and so on; 0 while still in
    debt: Debt = Debt()
    misses: int = 0  # time-outs in a row
    sits_out: bool = False
    ahead: bool = False  # "check or fold", as formats 1 and 2 kept it: see `Pending.call_limits`
    again: bool = False  # has asked for another game

    @property
    def seat(self) -> Seat:
        return seat_of(self.id)

    @property
    def gone(self) -> bool:
        return self.role in _GONE

    @property
    def away(self) -> bool:
        return self.sits_out or self.misses >= MISSES_TO_BE_AWAY

    @property
    def in_game(self) -> bool:
        return not (self.gone or self.exit)


class Age(NamedTuple):
    """Of two states of one table, the later has the greater age."""

    game: int
    hand: int
    tick: int


class Table(NamedTuple):
    id: int
    options: Options
    seats: tuple[Occupant | None, ...]
    acted_at: int  # the last action by a person, in Unix seconds
    turn_at: int  # when the table began to wait for what it waits for
    status: Status = Status.WAITING
    game: int = 0  # how many were played here before this one
    number: int = 0  # of the hand in play or last played; 0 before the first
    tick: int = 0  # changes since that hand began
    hand: Hand | None = None
    lineup: Lineup = ()  # of `hand`. One who has lost their seat since is a computer, or folded.
    positions: Positions | None = None  # of that hand
    level: int = 0
    played: int = 0  # seconds of play, where levels go by minutes
    exits: int = 0
    host_seat: Seat = 0
    open: bool = False
    shared: bool = False  # another person has been named or has sat here
    paused_after: int | None = None  # while paused: how long the turn had run
    ending: bool = False  # the host has called the last hand
    # Every seat has had this many occupants or more. It keeps an old club's tokens short.
    earlier_occupants: Annotated[int, Slot(5)] = 0
    roster: Roster = Roster()
    pending: Pending = Pending()

    @property
    def age(self) -> Age:
        return Age(self.game, self.number, self.tick)

    @property
    def hands_ended(self) -> int:
        return self.number - 1 if self.hand else self.number

    @property
    def longest_turn(self) -> int:
        """No turn counts for more seconds than this, which keeps its start short to write."""
        return max(self.options.clock, 3600)

    @property
    def stakes(self) -> Stakes:
        return self.options.stakes(self.level)

    @property
    def paused(self) -> bool:
        return self.paused_after is not None

    @property
    def actor(self) -> Seat | None:
        return self.hand.actor if self.hand else None

    @property
    def decision(self) -> tuple[int, int, int, Seat | None, Chips] | None:
        """Never the same twice, since a seat acts again in a round only after a raise."""
        hand = self.hand
        return hand and (self.game, self.number, hand.street, hand.actor, hand.full_price)

    @property
    def occupants(self) -> list[Occupant]:
        return [occupant for occupant in self.seats if occupant]

    @property
    def people(self) -> list[Occupant]:
        return [one for one in self.seats if one and one.role is Role.SEATED]

    @property
    def players(self) -> list[Occupant]:
        """The people and computers who are still in the game."""
        return [one for one in self.seats if one and one.in_game]

    @property
    def dealt_people(self) -> Lineup:
        """`lineup`, as persons."""
        if not (stays := self.roster.stays):
            return self.lineup
        return tuple(
            None if occupant_id is None else stays.get(occupant_id, occupant_id)
            for occupant_id in self.lineup
        )

    @property
    def deserted(self) -> bool:
        """With everyone away, play stops rather than blind them all out."""
        for one in self.seats:
            if one and one.role is Role.SEATED and not one.exit and not one.away:
                return False
        return not self.ending

    @property
    def alone(self) -> bool:
        """Whether nobody else can be kept waiting."""
        return len(self.people) < 2 if self.options.drop_in else not self.shared

    @property
    def takes_entries(self) -> bool:
        """Whether the game is one that can still be bought into."""
        if self.status is not Status.PLAYING:
            return self.status is Status.WAITING
        return not self.ending and (self.options.cash or self.level < self.options.entry)

    @property
    def deadline(self) -> int | None:
        """When the table stops waiting: for its guests, for a move, or for a last rebuy."""
        options = self.options
        if self.status is Status.WAITING:
            return None if options.open or self.open else self.turn_at + SECONDS_TO_SIT
        if self.status is Status.OVER or self.paused or self.alone or not options.clock:
            return None
        waits = not self.deserted if self.hand else not options.cash
        return self.turn_at + options.clock if waits else None

    def occupant(self, occupant_id: OccupantId | None) -> Occupant | None:
        """None once somebody else has the seat."""
        found = None if occupant_id is None else self.seats[seat_of(occupant_id)]
        return found if found and found.id == occupant_id else None

    def person_of(self, occupant: Occupant) -> PersonId:
        return self.roster.stays.get(occupant.id, occupant.id)

    def occupant_of(self, person: PersonId | None) -> Occupant | None:
        """The person's stay, which may have ended, for as long as nobody else has that seat."""
        stays = self.roster.stays
        for one in self.seats:
            if one and stays.get(one.id, one.id) == person:
                return one
        return None

    def call_limit(self, occupant: Occupant) -> Chips | None:
        """The most that the player will call, if they have chosen ahead."""
        return 0 if occupant.ahead else self.pending.call_limits.get(occupant.id)

    def is_dealt(self, occupant: Occupant) -> bool:
        return occupant.id in self.lineup

    def is_live(self, occupant: Occupant) -> bool:
        return self.hand is not None and self.is_dealt(occupant) and occupant.seat in self.hand.live

    def stack(self, occupant: Occupant) -> Chips:
        """What the occupant has not put in the pot."""
        if self.hand and self.is_dealt(occupant):
            return self.hand.stacks[occupant.seat]
        if self.roster.heirs:
            return occupant.stack - self.in_pot(self.person_of(occupant))
        return occupant.stack

    def in_pot(self, person: PersonId) -> Chips:
        """What this hand has taken so far from the person's row of the standings."""
        hand, heirs = self.hand, self.roster.heirs
        if hand is None:
            return 0
        return sum(
            hand.paid[seat] + hand.dead[seat]
            for seat, (occupant_id, dealt) in enumerate(
                zip(self.lineup, self.dealt_people, strict=True)
            )
            if occupant_id is not None and heirs.get(occupant_id, dealt) == person
        )

    def may_rebuy(self, occupant: Occupant) -> bool:
        offered = self.options.cash or self.options.rebuys
        return offered and self.takes_entries and not occupant.stack and not occupant.gone

    def with_occupant(self, occupant: Occupant) -> "Table":
        return self._replace(seats=replaced(self.seats, occupant.seat, occupant))

    def with_roster(self, **changes: Any) -> "Table":
        return self._replace(roster=self.roster._replace(**changes))

    def with_pending(self, **changes: Any) -> "Table":
        return self._replace(pending=self.pending._replace(**changes))

    def with_person(self, person: PersonId, **changes: Any) -> "Table":
        changed = self.roster.people.get(person, Person())._replace(**changes)
        return self.with_roster(people={**self.roster.people, person: changed})

    def without_choice_ahead(self, occupant: Occupant) -> "Table":
        if self.call_limit(occupant) is None:
            return self
        table = self.with_occupant(occupant._replace(ahead=False))
        return table.with_pending(call_limits=without(self.pending.call_limits, occupant.id))

    def with_present(self, occupant: Occupant, now: int) -> "Table":
        """The player is no longer away. If play had stopped for them, its clock starts now."""
        table = self._replace(turn_at=now) if self.deserted else self
        return table.with_occupant(occupant._replace(misses=0, sits_out=False))


def new_table(table_id: int, options: Options, people: int, computers: int, now: int) -> Table:
    """Its maker is seated. The other people are invited, and any seat left over is empty."""
    roles = [Role.SEATED] + [Role.INVITED] * (people - 1) + [Role.COMPUTER] * computers
    taken = [Occupant(seat, role, options.stack) for seat, role in enumerate(roles)]
    seats = (*taken, *[None] * (options.seats - len(taken)))
    roster = Roster(dict.fromkeys(range(people), Person()), owner=0)
    return Table(
        table_id, options, seats, now, now, open=options.open, shared=people > 1, roster=roster
    )
