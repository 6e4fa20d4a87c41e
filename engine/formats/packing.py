"""A table as one number, in format 3: the body of format 2, then the fields that have a Slot.

An appended field is 0 while it has its default, so a number that ends early reads as defaults.
That is why this also reads format 2.
"""

from typing import Any

from engine.formats.body import SEATS, code_body, code_head, code_tenures
from engine.formats.coder import Coder, Reader, Writer
from engine.poker.rules import Serial
from engine.table.option_kinds import Slot, declared
from engine.table.options import Options
from engine.table.state import Age, Table

_BLANK = Table(0, Options(), (), 0, 0)
APPENDED = sorted(
    (slot.number, record is Options, name, record._field_defaults[name])
    for record in (Table, Options)
    for name, slot in declared(record, Slot).items()
)


class NewerFormat(Exception):
    """The number has fields that this version does not know."""


def _code_table(coder: Coder, given: Table) -> Table:
    table = code_body(coder, given)
    of_table: dict[str, Any] = {}
    of_options: dict[str, Any] = {}
    for _slot, is_option, name, default in APPENDED:
        value = getattr(given.options if is_option else given, name)
        if coder.flag(value != default):
            found = not default if isinstance(default, bool) else coder.large(value + 1) - 1
            (of_options if is_option else of_table)[name] = found
    if of_options:
        of_table["options"] = table.options._replace(**of_options)
    return table._replace(**of_table) if of_table else table


def pack(table: Table) -> int:
    _code_table(writer := Writer(), table)
    return writer.number


def unpack(packed: int) -> Table:
    table = _code_table(reader := Reader(packed), _BLANK)
    if reader.number:
        raise NewerFormat
    return table


def peek(packed: int) -> tuple[int, Age]:
    """The table's id and age, without unpacking the rest."""
    return code_head(Reader(packed), _BLANK)


def with_viewer(table: Table, packed: int, viewer: Serial) -> int:
    """A token's number: who holds it, then the table."""
    writer, occupant = Writer(), table.seats[viewer % SEATS]
    writer.digit(viewer % SEATS, SEATS)
    writer.whole(0 if occupant and occupant.serial == viewer else viewer // SEATS + 1, 2)
    return writer.number + writer.span * packed


def unpack_viewer(number: int) -> tuple[Serial, int]:
    """Who holds a token, and its packed table."""
    reader = Reader(number)
    seat, tenure = reader.digit(0, SEATS), reader.whole(0, 2)
    packed = reader.number
    if not tenure:
        code_head(reader, _BLANK)
        tenure = code_tenures(reader, _BLANK)[seat] + 1
    return seat + (tenure - 1) * SEATS, packed
