"""What a screening's evidence means. A result never changes: new evidence makes a new revision."""

from typing import Literal

from msgspec import Struct, field

from ...models.messages import Message
from ...models.paths import Provenance
from .classifications import Classification
from .estimates import ScoreEstimate, TotalEstimate
from .evidence import EarlierScore, Occasion, Screening
from .hearing import Hearing
from .quality import Quality
from .scores import Status, SubtestScore
from .subtests import Domain, Sign

Level = Literal["no_concern_found", "worth_a_follow_up", "see_a_clinician", "could_not_tell"]
Sense = Literal["hearing", "sight"]
Floor = Literal[
    "wrong_year", "few_animals", "little_recalled", "story_lost", "not_recognised", "unfinished", "few_words"
]


class Bounded(Struct, frozen=True):
    """A value, and its ends when missing and doubtful items go either way."""

    value: float | None
    """None if any part of it is missing."""
    lowest: float
    highest: float


class ScoredAnswer(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The try that counts for one subtest, with staff's corrections."""

    id: str = ""
    """Of its `Answer`. Empty if there was none."""
    score: SubtestScore
    measures_status: Status
    """Of the details and markers. They rest on the words, which a score that staff set does not settle."""
    occasion: Occasion = Occasion()
    hearing: Hearing | None = None
    quality: Quality | None = None
    embedder: Provenance | None = None
    """Of the model that matched a story's units."""
    markers: dict[str, float | None] = {}
    classifiers: tuple[Classification, ...] = ()
    estimate: ScoreEstimate | None = None
    excused: bool = False
    """A poor answer may be owed to the machine, or to how the task was given."""
    retaken: bool = False
    """An earlier try could not be scored."""
    warnings: tuple[Message, ...] = ()

    @property
    def name(self) -> str:
        return self.score.name


class Comparison(Struct, frozen=True, kw_only=True):
    """A score against its norm."""

    subtest: str
    """The name of a subtest, or of a measure that is made of several."""
    parts: tuple[str, ...] = ()
    """Those several."""
    source: str
    mean: float
    sd: float
    z: Bounded
    low_z: float | None = -1.5
    """From here down it is a finding. None where it counts only as part of another."""
    borrowed: bool = False
    """The norm was made with other words."""

    @property
    def is_low(self) -> bool:
        return self.low_z is not None and self.z.highest <= self.low_z

    @property
    def may_be_low(self) -> bool:
        return self.low_z is not None and self.z.lowest <= self.low_z

    @property
    def subtests(self) -> tuple[str, ...]:
        return self.parts or (self.subtest,)


class Measure(Struct, frozen=True, kw_only=True):
    """A score that has a meaning beyond its protocol: a subtest's own, or one that is made of several."""

    key: str
    """What it measures, such as "animals" or "words_learning". Norms and earlier visits go by this."""
    score: SubtestScore
    parts: tuple[str, ...]
    norms: str = "none"
    series: str = ""
    """It is compared over visits only with the same: a site's own list has its name here."""


class Change(Struct, frozen=True, kw_only=True):
    """A measure against the person's own earlier score."""

    name: str
    parts: tuple[str, ...]
    earlier: EarlierScore
    now: Bounded
    reliable_fall: float

    @property
    def has_fallen(self) -> bool:
        return self.earlier.score - self.now.highest >= self.reliable_fall

    @property
    def may_have_fallen(self) -> bool:
        return self.earlier.score - self.now.lowest >= self.reliable_fall


class Points(Struct, frozen=True):
    by_subtest: dict[str, int | None]
    """None where the score is missing, or no row covers the person."""
    total: int | None
    """None if any subtest's points are."""
    lowest: int
    highest: int


class Finding(Struct, frozen=True):
    """Something that raises the outcome to at least "worth a follow-up"."""

    kind: (
        Floor
        | Literal["below_norm", "classifier", "estimated_total", "decline", "relative", "nothing_recalled"]
    )
    """The last occurs only in results that were stored in format 1."""
    subtest: str
    domain: Domain
    certain: bool
    """False if it holds only when missing and doubtful items go against the person."""


class Outcome(Struct, frozen=True, kw_only=True):
    level: Level
    best: Level
    worst: Level
    """With every missing and doubtful item for the person, and against."""
    blessed: Bounded | None = None
    """The weighted errors of the Short Blessed items, if the protocol has that rule."""
    by_classifier: bool = False
    """A site's classifier gave a probability."""
    findings: tuple[Finding, ...] = ()
    undecided: tuple[str, ...] = ()
    """The missing and doubtful subtests that keep `best` and `worst` apart."""
    against: tuple[str, ...] = ()
    """The subtests that give cause for concern, at worst."""
    helped: tuple[str, ...] = ()
    """Those that withhold an all-clear, since someone else may have given the answer."""
    uncounted: tuple[str, ...] = ()
    """Those that have a score, and no rule, norm or floor to judge it by."""
    signs: tuple[Sign, ...] = ()
    """What the questionnaires show."""

    @property
    def at_least(self) -> bool:
        """Even the best case is a concern, and the worst is a greater one."""
        return self.level != "could_not_tell" and self.best != self.worst


class Result(Screening, frozen=True, kw_only=True):
    answers: tuple[ScoredAnswer, ...]
    """One for each of the protocol's subtests."""
    outcome: Outcome
    lacking: frozenset[Sense] = frozenset()
    comparisons: tuple[Comparison, ...] = ()
    no_norm: dict[str, str] = field(default_factory=dict)
    """By subtest, the reason of its `NoNorm`: a norm exists for the task, but does not cover this person."""
    changes: tuple[Change, ...] = ()
    points: Points | None = None
    """From a site's norm tables."""
    total: TotalEstimate | None = None
    version: str
    bundle_fingerprint: str

    @property
    def classifiers(self) -> tuple[Classification, ...]:
        return tuple(one for answer in self.answers for one in answer.classifiers)

    def answer(self, name: str) -> ScoredAnswer:
        return next(answer for answer in self.answers if answer.name == name)
