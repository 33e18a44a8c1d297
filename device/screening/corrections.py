"""What staff may change in a result.

A change names words and items by value, not by position, so it still means the same after another
device's corrections have been merged in before it.
"""

from datetime import datetime

from msgspec import Struct, field

from ...models.errors import VoxcogError
from ...models.speech import Span, Word
from ..subtests.score import Item, Missing
from .records import new_id


class CorrectionError(VoxcogError):
    """A correction does not fit the result that it is made to."""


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


class Ruling(Struct, frozen=True, tag=True):
    """The subtest's score as staff judge it, or why it must have none."""

    score: float | Missing


Change = Rewording | Insertion | Exclusion | Credit | Ruling


class Correction(Struct, frozen=True, kw_only=True):
    id: str = field(default_factory=new_id)
    subtest: str
    change: Change
    by: str
    at: datetime = field(default_factory=lambda: datetime.now().astimezone())
