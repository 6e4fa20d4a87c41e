"""Records, past hands and past games as JSON, in format 3. It reads format 2 as it is."""

import json
from collections.abc import Callable, Iterable
from typing import Any, get_type_hints

from engine.formats import packing
from engine.poker.events import Acted, Began, Ended, Turned, Withdrew
from engine.table.log import Departed, Event, Noted
from engine.table.option_kinds import declared
from wapoker.common.errors import StoreDown
from wapoker.common.text import to_json
from wapoker.store.base import FORMAT, NEWER
from wapoker.tables import rows_v1
from wapoker.tables.record import FinishedGame, FinishedHand, Record, Stored, StoredPhoto
from wapoker.tables.shapes import UnknownField, by_name, read_as

_TAGS: dict[type, str] = {
    Acted: "a", Turned: "t", Began: "b", Ended: "e", Withdrew: "w", Noted: "n", Departed: "d",
}  # fmt: skip
_EVENTS = {tag: kind for kind, tag in _TAGS.items()}
_HINTS = get_type_hints(Record)
_STORED = {stored.name: (field, stored) for field, stored in declared(Record, Stored).items()}


def hand_file(game: int, number: int) -> str:
    return f"game{game}hand{number}" if game else f"hand{number}"


def game_file(game: int) -> str:
    return f"game{game}"


def photo_file(serial: int) -> str:
    return f"photo{serial}"


def _write_events(events: Iterable[Event]) -> list[tuple[object, ...]]:
    return [(_TAGS[type(event)], *event) for event in events]


def _read_event(stored: list[Any]) -> Any:
    tag, *fields = stored
    if tag == "b" and isinstance(fields[3], int):  # format 2 has these two records flattened
        fields[3:] = fields[3:6], fields[6:]
    if tag not in _EVENTS:
        raise UnknownField
    return read_as(_EVENTS[tag], fields)


def write_record(record: Record) -> bytes:
    row: dict[str, object] = {"v": FORMAT, "table": f"{record.packed:x}"}
    for name, (field, stored) in _STORED.items():
        value = getattr(record, field)
        if stored.events:
            value = _write_events(value)
        elif stored.by_name:
            value = {key: by_name(one) for key, one in value.items()}
        row[name] = value
    return to_json(row)


def read_record(data: bytes, stamp: int | None, file: Callable[[str], bytes | None]) -> Record:
    """With no stamp it is only to be listed, so its log is left out."""
    row = json.loads(data)
    if (version := row.pop("v", 1)) == 1:
        return rows_v1.read_record(row, stamp, file)
    if version > FORMAT:
        raise StoreDown(NEWER.format(found=version))
    if stamp is None:
        row.update(events=[], results=[], chat=[], memories={})
    packed = int(row.pop("table"), 16)
    try:
        record = Record(table=packing.unpack(packed), stamp=stamp, **_read_fields(row))
    except (packing.NewerFormat, UnknownField):
        raise StoreDown(NEWER.format(found=f"{version} with more fields")) from None
    vars(record)["packed"] = packed  # saves packing it again for each token
    return record


def _read_fields(row: dict[str, Any]) -> dict[str, Any]:
    if row.keys() - _STORED.keys():
        raise UnknownField
    fields = {}
    for name, value in row.items():
        field, stored = _STORED[name]
        fields[field] = (
            tuple(map(_read_event, value)) if stored.events else read_as(_HINTS[field], value)
        )
    return fields


def write_files(record: Record) -> dict[str, bytes]:
    files = {}
    for file in record.files:
        if isinstance(file, StoredPhoto):
            files[photo_file(file.serial)] = file.jpeg
        elif isinstance(file, FinishedHand):
            content = {"v": FORMAT, "events": _write_events(file.events)}
            files[hand_file(file.game, file.number)] = to_json(content)
        else:
            files[game_file(file.game)] = to_json({"v": FORMAT, **by_name(file)})
    return files


def read_hand(data: bytes) -> tuple[Event, ...]:
    content = json.loads(data)
    if isinstance(content, list):
        return rows_v1.read_events(content)
    return tuple(map(_read_event, content["events"]))


def read_game(game: int, data: bytes) -> FinishedGame:
    content = json.loads(data) | {"game": game}
    del content["v"]
    found: FinishedGame = read_as(FinishedGame, content)
    return found
