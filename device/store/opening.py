"""Sets a store up, unlocks it, and destroys it."""

import shutil
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock

from ...models.messages import message
from . import keys
from .database import Database
from .drafts import clear_drafts
from .erasure import clear_traces
from .errors import StoreError
from .files import replacing, shred, sync
from .migration import migrate
from .schema import AUDIO_FILE, AUDIO_TABLES, SCHEMA_VERSION, SCREENINGS_FILE, check_version, create_tables
from .site import Site, read_site, store_folder, write_site
from .store import Store

if TYPE_CHECKING:
    from .salvage import Salvaged


def create_store(
    site: Site, passphrase: str = "", home: Path | None = None, fill: Callable[[Database], None] | None = None
) -> tuple[Store, str]:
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
            with database.transaction():
                create_tables(database)
                create_tables(database, AUDIO_TABLES)
                if fill:
                    fill(database)
        draft.rename(folder)
        sync(folder.parent)
    return _unlocked(folder, key, site), recovery_key


def open_store(passphrase: str = "", home: Path | None = None) -> Store:
    """Raises `WrongSecretError` for a wrong passphrase. A store at home needs none."""
    return _unlocked(store_folder(home), _key(passphrase, home), _site(home))


def salvage_store(passphrase: str = "", home: Path | None = None) -> "Salvaged":
    """Mend its files, or else write them anew from all that can be read. Nothing else may have it open."""
    from .salvage import salvage_files

    return salvage_files(store_folder(home), _key(passphrase, home))


def recover_store(recovery_key: str, new_passphrase: str, home: Path | None = None) -> Store:
    """Replace a forgotten passphrase. The recovery key stays good."""
    folder, site = store_folder(home), _site(home)
    if site.mode == "home":
        raise StoreError("A store at home has no passphrase.")
    keys.check_new_passphrase(new_passphrase)
    keys.lock_with_passphrase(folder, key := keys.key_from_recovery_key(folder, recovery_key), new_passphrase)
    return _unlocked(folder, key, site)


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


def _key(passphrase: str, home: Path | None) -> bytes:
    if _site(home).mode == "home":
        return (store_folder(home) / keys.HOME_KEY).read_bytes()
    return keys.key_from_passphrase(store_folder(home), passphrase)


def _write_keys(folder: Path, key: bytes, site: Site, passphrase: str) -> str:
    if site.mode == "home":
        with replacing(folder / keys.HOME_KEY) as draft:
            draft.write_bytes(key)
        return ""
    keys.lock_with_passphrase(folder, key, passphrase)
    keys.lock_with_recovery_key(folder, key, recovery_key := keys.new_recovery_key())
    return recovery_key


def _unlocked(folder: Path, key: bytes, site: Site) -> Store:
    database, notices = Database(folder / SCREENINGS_FILE, key), []
    try:
        if check_version(database, folder / SCREENINGS_FILE) < SCHEMA_VERSION:
            migrate(database)
            keys.add_checksums(folder)
        try:
            database.attach("audio", folder / AUDIO_FILE, key)
        except StoreError:  # Everything but listening and erasing still works.
            notices.append(message("store-damaged", path=str(folder / AUDIO_FILE)))
        clear_traces(database)
    except StoreError:
        database.close()
        raise
    for draft, removed in clear_drafts(folder):
        notices.append(message("store-draft-removed" if removed else "store-draft-left", path=str(draft)))
    if site.mode != "home":
        notices += [
            message(f"store-damaged-{path.stem}-key", path=str(path)) for path in keys.damaged_slots(folder)
        ]
    return Store(folder, site, database, key, notices)


def _set_up_lock(folder: Path) -> FileLock:
    return FileLock(folder.with_name(".store.lock"), mode=0o600)


def _cleared(folder: Path) -> Path:
    """`folder`, once it is gone. Its keys go first: without them, what flash memory keeps is noise."""
    if folder.exists():
        for path in folder.glob("*.key"):
            shred(path)
        shutil.rmtree(folder)
    return folder
