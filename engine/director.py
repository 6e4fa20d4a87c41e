"""Runs a tournament over several tables: the draw, one clock, exits, moves and the end.

The game as a whole is a table that seats nobody. It has every entrant's account as of their last
hand, and numbers the hands of all its tables, which so share its secret. The director follows each
change to one table through, and reads another only if it must change that too.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from engine import dealer
from engine.club import answers, balancing, field_seats
from engine.club.balancing import BreakUp, MoveOne
from engine.dealer import Knowledge
from engine.poker.chance import Chance
from engine.poker.events import Ended
from engine.poker.rules import PersonId, Seat
from engine.table import accounts, dealing, games, levels, seating
from engine.table.bookkeeping import Account, Field, FieldTable
from engine.table.hosting import QUIET_SECONDS
from engine.table.log import Event, Noted, Outcome
from engine.table.messages import News
from engine.table.state import Occupant, Status, Table, without


class Room(NamedTuple):
    """What the director may use beside the game."""

    secret: bytes
    now: int
    read: Callable[[int], tuple[Table, Knowledge]]  # a table, by its number
    new_id: Callable[[], int]


class Directed(NamedTuple):
    game: Table  # the very one that was given, if it needs no writing
    tables: Mapping[int, Outcome]  # those that have changed. One that the game lacks has closed.
    own_hands: list[tuple[PersonId, int, int]]  # whose, which of theirs, and its number


def direct(game: Table, change: Outcome, room: Room) -> Directed:
    """`change` is to one of the game's tables, or to the game as a whole."""
    director = _Director(game, room)
    if change.table.table_number:
        director.take_from_table(change)
    else:
        director.take_from_game(change.table)
    director.follow_through()
    return Directed(director.game, director.changed, director.own_hands)


def _in_common(table: Table) -> tuple[object, ...]:
    """What all the tables of a game have alike."""
    return (
        table.next_options, table.open, table.paused, table.ending, table.pending.break_until,
        table.hosts, table.plan.note,
    )  # fmt: skip


def _made_like(table: Table, model: Table, now: int) -> Table:
    table = table.with_door(model.open, model.options.host_admits).with_pause(model.paused, now)
    if model.ending:
        table = table.with_ending(now)
    if table.next_options != model.next_options:
        table = table.with_pending(options=model.next_options)
    table = table._replace(hosts=model.hosts).with_plan(note=model.plan.note)
    return table.with_pending(break_until=model.pending.break_until)


