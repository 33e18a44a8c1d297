"""A random key encrypts the store. The passphrase and the recovery key each lock a copy of it.

Each copy is a small SQLCipher file of its own, so all the cryptography here is SQLCipher's.
"""

import hashlib
import secrets
import unicodedata
from contextlib import closing
from pathlib import Path

from ...models.messages import message
from .database import Database
from .errors import DamagedError, StoreError, WrongSecretError
from .files import replacing

KEY_BYTES = 32
CHECKSUM_BYTES = 32
UNCHECKED_SLOT_BYTES = 8192  # Format 1 wrote no checksum.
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


def new_recovery_key() -> str:
    return "-".join(
        "".join(secrets.choice(RECOVERY_ALPHABET) for _ in range(RECOVERY_GROUP_LENGTH))
        for _ in range(RECOVERY_GROUPS)
    )


def lock_with_recovery_key(folder: Path, key: bytes, recovery_key: str) -> None:
    _write_slot(folder / RECOVERY_SLOT, key, _plain_recovery_key(recovery_key))


def add_checksums(folder: Path) -> None:
    for path in (folder / PASSPHRASE_SLOT, folder / RECOVERY_SLOT):
        if path.is_file() and path.stat().st_size == UNCHECKED_SLOT_BYTES:
            with replacing(path) as draft:
                draft.write_bytes(_with_checksum(path.read_bytes()))


def damaged_slots(folder: Path) -> list[Path]:
    slots = {
        path: path.read_bytes() if path.is_file() else b""
        for path in (folder / PASSPHRASE_SLOT, folder / RECOVERY_SLOT)
    }
    return [
        path
        for path, content in slots.items()
        if len(content) != UNCHECKED_SLOT_BYTES and content != _with_checksum(content[:-CHECKSUM_BYTES])
    ]


def key_from_passphrase(folder: Path, passphrase: str) -> bytes:
    return _read_slot(folder / PASSPHRASE_SLOT, plain_passphrase(passphrase), "passphrase")


def key_from_recovery_key(folder: Path, recovery_key: str) -> bytes:
    return _read_slot(folder / RECOVERY_SLOT, _plain_recovery_key(recovery_key), "recovery key")


def _plain_recovery_key(typed: str) -> str:
    return "".join(filter(str.isalnum, typed.upper())).translate(RECOVERY_MISREADINGS)


def _write_slot(path: Path, key: bytes, secret: str) -> None:
    with replacing(path) as draft:
        with closing(Database(draft, secret)) as slot:
            slot.run("CREATE TABLE slot AS SELECT ? AS key", key)
        draft.write_bytes(_with_checksum(draft.read_bytes()))


def _with_checksum(content: bytes) -> bytes:
    """SQLCipher cannot tell a damaged file from a wrong secret, and ignores what follows its last page."""
    return content + hashlib.sha256(content).digest()


def _read_slot(path: Path, secret: str, kind: str) -> bytes:
    wrong = WrongSecretError(message(f"store-wrong-{kind}"))
    if not secret:
        raise wrong
    try:
        if not path.is_file() or not path.stat().st_size:
            raise DamagedError(path)
        with closing(Database(path, secret)) as slot:
            return bytes(slot.value("SELECT key FROM slot"))
    except WrongSecretError as error:
        raise (DamagedError(path) if path in damaged_slots(path.parent) else wrong) from error
