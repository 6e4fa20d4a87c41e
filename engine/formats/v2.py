"""Format 2: a table as one number, and back.

Each writer is followed by its reader. A field's base is as small as the fields before it allow,
and what can be worked out again is left out. Every figure stands in this file, so that no change
elsewhere can make a stored table read differently.
"""

from collections.abc import Sequence
from typing import Any

from engine.formats.digits import Reader, Writer
from engine.poker.hand import Hand
from engine.poker.play import Debt
from engine.poker.rules import RULE_SETS, Serial
from engine.poker.stakes import Positions
from engine.table.options import Difficulty, Options
from engine.table.state import Age, Occupant, Role, Status, Table

_SEATS = 10
_EPOCH = 1_767_225_600  # 2026-01-01
_RULES = ("classic", "standard")
_DIFFICULTIES = ("easy", "normal", "hard")
_STATUSES = (Status.WAITING, Status.PLAYING, Status.OVER)
_ROLES = (Role.SEATED, Role.COMPUTER, Role.INVITED, Role.QUIT, Role.REMOVED, None)
_SWITCHES = ("private", "open", "cash", "drop_in", "by_minutes", "gentle", "ante", "rebuys")
# Each number's name, its usual value, the step of its round values, and its base.
_NUMBERS = (
    ("stack", 1000, 100, 10_001),
    ("clock", 90, 15, 3601),
    ("blind", 20, 10, 2001),
    ("every", 10, 5, 121),
    ("entry", 3, 1, 21),
)
_NOT_DEALT, _FOLDED, _TO_ACT, _ACTED = range(4)


