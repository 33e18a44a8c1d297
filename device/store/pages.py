"""Mends the pages of a SQLCipher 4 file, each of which ends in an HMAC of its content.

One changed byte is found by trying every change until the HMAC agrees, which restores the page exactly.
"""

import hashlib
import hmac
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

PAGE_BYTES, HMAC_BYTES, SALT_BYTES = 4096, 64, 16
SALT_MASK, HMAC_KEY_ROUNDS = 0x3A, 2
ONE_BIT = tuple(1 << bit for bit in range(8))
ANY_BYTE = tuple(range(255, 0, -1))
MOST_PAGES_BY_BIT, MOST_PAGES_BY_BYTE = 200, 3  # A search takes up to 0.3 s, and 10 s.


class Damage(NamedTuple):
    mended: int
    lost: int
    """Pages. A lost one is sealed as it is, so that SQLite reads around it."""


def mend_pages(path: Path, key: bytes) -> Damage:
    """In place."""
    mended = lost = 0
    with path.open("r+b") as file:
        page_count, rest = divmod(path.stat().st_size, PAGE_BYTES)
        if not page_count:
            return Damage(0, 1)
        first = file.read(PAGE_BYTES)
        salt = next((one for one in _near(first[:SALT_BYTES]) if _is_sound(first, 1, _seal(key, one))), None)
        if salt and salt != first[:SALT_BYTES]:
            file.seek(0)
            mended += bool(file.write(salt))
        seal = _seal(key, salt or first[:SALT_BYTES])
        for number in range(1, page_count + 1):
            file.seek((number - 1) * PAGE_BYTES)
            if _is_sound(page := file.read(PAGE_BYTES), number, seal):
                continue
            whole = mended + lost < MOST_PAGES_BY_BIT and _searched(page, number, seal, ONE_BIT)
            whole = whole or (mended + lost < MOST_PAGES_BY_BYTE and _searched(page, number, seal, ANY_BYTE))
            mended, lost = mended + bool(whole), lost + (not whole)
            file.seek((number - 1) * PAGE_BYTES)
            file.write(whole or page[:-HMAC_BYTES] + _digest(page, number, seal))
    return Damage(mended, lost + bool(rest))


def _seal(key: bytes, salt: bytes) -> hmac.HMAC:
    masked = bytes(byte ^ SALT_MASK for byte in salt)
    return hmac.new(hashlib.pbkdf2_hmac("sha512", key, masked, HMAC_KEY_ROUNDS, len(key)), digestmod="sha512")


def _sealed_part(page: bytes, number: int) -> bytes:
    return page[SALT_BYTES * (number == 1) : -HMAC_BYTES] + number.to_bytes(4, "little")


def _digest(page: bytes, number: int, seal: hmac.HMAC) -> bytes:
    (own := seal.copy()).update(_sealed_part(page, number))
    return own.digest()


def _is_sound(page: bytes, number: int, seal: hmac.HMAC) -> bool:
    return _digest(page, number, seal) == page[-HMAC_BYTES:]


def _near(salt: bytes) -> Iterator[bytes]:
    yield salt
    yield from (_changed(salt, at, mask) for at in range(len(salt)) for mask in ANY_BYTE)


def _changed(content: bytes, at: int, mask: int) -> bytes:
    return content[:at] + bytes([content[at] ^ mask]) + content[at + 1 :]


def _searched(page: bytes, number: int, seal: hmac.HMAC, masks: tuple[int, ...]) -> bytes | None:
    stored, digest = page[-HMAC_BYTES:], _digest(page, number, seal)
    if sum(one == other for one, other in zip(stored, digest, strict=True)) > HMAC_BYTES / 2:
        return page[:-HMAC_BYTES] + digest  # It was the HMAC that changed.
    start, part = SALT_BYTES * (number == 1), _sealed_part(page, number)
    for mask in masks:
        before = seal.copy()
        for at in range(PAGE_BYTES - HMAC_BYTES - start):
            (trial := before.copy()).update(_changed(part[at:], 0, mask))
            if trial.digest() == stored:
                return _changed(page, start + at, mask)
            before.update(part[at : at + 1])
    return None
