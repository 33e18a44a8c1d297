"""The models that scoring reads words with. Equal inputs give equal answers, so those are remembered."""

from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast

import msgspec
from msgspec.structs import replace

from ...models.bundle import Bundle
from ...models.embedder import Embedder, embedder_part_name
from ...models.entailment import EntailmentModel, entailment_part_name, entailment_paths
from ...models.messages import Message
from ..records.classifications import Classification, Topic
from ..records.hearing import Hearing
from ..records.protocol import Protocol
from ..records.scores import SubtestScore
from ..records.subtests import Subtest
from .classifiers.classifiers import Classifiers
from .estimates.estimator import Estimator, load_estimator
from .kinds.registry import scorer_for
from .kinds.scorer import ScoringContext
from .markers.catalogue import Markers
from .markers.measure import MarkerTools, compute_markers, marker_tools

Value = TypeVar("Value")

MOST_REMEMBERED = 200  # Several screenings' worth. A screening is assessed afresh after each answer.


class ScoringModels:
    """A bundle's models for one language, each loaded when it is first needed."""

    def __init__(
        self, bundle: Bundle, language: str, reference_reason: Message | None = None, simulated: bool = False
    ) -> None:
        self.bundle = bundle
        self.language = language
        self.reference_reason = reference_reason
        self.simulated = simulated
        """Models that were fitted to simulated people run, and every result is labelled so."""
        self._remembered: dict[bytes, Any] = {}

    def load(self, protocol: Protocol) -> None:
        if any(scorer_for(subtest).needs_embedder for subtest in protocol.subtests):
            self.load_meaning()
        if any(subtest.topic() for subtest in protocol.subtests):
            self.classifiers.load()
        if self.estimator:
            self.estimator.load()

    def load_meaning(self) -> None:
        self.embedder.load()
        _ = self.entailment

    def has(self, part: str) -> bool:
        return part in self.bundle

    def score(self, subtest: Subtest, hearing: Hearing, context: ScoringContext) -> SubtestScore:
        scorer = scorer_for(subtest)
        if scorer.needs_embedder and hearing.words:
            given = replace(context, embedder=self.embedder, entailment=self.entailment)
        else:
            given = context
        return self._once(lambda: scorer.score(hearing, given), subtest, hearing, context)

    def read(
        self, topic: Topic, hearing: Hearing, voice: Markers, age_years: int | None
    ) -> tuple[Markers, tuple[Classification, ...]]:
        """The markers and classifications of a retelling or a description."""

        def work() -> tuple[Markers, tuple[Classification, ...]]:
            markers = compute_markers(hearing, self.marker_tools, topic.story) | voice
            return markers, self.classifiers.classify(topic, hearing, markers, age_years)

        return self._once(work, topic, hearing, voice, age_years)

    def _once(self, work: Callable[[], Value], *inputs: object) -> Value:
        if (value := self._remembered.get(key := msgspec.json.encode(inputs))) is None:
            if len(self._remembered) >= MOST_REMEMBERED:
                self._remembered.clear()
            value = self._remembered[key] = work()
        return cast(Value, value)

    @cached_property
    def fingerprint(self) -> str:
        return self.bundle.fingerprint

    @cached_property
    def embedder(self) -> Embedder:
        return Embedder(self.bundle, self.language, self.reference_reason)

    @cached_property
    def entailment(self) -> EntailmentModel | None:
        """Not every language has one."""
        if (name := entailment_part_name(self.language)) not in self.bundle:
            return None
        return entailment_paths(self.bundle.part(name), self.reference_reason).load()

    @cached_property
    def marker_tools(self) -> MarkerTools:
        embedder = self.embedder if embedder_part_name(self.language) in self.bundle else None
        return marker_tools(self.bundle, self.language, embedder)

    @cached_property
    def classifiers(self) -> Classifiers:
        return Classifiers(self.bundle, self.language, self.simulated, self.reference_reason)

    @cached_property
    def estimator(self) -> Estimator | None:
        return load_estimator(self.bundle, self.language, self.simulated, self.reference_reason)
