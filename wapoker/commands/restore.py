"""Put a backup into an empty data folder and an empty store, of either kind."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from wapoker.commands.arguments import add_settings, settings_from
from wapoker.common.errors import CannotStart, StoreDown
from wapoker.common.settings import Settings
from wapoker.sealing.keys import Key, write_keys
from wapoker.store import backup_file, connect
from wapoker.store.backup_file import Head
from wapoker.store.base import Count, Entry, Store


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="made by `wapoker backup`")
    add_settings(parser, ["data", "store"])


def run(args: Namespace) -> int:
    settings = settings_from(args)
    try:
        with args.file.open("rb") as file:
            head, entries = backup_file.read(file)
            _check_folder_is_empty(settings.data, args.file)
            _restore(settings, head, entries)
    except OSError as error:
        raise CannotStart(f"cannot use {error.filename or args.file}: {error.strerror}") from None
    except StoreDown as error:
        raise CannotStart(f"cannot write to the store: {error.cause}") from None
    print(f"Restored {args.file}. Start the server with the same --data and --store.")
    return 0


def _check_folder_is_empty(folder: Path, backup: Path) -> None:
    for path in sorted(folder.iterdir()) if folder.exists() else []:
        if path.name != "lost+found" and path.resolve() != backup.resolve():
            raise CannotStart(
                f"{folder} is not empty, since it has {path.name}: stop the server and move that"
                " folder aside, or name another with --data"
            )


def _restore(settings: Settings, head: Head, entries: Iterator[Entry]) -> None:
    """The mark comes first and the key last, so no server starts on half a backup."""
    keys = [Key(key_id, bytes.fromhex(material)) for key_id, material in head.keys]
    with closing(connect(settings)) as store:
        if settings.store and not store.is_empty():
            raise CannotStart("the store is not empty: name an empty one with --store")
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            store.mark_key(head.key_mark, replace=True)
            _fill(store, entries)
            write_keys(settings.data / "key", keys, replace=False)
        except (OSError, StoreDown, KeyboardInterrupt):
            with suppress(OSError, StoreDown):
                store.erase()
            raise


def _fill(store: Store, entries: Iterator[Entry]) -> None:
    for entry in entries:
        if isinstance(entry, Count):
            store.note(*entry)
        elif not store.swap(entry):
            raise CannotStart(
                "a server is writing to the store: stop it, empty the store, and restore again"
            )
