"""Opening a server's store and its keys."""

from contextlib import suppress

from wapoker.common.errors import CannotStart, StoreDown
from wapoker.common.settings import Settings
from wapoker.sealing.keys import Keyring, new_key, read_keys, write_keys
from wapoker.store import connect
from wapoker.store.base import Store


def open_data(settings: Settings) -> tuple[Store, Keyring]:
    """Make the folder and the key on a first start, and check that the store is this key's."""
    path = settings.data / "key"
    try:
        settings.data.mkdir(mode=0o700, parents=True, exist_ok=True)
        store = connect(settings)
        expected = store.key_mark()
        if expected is None and not path.exists():
            with suppress(FileExistsError):  # another process was first
                write_keys(path, [new_key()], replace=False)
        keys = read_keys(path) if path.exists() else []
        if expected is not None and expected not in [key.fingerprint for key in keys]:
            raise CannotStart(
                f"the store's tables are sealed with a key that {path} does not hold:"
                " copy the key file that they were made with, or use an empty store"
            )
        store.mark_key(keys[-1].fingerprint, replace=True)
        return store, Keyring(path)
    except OSError as error:
        raise CannotStart(f"cannot use the folder {settings.data}: {error.strerror}") from None
    except StoreDown as error:
        where = "the store" if settings.store else f"the database in {settings.data}"
        raise CannotStart(f"cannot use {where}: {error.cause}") from None
