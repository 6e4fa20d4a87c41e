"""Seal new tables with a new key. Games in progress keep theirs."""

from argparse import ArgumentParser, Namespace

from wapoker.commands.arguments import add_settings, settings_from, whole_number
from wapoker.common.errors import CannotStart, StoreDown
from wapoker.live.startup import open_data
from wapoker.live.tables import renewal_note
from wapoker.sealing.keys import KEY_IDS, new_key, read_keys, write_keys


def configure(parser: ArgumentParser) -> None:
    add_settings(parser, ["data", "store"])
    parser.add_argument(
        "--keep", type=whole_number(0, KEY_IDS - 1), metavar="N",
        help="keep only the newest N older keys; the others' tables end (default: keep all)",
    )  # fmt: skip


def run(args: Namespace) -> int:
    settings = settings_from(args)
    path = settings.data / "key"
    if not path.exists():
        raise CannotStart(
            f"there is no key in {settings.data}: name the server's folder with --data"
        )
    store, _ = open_data(settings)
    keys = read_keys(path)
    if len(keys) == KEY_IDS and args.keep is None:
        raise CannotStart(f"{path} holds all {KEY_IDS} keys that it can: drop old ones with --keep")
    key = new_key(after=keys[-1])
    kept = keys if args.keep is None else keys[max(len(keys) - args.keep, 0) :]
    try:
        # In this order, the file holds the key that the store names whenever this is cut short.
        write_keys(path, [*keys[1 - KEY_IDS :], key], replace=True)
        store.count(renewal_note(key.id), 1, 0, 0)
        store.mark_key(key.fingerprint, replace=True)
        write_keys(path, [*kept, key], replace=True)
    except (OSError, StoreDown) as error:
        raise CannotStart(f"cannot rotate the key: {getattr(error, 'cause', error)}") from None
    finally:
        store.close()
    print(f"New tables now use key {key.id}. Older keys kept: {len(kept)}.")
    if settings.store:
        print(f"Copy {path} to every other server now.")
    return 0