def with_viewer(table: Table, packed: int, viewer: Serial) -> int:
    """A token's number: who holds it, then the table."""
    out, occupant = Writer(), table.seats[viewer % _SEATS]
    out.put(viewer % _SEATS, _SEATS)
    out.put_any(0 if occupant and occupant.serial == viewer else viewer // _SEATS + 1, 2)
    return out.number + out.span * packed


def unpack_viewer(number: int) -> tuple[Serial, int]:
    """Who holds a token, and its packed table."""
    source = Reader(number)
    seat, tenure = source.take(_SEATS), source.take_any(2)
    packed = source.number
    if not tenure:
        _take_head(source)
        tenure = _take_column(source, source.take(9) + 2)[seat] + 1
    return seat + (tenure - 1) * _SEATS, packed


def peek(packed: int) -> tuple[int, Age]:
    """The table's id and age, without unpacking the rest."""
    return _take_head(Reader(packed))


def pack(table: Table) -> int:
    out, options, count = Writer(), table.options, len(table.seats)
    out.put(table.id, 1 << 48)
    out.put_any(table.game, 2)
    out.put_any(table.number, 128)
    out.put_any(table.tick, 64)
    out.put(count - 2, 9)
    _put_column(out, [one.serial // _SEATS if one else 0 for one in table.seats])
    out.put_signed(table.acted_at - _EPOCH, 1 << 31)
    out.put(table.turn_at != table.acted_at, 2)
    if table.turn_at != table.acted_at:
        out.put_signed(table.turn_at - table.acted_at, 8192)
    _put_options(out, options)
    out.put(_STATUSES.index(table.status), 3)
    for switch in (table.open, table.shared, table.ending, table.paused):
        out.put(switch, 2)
    if table.paused_after is not None:
        out.put_any(table.paused_after, 128)
    if options.by_minutes:
        out.put_any(table.played, 1 << 16)
        out.put_any(options.level(table.number, table.played) - table.level, 2)
    _put_column(out, [table.host_seat], count)
    _put_column(out, [table.exits])
    if at := table.positions:
        out.put(at.button, count)
        _put_column(
            out, [(at.small - at.button - 1) % count, (at.big - at.small - 1) % count], count
        )
    _put_seats(out, table)
    out.put(table.hand is not None, 2)
    _put_chips(out, table)
    return out.number


def unpack(packed: int) -> Table:
    source = Reader(packed)
    table_id, (game, number, tick) = _take_head(source)
    count = source.take(9) + 2
    tenures = _take_column(source, count)
    acted_at = _EPOCH + source.take_signed(1 << 31)
    turn_at = acted_at + (source.take(2) and source.take_signed(8192))
    options = _take_options(source, count)
    status = _STATUSES[source.take(3)]
    is_open, shared, ending, paused = (bool(source.take(2)) for _ in range(4))
    paused_after = source.take_any(128) if paused else None
    if options.by_minutes:
        played = source.take_any(1 << 16)
        level = (0 if options.cash else played // 60 // options.every) - source.take_any(2)
    else:
        played, level = 0, 0 if options.cash else min(max(number - 1, 0) // options.every, 40)
    host_seat, exits = _take_column(source, 1, count)[0], _take_column(source, 1)[0]
    positions = _take_positions(source, count) if number else None
    table = Table(
        id=table_id, options=options, seats=_take_seats(source, tenures, exits), acted_at=acted_at,
        turn_at=turn_at, status=status, game=game, number=number, tick=tick, positions=positions,
        level=level, played=played, exits=exits, host_seat=host_seat, open=is_open, shared=shared,
        paused_after=paused_after, ending=ending,
    )  # fmt: skip
    return _take_chips(source, table, in_hand=bool(source.take(2)))


def _take_head(source: Reader) -> tuple[int, Age]:
    return source.take(1 << 48), Age(source.take_any(2), source.take_any(128), source.take_any(64))


def _take_positions(source: Reader, count: int) -> Positions:
    button, (first, second) = source.take(count), _take_column(source, 2, count)
    small = (button + first + 1) % count
    return Positions(button=button, small=small, big=(small + second + 1) % count)


def _put_column(out: Writer, values: Sequence[int], base: int = 0) -> None:
    """A number for each seat, mostly 0. With no base, they are small but have no limit."""
    out.put(any(values), 2)
    if any(values) and not base:
        out.put_any(sum(values) - 1, 16)
        out.put_parts([value + 1 for value in values])
    elif any(values):
        for value in values:
            out.put(value > 0, 2)
            out.put(*((value - 1, base - 1) if value else (0, 1)))


def _take_column(source: Reader, count: int, base: int = 0) -> list[int]:
    if not source.take(2):
        return [0] * count
    if not base:
        return [part - 1 for part in source.take_parts(count, source.take_any(16) + 1 + count)]
    return [source.take(2) and source.take(base - 1) + 1 for _ in range(count)]


def _put_options(out: Writer, options: Options) -> None:
    out.put(_RULES.index(options.rules.name), 2)
    out.put(_DIFFICULTIES.index(options.difficulty), 3)
    _put_column(out, [getattr(options, name) for name in _SWITCHES], 2)
    values = [(getattr(options, name), *rest) for name, *rest in _NUMBERS]
    kinds = [0 if value == usual else 2 if value % step else 1 for value, usual, step, _ in values]
    _put_column(out, kinds, 3)
    for kind, (value, _, step, base) in zip(kinds, values, strict=True):
        if kind:
            out.put(*((value // step, base // step + 1) if kind == 1 else (value, base)))


def _take_options(source: Reader, seats: int) -> Options:
    rules, difficulty = RULE_SETS[_RULES[source.take(2)]], _DIFFICULTIES[source.take(3)]
    switches = map(bool, _take_column(source, len(_SWITCHES), 2))
    fields: dict[str, Any] = dict(zip(_SWITCHES, switches, strict=True))
    kinds = _take_column(source, len(_NUMBERS), 3)
    for kind, (name, usual, step, base) in zip(kinds, _NUMBERS, strict=True):
        if kind == 1:
            fields[name] = source.take(base // step + 1) * step
        else:
            fields[name] = source.take(base) if kind else usual
    return Options(seats=seats, rules=rules, difficulty=Difficulty(difficulty), **fields)


def _put_seats(out: Writer, table: Table) -> None:
    _put_column(out, [_ROLES.index(one and one.role) for one in table.seats], len(_ROLES))
    seated = table.occupants
    _put_column(out, [not one.buy_ins for one in seated], 2)
    _put_column(out, [one.buy_ins - 1 for one in seated if one.buy_ins])
    _put_column(out, [one.exit for one in seated], table.exits + 1)
    _put_column(out, [one.debt.big + 2 * one.debt.small for one in seated], 4)
    _put_column(out, [one.misses + 3 * (one.sits_out + 2 * one.ahead) for one in seated], 9)
    _put_column(out, [one.again for one in seated], 2)


def _take_seats(source: Reader, tenures: list[int], exits: int) -> tuple[Occupant | None, ...]:
    roles = [_ROLES[code] for code in _take_column(source, len(tenures), len(_ROLES))]
    count = len(roles) - roles.count(None)
    never_played = _take_column(source, count, 2)
    rebuys = iter(_take_column(source, never_played.count(0)))
    bases = (exits + 1, 4, 9, 2)
    rows = zip(never_played, *(_take_column(source, count, base) for base in bases), strict=True)
    seats: list[Occupant | None] = []
    for seat, role in enumerate(roles):
        if role is None:
            seats.append(None)
            continue
        unplayed, out, debt, mood, again = next(rows)
        seats.append(
            Occupant(
                serial=seat + tenures[seat] * _SEATS, role=role, stack=0,
                buy_ins=0 if unplayed else next(rebuys) + 1, exit=out,
                debt=Debt(big=debt % 2 == 1, small=debt > 1), misses=mood % 3,
                sits_out=mood // 3 == 1, ahead=mood // 3 == 2, again=bool(again),
            )
        )  # fmt: skip
    return tuple(seats)


def _put_chips(out: Writer, table: Table) -> None:
    """Every pile at the table, as one composition of their sum, and then the betting."""
    hand, start = table.hand, table.options.stack
    piles: list[int] = []
    if hand:
        dealt = [(seat, serial) for seat, serial in enumerate(table.lineup) if serial is not None]
        for seat, serial in enumerate(table.lineup):
            playing = _TO_ACT + (seat in hand.acted) if seat in hand.live else _FOLDED
            out.put(_NOT_DEALT if serial is None else playing, 4)
        _put_column(out, [(_serial_at(table, seat) - serial) // _SEATS for seat, serial in dealt])
        piles += [hand.held(seat) for seat, _ in dealt]
    for one in table.occupants:
        if not table.is_dealt(one):
            out.put(kind := 0 if not one.stack else 1 if one.stack == start else 2, 3)
            piles += [one.stack] * (kind == 2)
    if piles:
        out.put(bool(gone := sum(piles) - _buy_ins(table) * start), 2)
        if gone:
            out.put_signed(gone, 64 * start)
        out.put_parts(piles)
    if hand:
        _put_betting(out, hand, table, [seat for seat, _ in dealt])


def _take_chips(source: Reader, table: Table, in_hand: bool) -> Table:
    count, start = len(table.seats), table.options.stack
    states = [source.take(4) for _ in range(count)] if in_hand else []
    dealt = [seat for seat, state in enumerate(states) if state != _NOT_DEALT]
    gaps = _take_column(source, len(dealt)) if in_hand else []
    serials = {s: _serial_at(table, s) - gap * _SEATS for s, gap in zip(dealt, gaps, strict=True)}
    lineup = tuple(serials.get(seat) for seat in range(len(states)))
    kinds = {one.serial: source.take(3) for one in table.occupants if one.serial not in lineup}
    owners = [*serials.values(), *(serial for serial, kind in kinds.items() if kind == 2)]
    piles = {serial: kind * start for serial, kind in kinds.items()}
    if owners:
        total = _buy_ins(table) * start + (source.take(2) and source.take_signed(64 * start))
        piles.update(zip(owners, source.take_parts(len(owners), total), strict=True))
    held = [0 if serial is None else piles[serial] for serial in lineup]
    return table._replace(
        seats=tuple(one and one._replace(stack=piles[one.serial]) for one in table.seats),
        hand=_take_betting(source, table, states, held) if in_hand else None,
        lineup=lineup,
    )


def _buy_ins(table: Table) -> int:
    return sum(one.buy_ins for one in table.occupants)


def _serial_at(table: Table, seat: int) -> Serial:
    occupant = table.seats[seat]
    assert occupant  # a seat that was dealt in never goes back to having had nobody
    return occupant.serial


def _put_betting(out: Writer, hand: Hand, table: Table, dealt: list[int]) -> None:
    assert hand.actor is not None
    out.put(hand.actor, len(hand.stacks))
    out.put(hand.street, 4)
    out.put(hand.capped, 2)
    big = hand.big_blind
    if table.options.gentle and table.level:
        zeros = len(str(big)) - len(str(big).rstrip("0"))
        out.put_any(zeros, 6)
        out.put_any(big // 10**zeros, 20)
    _put_column(out, [hand.dead[s] and _dead_codes(big).get(hand.dead[s], 4) for s in dealt], 5)
    width = max(hand.paid).bit_length()
    out.put(width, max(map(hand.held, dealt)).bit_length() + 1)
    known = [0, big]  # most bets are the same as another
    for seat in dealt:
        if hand.dead[seat] and hand.dead[seat] not in _dead_codes(big):
            out.put(hand.dead[seat], hand.held(seat) + 1)
        most = hand.stacks[seat] + hand.paid[seat]
        _put_bet(out, hand.paid[seat], known, most, min(1 << width, most + 1))
    if hand.street:
        _put_bet(out, hand.floor, known, hand.level, hand.level + 1)
    _put_bet(out, hand.largest_raise, [0], hand.highest_bet, hand.highest_bet + 1)


def _take_betting(source: Reader, table: Table, states: list[int], held: list[int]) -> Hand:
    assert table.positions
    count, options = len(states), table.options
    actor, street, capped = source.take(count), source.take(4), bool(source.take(2))
    big = options.blind << table.level
    if options.gentle and table.level:
        big = 10 ** source.take_any(6) * source.take_any(20)
    dealt = [seat for seat in range(count) if held[seat]]
    codes = _take_column(source, len(dealt), 5)
    width = source.take(max(held).bit_length() + 1)
    known, stacks, paid, dead = [0, big], [0] * count, [0] * count, [0] * count
    for seat, code in zip(dealt, codes, strict=True):
        dead[seat] = source.take(held[seat] + 1) if code == 4 else code * big // 2
        most = held[seat] - dead[seat]
        paid[seat] = _take_bet(source, known, most, min(1 << width, most + 1))
        stacks[seat] = most - paid[seat]
    level = max(*paid, big)
    floor = _take_bet(source, known, level, level + 1) if street else 0
    return Hand(
        rules=table.options.rules, big_blind=big, button=table.positions.button,
        stacks=tuple(stacks), paid=tuple(paid), dead=tuple(dead),
        live=frozenset(seat for seat in dealt if states[seat] >= _TO_ACT),
        acted=frozenset(seat for seat in dealt if states[seat] == _ACTED),
        actor=actor, street=street, floor=floor, level=level, capped=capped,
        largest_raise=_take_bet(source, [0], level - floor, level - floor + 1),
    )  # fmt: skip


def _dead_codes(big: int) -> dict[int, int]:
    """A small blind, an ante, or both."""
    return {halves * big // 2: halves for halves in (1, 2, 3)}


def _put_bet(out: Writer, chips: int, known: list[int], most: int, base: int) -> None:
    choices = [most, *known]
    out.put(chips in choices, 2)
    if chips in choices:
        out.put(choices.index(chips), len(choices))
    else:
        out.put(chips, base)
    known += [chips] * (chips not in known)


def _take_bet(source: Reader, known: list[int], most: int, base: int) -> int:
    choices = [most, *known]
    chips = choices[source.take(len(choices))] if source.take(2) else source.take(base)
    known += [chips] * (chips not in known)
    return chips
