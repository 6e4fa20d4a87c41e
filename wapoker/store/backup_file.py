"""A backup: a line with its version, a line with the SHA-256 of the rest, and gzipped JSON lines.

The first of those lines is the `Head`. Each of the others is a row with its files, or a counter.
"""

import gzip
import hashlib
import json
import os
import tempfile
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from wapoker.common.errors import CannotStart
from wapoker.store.base import FORMAT, Count, Entry, Row, Write

_NAME = b"wapoker backup "
_FIRST_LINE = _NAME + b"1\n"
_DIGEST_LINE = 65  # bytes


class Head(NamedTuple):
    keys: list[tuple[int, str]]  # each key's id and its material in hexadecimal, oldest first
    key_mark: str
    store_format: int = FORMAT


def write(path: Path, head: Head, entries: Iterable[Entry]) -> None:
    """The file appears whole or not at all, with mode 600. It replaces only another backup."""
    if path.exists() and not _may_be_replaced(path):
        raise CannotStart(f"{path} exists, and is not a backup: name another file")
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with open(descriptor, "w+b") as file:
            body_at = file.seek(len(_FIRST_LINE) + _DIGEST_LINE)
            with gzip.GzipFile("", "wb", compresslevel=3, fileobj=file) as body:
                body.write(_line(head._asdict()))
                body.writelines(_line(_as_json(entry)) for entry in entries)
            file.seek(body_at)
            digest = _digest_line(file)
            file.seek(0)
            file.write(_FIRST_LINE + digest)
            file.flush()
            os.fsync(descriptor)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


def read(file: BinaryIO) -> tuple[Head, Iterator[Entry]]:
    """The whole file is checked before any of it is given."""
    first_line = file.readline(len(_FIRST_LINE) + 9)
    if not first_line.startswith(_NAME):
        raise CannotStart(f"{file.name} is not a wapoker backup")
    digest, body_at = file.read(_DIGEST_LINE), file.tell()
    if digest != _digest_line(file):
        raise CannotStart(f"{file.name} is damaged: its checksum is wrong")
    newer = CannotStart(f"{file.name} is from a newer wapoker: upgrade this one")
    if first_line != _FIRST_LINE:
        raise newer
    file.seek(body_at)
    lines = map(json.loads, gzip.GzipFile(fileobj=file))
    if (head := next(lines))["store_format"] > FORMAT:
        raise newer
    return Head(**head), map(_from_json, lines)


def _may_be_replaced(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_NAME)) in (_NAME, b"")


def _digest_line(file: Any) -> bytes:
    """Of what is left to read."""
    return f"{hashlib.file_digest(file, 'sha256').hexdigest()}\n".encode()


def _line(value: object) -> bytes:
    return f"{json.dumps(value, default=lambda data: b64encode(data).decode())}\n".encode()


def _as_json(entry: Entry) -> dict[str, object]:
    if isinstance(entry, Count):
        return {"counter": entry._asdict()}
    return {"row": entry.row._asdict(), "files": entry.files}


def _from_json(line: dict[str, Any]) -> Entry:
    if "counter" in line:
        return Count(**line["counter"])
    row = Row(**line["row"] | {"data": b64decode(line["row"]["data"])})
    return Write(row, None, {name: b64decode(data) for name, data in line["files"].items()})
