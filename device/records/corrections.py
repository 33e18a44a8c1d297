"""What staff may add to the evidence.

A change names words and items by value, not by position, so it still means the same after another
device's corrections have been merged in before it.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Self

from msgspec import Struct, field

from ...models.speech import Span, Word
from .person import new_id
from .scores import Item, Missing


class Rewording(Struct, frozen=True, tag=True):
    """These neighbouring words were really `text`. The same text confirms them, and none deletes them."""

    words: tuple[Word, ...]
    text: str


class Insertion(Struct, frozen=True, tag=True):
    """`text` was said here, and is missing from the words."""

    span: Span
    text: str


class Exclusion(Struct, frozen=True, tag=True):
    """This stretch is not the person's speech."""

    span: Span


class Credit(Struct, frozen=True, tag=True):
    """This item does, or does not, earn credit."""

    item: Item
    credited: bool
    occurrence: int = 0
    """How many items with its label come before it."""

    @classmethod
    def of(cls, items: Sequence[Item], at: int, credited: bool) -> Self:
        return cls(items[at], credited, sum(item.label == items[at].label for item in items[:at]))

    def find(self, items: Sequence[Item]) -> int | None:
        """Word indexes move when words are corrected, so an item is known by its label and its time."""
        alike = [at for at, item in enumerate(items) if item.label == self.item.label]
        if self.item.span is None:
            return alike[self.occurrence] if self.occurrence < len(alike) else None
        same = [at for at in alike if items[at].span == self.item.span]
        return same[0] if same else alike[0] if len(alike) == 1 else None


class Ruling(Struct, frozen=True, tag=True):
    """The subtest's score as staff judge it, or why it must have none. It stands until it is undone."""

    score: float | Missing


class Undo(Struct, frozen=True, tag=True):
    """The correction with this id no longer counts."""

    correction: str


Edit = Rewording | Insertion | Exclusion
Change = Edit | Credit | Ruling | Undo


class Correction(Struct, frozen=True, kw_only=True):
    id: str = field(default_factory=new_id)
    subtest: str
    change: Change
    by: str
    seen: int = 0
    """How many corrections its subtest had when it was made."""
    at: datetime = field(default_factory=lambda: datetime.now().astimezone())
