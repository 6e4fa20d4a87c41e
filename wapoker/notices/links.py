"""A notice's short link. It is the table's id and a signature of the cue, so it ends with that."""

import hmac
from base64 import b32decode, b32encode
from contextlib import suppress

from wapoker.common.errors import Expired, NoticeOver
from wapoker.live import limits
from wapoker.live.cues import Cue, cues
from wapoker.live.tables import Changed, Tables
from wapoker.live.view import TableView
from wapoker.rows.record import Moment, Record

_ID_BYTES, _SIGNATURE_BYTES = 6, 9


def _signature(secret: bytes, cue: Cue) -> bytes:
    signed = f"notice {cue.person} {cue.occasion.name} {cue.instance}"
    return hmac.digest(secret, signed.encode(), "sha256")[:_SIGNATURE_BYTES]


def path(table_id: int, secret: bytes, cue: Cue) -> str:
    return (
        f"/n/{b32encode(table_id.to_bytes(_ID_BYTES) + _signature(secret, cue)).decode().lower()}"
    )


def follow(tables: Tables, text: str, address: str) -> TableView:
    """A link that is over cannot be told from one that is made up, so neither learns anything."""
    data = b32decode(text, casefold=True)

    def whose(record: Record, at: Moment) -> Changed:
        for cue in cues(record, record.subscribers):
            if hmac.compare_digest(
                _signature(at.secret_of(record.table.id), cue), data[_ID_BYTES:]
            ):
                return Changed(record, cue.person)
        return Changed(record)

    with suppress(Expired):
        if (view := tables.for_id(int.from_bytes(data[:_ID_BYTES]), whose)).viewer is not None:
            return view
    tables.limits.spend(limits.CODES, address)
    raise NoticeOver
