"""The default store: one SQLite file, shared by the processes of one machine."""

import os
import sqlite3
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from wapoker.errors import StoreDown
from wapoker.store.base import FORMAT, NEWER, PATIENCE, PURGE_BATCH, Row

_NEVER = 1 << 62
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS tables (
    id INTEGER PRIMARY KEY, code TEXT UNIQUE, stamp INTEGER NOT NULL, rank INTEGER,
    unlist_at INTEGER NOT NULL, dead_at INTEGER NOT NULL, purge_at INTEGER NOT NULL,
    data BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS by_rank ON tables (rank) WHERE rank IS NOT NULL;
CREATE INDEX IF NOT EXISTS by_unlist ON tables (unlist_at) WHERE rank IS NOT NULL;
CREATE INDEX IF NOT EXISTS by_dead ON tables (dead_at) WHERE rank IS NOT NULL;
CREATE INDEX IF NOT EXISTS by_purge ON tables (purge_at);
CREATE TABLE IF NOT EXISTS files (
    id INTEGER REFERENCES tables ON DELETE CASCADE, name TEXT, data BLOB NOT NULL,
    PRIMARY KEY (id, name));
CREATE TABLE IF NOT EXISTS counters (
    name TEXT PRIMARY KEY, count INTEGER NOT NULL, until INTEGER NOT NULL);
CREATE TABLE IF NOT EXISTS notes (name TEXT PRIMARY KEY, value);
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_INSERT = """
INSERT INTO tables VALUES (
    :id, (SELECT :code WHERE NOT EXISTS (SELECT 1 FROM tables WHERE code = :code)),
    :stamp, :rank, :unlist_at, :dead_at, :purge_at, :data)
ON CONFLICT (id) DO NOTHING"""
_UPDATE = """
UPDATE tables SET stamp = :stamp, rank = :rank, unlist_at = :unlist_at, dead_at = :dead_at,
    purge_at = :purge_at, data = :data
WHERE id = :id AND stamp = :expected"""
_COUNT = """
INSERT INTO counters VALUES (:name, :add, :until)
ON CONFLICT (name) DO UPDATE SET
    count = iif(until > :now, count, 0) + :add, until = iif(until > :now, until, :until)
RETURNING count"""


class SqliteStore:
    def __init__(self, path: Path) -> None:
        self._path = str(path)
        self._lock = threading.Lock()
        self._db: sqlite3.Connection | None = None
        self._inode = 0

    def get(self, table_id: int) -> tuple[int, bytes] | None:
        rows = self._run("SELECT stamp, data FROM tables WHERE id = ?", table_id)
        return rows[0] if rows else None

    def stamp(self, table_id: int) -> int | None:
        stamp: int | None = self._one("SELECT stamp FROM tables WHERE id = ?", table_id)
        return stamp

    def find(self, code: str) -> int | None:
        table_id: int | None = self._one("SELECT id FROM tables WHERE code = ?", code)
        return table_id

    def swap(self, row: Row, expected: int | None, files: Mapping[str, bytes]) -> bool:
        values = {**row._asdict(), "expected": expected}
        with self._connection() as db, db:
            db.execute("BEGIN IMMEDIATE")
            if not db.execute(_INSERT if expected is None else _UPDATE, values).rowcount:
                return False
            for name, data in files.items():
                db.execute("REPLACE INTO files VALUES (?, ?, ?)", (row.id, name, data))
            return True

    def file(self, table_id: int, name: str) -> bytes | None:
        query = "SELECT data FROM files WHERE id = ? AND name = ?"
        data: bytes | None = self._one(query, table_id, name)
        return data

    def listed(self, now: int, offset: int, limit: int) -> list[bytes]:
        self._unlist("unlist_at", now)
        query = "SELECT data FROM tables WHERE rank IS NOT NULL ORDER BY rank DESC LIMIT ?, ?"
        return [data for (data,) in self._run(query, offset, limit)]

    def clean(self, now: int) -> None:
        self._unlist("dead_at", now)

    def purge(self, now: int) -> int:
        self._run("DELETE FROM counters WHERE until <= ?", now)
        due = "SELECT id FROM tables WHERE purge_at <= ? LIMIT ?"
        return len(
            self._run(f"DELETE FROM tables WHERE id IN ({due}) RETURNING 1", now, PURGE_BATCH)
        )

    def count(self, name: str, add: int, now: int, seconds: int) -> int:
        if not add:
            query = "SELECT count FROM counters WHERE name = ? AND until > ?"
            return int(self._one(query, name, now) or 0)
        values = {
            "name": name,
            "add": add,
            "now": now,
            "until": now + seconds if seconds else _NEVER,
        }
        with self._connection() as db:
            return int(db.execute(_COUNT, values).fetchall()[0][0])

    def key_mark(self) -> str | None:
        mark: str | None = self._one("SELECT value FROM notes WHERE name = 'key'")
        return mark

    def mark_key(self, fingerprint: str, *, replace: bool) -> None:
        clash = "REPLACE" if replace else "IGNORE"
        self._run(f"INSERT OR {clash} INTO notes VALUES ('key', ?)", fingerprint)

    def check(self) -> None:
        # As many pages as a move writes, so that a nearly full disk fails here too.
        self._run("REPLACE INTO notes VALUES ('probe', randomblob(40000))")

    def close(self) -> None:
        with self._lock:
            self._disconnect()

    def _unlist(self, column: str, now: int) -> None:
        self._run(f"UPDATE tables SET rank = NULL WHERE rank IS NOT NULL AND {column} <= ?", now)

    def _one(self, query: str, *values: object) -> Any:
        rows = self._run(query, *values)
        return rows[0][0] if rows else None

    def _run(self, query: str, *values: object) -> list[Any]:
        with self._connection() as db:
            return db.execute(query, values).fetchall()

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        """One connection a process. It follows the path if the file is deleted or replaced."""
        if not self._lock.acquire(timeout=PATIENCE):
            raise StoreDown("the database is locked")
        try:
            if self._db is None or self._inode_now() != self._inode:
                self._disconnect()
                self._db = self._connect()
            yield self._db
        except (sqlite3.Error, OSError) as error:
            self._disconnect()
            raise StoreDown(error) from error
        finally:
            self._lock.release()

    def _inode_now(self) -> int:
        try:
            return os.stat(self._path).st_ino
        except FileNotFoundError:
            return 0

    def _connect(self) -> sqlite3.Connection:
        if not self._inode_now():
            Path(self._path).touch(0o600)
        db = sqlite3.connect(
            self._path, timeout=PATIENCE, isolation_level=None, check_same_thread=False
        )
        try:
            (found,) = db.execute("PRAGMA user_version").fetchone()
            if found > FORMAT:
                raise StoreDown(NEWER.format(found=found))
            # A commit survives the death of the process. After a power cut, tokens bring back
            # the last moves, so they need not wait for the disk.
            db.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON"
            )
            if not found:
                db.executescript(_SCHEMA)
        except BaseException:
            db.close()
            raise
        self._inode = self._inode_now()
        return db

    def _disconnect(self) -> None:
        if self._db is not None:
            self._db.close()
            self._db = None