class _Director:
    def __init__(self, game: Table, room: Room) -> None:
        self.game, self._room, self._now = game, room, room.now
        self.changed: dict[int, Outcome] = {}
        self.own_hands: list[tuple[PersonId, int, int]] = []
        self._last_rebuy_has_passed = False

    # What has just happened

    def take_from_table(self, change: Outcome) -> None:
        table, game = change.table, self.game
        if table.roster.people != game.roster.people:
            self.game = game.with_roster(people=table.roster.people)
        if table.plan.queue:
            self.game = self.game.with_plan(queue=(*game.plan.queue, *table.plan.queue))
        if table.acted_at > game.acted_at + QUIET_SECONDS // 2:
            self.game = self.game._replace(acted_at=table.acted_at)
        removals, self._last_rebuy_has_passed = table.pending.removals, table.status is Status.OVER
        if removals or table.plan.queue:
            table = table.with_pending(removals=()).with_plan(queue=())
        self._put(table._replace(status=Status.PLAYING), change.events, is_new_tick=False)
        if _in_common(table) != _in_common(game):
            self._share(table)
        for _deed, by, person in removals:
            if person is not None and by is not None and (at := self.game.field.table_of(person)):
                self._put(
                    *seating.remove(self._table(at), self._room.secret, person, by, self._now)
                )

    def take_from_game(self, game: Table) -> None:
        self.game = game
        if game.field.tables:
            self._share(game)
        else:
            self._draw_seats()

    def _share(self, model: Table) -> None:
        self._run_the_clock()
        options = model.next_options._replace(head_start=self.game.options.head_start)
        model = model.with_pending(options=levels.with_level_kept(self.game, options))
        self.game = games.with_next_options(_made_like(self.game, model, self._now))
        self.game = self.game._replace(
            turn_at=self._now, acted_at=max(model.acted_at, self.game.acted_at)
        )
        for number in list(self.game.field.tables):
            self._put(_made_like(self._table(number), self.game, self._now))

    def _draw_seats(self) -> None:
        entrants, chance = answers.coming(self.game), self._chance()
        self.game = self.game.with_plan(queue=())
        for size in balancing.first_sizes(len(entrants), self.game.options.seats):
            number = self._open_table()
            for _ in range(size):
                free = field_seats.free_seats(self._table(number))
                person = entrants.pop(chance.below(len(entrants)))
                self._enter(person, number, free[chance.below(len(free))])

    # What follows from it

    def follow_through(self) -> None:
        while self._seat_an_entrant() or self._balance() or self._deal():
            pass
        if self._is_over():
            for number in list(self.game.field.tables):  # each is written, as closed
                self._put(self._table(number))
            self.game = games.finish(self.game)._replace(field=Field(), paused_after=None)

    def _seat_an_entrant(self) -> bool:
        """Whoever has just quit waits until their last hand has ended."""
        for person in self.game.plan.queue:
            holder = answers.row_holder(self.game, person)
            if not self.game.is_in_a_seat(holder) and self.game.field.table_of(holder):
                continue
            self.game = answers.without_answer(self.game, person)
            if self.game.roster.person(person).welcome and not answers.why_no_seat(
                self.game, person
            ):
                self._enter_late(person, holder)
            return True
        return False

    def _enter_late(self, person: PersonId, holder: PersonId | None) -> None:
        tables = self.game.field.tables
        number = balancing.smallest(tables)
        if tables[number].size == self.game.options.seats:
            number = self._open_table()
        if holder is not None:
            self._carry_missed_blinds(holder, person, number)
        self._enter(person, number, field_seats.free_seats(self._table(number))[0], holder)

    def _enter(
        self, person: PersonId, number: int, seat: Seat, holder: PersonId | None = None
    ) -> None:
        departed, stack = self.game.ledger.departed, self.game.options.stack
        account = Account(0, 0, 0) if holder is None else departed[holder]
        news = News.REBOUGHT if account.buy_ins and not account.stack else News.JOINED
        if not account.stack:
            account = account._replace(
                stack=stack, bought=account.bought + stack, buy_ins=account.buy_ins + 1
            )
        if holder != person:  # a new person sees no hand of the one whose row they take up
            account = account._replace(hands=0, last_hand=0)
        account = account._replace(exit=0, removed=False)
        self.game = self.game.with_ledger(departed={**without(departed, holder), person: account})
        table = field_seats.with_player(self._table(number), seat, person, account)
        has_begun = self.game.number > 0
        self._put(table.with_pending(waits_for_rebuy=False), [Noted(person, news)] * has_begun)

    def _carry_missed_blinds(self, holder: PersonId, person: PersonId, target: int) -> None:
        """They are counted at the table that was left, and paid wherever the player sits again."""
        if not self.game.ledger.departed[holder].stack:
            return
        for number in list(self.game.field.tables):
            table = self._table(number)
            if missed := table.ledger.missed_blinds.get(holder):
                self._put(
                    table.with_ledger(missed_blinds=without(table.ledger.missed_blinds, holder))
                )
                table = self._table(target)
                self._put(
                    table.with_ledger(missed_blinds={**table.ledger.missed_blinds, person: missed})
                )
                return

    def _balance(self) -> bool:
        if self.game.ending:
            return False
        match step := balancing.next_step(self.game.field.tables, self.game.options.seats):
            case MoveOne(source, target):
                seat = field_seats.free_seats(self._table(target))[0]
                self._move(field_seats.next_big_blind(self._table(source)), source, target, seat)
            case BreakUp(source):
                self._break_up(source)
        return step is not None

    def _break_up(self, source: int) -> None:
        chance = self._chance()
        while players := self._table(source).players:
            target = balancing.smallest(without(self.game.field.tables, source))
            free = field_seats.free_seats(self._table(target))
            player = players[chance.below(len(players))]
            self._move(player, source, target, free[chance.below(len(free))])
        closed, tables = self._table(source), without(self.game.field.tables, source)
        self._put(closed)
        self._with_tables(tables)
        if missed := closed.ledger.missed_blinds:
            heir = self._table(min(tables))
            self._put(heir.with_ledger(missed_blinds={**heir.ledger.missed_blinds, **missed}))

    def _move(self, player: Occupant, source: int, target: int, seat: Seat) -> None:
        old, new = self._table(source), self._table(target)
        person, where = old.person_of(player), {"n": target}
        old = field_seats.without_occupant(old, player)
        new = field_seats.with_player(new, seat, person, self.game.ledger.departed[person], player)
        if missed := old.ledger.missed_blinds.get(person):  # they came back, and have not paid yet
            old = old.with_ledger(missed_blinds=without(old.ledger.missed_blinds, person))
            new = new.with_ledger(missed_blinds={**new.ledger.missed_blinds, person: missed})
        self._put(old, [Noted(person, News.MOVES_AWAY, where)])
        self._put(new, [Noted(person, News.MOVES_HERE, where)])

    def _deal(self) -> bool:
        """A table where everyone is away rests, so it never deals without end."""
        game, tables = self.game, self.game.field.tables
        ready = [n for n, one in tables.items() if one.at_rest and one.awake and one.size > 1]
        if not ready or game.paused or game.ending or game.pending.break_until:
            return False
        self._run_the_clock()
        if levels.break_minutes(self.game):
            self.game = levels.start_break(self.game, self._now)
            self._share(self.game)
            return True
        game = self.game
        table = self._table(ready[0])._replace(
            number=game.number, level=game.level, played=game.played
        )
        table, events = dealing.deal(table, self._room.secret, self._now)
        self.game = game._replace(number=table.number, level=table.level)
        self._put(table, events, is_new_tick=False)
        return True

    def _is_over(self) -> bool:
        """The last player left waits a turn's time for anyone who may buy again."""
        game, tables = self.game, self.game.field.tables
        left = sum(one.size for one in tables.values())
        if not all(one.at_rest for one in tables.values()) or (left > 1 and not game.ending):
            return False
        may_rebuy = any(not (one.stack or one.removed) for one in game.ledger.departed.values())
        if not (left and may_rebuy and game.takes_rebuys) or self._last_rebuy_has_passed:
            return True
        if not (table := self._table(min(tables))).pending.waits_for_rebuy:
            self._put(table._replace(turn_at=self._now).with_pending(waits_for_rebuy=True))
        return False

    # The tables

    def _table(self, number: int) -> Table:
        table = self.changed[number].table if number in self.changed else self._room.read(number)[0]
        is_briefed = table.roster.people is self.game.roster.people
        return table if is_briefed else table.with_roster(people=self.game.roster.people)

    def _open_table(self) -> int:
        field = self.game.field
        self.game = self.game._replace(field=field._replace(last_table=field.last_table + 1))
        table = field_seats.opened(self.game, field.last_table + 1, self._room.new_id())
        self.changed[table.table_number] = Outcome(table, [])
        self._with_tables({**field.tables, table.table_number: field_seats.summary(table)})
        return table.table_number

    def _put(
        self, table: Table, events: list[Event] | None = None, is_new_tick: bool = True
    ) -> None:
        """Run the table until it waits, and bring the game's account of it up to date."""
        number = table.table_number
        earlier = self.changed[number].events if number in self.changed else []
        table = table._replace(tick=table.tick + is_new_tick)
        change = Outcome(table, earlier + (events or []))
        table, log = dealer.run(change, self._room.secret, self._room.read(number)[1], self._now)
        self._take_accounts(table, [one for one in log[len(earlier) :] if isinstance(one, Ended)])
        if table.hand is None:
            for one in (one for one in table.occupants if not one.in_game):
                table = field_seats.without_occupant(table, one)
        for done in table.ledger.interventions:
            self.game = accounts.with_intervention(self.game, done)
        self.changed[number] = Outcome(table, log)
        if (summary := field_seats.summary(table)) != self.game.field.tables[number]:
            self._with_tables({**self.game.field.tables, number: summary})
            self.game = self.game._replace(acted_at=max(self.game.acted_at, table.acted_at))

    def _take_accounts(self, table: Table, ended: list[Ended]) -> None:
        """Whoever goes out later places higher. Within one hand, the table has ordered them."""
        before, exits, changed = self.game.ledger.departed, self.game.exits, {}
        newly_out = {one.exit for one in table.occupants if not before[table.person_of(one)].exit}
        order = sorted(newly_out - {0})
        for one in table.occupants:
            person = table.person_of(one)
            was = before[person]
            account = accounts.of_occupant(table, one)._replace(
                exit=was.exit or (one.exit and exits + order.index(one.exit) + 1),
                hands=was.hands, last_hand=was.last_hand,
            )  # fmt: skip
            for hand in (hand for hand in ended if person in hand.lineup):
                self.own_hands.append((person, account.hands, hand.number))
                account = account._replace(hands=account.hands + 1, last_hand=hand.number)
            if account != was:
                changed[person] = account
        if changed:
            self.game = self.game._replace(exits=exits + len(order))
            self.game = self.game.with_ledger(departed={**before, **changed})

    def _with_tables(self, tables: Mapping[int, FieldTable]) -> None:
        self.game = self.game._replace(field=self.game.field._replace(tables=tables))

    def _run_the_clock(self) -> None:
        game = self.game
        if not (game.paused or game.pending.break_until):
            game = levels.with_time_played(game, self._now)
        self.game = game._replace(turn_at=max(game.turn_at, self._now))

    def _chance(self) -> Chance:
        return Chance(self._room.secret, f"draw {self.game.number} {len(self.game.field.tables)}")
