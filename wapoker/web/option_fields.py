"""The fields of `/new`, read by the options' own records."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from engine.poker.rules import FEWEST_SEATS, MOST_SEATS
from engine.table.option_kinds import LevelLength, Number, OneOf, Option, Switch
from engine.table.options import OPTIONS, Options
from wapoker.common.errors import BadInput
from wapoker.common.language import N_
from wapoker.pages.lobby.new_table import PRESETS
from wapoker.tables.creating import NewTable
from wapoker.web import quantities
from wapoker.web.typed_input import guests, line

_YES, _NO = ("1", "true", "yes", "on"), ("0", "false", "no", "off")


def new_table(fields: Mapping[str, str]) -> NewTable:
    people, typed = guests(fields), _filled_in(fields)
    count, is_open = len(people), _one_of("open", typed.get("open", "0"), _NO + _YES) in _YES
    usual_seats = MOST_SEATS if is_open else count if count > 1 else Options().seats
    options = _read(typed, Options(seats=usual_seats), max(count, FEWEST_SEATS))
    computers = free = options.seats - count
    if is_open:
        kind = Number(0, free, N_("Seat {least} to {most} computers."))
        computers = _within(kind, quantities.amount(typed.get("computers", "0")), options)
    return NewTable(people, options, computers)


def _filled_in(fields: Mapping[str, str]) -> dict[str, str]:
    """The fields that are not blank, over those of the preset."""
    typed = {name: line(value[:40]).lower() for name, value in fields.items()}
    typed = {name: value for name, value in typed.items() if value not in ("", "auto")}
    if "preset" in typed:
        return PRESETS[_one_of("preset", typed["preset"], PRESETS)].fields | typed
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
        return {name: _within(kind, value, options)}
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
