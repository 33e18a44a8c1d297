"""What a classifier was trained on, and what it says of one answer."""

from typing import Literal

from msgspec import Struct

from ...models.messages import Message
from ...models.paths import Provenance

Question = Literal["impaired", "cause"]
"""Impaired or not; and, among the impaired, Alzheimer's or not."""
ModelKind = Literal["trees", "text", "linear"]


class Topic(Struct, frozen=True):
    """What a person was asked to talk about. An empty value means that it is not known."""

    kind: Literal["story", "picture"] = "story"
    stimulus: str = ""
    """The story's text, or the names of the scene's pictures."""
    delayed: bool | None = None
    """Other subtests came between the story and its recall."""
    delay_s: float | None = None
    """From the end of the story to its recall."""

    @property
    def story(self) -> str:
        return self.stimulus if self.kind == "story" else ""


class Cohort(Struct, frozen=True):
    """The people that a classifier was trained on."""

    name: str
    people: int
    prevalence: float
    """The share of them for whom the answer to the question was yes."""
    simulated: bool = False


class Classification(Struct, frozen=True, kw_only=True):
    name: str
    """The bundle's part."""
    question: Question
    model: ModelKind
    probability: float | None
    """Calibrated for the cohort's prevalence. None if it is withheld."""
    threshold: float
    withheld: Message | None = None
    """Why there is no probability."""
    doubtful: bool = False
    """The two paths fell on different sides of the threshold, or the answer was missing or unclear."""
    provenance: Provenance = Provenance()
    remeasured: dict[str, float] = {}
    """Markers that the reference path measured again for this probability."""
    cohort: Cohort
    fingerprint: str = ""
    """Of the model's weights, so that no other model is ever asked to explain this probability."""

    @property
    def over_threshold(self) -> bool:
        return self.probability is not None and self.probability >= self.threshold

    @property
    def may_move_outcome(self) -> bool:
        return self.question == "impaired" and not self.cohort.simulated


class Contribution(Struct, frozen=True):
    """How far one marker or word pushed a probability: towards yes if positive."""

    label: str
    weight: float
    """In log-odds for a marker (SHAP), in probability for a word (LIME)."""
    value: float | None = None
    """The marker's value."""
    word_indexes: tuple[int, ...] = ()
    """Where the word stands in the hearing."""
    marker: str = ""
    """The marker's name."""
