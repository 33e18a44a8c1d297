"""How wide the searches are."""

from itertools import product
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace


class TreeSetting(NamedTuple):
    max_depth: int
    learning_rate: float
    subsample: float


class TextSetting(NamedTuple):
    learning_rate: float
    batch_size: int


class Effort(Struct, frozen=True, kw_only=True):
    tree_folds: int
    most_markers: int
    tree_grid: tuple[TreeSetting, ...]
    text_folds: int
    text_grid: tuple[TextSetting, ...]
    tuned_layers: int | None
    """From the top; None for all. What lies below is frozen, and computed once for all folds."""
    most_epochs: int
    synonym_copies: int
    transfer_tokens: int
    """How much text the teacher labels for the student."""
    student_epochs: int
    lime_answers: int
    """How many answers' explanations are pooled."""


FULL = Effort(
    tree_folds=10,
    most_markers=8,
    tree_grid=tuple(TreeSetting(*one) for one in product((1, 2, 3, 4), (0.03, 0.1, 0.3), (0.7, 1.0))),
    text_folds=5,
    text_grid=tuple(TextSetting(*one) for one in product((1e-5, 2e-5, 3e-5), (8, 16))),
    tuned_layers=None,
    most_epochs=10,
    synonym_copies=2,
    transfer_tokens=600_000,
    student_epochs=20,
    lime_answers=200,
)
QUICK = Effort(
    tree_folds=10,
    most_markers=4,
    tree_grid=(TreeSetting(1, 0.1, 0.7), TreeSetting(3, 0.1, 0.7)),
    text_folds=3,
    text_grid=(TextSetting(2e-5, 16),),
    tuned_layers=1,
    most_epochs=2,
    synonym_copies=1,
    transfer_tokens=80_000,
    student_epochs=12,
    lime_answers=40,
)
DEMO = replace(
    QUICK,
    tree_folds=3,
    text_folds=2,
    most_epochs=1,
    transfer_tokens=30_000,
    student_epochs=10,
    lime_answers=0,
)
