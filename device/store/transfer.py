"""Carries one store's records to another in an encrypted file."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ...models.errors import VoxcogError
from ..hearing.transcripts import is_transcript
from . import keys
from .database import Database
from .errors import DamagedError, StoreError, WrongSecretError
from .files import replacing
from .filings import filings_where
from .migration import migrate
from .schema import AUDIO_TABLES, SCHEMA_VERSION, check_version, create_tables, pack
from .stamps import latest_count, witness
from .store import Store, as_pcm
from .withdrawals import all_withdrawals, write_withdrawal


def write_transfer(store: Store, path: Path, passphrase: str, with_audio: bool = False) -> list[Path]:
    """A whole copy of the store at one moment. Gives the imported recordings that it could not find."""
    database, secret = store.database, _checked(path, passphrase)
    with replacing(path) as draft, database.attached("transfer", draft, secret), database.transaction():
        database.run("SELECT sqlcipher_export('transfer')")
        create_tables(database, AUDIO_TABLES.replace("audio.", "transfer."))
        database.run("INSERT INTO transfer.facts VALUES ('site', ?)", pack(store.site))
        database.run(f"PRAGMA transfer.user_version = {SCHEMA_VERSION}")
        return _add_audio(store) if with_audio else []


def write_withdrawals(store: Store, path: Path, passphrase: str) -> int:
    """A file that holds the withdrawals, and the ids of screenings that were moved. Gives their number."""
    secret, withdrawals = _checked(path, passphrase), all_withdrawals(store.database)
    with replacing(path) as draft, closing(Database(draft, secret)) as packed, packed.transaction():
        create_tables(packed)
        create_tables(packed, AUDIO_TABLES.replace("audio.", ""))
        witness(packed, latest_count(store.database))
        moves = {
            one.id: (one.person_id, one.moved) for one in filings_where(store.database, "TRUE") if one.moved
        }
        packed.run("INSERT INTO facts VALUES ('moves', ?)", pack(moves))
        for withdrawal in withdrawals:
            write_withdrawal(packed, withdrawal)
    return len(withdrawals)


@contextmanager
def opened_transfer(path: Path, passphrase: str, scratch: Path | None) -> Iterator[Database]:
    """In the present format. An older file is migrated as a copy in `scratch`, under its own passphrase."""
    if not path.is_file():
        raise StoreError(f"There is no file {path}.")
    secret = keys.plain_passphrase(passphrase) or " "
    try:
        source = Database(path, secret)
    except WrongSecretError as error:
        raise WrongSecretError(
            f"The passphrase does not open {path}, or `voxcog data pack` did not write that file."
        ) from error
    with closing(source):
        if check_version(source, path) == SCHEMA_VERSION:
            yield source
            return
    with tempfile.TemporaryDirectory(prefix=".merging-", dir=scratch) as folder:
        copy = shutil.copyfile(path, Path(folder, path.name))
        try:
            with closing(Database(copy, secret)) as source:
                migrate(source)
                yield source
        except DamagedError as error:
            raise (DamagedError(path) if error.path == copy else error) from error


def _checked(path: Path, passphrase: str) -> str:
    keys.check_new_passphrase(passphrase)
    if path.exists():
        raise StoreError(f"{path} exists already, and may be another device's. Choose another name.")
    if not path.parent.is_dir():
        raise StoreError(f"There is no folder {path.parent}.")
    return keys.plain_passphrase(passphrase)


def _add_audio(store: Store) -> list[Path]:
    database, missing = store.database, []
    database.run("INSERT INTO transfer.clips SELECT * FROM audio.clips")
    for file in (one for one in store.recordings.all() if not is_transcript(one.path)):
        if database.value("SELECT 1 FROM transfer.clips WHERE answer_id = ?", file.answer_id):
            continue
        try:
            samples = store.audio(file.answer_id)
        except (VoxcogError, OSError):
            samples = None
        if samples is None:
            missing.append(file.path)
        else:
            values = file.answer_id, file.screening_id, as_pcm(samples)
            database.run("INSERT INTO transfer.clips VALUES (?, ?, '', ?)", *values)
    return missing
