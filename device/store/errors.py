"""What can go wrong with a store, worded for the person in front of it."""

from pathlib import Path

from ...models.messages import message
from ..languages.wording import WordedError


class StoreError(WordedError):
    """The store cannot do what was asked. What it held before is still there."""


class WrongSecretError(StoreError):
    """A passphrase or recovery key does not open the file that it was tried on."""


class WithdrawnError(StoreError):
    def __init__(self) -> None:
        super().__init__(message("store-withdrawn"))


class DiskFullError(StoreError):
    def __init__(self) -> None:
        super().__init__(message("store-full"))


class DamagedError(StoreError):
    def __init__(self, path: Path) -> None:
        kinds = {".db": "store-damaged", ".key": f"store-damaged-{path.stem}-key"}
        super().__init__(message(kinds.get(path.suffix, "store-damaged-file"), path=str(path)))
        self.path = path
