"""Records, past hands and past games as JSON, in format 3.

A row has three lines, so that each reader parses only what it needs: what the lobby shows, the
game, and the people. A club has many people, and they seldom change.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple, get_type_hints

from engine.formats import packing
from engine.poker.events import Acted, Began, Ended, Turned, Withdrew
from engine.poker.rules import PersonId
from engine.table import door
from engine.table.log import CardsShown, Event, Noted
from engine.table.option_kinds import declared
from engine.table.roster import Pending, Person, Roster
from wapoker.common.caches import Cache
from wapoker.common.errors import StoreDown
from wapoker.common.text import to_json
from wapoker.rows import format1, format2
from wapoker.rows.contents import DeletedHand, FinishedGame, FinishedHand, Profile, StoredPhoto
from wapoker.rows.record import Record, Stored
from wapoker.rows.typed_json import UnknownField, by_name, read_as
from wapoker.store.base import FORMAT, NEWER

_TAGS: dict[type, str] = {
    Acted: "a", Turned: "t", Began: "b", Ended: "e", Withdrew: "w", Noted: "n", CardsShown: "s",
}  # fmt: skip
_EVENTS = {tag: kind for kind, tag in _TAGS.items()}
_People = tuple[Mapping[PersonId, Person], Mapping[PersonId, Profile]]
_PEOPLE_READ: Cache[bytes, _People] = Cache(1_500_000)
_HINTS = get_type_hints(Record)
_STORED = {stored.name: (field, stored) for field, stored in declared(Record, Stored).items()}


def hand_file(game: int, number: int) -> str:
    return f"game{game}hand{number}" if game else f"hand{number}"


def game_file(game: int) -> str:
    return f"game{game}"


def photo_file(person: PersonId) -> str:
    return f"photo{person}"


def _write_events(events: Iterable[Event]) -> list[tuple[object, ...]]:
    return [(_TAGS[type(event)], *event) for event in events]


def _read_event(stored: list[Any]) -> Any:
    tag, *fields = stored
    if tag == "b" and isinstance(fields[3], int):  # format 2 has these two records flattened
        fields[3:] = fields[3:6], fields[6:]
    if tag not in _EVENTS:
        raise UnknownField
    return read_as(_EVENTS[tag], fields)


class Brief(NamedTuple):
    """What the lobby shows of a table. Its roster has only those who are seated."""

    packed: str
    key_id: int
    key_mark: str
    created_at: int
    roster: Roster
    places: Mapping[PersonId, int]
    has_room: bool


def _brief(record: Record) -> Brief:
    table, roster = record.table, record.table.roster
    seated = {person: roster.person(person) for person in map(table.person_of, table.occupants)}
    places = {
        row.person: row.place
        for row in record.standings
        if row.person is not None and row.person in seated and row.place
    }
    return Brief(
        f"{record.packed:x}", record.key_id, record.key_mark, record.created_at,
        Roster(seated, roster.stays, freed_at=roster.freed_at), places,
        not door.why_no_newcomer(table),
    )  # fmt: skip


def with_people_text(record: Record) -> Record:
    people, (read_people, read_profiles, _) = record.table.roster.people, record.people_text
    if people is read_people and record.profiles is read_profiles:
        return record
    text = to_json([_by_name_each(people), _by_name_each(record.profiles)])
    return replace(record, people_text=(people, record.profiles, text))


def _by_name_each(records: Mapping[Any, Any]) -> dict[Any, Any]:
    return {key: by_name(one) for key, one in records.items()}


def write_record(record: Record, in_lobby: bool) -> bytes:
    table, pending = record.table, by_name(record.table.pending)
    if table.pending.options:
        pending["options"] = by_name(table.pending.options) | {"rules": table.pending.options.rules}
    game: dict[str, object] = {
        "table": f"{record.packed:x}",
        "roster": by_name(table.roster._replace(people={})),
        "pending": pending,
    }
    for name, (field, stored) in _STORED.items():
        value = getattr(record, field)
        if stored.events:
            value = _write_events(value)
        game[name] = _by_name_each(value) if stored.by_name else value
    head = {"v": FORMAT, "brief": _brief(record) if in_lobby else None}
    return b"\n".join([to_json(head), to_json(game), with_people_text(record).people_text[2]])


def read_brief(data: bytes) -> Brief:
    end = data.find(b"\n")
    head = json.loads(data if end < 0 else data[:end])
    if head.get("v") == FORMAT and head["brief"]:
        with _known_fields():
            brief: Brief = read_as(Brief, head["brief"])
            return brief
    return _brief(read_record(data, None, lambda name: None))


def read_record(data: bytes, stamp: int | None, file: Callable[[str], bytes | None]) -> Record:
    first, *rest = data.split(b"\n")
    head = json.loads(first)
    if (version := head.pop("v", 1)) == 1:
        return format1.read_record(head, stamp, file)
    if version > FORMAT:
        raise StoreDown(NEWER.format(found=version))
    game, text = format2.upgraded(head, stamp) if version == 2 else (json.loads(rest[0]), rest[1])
    with _known_fields():
        packed, (people, profiles) = int(game.pop("table"), 16), _read_people(text)
        roster = read_as(Roster, game.pop("roster"))._replace(people=people)
        table = packing.unpack(packed)._replace(
            roster=roster, pending=read_as(Pending, game.pop("pending"))
        )
        record = Record(
            table, stamp=stamp, profiles=profiles, people_text=(people, profiles, text),
            **_read_fields(game),
        )  # fmt: skip
    vars(record)["packed"] = packed  # saves packing it again for each token
    return record


@contextmanager
def _known_fields() -> Iterator[None]:
    try:
        yield
    except (packing.NewerFormat, UnknownField):
        raise StoreDown(NEWER.format(found=f"{FORMAT} with more fields")) from None


def _read_people(text: bytes) -> _People:
    if (found := _PEOPLE_READ.get(text)) is None:
        people, profiles = json.loads(text)
        found = read_as(Mapping[int, Person], people), read_as(Mapping[int, Profile], profiles)
        _PEOPLE_READ.put(text, found, 12 * len(text))
    return found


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
    """An empty one is to be deleted."""
    files = {}
    for file in record.files:
        if isinstance(file, StoredPhoto):
            files[photo_file(file.person)] = file.jpeg
        elif isinstance(file, DeletedHand):
            files[hand_file(file.game, file.number)] = b""
        elif isinstance(file, FinishedHand):
            content = {"v": FORMAT, "events": _write_events(file.events), "at": file.ended_at}
            files[hand_file(file.game, file.number)] = to_json(content)
        else:
            files[game_file(file.game)] = to_json({"v": FORMAT, **by_name(file)})
    return files


def read_hand(data: bytes) -> tuple[tuple[Event, ...], int]:
    """Its events, and when it ended. Formats 1 and 2 have 0 for that."""
    content = json.loads(data)
    if isinstance(content, list):
        return format1.read_events(content), 0
    return tuple(map(_read_event, content["events"])), content.get("at", 0)


def read_game(game: int, data: bytes) -> FinishedGame:
    content = json.loads(data) | {"game": game}
    del content["v"]
    found: FinishedGame = read_as(FinishedGame, content)
    return found
