"""Runs a table: what each thing that a person does, and the passing of time, leads to.

Every function returns the table once it waits for a person again, and what happened on the way.
"""

from engine import bots, game, habits
from engine.chance import Chance
from engine.events import Event, News, Noted
from engine.hand import replaced
from engine.rules import CALL, FOLD, Move, Seat
from engine.table import Person, Presence, Status, Table
from engine.view import view

Step = tuple[Table, list[Event]]


def sit(table: Table, secret: bytes, seat: Seat, now: int) -> Step:
    """An invited person takes their seat. The last to come starts the game."""
    table = _arrive(table, seat, now)
    events: list[Event] = [Noted(seat, News.JOINED)] if seat else []
    everyone = all(map(table.is_person, range(len(table.people))))
    if table.status is Status.PLAYING or (table.status is Status.WAITING and everyone):
        return _run(table, secret, now, events)
    return table, events


def start(table: Table, secret: bytes, now: int) -> Step:
    return _run(_tick(table), secret, now, [])


def move(table: Table, secret: bytes, chosen: Move, now: int) -> Step:
    """The person whose turn it is moves."""
    hand = table.game.hand
    seat = hand.actor
    assert seat is not None
    played = game.play(table.game, secret, chosen)
    chance = Chance(secret, f"habits {table.game.decision}")
    seen = habits.observe(
        table.people[seat].habits, table.remembered, table.game.number, hand, chosen, chance
    )
    table = _with_person(touch(table, now), seat, Person(Presence.SEATED, habits=seen))
    return _run(_with_game(table, played[0], now), secret, now, played[1])


def plan(table: Table, secret: bytes, seat: Seat, ahead: bool, now: int) -> Step:
    """Choose "check or fold" for the next turn in this round, or take the choice back."""
    table = _with_person(touch(table, now), seat, table.people[seat]._replace(ahead=ahead))
    return _run(table, secret, now, [])


def come_back(table: Table, secret: bytes, seat: Seat, now: int) -> Step:
    return _run(_arrive(table, seat, now), secret, now, [Noted(seat, News.BACK)])


def leave(table: Table, secret: bytes, seat: Seat, now: int) -> Step:
    waiting = table.status is Status.WAITING
    left, events = game.leave(table.game, secret, seat)
    table = _with_game(_with_person(touch(table, now), seat, Person(Presence.LEFT)), left, now)
    return (table, events) if waiting else _run(table, secret, now, events)


def touch(table: Table, now: int) -> Table:
    """Note that a person did something."""
    return _tick(table)._replace(acted_at=max(now, table.acted_at))


def pass_time(table: Table, secret: bytes, until: float) -> Step:
    """Apply every time-out up to `until`, each at the moment when it fell due."""
    events: list[Event] = []
    while (due := table.deadline) is not None and due <= until:
        seat = table.game.hand.actor
        assert seat is not None
        slow = table.people[seat]._replace(misses=table.people[seat].misses + 1)
        events.append(Noted(seat, News.AWAY if slow.away else News.TIMED_OUT))
        played, happened = game.play(table.game, secret, _check_or_fold(table))
        table = _with_game(_with_person(_tick(table), seat, slow), played, due)
        table, events = _run(table, secret, due, events + happened)
    return table, events


def consult(table: Table, secret: bytes, player: bots.Player) -> Move:
    """Ask a computer player, who gets only the actor's view and dice of its own."""
    chance = Chance(secret, f"bot {table.game.decision}")
    return player(view(table, secret, table.game.hand.actor), chance)


def _run(table: Table, secret: bytes, now: int, events: list[Event]) -> Step:
    """Deal and play until a person must decide, or the game is over."""
    while True:
        seat = table.game.hand.actor
        if seat is None:
            if len(table.game.playing) < 2 or not table.contenders:
                return table, events
            played, happened = game.deal(table.game, secret)
        elif not table.is_person(seat):
            chosen = consult(table, secret, bots.PLAYERS[table.options.level])
            played, happened = game.play(table.game, secret, chosen)
        elif (person := table.people[seat]).ahead or (person.away and not table.paused):
            table = _with_person(table, seat, person._replace(ahead=False))
            played, happened = game.play(table.game, secret, _check_or_fold(table))
        else:
            return table, events
        table = _with_game(table, played, now)
        events += happened


def _arrive(table: Table, seat: Seat, now: int) -> Table:
    """A person is present. If that ends a pause, the clock starts again from now."""
    if table.paused:
        table = table._replace(turn_at=now)
    present = table.people[seat]._replace(presence=Presence.SEATED, misses=0)
    return _with_person(touch(table, now), seat, present)


def _check_or_fold(table: Table) -> Move:
    return FOLD if table.game.hand.legal_moves().call else CALL


def _tick(table: Table) -> Table:
    return table._replace(tick=table.tick + 1)


def _with_person(table: Table, seat: Seat, person: Person) -> Table:
    return table._replace(people=replaced(table.people, seat, person))


def _with_game(table: Table, new: game.Game, now: int) -> Table:
    old, people = table.game, table.people
    if new.hand.actor is None or new.hand.street != old.hand.street:
        # A choice made ahead lapses with its round, and nothing is kept of those who are out.
        people = tuple(
            Person(person.presence) if new.places[seat] else person._replace(ahead=False)
            for seat, person in enumerate(people)
        )
    return table._replace(
        game=new,
        people=people,
        turn_at=table.turn_at if new.decision == old.decision else now,
        tick=table.tick if new.number == old.number else 0,
    )
