"""Turns a format 2 row into the lines of format 3. Each occupant was a person of its own."""

from typing import Any

from engine.formats import packing
from engine.table.state import Role
from wapoker.common.nicknames import seen_as
from wapoker.common.text import to_json

_OF_PROFILES = ("photo", "photo_problem", "photo_at", "photo_hand")
_OF_PROGRESS = ("animated", "moved_in", "moved_at", "done")


def upgraded(row: dict[str, Any], stamp: int | None) -> tuple[dict[str, Any], bytes]:
    """The game, and the text of the people."""
    table, old = packing.unpack(int(row["table"], 16)), row.pop("profiles")
    removed = [one for one in table.occupants if one.role is Role.REMOVED]
    people, profiles, row["progress"] = {}, {}, {}
    for occupant_id, one in old.items():
        name, computer = one.get("name", ""), one.get("computer", False)
        was_removed = any(gone.id == int(occupant_id) for gone in removed)
        people[occupant_id] = [
            name,
            "" if computer else seen_as(name),
            computer,
            True,
            was_removed,
        ]
        profiles[occupant_id] = {field: one[field] for field in _OF_PROFILES if field in one}
        profiles[occupant_id]["request_digest"] = one.get("click", "")
        row["progress"][occupant_id] = {field: one[field] for field in _OF_PROGRESS if field in one}
    departed = {}
    for _tag, occupant_id, stack, buy_ins, out in row.pop("departed"):
        if table.hand and occupant_id in table.lineup:
            stack = table.hand.held(table.lineup.index(occupant_id))
        departed[occupant_id] = [stack, buy_ins * table.options.stack, buy_ins, out]
    maybe_given = row.pop("doubtful")
    row["roster"] = {
        "departed": departed,
        "skips": dict.fromkeys(maybe_given, 64 + (stamp or 0) % 1024),
        "freed_at": {one.seat: table.acted_at for one in removed},
        "incomplete": not row["created"] and any(one.id > 9 for one in table.occupants),
    }
    row["pending"] = {}
    row["chat"] = [[*said, said[0] % 10] for said in row["chat"]]
    return row, to_json([people, profiles])
