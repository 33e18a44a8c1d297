"""Sets a store up, unlocks it, and destroys it."""

import shutil
from contextlib import closing
from pathlib import Path

from filelock import FileLock

from . import keys
from .database import Database
from .errors import StoreError
from .files import replacing, shred, sync
from .migration import migrate
from .schema import AUDIO_FILE, SCHEMA_VERSION, SCREENINGS_FILE, check_version, create_tables
from .site import Site, read_site, store_folder, write_site
from .store import Store


def create_store(site: Site, passphrase: str = "", home: Path | None = None) -> tuple[Store, str]:
    """A new store, and its recovery key, to be shown this once. At home there is neither secret."""
    folder = store_folder(home)
    folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with _set_up_lock(folder):
        if folder.exists():
            raise StoreError(f"There is a store in {folder} already.")
        # It is built aside, so that a store is either whole or not there.
        draft = _cleared(folder.with_name(".store-draft"))
        _cleared(folder.with_name(".store-erased"))
        draft.mkdir(mode=0o700)
        key = keys.new_key()
        recovery_key = _write_keys(draft, key, site, passphrase)
        write_site(draft, site)
        for name in (SCREENINGS_FILE, AUDIO_FILE):
            (draft / name).touch(mode=0o600)
        with closing(Database(draft / SCREENINGS_FILE, key)) as database:
            database.attach("audio", draft / AUDIO_FILE, key)
            create_tables(database)
        draft.rename(folder)
        sync(folder.parent)
    return _unlocked(folder, key, site), recovery_key


def open_store(passphrase: str = "", home: Path | None = None) -> Store:
    """Raises `WrongSecretError` for a wrong passphrase. A store at home needs none."""
    folder, site = store_folder(home), _site(home)
    if site.mode == "home":
        return _unlocked(folder, (folder / keys.HOME_KEY).read_bytes(), site)
    return _unlocked(folder, keys.key_from_passphrase(folder, passphrase), site)


def recover_store(recovery_key: str, new_passphrase: str, home: Path | None = None) -> Store:
    """Replace a forgotten passphrase. The recovery key stays good."""
    folder, site = store_folder(home), _site(home)
    if site.mode == "home":
        raise StoreError("A store at home has no passphrase.")
    keys.check_new_passphrase(new_passphrase)
    store = _unlocked(folder, keys.key_from_recovery_key(folder, recovery_key), site)
    store.change_passphrase(new_passphrase)
    return store


def erase_everything(store: Store) -> None:
    """Close the store, destroy its keys and remove it. The next start is a first start."""
    store.close()
    with _set_up_lock(store.folder):
        erased = _cleared(store.folder.with_name(".store-erased"))
        store.folder.rename(erased)
        _cleared(erased)


def _site(home: Path | None) -> Site:
    if not (site := read_site(home)):
        raise StoreError(f"There is no store in {store_folder(home).parent}. Run `voxcog data setup`.")
    return site


def _write_keys(folder: Path, key: bytes, site: Site, passphrase: str) -> str:
    if site.mode == "home":
        with replacing(folder / keys.HOME_KEY) as draft:
            draft.write_bytes(key)
        return ""
    keys.lock_with_passphrase(folder, key, passphrase)
    return keys.lock_with_new_recovery_key(folder, key)


def _unlocked(folder: Path, key: bytes, site: Site) -> Store:
    database = Database(folder / SCREENINGS_FILE, key)
    try:
        version = check_version(database, folder / SCREENINGS_FILE)
        database.attach("audio", folder / AUDIO_FILE, key)
        if version < SCHEMA_VERSION:
            migrate(database)
    except StoreError:
        database.close()
        raise
    return Store(folder, site, database, key)


def _set_up_lock(folder: Path) -> FileLock:
    return FileLock(folder.with_name(".store.lock"), mode=0o600)


def _cleared(folder: Path) -> Path:
    """`folder`, once it is gone. Its keys go first: without them, what flash memory keeps is noise."""
    if folder.exists():
        for path in folder.glob("*.key"):
            shred(path)
        shutil.rmtree(folder)
    return folder
