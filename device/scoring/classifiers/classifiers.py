"""Runs a bundle's classifiers on an answer."""

from functools import partial

from msgspec.structs import replace

from ....models.bundle import Bundle, BundleError, Part
from ....models.embedder import Embedder, embedder_part_name
from ....models.errors import MissingExtraError, cause_of
from ....models.messages import Message, message
from ....models.paths import PathValue, Provenance, TwoPaths
from ...languages.normaliser import tokenize
from ...records.classifications import Classification, Topic
from ...records.hearing import Hearing
from ..markers.catalogue import SYNTAX_MARKERS, VOICE_MARKERS, Markers
from ..markers.measure import EXTRA, informativeness
from ..markers.syntax import has_parser, pipeline_name
from ..markers.voice import has_praat
from .card import (
    INDEX,
    PART_PREFIX,
    ClassifierCard,
    ClassifierInput,
    LogitModel,
    fingerprint,
    load_fast,
    load_reference,
)
from .familiarity import answer_difference, is_same_subtest, topic_difference

MOST_DOUBTFUL_SHARE = 0.25
MISHEARD = message("withheld-misheard")
ROUNDING = message("reference-rounding")


class Classifiers:
    """Those for one language, each loaded on first use.

    Classifiers fitted to simulated people run only if `simulated`, and a site's only if not.
    """

    def __init__(
        self, bundle: Bundle, language: str, simulated: bool = False, reference_reason: Message | None = None
    ) -> None:
        cards = ((part, part.settings(ClassifierCard)) for part in bundle.parts(PART_PREFIX))
        self._language = language
        self._classifiers = [
            _Classifier(bundle, part, card, reference_reason)
            for part, card in sorted(cards, key=lambda pair: (pair[1].question, pair[1].model), reverse=True)
            if card.language == language and card.cohort.simulated == simulated
        ]

    def load(self) -> None:
        for classifier in self._classifiers:
            classifier.paths.load()

    def release(self) -> None:
        for classifier in self._classifiers:
            classifier.paths.release()

    def classify(
        self, topic: Topic, hearing: Hearing, markers: Markers, age_years: float | None = None
    ) -> tuple[Classification, ...]:
        """One result from each classifier for this subtest: impairment first, then its cause."""
        words = [token.text for token in tokenize(hearing.words, self._language)]
        unsure = sum(word.doubtful for word in hearing.words) > MOST_DOUBTFUL_SHARE * len(hearing.words)
        results: list[Classification] = []
        for classifier in self._classifiers:
            card = classifier.card
            if is_same_subtest(card.topic, topic):
                withheld = (
                    topic_difference(card.topic, topic)
                    or (MISHEARD if unsure else None)
                    or answer_difference(card.familiar, words, markers, age_years)
                    or (_no_impairment(results) if card.question == "cause" else None)
                )
                results.append(classifier.run(ClassifierInput(" ".join(words), markers), withheld))
        return tuple(results)

    def unanswered(self, topic: Topic) -> tuple[Classification, ...]:
        """Those of the site that could have yielded a finding, had there been an answer."""
        blanks = (
            one.blank
            for one in self._classifiers
            if is_same_subtest(one.card.topic, topic) and not topic_difference(one.card.topic, topic)
        )
        missing = message("withheld-no-words")
        return tuple(
            replace(one, withheld=missing, doubtful=True)
            for one in blanks
            if one.may_move_outcome and not one.withheld
        )


def _no_impairment(results: list[Classification]) -> Message | None:
    asked = [one for one in results if one.question == "impaired" and one.probability is not None]
    if asked and not any(one.over_threshold for one in asked):
        return message("withheld-no-impairment")
    return None


def _check_installed(name: str, card: ClassifierCard) -> None:
    if SYNTAX_MARKERS.keys() & card.markers and not has_parser(card.language):
        raise MissingExtraError(f"Besides spaCy's {pipeline_name(card.language)}, the bundle's {name}", EXTRA)
    if VOICE_MARKERS.keys() & card.markers and not has_praat():
        raise MissingExtraError(f"The bundle's {name}", EXTRA)


class _Classifier:
    def __init__(
        self, bundle: Bundle, part: Part, card: ClassifierCard, reference_reason: Message | None
    ) -> None:
        _check_installed(part.name, card)
        self.card = card
        self._bundle = bundle
        self.paths = TwoPaths(
            partial(load_fast, part, card), partial(load_reference, part, card), reference_reason
        )
        stale = (
            card.embedder
            and bundle.part(embedder_part_name(card.language)).entry.facts.source != card.embedder
        )
        self.blank = Classification(
            name=part.name,
            question=card.question,
            model=card.model,
            probability=None,
            threshold=card.calibration.threshold,
            withheld=message("withheld-embedder", name=card.embedder) if stale else None,
            cohort=card.cohort,
            fingerprint=fingerprint(part),
        )

    def run(self, reading: ClassifierInput, withheld: Message | None) -> Classification:
        if withheld := self.blank.withheld or withheld:
            return replace(self.blank, withheld=withheld, doubtful=withheld == MISHEARD)
        remeasured = {}
        try:
            run = self.paths.run(partial(self._logit, reading), self._second_look)
            if self.card.turns_on_rounding(self.paths.load(), reading):
                remeasured[INDEX] = index = self._reference_index(reading)
                logit = self.paths.on_reference(partial(self._logit, reading.with_index(index)))
                run = PathValue(logit, Provenance("reference", ROUNDING), run.value)
        except BundleError as error:  # It could have found anything.
            return replace(self.blank, withheld=cause_of(error), doubtful=True)
        calibration = self.card.calibration
        sides = {
            logit >= calibration.threshold_logit for logit in (run.value, run.fast_value) if logit is not None
        }
        return replace(
            self.blank,
            probability=calibration.probability(run.value),
            doubtful=len(sides) > 1,
            provenance=run.provenance,
            remeasured=remeasured,
        )

    def _logit(self, reading: ClassifierInput, model: LogitModel) -> float:
        return float(model.logits(self.card.inputs([reading]))[0])

    def _reference_index(self, reading: ClassifierInput) -> float:
        story, language = self.card.topic.story, self.card.language
        embedder = Embedder(self._bundle, language, ROUNDING)
        index = informativeness(story, reading.text.split(), language, embedder)
        embedder.release()
        return index

    def _second_look(self, logit: float) -> Message | None:
        if self.card.is_close_call(logit):
            return message("reference-close-call")
        return None
