"""A random key encrypts the store. The passphrase and the recovery key each lock a copy of it.

Each copy is a small SQLCipher file of its own, so all the cryptography here is SQLCipher's.
"""

import secrets
import unicodedata
from contextlib import closing
from pathlib import Path

from ...models.messages import message
from .database import Database
from .errors import StoreError, WrongSecretError
from .files import replacing

KEY_BYTES = 32
SHORTEST_PASSPHRASE = 8
PASSPHRASE_SLOT = "passphrase.key"
RECOVERY_SLOT = "recovery.key"
HOME_KEY = "home.key"
"""At home there is no passphrase. The key lies beside the store, and destroying it erases everything."""

# Crockford's base 32: it has no letters that are mistaken for digits when copied from paper.
RECOVERY_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
RECOVERY_MISREADINGS = str.maketrans("OIL", "011")
RECOVERY_GROUPS, RECOVERY_GROUP_LENGTH = 6, 4  # 120 bits


def new_key() -> bytes:
    return secrets.token_bytes(KEY_BYTES)


def check_new_passphrase(passphrase: str) -> None:
    if len(plain_passphrase(passphrase)) < SHORTEST_PASSPHRASE:
        raise StoreError(message("store-short-passphrase", least=SHORTEST_PASSPHRASE))


def plain_passphrase(typed: str) -> str:
    """The same however a keyboard composes its accents, and without the spaces that a paste adds."""
    return unicodedata.normalize("NFKC", typed).strip()


def lock_with_passphrase(folder: Path, key: bytes, passphrase: str) -> None:
    check_new_passphrase(passphrase)
    _write_slot(folder / PASSPHRASE_SLOT, key, plain_passphrase(passphrase))


def lock_with_new_recovery_key(folder: Path, key: bytes) -> str:
    recovery_key = "-".join(
        "".join(secrets.choice(RECOVERY_ALPHABET) for _ in range(RECOVERY_GROUP_LENGTH))
        for _ in range(RECOVERY_GROUPS)
    )
    _write_slot(folder / RECOVERY_SLOT, key, _plain_recovery_key(recovery_key))
    return recovery_key


def key_from_passphrase(folder: Path, passphrase: str) -> bytes:
    return _read_slot(folder / PASSPHRASE_SLOT, plain_passphrase(passphrase), "passphrase")


def key_from_recovery_key(folder: Path, recovery_key: str) -> bytes:
    return _read_slot(folder / RECOVERY_SLOT, _plain_recovery_key(recovery_key), "recovery key")


def _plain_recovery_key(typed: str) -> str:
    return "".join(filter(str.isalnum, typed.upper())).translate(RECOVERY_MISREADINGS)


def _write_slot(path: Path, key: bytes, secret: str) -> None:
    with replacing(path) as draft, closing(Database(draft, secret)) as slot:
        slot.run("CREATE TABLE slot AS SELECT ? AS key", key)


def _read_slot(path: Path, secret: str, kind: str) -> bytes:
    wrong = WrongSecretError(message(f"store-wrong-{kind}"))
    if not secret:
        raise wrong
    try:
        with closing(Database(path, secret)) as slot:
            return bytes(slot.value("SELECT key FROM slot"))
    except WrongSecretError as error:
        raise wrong from error
