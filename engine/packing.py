"""A table as one number, and back. This is format 1 of tokens and rows: see docs/routes.md.

Each writer below is followed by its reader. A field's base is as small as the fields before it
allow, and whatever can be worked out again is left out.
"""

from engine.bits import Reader, Writer
from engine.game import Game
from engine.habits import SCALE, Habits, grain
from engine.hand import RAISES_COUNTED, Hand, at_rest
from engine.rules import CLASSIC, FEWEST_SEATS, MOST_SEATS, STANDARD, blinds
from engine.table import (
    DEFAULT_STACK,
    ID_BITS,
    LEVELS,
    LONGEST_CLOCK,
    MOST_STACK,
    Options,
    Person,
    Presence,
    Table,
)

_EPOCH = 1_767_225_600  # 2026-01-01
_RULES = (CLASSIC, STANDARD)
_STATES = (
    (Presence.INVITED, 0, False),
    (Presence.LEFT, 0, False),
    (Presence.SEATED, 0, False),
    (Presence.SEATED, 0, True),
    (Presence.SEATED, 1, False),
    (Presence.SEATED, 1, True),
    (Presence.SEATED, 2, False),
)
_OUT, _FOLDED, _LIVE = range(3)  # a live seat adds its raises and whether it has acted
_SEAT_CODES = _LIVE + 2 * (RAISES_COUNTED + 1)


def pack(table: Table) -> int:
    return write(table).number


def write(table: Table) -> Writer:
    out = Writer()
    out.put(table.id, 1 << ID_BITS)
    out.put_any(table.game.number, 128)
    out.put_any(table.tick, 128)
    _put_signed(out, table.acted_at - _EPOCH, 1 << 31)
    _put_signed(out, table.turn_at - table.acted_at, 1280)
    _put_options(out, table.options)
    _put_game(out, table.game, table.options)
    _put_people(out, table)
    return out


def unpack(number: int) -> Table:
    source = Reader(number)
    table_id, (hand_number, tick) = _take_head(source)
    acted_at = _EPOCH + _take_signed(source, 1 << 31)
    turn_at = acted_at + _take_signed(source, 1280)
    options = _take_options(source)
    game = _take_game(source, hand_number, options)
    return Table(table_id, options, game, _take_people(source, game), acted_at, turn_at, tick)


def peek(number: int) -> tuple[int, tuple[int, int]]:
    """The table's id and age, without unpacking the rest."""
    return _take_head(Reader(number))


def _take_head(source: Reader) -> tuple[int, tuple[int, int]]:
    return source.take(1 << ID_BITS), (source.take_any(128), source.take_any(128))


def _put_signed(out: Writer, value: int, base: int) -> None:
    out.put_any(2 * abs(value) - (value < 0), base)


def _take_signed(source: Reader, base: int) -> int:
    half, negative = divmod(source.take_any(base), 2)
    return -half - 1 if negative else half


def _put_usual(out: Writer, value: int, usual: int, base: int) -> None:
    out.put(value != usual, 2)
    if value != usual:
        out.put(value, base)


def _take_usual(source: Reader, usual: int, base: int) -> int:
    return source.take(base) if source.take(2) else usual


def _put_options(out: Writer, options: Options) -> None:
    out.put(options.seats - FEWEST_SEATS, MOST_SEATS - 1)
    out.put(_RULES.index(options.rules), 2)
    out.put(LEVELS.index(options.level), 3)
    _put_usual(out, options.stack, DEFAULT_STACK, MOST_STACK + 1)
    out.put(options.clock, LONGEST_CLOCK + 1)
    out.put(options.private, 2)


def _take_options(source: Reader) -> Options:
    return Options(
        source.take(MOST_SEATS - 1) + FEWEST_SEATS,
        _RULES[source.take(2)],
        LEVELS[source.take(3)],
        _take_usual(source, DEFAULT_STACK, MOST_STACK + 1),
        source.take(LONGEST_CLOCK + 1),
        bool(source.take(2)),
    )


def _put_game(out: Writer, game: Game, options: Options) -> None:
    hand, seats, dealt = game.hand, options.seats, game.dealt
    for seat, place in enumerate(game.places):
        if place:
            out.put(_OUT, _SEAT_CODES)
            out.put(place - 1, seats)
            out.put(seat in dealt, 2)
        elif seat in hand.live:
            out.put(_LIVE + 2 * hand.raises[seat] + (seat in hand.acted), _SEAT_CODES)
        else:
            out.put(_FOLDED, _SEAT_CODES)
    held = [hand.stacks[seat] + hand.paid[seat] for seat in dealt]
    _put_usual(out, sum(held), seats * options.stack, seats * options.stack)
    out.put_parts(held)
    out.put(hand.button, seats)
    if hand.actor is None:
        return
    out.put(hand.actor, seats)
    out.put(hand.street, 4)
    out.put(hand.capped, 2)
    width = max(hand.paid).bit_length()
    out.put(width, max(held).bit_length() + 1)
    for seat, chips in zip(dealt, held, strict=True):
        out.put(hand.paid[seat], min(1 << width, chips + 1))
    out.put(hand.floor, hand.level + 1)
    out.put(hand.largest_raise, hand.highest_bet + 1)


def _take_game(source: Reader, number: int, options: Options) -> Game:
    seats, big_blind = options.seats, blinds(number)[1]
    places, raises, stacks, paid = ([0] * seats for _ in range(4))
    dealt, live, acted = [], set(), set()
    for seat in range(seats):
        code = source.take(_SEAT_CODES)
        if code == _OUT:
            places[seat] = source.take(seats) + 1
        elif code >= _LIVE:
            live.add(seat)
            raises[seat], has_acted = divmod(code - _LIVE, 2)
            if has_acted:
                acted.add(seat)
        if code != _OUT or source.take(2):
            dealt.append(seat)
    total = _take_usual(source, seats * options.stack, seats * options.stack)
    for seat, chips in zip(dealt, source.take_parts(len(dealt), total), strict=True):
        stacks[seat] = chips
    button = source.take(seats)
    if not live:
        return Game(number, at_rest(options.rules, big_blind, button, stacks), tuple(places))
    actor, street, capped = source.take(seats), source.take(4), bool(source.take(2))
    width = source.take(max(stacks).bit_length() + 1)
    for seat in dealt:
        paid[seat] = source.take(min(1 << width, stacks[seat] + 1))
        stacks[seat] -= paid[seat]
    level = max(*paid, big_blind)
    floor = source.take(level + 1)
    hand = Hand(
        options.rules, big_blind, button, tuple(stacks), tuple(paid), tuple(raises),
        frozenset(live), frozenset(acted), actor, street, floor, level,
        source.take(level - floor + 1), capped,
    )  # fmt: skip
    return Game(number, hand, tuple(places))


def _put_people(out: Writer, table: Table) -> None:
    out.put(len(table.people) - 1, table.options.seats)
    step = grain(table.remembered)
    for person, place in zip(table.people, table.game.places, strict=False):
        out.put(_STATES.index(person[:3]), len(_STATES))
        if not place:
            for habit in person.habits:
                out.put(habit // step, SCALE // step)


def _take_people(source: Reader, game: Game) -> tuple[Person, ...]:
    places = game.places[: source.take(len(game.places)) + 1]
    step = grain(places.count(0))
    return tuple(
        Person(
            *_STATES[source.take(len(_STATES))],
            Habits() if place else Habits(*[source.take(SCALE // step) * step for _ in range(3)]),
        )
        for place in places
    )
