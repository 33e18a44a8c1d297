"""What can go wrong with a store, worded for the person in front of it."""

from ...models.messages import message
from ..languages.wording import WordedError


class StoreError(WordedError):
    """The store cannot do what was asked. What it held before is still there."""


class WrongSecretError(StoreError):
    """A passphrase or recovery key does not open the file that it was tried on."""


class WithdrawnError(StoreError):
    def __init__(self) -> None:
        super().__init__(message("store-withdrawn"))
