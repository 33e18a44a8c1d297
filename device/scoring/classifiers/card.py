"""What the manifest says of a classifier, and how its part is loaded."""

import hashlib
import math
from collections.abc import Sequence
from typing import Any, Protocol

import msgspec
import numpy as np
from msgspec import Struct

from ....models import linear, text_classifier, trees
from ....models.bundle import Part
from ....models.paths import SelfTestError
from ....models.trees import Logits, Rows
from ...records.classifications import Cohort, ModelKind, Question, Topic
from ..markers.catalogue import Markers
from .familiarity import Familiar

PART_PREFIX = "classifier-"
# In log-odds. CPUs round int8 sums differently, while a broken kernel is far off.
SELF_TEST_TOLERANCE = {"trees": 1e-4, "text": 0.15, "linear": 1e-6}
INDEX = "informativeness"  # The one marker that an int8 model computes.
INDEX_PROBES = 41


class Calibration(Struct, frozen=True):
    """Turns a model's log-odds into a probability and a decision."""

    slope: float
    intercept: float
    threshold_logit: float

    def probabilities(self, logits: Logits) -> Logits:
        # The logistic function, in a form that cannot overflow.
        return np.asarray((1 + np.tanh((self.slope * logits + self.intercept) / 2)) / 2)

    def probability(self, logit: float) -> float:
        return float(self.probabilities(np.array([logit]))[0])

    @property
    def threshold(self) -> float:
        return self.probability(self.threshold_logit)


class ClassifierInput(Struct, frozen=True):
    """An answer as classifiers take it."""

    text: str
    """Normalised."""
    markers: Markers = {}

    def with_index(self, index: float) -> "ClassifierInput":
        return ClassifierInput(self.text, self.markers | {INDEX: index})


class ClassifierCard(Struct, frozen=True, kw_only=True):
    question: Question
    model: ModelKind
    language: str
    topic: Topic
    cohort: Cohort
    calibration: Calibration
    familiar: Familiar
    markers: tuple[str, ...] = ()
    """The markers that it reads, in order."""
    embedder: str = ""
    """The source of the one that measured informativeness, if the trees use that."""
    error_logit: float = 0.0
    """How far the fast model was measured to stray from its reference."""
    index_error: float = 0.0
    """How far the int8 embedder's informativeness was measured to stray from its reference's."""
    self_test: tuple[tuple[ClassifierInput, float], ...] = ()
    """Made-up answers, never a participant's, with their log-odds on the fast path."""

    def inputs(self, readings: Sequence[ClassifierInput]) -> Sequence[str | linear.Reading] | Rows:
        if self.model == "linear":
            return [(reading.text, reading.markers) for reading in readings]
        return [reading.text for reading in readings] if self.model == "text" else self.rows(readings)

    def rows(self, readings: Sequence[ClassifierInput]) -> Rows:
        return marker_rows([reading.markers for reading in readings], self.markers)

    def is_close_call(self, fast_logit: float) -> bool:
        return abs(fast_logit - self.calibration.threshold_logit) <= self.error_logit

    def turns_on_rounding(self, model: "LogitModel", reading: ClassifierInput) -> bool:
        """Trees jump at a split, so a small error in the index can decide far from the threshold."""
        if not self.index_error or (index := reading.markers.get(INDEX)) is None:
            return False
        nearby = index + np.linspace(-self.index_error, self.index_error, INDEX_PROBES)
        logits = model.logits(self.rows([reading.with_index(value) for value in nearby]))
        return bool(logits.min() < self.calibration.threshold_logit <= logits.max())


class LogitModel(Protocol):
    def logits(self, inputs: Any, /) -> Logits:
        """Of what `Card.inputs` gives."""


def part_name(question: Question, model: ModelKind, language: str, simulated: bool) -> str:
    return f"{PART_PREFIX}{'simulated-' if simulated else ''}{language}-{question}-{model}"


def fingerprint(part: Part) -> str:
    return hashlib.sha256(msgspec.json.encode(part.entry.sha256, order="sorted")).hexdigest()[:16]


def marker_rows(answers: Sequence[Markers], names: Sequence[str]) -> Rows:
    cells = [[math.nan if (value := one.get(name)) is None else value for name in names] for one in answers]
    return np.array(cells, np.float32).reshape(len(answers), len(names))


def load_fast(part: Part, card: ClassifierCard) -> LogitModel:
    model = _fast_model(part, card)
    readings, expected = zip(*card.self_test, strict=True)
    error = float(np.abs(model.logits(card.inputs(readings)) - expected).max())
    if not error <= SELF_TEST_TOLERANCE[card.model]:  # Written so that NaN fails too.
        raise SelfTestError(part.name, f"off by {error:.3f} in log-odds")
    return model


def load_reference(part: Part, card: ClassifierCard) -> LogitModel:
    if card.model == "linear":
        return load_linear(part)
    if card.model == "trees":
        return trees.ReferenceTrees(part.file(trees.REFERENCE_FILE).read_bytes())
    part.file(text_classifier.REFERENCE_WEIGHTS_FILE)
    return _text_model(part, text_classifier.REFERENCE_FILE)


def load_linear(part: Part) -> linear.LinearModel:
    return msgspec.json.decode(part.file(linear.WEIGHTS_FILE).read_bytes(), type=linear.LinearModel)


def _fast_model(part: Part, card: ClassifierCard) -> LogitModel:
    if card.model == "linear":
        return load_linear(part)
    if card.model == "trees":
        return trees.FastTrees(part.file(trees.FAST_FILE))
    # The student is so small that a second thread costs more than it gives.
    return _text_model(part, text_classifier.FAST_FILE, threads=1)


def _text_model(part: Part, file: str, threads: int | None = None) -> LogitModel:
    return text_classifier.TextModel(part.file(file), part.file(text_classifier.TOKENIZER_FILE), threads)
