"""Making tables. A request that is sent again finds the table that it made."""

import hashlib
from math import ceil
from typing import NamedTuple

from engine.table.log import Outcome
from engine.table.options import Options
from engine.table.state import ID_BITS, SECONDS_TO_SIT, new_table
from wapoker.common.errors import Expired
from wapoker.tables.lifetimes import SOLO_SECONDS
from wapoker.tables.record import Photo, Profile, Record, code_of
from wapoker.tables.tables import Changed, Tables
from wapoker.tables.view import TableView, table_view

SECRET_KEY_LENGTH = 12  # letters and digits, from which a request_key is too long to guess


class Guest(NamedTuple):
    name: str = ""
    photo: str = ""  # its URL


class Caller(NamedTuple):
    address: str
    request_key: str  # what our page put in the link or form that was used; it may be empty
    language: str
    animated: bool  # their page will play hands out

    @property
    def secret(self) -> bool:
        return len(self.request_key) >= SECRET_KEY_LENGTH

    @property
    def request_digest(self) -> str:
        """A secret request_key is as good as a token, so the store never holds it."""
        return digest(self.request_key) if self.secret else self.request_key


class NewTable(NamedTuple):
    guests: list[Guest]  # the first is the host
    options: Options
    computers: int


def digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:20]


def profile_of(tables: Tables, guest: Guest, caller: Caller | None) -> Profile:
    photo = Photo.COMING if guest.photo else Photo.NONE
    profile = Profile(guest.name, photo=photo, photo_at=int(tables.clock()) * bool(guest.photo))
    if caller is None:
        return profile
    address = tables.keyring.newest.derive(f"address {caller.address}")[:4].hex()
    return profile._replace(click=caller.request_digest, address=address, animated=caller.animated)


def remember(tables: Tables, caller: Caller, route: str, table_id: int) -> None:
    if caller.secret:
        until = int(tables.clock()) + SOLO_SECONDS
        tables.store.note(f"{route} {caller.request_digest}", table_id, until)


def recall(tables: Tables, caller: Caller, route: str) -> int:
    """The table that this request_key led to, or 0."""
    name = f"{route} {caller.request_digest}"
    return tables.store.count(name, 0, int(tables.clock()), SOLO_SECONDS) if caller.secret else 0


def made_by(tables: Tables, caller: Caller) -> TableView | None:
    """A phone stays at the address that made its table, and may bookmark it."""
    table_id = recall(tables, caller, "new")
    return _as_maker(tables, table_id) if table_id else None


def create(tables: Tables, order: NewTable, caller: Caller) -> tuple[TableView, bool]:
    """The host's view, and whether the table is new."""
    now, key = tables.clock(), tables.keyring.newest
    form_digest, table_id = digest(f"{order} {caller.request_key}"), tables.random_bits(ID_BITS)
    if caller.request_key:
        # The time is part of it, so that an id never comes back once its row is purged.
        who = "" if caller.secret else caller.address
        table_id = int.from_bytes(
            key.derive(f"new {now // SECONDS_TO_SIT} {who} {form_digest}")[:6]
        )
    for known in filter(None, (recall(tables, caller, "new"), caller.request_key and table_id)):
        record = tables.stored(int(known))
        if (
            record
            and record.form_digest == form_digest
            and (found := _as_maker(tables, int(known)))
        ):
            return found, False
    tables.limits.spend(tables.limits.tables, caller.address)
    profiles = [profile_of(tables, g, None if n else caller) for n, g in enumerate(order.guests)]
    while True:
        if tables.store.find(code_of(table_id)) is None:
            table = new_table(table_id, order.options, len(profiles), order.computers, ceil(now))
            record = Record(
                table, key.id, key.fingerprint, ceil(now), dict(enumerate(profiles)),
                language=caller.language, form_digest=form_digest,
            ).named()  # fmt: skip
            record = record.after(Outcome(table, []), key.secret(table_id), ceil(now))
            if saved := tables.save(record, key):
                remember(tables, caller, "new", table_id)
                return table_view(saved, key, 0, now, tables.settings.idle), True
        twin = tables.stored(table_id) if caller.request_key else None
        if twin and twin.form_digest == form_digest and (found := _as_maker(tables, table_id)):
            return found, False  # the other half of a double request_key was quicker
        table_id = tables.random_bits(ID_BITS)


def _as_maker(tables: Tables, table_id: int) -> TableView | None:
    try:
        return tables.for_id(table_id, lambda record, _: Changed(record, viewer=0))
    except Expired:
        return None
