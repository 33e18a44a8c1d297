"""A finished screening. It never changes: a correction makes a new one."""

from typing import Literal

from msgspec import Struct, field

from ..classifiers.records import Classification
from ..norms.points import Points
from .corrections import Correction
from .records import Sitting

Level = Literal["no_concern_found", "worth_a_follow_up", "see_a_clinician", "could_not_tell"]


class Bounded(Struct, frozen=True):
    """A value, and its ends when missing and doubtful items go either way."""

    value: float | None
    """None if any part of it is missing."""
    lowest: float
    highest: float


class Comparison(Struct, frozen=True, kw_only=True):
    """A subtest against its norm."""

    subtest: str
    source: str
    mean: float
    sd: float
    z: Bounded


class Finding(Struct, frozen=True):
    """Something that raises the outcome to at least "worth a follow-up"."""

    kind: Literal["below_norm", "nothing_recalled", "classifier", "estimated_total"]
    subtest: str
    certain: bool
    """False if it holds only when missing and doubtful items go against the person."""


class Outcome(Struct, frozen=True, kw_only=True):
    level: Level
    best: Level
    worst: Level
    """With every missing and doubtful item for the person, and against. If they differ, it cannot tell."""
    blessed: Bounded | None = None
    """The weighted errors of the Short Blessed items, if the protocol has that rule."""
    by_classifier: bool = False
    """A site's classifier gave a probability."""
    findings: tuple[Finding, ...] = ()
    undecided: tuple[str, ...] = ()
    """The missing and doubtful subtests that keep `best` and `worst` apart."""
    against: tuple[str, ...] = ()
    """The subtests that give cause for concern, at worst."""


class Result(Sitting, frozen=True, kw_only=True):
    """It has one answer for each of the protocol's subtests."""

    outcome: Outcome
    comparisons: tuple[Comparison, ...] = ()
    no_norm: dict[str, str] = field(default_factory=dict)
    """By subtest, the reason of its `NoNorm`: a norm exists for the task, but does not cover this person."""
    points: Points | None = None
    """From a site's norm tables."""
    corrections: tuple[Correction, ...] = ()
    """All that led to this revision, oldest first. The original has none."""
    version: str
    bundle_fingerprint: str

    @property
    def classifiers(self) -> tuple[Classification, ...]:
        return tuple(one for answer in self.answers for one in answer.classifiers)
