"""The fields of `/new`, read by the options' own records."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from engine.poker.rules import FEWEST_SEATS, MOST_SEATS
from engine.table.commands.command import Order
from engine.table.messages import Reason
from engine.table.option_kinds import LevelLength, Number, OneOf, Option, Switch
from engine.table.options import OPTIONS, Options
from engine.table.state import Status, Table
from wapoker.actions.creating import NewTable
from wapoker.common.errors import BadInput
from wapoker.common.language import N_
from wapoker.pages.lobby.new_table import PRESETS
from wapoker.web import quantities
from wapoker.web.typed_input import club_name, guests, line

_YES, _NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")


def new_table(fields: Mapping[str, str]) -> NewTable:
    people = guests(fields)
    typed = _filled_in(fields)
    club = club_name(fields.get("club", ""))
    if fields.get("kind") == "club" and not club:
        raise BadInput(N_("Give the club a name."))
    if fields.get("kind") == "club" and not people[0].name:
        raise BadInput(Reason.NO_NAME.value)
    if club:
        typed |= {"open": "1", "private": "1"}
    elif typed.get("ask") in _YES and len(people) == 1:  # only an open table has newcomers
        typed.setdefault("open", "1")
    count = len(people)
    is_open = _one_of("open", typed.get("open", "0"), _NO + _YES) in _YES
    usual_seats = MOST_SEATS if is_open else count if count > 1 else Options().seats
    options = _read(typed, Options(seats=usual_seats, club=bool(club)), max(count, FEWEST_SEATS))
    computers = options.seats - count
    if is_open:
        computers = _computers(typed.get("computers", "0"), options, count)
    return NewTable(people, _starting_in_range(options), computers, club)


def with_options(fields: Mapping[str, str], order: Order, table: Table) -> Order:
    """An option that is not sent keeps its value, unless a preset is."""
    typed, options = _filled_in(fields), table.next_options
    if "preset" in typed:
        options = options.before_a_preset()
    options = _read(typed, options, FEWEST_SEATS)
    if table.status is not Status.PLAYING:
        options = _starting_in_range(options)
    computers = _computers(typed["computers"], options, 1) if "computers" in typed else None
    return order._replace(options=options, computers=computers)


def _computers(text: str, options: Options, people: int) -> int:
    kind = Number(0, options.seats - people, N_("Seat {least} to {most} computers."))
    return _within(kind, quantities.amount(text), options)


def _starting_in_range(options: Options) -> Options:
    """The first players of a cash game bring what a newcomer could."""
    if options.usual_buy_in == options.stack:
        return options
    least, most = options.buy_in_range
    return _read(
        {}, options._replace(stack=options.usual_buy_in, least=least, most=most), FEWEST_SEATS
    )


def _filled_in(fields: Mapping[str, str]) -> dict[str, str]:
    """The fields that are not blank, over those of the preset."""
    typed = {name: line(value[:40]).lower() for name, value in fields.items()}
    typed = {name: value for name, value in typed.items() if value not in ("", "auto")}
    if "preset" in typed:
        preset = PRESETS[_one_of("preset", typed["preset"], PRESETS)].fields
        if typed.keys() & {"stack", "blind"}:  # its buy-in range was for its own figures
            preset = {
                name: value for name, value in preset.items() if name not in ("least", "most")
            }
        return preset | typed
    return typed


def _read(typed: Mapping[str, str], options: Options, fewest_seats: int) -> Options:
    """`options`, with what was typed in their place. Every one is checked against its range."""
    for name, option in OPTIONS.items():
        if name == "seats" and isinstance(option.kind, Number):
            option = option._replace(kind=option.kind._replace(least=fewest_seats))
        options = options._replace(**_values(name, option, typed.get(option.field), options))
    return options


def _values(name: str, option: Option, text: str | None, options: Options) -> dict[str, Any]:
    kind = option.kind
    if isinstance(kind, Number):
        value = getattr(options, name) if text is None else _number(kind, text)
        is_unset = text is None and value == Options._field_defaults[name] == 0
        return {} if is_unset else {name: _within(kind, value, options)}
    if text is None:
        return {}
    match kind:
        case Switch():
            return {name: _one_of(option.field, text, _NO + _YES) in _YES}
        case OneOf(words):
            return {name: words[_one_of(option.field, text, words)][0]}
        case LevelLength(most, refusal):
            count, timed = quantities.length(text, quantities.HANDS)
            count, spare_seconds = divmod(count, quantities.MINUTE) if timed else (count, 0)
            if spare_seconds or not 1 <= count <= most:
                raise BadInput(refusal, most=most)
            return {name: count, "by_minutes": timed}


def _number(kind: Number, text: str) -> int:
    if kind.written_as == "seconds" and not re.fullmatch(r"[-+\d ,.']+", text):
        return quantities.length(text, 1)[0]
    return quantities.big_blind(text) if kind.written_as == "blinds" else quantities.amount(text)


def _one_of(field: str, text: str, choices: Collection[str]) -> str:
    if text not in choices:
        message = N_('"{field}" must be one of: {choices}.')
        raise BadInput(message, field=field, choices=", ".join(choices))
    return text


def _within(kind: Number, value: int, options: Options) -> int:
    least, most = (
        limit(options) if callable(limit) else limit for limit in (kind.least, kind.most)
    )
    if not least <= value <= most or value % kind.step:
        raise BadInput(kind.refusal, least=least, most=most)
    return value
