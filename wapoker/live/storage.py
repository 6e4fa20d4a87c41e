"""Reads and writes records. That of a club's game is two rows, which change in one swap.

Whenever a club's row is written, so is its present table's. So a table's stamp vouches for both,
and whoever waits for a change has one row to watch.
"""

import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.club import games
from engine.table.kinds import AT_A_CLUB, DAY
from engine.table.state import code_of
from wapoker.common.caches import Cache
from wapoker.live import lifetimes
from wapoker.rows import files, format3, table_row
from wapoker.rows.club_row import club_id, read_club, write_club
from wapoker.rows.contents import ClubRow
from wapoker.rows.record import Record
from wapoker.store.base import Row, Store, Write

_TABLE_BYTES, _CLUB_BYTES = 5_000_000, 1_500_000
_USUAL_TABLE = 5000  # bytes of text
_GROWTH = 9  # a row takes about nine times its text once it is read


class Storage:
    """A row that was read lately is used again only if the store says that its stamp holds."""

    def __init__(self, store: Store, idle: int, clock: Callable[[], float]) -> None:
        self._store, self._idle, self._clock = store, idle, clock
        self._tables: Cache[int, Record] = Cache(_TABLE_BYTES)
        self._clubs: Cache[int, ClubRow] = Cache(_CLUB_BYTES)

    def table(self, table_id: int) -> Record | None:
        """That row alone. It has its club only if it is known to be the club's present game."""
        if (known := self._tables.get(table_id)) and self._store.stamp(table_id) == known.stamp:
            return known
        if (row := self._store.get(table_id)) is None:
            return None
        record = table_row.read_record(row.data, row.stamp, partial(self._store.file, table_id))
        self._tables.put(table_id, record, _GROWTH * len(row.data))
        return record

    def club(self, table_id: int) -> ClubRow | None:
        """The club that has this table's code."""
        row_id = club_id(table_id)
        if (known := self._clubs.get(row_id)) and self._store.stamp(row_id) == known.stamp:
            return known
        if (row := self._store.get(row_id)) is None:
            return None
        self._clubs.put(row_id, found := read_club(row.data, row.stamp), _GROWTH * found.size)
        return found

    def present_game(self, table_id: int) -> Record | None:
        """Of the club that has this table's code, if there is one.

        The club is read after the table. So a record never has a newer table than club, and one
        with a newer club than table has a stamp that is out of date.
        """
        if (club := self.club(table_id)) is None:
            return self._club_of_format_3(table_id)
        while True:
            wanted = club.club.table_id
            record = self.table(wanted)
            if record and record.club_row:
                return record
            if (club := self.club(table_id)) is None:
                return None
            if club.club.table_id == wanted:
                return self._joined(record, club)

    def _joined(self, record: Record | None, row: ClubRow) -> Record:
        if record is None:
            now = int(self._clock())
            acted_at = min(now, row.keep_until - DAY - AT_A_CLUB.always_lasts)  # at the earliest
            table = games.in_place_of_lost_game(row.club, now)._replace(acted_at=acted_at)
            record = Record(table, row.key_id, row.key_mark, ended_at=now)
        else:
            record = replace(record, table=record.table._replace(plan=row.plan))
        joined = replace(
            record, table=games.briefed(record.table, row.club), club=row.club, club_row=row,
            profiles=row.profiles,
        )  # fmt: skip
        if joined.stamp is not None:
            self._tables.put(joined.table.id, joined, _GROWTH * (row.size + _USUAL_TABLE))
        return joined

    def _club_of_format_3(self, table_id: int) -> Record | None:
        """It has no `club_row` yet. Saving it gives it one, with copies of its files."""
        first = self._store.find(code_of(table_id))
        if first is None or (record := self.table(first)) is None or record.club is None:
            return None
        if record.club_row:  # the store has lost the club since this was read
            return None
        file = partial(self._store.file, first)
        found = ((number, file(files.game_file(number))) for number in range(record.table.game))
        past = [files.read_game(number, data) for number, data in found if data]
        return format3.with_its_past(record, past, lambda person: file(files.photo_file(person)))

    def is_newest(self, table_id: int, stamp: int | None) -> bool:
        """A refresh that hears no will read the row next, so this spares it a second question."""
        if (known := self._tables.get(table_id)) and known.stamp != stamp:
            return False
        if not (holds := self._store.stamp(table_id) == stamp):
            self._tables.drop(table_id)
        return holds

    def save(self, record: Record, before: Record | None) -> Record | None:
        """The record as it was stored, or None if another change came first."""
        idle, table = self._idle, record.table
        hands, others = files.write_files(record.files)
        saved = replace(
            record, keep_until=lifetimes.keep_until(record, idle), stamp=new_stamp(), files=()
        )
        writes, expected = list[Write](), record.stamp
        if record.club is None:
            hands |= others
        elif others or _club_has_changed(saved):
            saved, write = _with_club_written(saved, others)
            writes.append(write)
        if before and before.table.id != table.id:
            writes += [self._retired(before, table.acted_at)] if before.stamp else []
            expected = None
        saved = table_row.with_people_text(saved)
        listed = lifetimes.listed(saved, idle)
        data = table_row.write_record(saved, in_lobby=listed.rank is not None)
        times = lifetimes.purge_at(saved.keep_until), lifetimes.wake_at(saved, idle)
        assert saved.stamp
        row = Row(table.id, code_of(table.id), saved.stamp, data, *listed, *times)
        if not self._store.swap(Write(row, expected, hands), *writes):
            return None
        club_size = saved.club_row.size if saved.club_row else 0
        self._tables.put(table.id, saved, _GROWTH * (len(data) + club_size))
        if saved.club_row:
            self._clubs.put(club_id(table.id), saved.club_row, _GROWTH * club_size)
        return saved

    def let_sleep(self, table_id: int, keep_until: int) -> None:
        """Take a table that nobody can open any more off the waker's list."""
        if found := self._store.get(table_id):
            purge_at = lifetimes.purge_at(keep_until)
            row = Row(table_id, code_of(table_id), new_stamp(), found.data, None, 0, 0, purge_at)
            self._store.swap(Write(row, found.stamp))

    def _retired(self, record: Record, now: int) -> Write:
        """A table that a club has moved on from is kept for its past hands."""
        keep_until = lifetimes.retired_until(record, now)
        record = replace(record, keep_until=keep_until, retired=True, chat=())
        data = table_row.write_record(record, in_lobby=False)
        table_id, purge_at = record.table.id, lifetimes.purge_at(keep_until)
        row = Row(table_id, code_of(table_id), new_stamp(), data, None, 0, 0, purge_at)
        return Write(row, record.stamp)


def new_stamp() -> int:
    return secrets.randbits(62) + 1


def _club_has_changed(record: Record) -> bool:
    """Moves alone write it once a day, so that it outlasts its table."""
    if (row := record.club_row) is None or row.keep_until < record.keep_until:
        return True
    if record.table.plan != row.plan:
        return True
    return record.club is not row.club or record.profiles is not row.profiles


def _with_club_written(record: Record, files: dict[str, bytes]) -> tuple[Record, Write]:
    assert record.club
    row = ClubRow(
        record.club,
        record.profiles,
        record.key_id,
        record.key_mark,
        record.keep_until + DAY,
        record.table.plan,
    )
    data = write_club(row)
    row = row._replace(stamp=new_stamp(), size=len(data))
    purge_at = lifetimes.purge_at(row.keep_until)
    stored = Row(club_id(record.table.id), None, row.stamp, data, None, 0, 0, purge_at)
    expected = record.club_row.stamp if record.club_row else None
    return replace(record, club_row=row), Write(stored, expected, files)
