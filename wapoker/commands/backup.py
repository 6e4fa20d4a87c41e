"""Write the key and all of the store to one file, while the server runs."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from wapoker.commands.arguments import add_settings, settings_from
from wapoker.common.errors import CannotStart, StoreDown
from wapoker.sealing.keys import read_keys
from wapoker.store import backup_file, connect, database_path
from wapoker.store.base import Entry, Store


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="an older backup is replaced")
    add_settings(parser, ["data", "store"])


def run(args: Namespace) -> int:
    settings = settings_from(args)
    key_path = settings.data / "key"
    try:
        if not key_path.exists():
            raise CannotStart(
                f"there is no key in {settings.data}: name the server's folder with --data"
            )
        if not (settings.store or database_path(settings).exists()):
            raise CannotStart(
                f"there is no database in {settings.data}: name the server's Redis with --store"
            )
        with closing(connect(settings)) as store:
            head = _head(store, key_path)
            backup_file.write(args.file, head, _entries(store, key_path, head))
    except OSError as error:
        raise CannotStart(
            f"cannot back up {settings.data} to {args.file}: {error.strerror}"
        ) from None
    except StoreDown as error:
        raise CannotStart(f"cannot read the store: {error.cause}") from None
    print(
        f"Wrote {args.file}, {args.file.stat().st_size:,} bytes. It holds the key: keep it secret."
    )
    return 0


def _head(store: Store, key_path: Path) -> backup_file.Head:
    if store.is_empty():  # a good backup must not be replaced by one of nothing
        raise CannotStart("the store is empty, so there is nothing to back up: check --store")
    mark, keys = store.key_mark(), read_keys(key_path)
    if mark not in [None, *(key.fingerprint for key in keys)]:
        raise CannotStart(f"the store's tables are sealed with a key that {key_path} does not hold")
    listed = [(key.id, key.material.hex()) for key in keys]
    return backup_file.Head(listed, mark or keys[-1].fingerprint)


def _entries(store: Store, key_path: Path, head: backup_file.Head) -> Iterator[Entry]:
    yield from store.export()
    if _head(store, key_path).keys != head.keys:
        raise CannotStart("the key was rotated during the backup: run it again")
