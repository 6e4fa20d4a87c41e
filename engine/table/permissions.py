"""Who may do what. Each rule stands here once: pages and JSON offer what `allowed` gives."""

from collections.abc import Callable
from typing import NamedTuple

from engine.poker.rules import Chips, Seat, Serial
from engine.table.commands import AIMED, MOVES, Command, Reason, Verb
from engine.table.state import Occupant, Role, Status, Table


class _Rule(NamedTuple):
    holds: Callable[[Table, Occupant], object]
    otherwise: Reason


def _may_raise(table: Table, me: Occupant) -> bool:
    return table.hand is not None and table.hand.legal_moves().raise_range is not None


def _may_start(table: Table, me: Occupant) -> bool:
    return table.status is Status.OVER or len(table.players) > 1


def _may_quit(table: Table, me: Occupant) -> bool:
    return table.status is not Status.OVER and (me.in_game or table.open or table.may_rebuy(me))


def _has_use_for_a_plan(table: Table, me: Occupant) -> bool:
    return table.is_live(me) and table.stack(me) > 0


_SEATED = _Rule(lambda table, me: not me.gone, Reason.NO_SEAT)
_HOST = _Rule(lambda table, me: table.host == me, Reason.NOT_HOST)
_PLAYING = _Rule(lambda table, me: table.status is Status.PLAYING, Reason.NOT_PLAYING)
_NOT_OVER = _Rule(lambda table, me: table.status is not Status.OVER, Reason.OVER)
_RUNNING = _Rule(lambda table, me: not table.paused, Reason.PAUSED)
_MY_TURN = _Rule(lambda table, me: table.actor == me.seat and table.is_dealt(me), Reason.TOO_LATE)
_LIVE = _Rule(_has_use_for_a_plan, Reason.TOO_LATE)


def _changes(differs: Callable[[Table, Occupant], object]) -> _Rule:
    return _Rule(differs, Reason.ALREADY_SO)


_RULES: dict[Verb, tuple[_Rule, ...]] = {
    Verb.FOLD: (_MY_TURN, _RUNNING),
    Verb.CALL: (_MY_TURN, _RUNNING),
    Verb.RAISE: (_MY_TURN, _RUNNING, _Rule(_may_raise, Reason.NO_RAISE)),
    Verb.PLAN: (_LIVE, _RUNNING, _changes(lambda table, me: not me.ahead)),
    Verb.UNPLAN: (_changes(lambda table, me: me.ahead),),
    Verb.START: (
        _Rule(lambda table, me: table.status is not Status.PLAYING, Reason.TOO_LATE),
        _HOST,
        _Rule(_may_start, Reason.TOO_FEW),
    ),
    Verb.BACK: (_changes(lambda table, me: me.away and table.status is Status.PLAYING),),
    Verb.SIT_OUT: (
        _SEATED,
        _PLAYING,
        _changes(lambda table, me: me.stack and not me.exit and not me.sits_out),
    ),
    Verb.REBUY: (
        _SEATED,
        _PLAYING,
        _Rule(lambda table, me: not me.stack, Reason.HAS_CHIPS),
        _Rule(Table.may_rebuy, Reason.NO_REBUYS),
    ),
    Verb.AGAIN: (
        _Rule(lambda table, me: table.status is Status.OVER, Reason.NOT_OVER),
        _Rule(lambda table, me: me.role is not Role.REMOVED, Reason.NO_SEAT),
        _changes(lambda table, me: not me.again),
    ),
    Verb.PAUSE: (_HOST, _PLAYING, _changes(lambda table, me: not table.paused)),
    Verb.RESUME: (_HOST, _changes(lambda table, me: table.paused)),
    Verb.OPEN: (_HOST, _changes(lambda table, me: not table.open)),
    Verb.CLOSE: (_HOST, _changes(lambda table, me: table.open)),
    Verb.REMOVE: (_HOST,),
    Verb.HAND_OVER: (_HOST,),
    Verb.END: (_HOST, _NOT_OVER, _changes(lambda table, me: not table.ending)),
    Verb.QUIT: (_Rule(lambda table, me: not me.gone and _may_quit(table, me), Reason.TOO_LATE),),
}
_PLAIN = [(Command(verb), _RULES[verb]) for verb in Verb if verb not in AIMED]
# Every page asks what is allowed, and finding the host is the slow part, so it is done once.
_OF_HOSTS = [(command, [rule for rule in rules if rule is not _HOST]) for command, rules in _PLAIN]
_OF_GUESTS = [(command, [*rules]) for command, rules in _PLAIN if _HOST not in rules]


def objection(table: Table, me: Occupant | None, command: Command) -> Reason | None:
    """Why the command would be refused, whatever its amount."""
    if me is None:
        return Reason.NO_SEAT
    for holds, reason in _RULES[command.verb]:
        if not holds(table, me):
            return reason
    return _bad_target(table, me, command) if command.verb in AIMED else None


def _bad_target(table: Table, me: Occupant, command: Command) -> Reason | None:
    target = table.seats[command.seat] if 0 <= command.seat < len(table.seats) else None
    if target is None or target.gone:
        return Reason.EMPTY_SEAT
    if target == me:
        return Reason.OWN_SEAT
    if command.verb is Verb.HAND_OVER and (target.role is not Role.SEATED or target.away):
        return Reason.NOT_A_PERSON
    return None


def allowed(table: Table, player: Serial | None) -> list[Command]:
    """The commands that would be accepted now."""
    if (me := table.occupant(player)) is None:
        return []
    hosts = table.host == me
    found = []
    for command, rules in _OF_HOSTS if hosts else _OF_GUESTS:
        for rule in rules:
            if not rule.holds(table, me):
                break
        else:
            found.append(command)
    if hosts:
        aimed = (Command(verb, seat=seat) for verb in AIMED for seat in range(len(table.seats)))
        found += [command for command in aimed if not _bad_target(table, me, command)]
    return found


def decision(table: Table) -> tuple[int, int, int, Seat | None, Chips] | None:
    """Never the same twice: a seat acts again in a round only after a raise."""
    hand = table.hand
    return hand and (table.game, table.number, hand.street, hand.actor, hand.level)


def is_stale(shown: Table, table: Table, player: Serial, command: Command) -> bool:
    """Whether the command was given on a page that showed something else than what it would do."""
    verb, then, me = command.verb, shown.occupant(player), table.occupant(player)
    if shown.game != table.game or then is None or me is None:
        return True
    if verb in MOVES:
        return decision(shown) != decision(table)
    if verb in (Verb.PLAN, Verb.UNPLAN):
        return _turn_in_round(shown, me.seat) != _turn_in_round(table, me.seat)
    if verb is Verb.START:
        return shown.status is not table.status
    if verb in (Verb.BACK, Verb.QUIT):  # any old link may say these
        return False
    if objection(shown, then, command):
        return True
    if verb in AIMED:
        seen, target = shown.seats[command.seat], table.seats[command.seat]
        return not (seen and target and (seen.serial, seen.role) == (target.serial, target.role))
    return verb is Verb.REBUY and then.buy_ins != me.buy_ins


def _turn_in_round(table: Table, seat: Seat) -> tuple[int, int, Chips, bool] | None:
    hand = table.hand
    return hand and (table.number, hand.street, hand.paid[seat], seat in hand.acted)
