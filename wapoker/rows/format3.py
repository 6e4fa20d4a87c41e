"""Reads a row of format 3, in which one roster held a table's accounts, door, hosts and club."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from engine.club import games, membership
from engine.club.commands import COMMANDS
from engine.club.state import Club
from engine.formats import packing
from engine.poker.rules import PersonId
from engine.table import hosting
from engine.table.bookkeeping import Door
from engine.table.roster import STRANGER, Admission, People, Person, row_of
from engine.table.state import Role, Status, Table, seat_of
from wapoker.common.nicknames import nickname_key, seen_as
from wapoker.common.text import to_json
from wapoker.rows.contents import FinishedGame, StoredPhoto
from wapoker.rows.record import Record
from wapoker.rows.typed_json import UnknownField, each_by_name, read_as

# For each record of a table: its fields, each with its name in the old roster.
_FROM_ROSTER = {
    "roster": {"person_ids": "stays", "last_unseated": "last_unseated", "lost_occupants": "skips"},
    "ledger": {
        "departed": "departed", "bought": "bought", "row_holders": "heirs",
        "incomplete": "incomplete",
    },
    "door": {"knocks": "knocks", "last_knock": "last_knock"},
    "named_seats": {"freed_at": "freed_at"},
    "hosts": {"owner": "owner", "stand_in": "stand_in", "call": "call"},
}  # fmt: skip


class _OldPerson(NamedTuple):
    name: str = ""
    key: str = ""
    computer: bool = False
    member: bool = True
    removed: bool = False


class RestOfRoster(NamedTuple):
    club: str = ""
    seasons: tuple[int, ...] = ()
    club_lost: bool = False


def upgraded(game: dict[str, Any], text: bytes) -> tuple[dict[str, Any], bytes, RestOfRoster]:
    """The game and the text of the people, as format 4 has them, and what has no place in those."""
    old, (people, profiles) = game.pop("roster"), json.loads(text)
    for profile in profiles.values():
        if subscription := profile.pop("subscription", None):
            profile["subscriptions"] = [subscription]
    for record, names in _FROM_ROSTER.items():
        game[record] = {new: old.pop(name) for new, name in names.items() if name in old}
    table = packing.unpack(int(game["table"], 16))
    pending = game["pending"]
    pending["call_limits"] = {**table.pending.call_limits, **pending.get("call_limits", {})}
    if "ask" in pending.get("options", {}):
        pending["options"]["host_admits"] = pending["options"].pop("ask")
    for person, progress in game["progress"].items():
        progress["receipts"], lasting = _receipts(progress, table)
        if lasting:
            profiles.setdefault(person, {})["receipts"] = lasting
    people = _people(read_as(Mapping[int, _OldPerson], people), table)
    return game, to_json([each_by_name(people), profiles]), read_as(RestOfRoster, old)


def _receipts(progress: dict[str, Any], table: Table) -> tuple[dict[str, Any], dict[str, Any]]:
    """Those that last for this game, and those that last for good."""
    receipts = {f"move {move}": table.age for move in progress.pop("last_moves", ())}
    lasting: dict[str, Any] = {}
    for name, age in progress.pop("done", {}).items():
        if not (found := re.fullmatch(r"([a-z]+) ?(.*)", name)) or found[1] not in COMMANDS:
            raise UnknownField
        (lasting if COMMANDS[found[1]].any_game else receipts)[" ".join(found.groups())] = age
    return receipts, lasting


def _people(old: Mapping[PersonId, _OldPerson], table: Table) -> People:
    """Namesakes shared a row of results. At a club, a freed seat put its member out."""
    people, rows = {}, dict[str, PersonId]()
    invited = [one.id for one in table.occupants if one.role is Role.INVITED]
    members = {one.key for one in old.values() if one.member}
    for person, (name, key, computer, member, removed) in old.items():
        if member:
            admission = Admission.PUT_OUT if removed and not table.options.club else Admission.IN
        elif removed:  # only someone who never had a seat has a negative id
            was_in = person >= 0 and table.options.club and key not in members
            admission = Admission.PUT_OUT if was_in else Admission.TURNED_DOWN
        else:
            admission = Admission.UNANSWERED
        one = Person(name, key and nickname_key(name), computer, admission, person in invited)
        if key and one.holds_nickname and (row := rows.setdefault(key, person)) != person:
            one = one._replace(row=row)
        people[person] = one
    return people


def completed(record: Record, rest: RestOfRoster) -> Record:
    """With its club taken out of the table, if it had one."""
    table = record.table._replace(club_lost=rest.club_lost)
    if not table.options.club:
        return replace(record, table=table)
    owner = hosting.owner(table) or 0
    people = {person: one for person, one in table.roster.people.items() if not one.computer}
    club = Club(
        rest.club, table.id, table.id, 0, owner, people, open=table.open,
        host_admits=table.options.host_admits, door=table.door, seasons=rest.seasons,
        games_ended=table.game + (table.status is Status.OVER),
    )  # fmt: skip
    if table.status is Status.OVER:  # a call of two minutes gives no rights between games now
        table = table.with_hosts(stand_in=None, call=None)
    return replace(record, table=table._replace(door=Door()), club=club)


def with_its_past(
    record: Record, past: list[FinishedGame], photo: Callable[[PersonId], bytes | None]
) -> Record:
    """A club, ready for a row of its own: with its games, its photos, and everyone in them."""
    assert record.club
    people = dict(record.club.people)
    for game in [*past, record.game_so_far]:
        for person in (row.person for row in game.standings if row.person not in game.computers):
            if person is not None and not people.get(person, STRANGER).holds_nickname:
                people[person] = _former_member(people, person, game.names.get(person, ""))
    for person, one in people.items():
        if not one.name:
            name, key = membership.numbered_nickname(people, max(seat_of(person) + 1, -person))
            people[person] = one._replace(name=name, key=key)
    club = record.club._replace(people=people)
    record = replace(record, club=club, table=games.briefed(record.table, club))
    ended = [record.game_so_far] if record.table.status is Status.OVER else []
    photos = (StoredPhoto(person, jpeg) for person in record.profiles if (jpeg := photo(person)))
    return replace(record, files=(*past, *ended, *photos))


def _former_member(people: People, person: PersonId, name_then: str) -> Person:
    """Format 3 forgot whom it dropped, and gave their results to the next of that nickname."""
    name = people.get(person, STRANGER).name or name_then
    me = Person(name, nickname_key(name), admission=Admission.PUT_OUT)
    for other, one in people.items():
        if name and one.holds_nickname and seen_as(one.name) == seen_as(name):
            return me._replace(admission=Admission.REPLACED, row=row_of(people, other))
    return me
