"""Finished pieces of work on disk, so that a stopped run resumes."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec

from .. import __version__

Value = TypeVar("Value")


def digest(*inputs: object) -> str:
    return hashlib.sha256(msgspec.json.encode([__version__, *inputs], order="sorted")).hexdigest()[:24]


@dataclass(frozen=True)
class Cache:
    folder: Path

    def recall(self, key: str, record: type[Value]) -> Value | None:
        """`key` is the `digest` of everything that the value depends on."""
        try:
            return msgspec.json.decode((self.folder / f"{key}.json").read_bytes(), type=record)
        except (FileNotFoundError, msgspec.DecodeError):  # A file that was cut short does not decode.
            return None

    def keep(self, key: str, value: Value) -> Value:
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # It holds transcripts.
        (self.folder / f"{key}.json").write_bytes(msgspec.json.encode(value))
        return value

    def remember(self, key: str, record: type[Value], compute: Callable[[], Value]) -> Value:
        known = self.recall(key, record)
        return self.keep(key, compute()) if known is None else known
