"""Who is in for a club's game, who waits for a place, and who moves up."""

from engine.poker.rules import Chips, PersonId
from engine.table import games, seating
from engine.table.bookkeeping import Deed, Intervention
from engine.table.commands.command import Act
from engine.table.log import Noted, Outcome
from engine.table.messages import News, Reason
from engine.table.roster import row_of
from engine.table.state import Status, Table


def coming(game: Table) -> list[PersonId]:
    """While a game is open."""
    if game.kind.directed:
        return list(game.plan.queue[: game.options.players])
    return [game.person_of(one) for one in game.people]


def waiting(game: Table) -> tuple[PersonId, ...]:
    return game.plan.queue[game.options.players if game.kind.directed else 0 :]


def is_full(game: Table) -> bool:
    most = game.options.players if game.options.game.knocks_out else 0
    if game.status is Status.WAITING:
        entered = len(coming(game))
    else:
        entered = len(game.ledger.departed) if game.kind.directed else len(game.people)
    return 0 < most <= entered or seating.free_seat(game) is None


def row_holder(game: Table, person: PersonId) -> PersonId | None:
    return seating.row_holder(game, row_of(game.roster.people, person))


def why_no_seat(game: Table, person: PersonId) -> Reason | None:
    if game.status is Status.OVER:
        return Reason.NO_GAME_OPEN
    if game.is_in_a_seat(person):
        return Reason.HAS_SEAT
    if game.is_in_a_seat(holder := row_holder(game, person)):
        return Reason.NAME_TAKEN
    if reason := seating.why_no_seat(game, holder):
        return reason
    if not is_full(game):
        return None
    if game.kind.directed and game.status is Status.PLAYING:  # no entry is ever given back
        return Reason.FIELD_FULL if holder is None else None
    return Reason.FULL


def why_not_in(game: Table, person: PersonId) -> Reason | None:
    """A game that is full still takes them, on its waiting list."""
    if person in game.plan.queue:
        return Reason.ON_THE_LIST
    return None if (reason := why_no_seat(game, person)) is Reason.FULL else reason


def say_yes(table: Table, person: PersonId, chips: Chips | None) -> Outcome:
    """A club takes a member even while it has no game to offer. A director seats its own queue."""
    is_refused = not table.table_number and why_not_in(table, person)
    if is_refused or not table.roster.person(person).welcome:
        return Outcome(table, [])
    table = without_answer(table, person)
    if table.kind.directed or why_no_seat(table, person):
        table = table._replace(shared=True)  # as when they take a seat
        return Outcome(table.with_plan(queue=(*table.plan.queue, person)), [])
    table, _ = seating.take_seat(table, person, row_holder(table, person), chips)
    return Outcome(table, [Noted(person, News.JOINED)])


def without_answer(table: Table, person: PersonId) -> Table:
    lists = {name: getattr(table.plan, name) for name in ("queue", "cannot_come", "moved_up")}
    return table.with_plan(**{n: tuple(p for p in one if p != person) for n, one in lists.items()})


def with_list_moved_up(before: Table, table: Table) -> Outcome:
    """Whoever can no longer play leaves the list, and its first take the places that are free."""
    if table.status is Status.WAITING:
        table = games.with_seats_undrawn(table)
    if table.table_number or not table.plan.queue:
        return Outcome(table, [])
    for person in () if table.kind.directed else table.plan.queue:
        if (reason := why_no_seat(table, person)) is Reason.FULL:
            break
        table = without_answer(table, person)
        if reason is None:
            table, _ = say_yes(table, person, None)
    are_in = set(coming(table))
    moved_up = [person for person in waiting(before) if person in are_in]
    table = table.with_plan(moved_up=(*table.plan.moved_up, *moved_up))
    return Outcome(table, [Noted(person, News.MOVED_UP) for person in moved_up])


def remove(act: Act, person: PersonId) -> Outcome:
    """From the game, wherever they sit or wait."""
    table = without_answer(act.table, person)
    if act.game.field.table_of(person) not in (None, table.table_number):
        table = table.with_pending(removals=(Intervention(Deed.REMOVED, act.person, person),))
    return seating.remove(table, act.secret, person, act.person, act.now)
