"""Count a server's tables, clubs, people and recent games."""

import json
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from contextlib import closing

from engine.table.kinds import DAY, WEEK
from engine.table.state import Status
from wapoker.commands.arguments import add_settings, settings_from
from wapoker.common.errors import CannotStart, StoreDown
from wapoker.live import census, lifetimes
from wapoker.live.startup import open_existing_data
from wapoker.rows.contents import ClubRow
from wapoker.rows.record import HANDS_KEPT_SECONDS, Record
from wapoker.sealing.keys import Keyring
from wapoker.store.base import Store

_LABELS = {
    "tables": "Tables that have not expired",
    "playing": "Tables in play",
    "clubs": "Clubs",
    "members": "Members of clubs",
    "people": "People, at those tables and clubs",
    "games_day": "Games ended in the last day",
    "games_week": "Games ended in the last week",
    "visitors": "Visits to the front page, ever",
    "bytes": "Size of the store, in bytes",
}


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="one line, for a monitor")
    add_settings(parser, ["data", "store", "idle"])


def run(args: Namespace) -> int:
    settings = settings_from(args)
    try:
        store, keyring = open_existing_data(settings)
        with closing(store):
            found = count(store, keyring, int(time.time()), settings.idle)
    except StoreDown as error:
        raise CannotStart(f"cannot read the store: {error.cause}") from None
    if args.json:
        print(json.dumps(found))
    else:
        print("\n".join(f"{label:36}{found[name]:>14,}" for name, label in _LABELS.items()))
    return 0


def count(store: Store, keyring: Keyring, now: int, idle: int) -> dict[str, int]:
    found = Counter(visitors=store.count("visitors", 0, now, 0), bytes=store.size())
    for one in census.everything(store):
        key = keyring.get(one.key_id)
        if key is None or one.key_mark not in ("", key.fingerprint):  # it has ended with its key
            continue
        if one.club and now < one.keep_until:
            members = len(one.club.members)
            found.update(clubs=1, members=members, people=members)
        if not isinstance(one, ClubRow):
            found.update(_of_table(one, now, idle))
    return {name: found[name] for name in _LABELS}


def _of_table(record: Record, now: int, idle: int) -> Counter[str]:
    table = record.table
    ends = [kept.until - HANDS_KEPT_SECONDS for kept in record.kept_hands if kept.last]
    ends += [record.ended_at] if record.ended_at and table.number else []
    found = Counter(
        games_day=sum(now - DAY < end for end in ends),
        games_week=sum(now - WEEK < end for end in ends),
    )
    if now < lifetimes.expires_at(table, idle) and not (record.retired or table.field.tables):
        found.update(tables=1, playing=int(table.status is Status.PLAYING))
        if not table.options.club:
            people = table.roster.people.values()
            found["people"] = sum(one.holds_nickname and not one.awaited for one in people)
    return found
