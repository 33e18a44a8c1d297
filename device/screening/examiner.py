"""From one answer's audio to its score. The microphone, files and simulated people all come through here."""

from functools import cached_property

from msgspec.structs import replace

from ...models.bundle import Bundle
from ...models.embedder import Embedder
from ...models.speech import Samples
from ...models.whisper.recogniser import States
from ..audio.spans import find_speech
from ..classifiers.classifiers import Classifiers
from ..classifiers.records import topic_of
from ..estimates.estimator import Estimator, load_estimator
from ..listening.hearing import Hearing
from ..listening.listener import Listener
from ..markers.catalogue import VOICE_MARKERS
from ..markers.measure import MarkerTools, compute_markers, marker_tools
from ..noise.quality import NoiseWatch, with_doubts
from ..protocols.records import Protocol, Subtest
from ..subtests.score import ScoringContext, SubtestScore, unscored
from ..subtests.scoring import needs_embedder, score_subtest, vocabulary_for
from .doubt import corroborated, discounted, excused, is_garbled
from .records import Answer, Occasion, Sitting


class Examiner:
    """A bundle's models for one language, each loaded when it is first needed. It serves many people."""

    def __init__(
        self, bundle: Bundle, language: str, reference_reason: str = "", simulated: bool = False
    ) -> None:
        self.bundle = bundle
        self.language = language
        self.simulated = simulated
        """Classifiers that were fitted to simulated people run, and every result is labelled so."""
        self._reference_reason = reference_reason

    def load(self, protocol: Protocol) -> None:
        """Load what `protocol` needs, so that a missing model or extra shows before anyone speaks."""
        self.listener.load()
        if any(needs_embedder(subtest) for subtest in protocol.subtests):
            self.embedder.load()
        if any(topic_of(subtest, None) for subtest in protocol.subtests):
            self._classifiers.load()
        if self.estimator:
            self.estimator.load()

    def hear(
        self, subtest: Subtest, samples: Samples, occasion: Occasion, watch: NoiseWatch | None = None
    ) -> Answer:
        """The scored answer. A screening passes its own `watch`, which knows the person's voice."""
        if not (self.estimator and self.estimator.has_head(subtest)):
            hearing = self.listener.listen(samples, vocabulary_for(subtest))
            return self._checked(subtest, samples, hearing, occasion, watch)
        answer, states = self.hear_with_states(subtest, samples, occasion, watch)
        return replace(answer, corrected=self.estimator.correct(answer.score, states))

    def hear_with_states(
        self, subtest: Subtest, samples: Samples, occasion: Occasion, watch: NoiseWatch | None = None
    ) -> tuple[Answer, States | None]:
        """The answer with its rule score, and what the heads read."""
        speech, vocabulary = find_speech(samples), vocabulary_for(subtest)
        hearing, states = self.listener.listen_with_states(samples, speech, vocabulary)
        return self._checked(subtest, samples, hearing, occasion, watch), states

    def with_total(self, sitting: Sitting) -> Sitting:
        return replace(sitting, total=self.estimator.total(sitting) if self.estimator else None)

    def _checked(
        self,
        subtest: Subtest,
        samples: Samples,
        hearing: Hearing,
        occasion: Occasion,
        watch: NoiseWatch | None,
    ) -> Answer:
        quality = (watch or self.watch).check_answer(samples, hearing.speech, hearing.words)
        if quality.verdict == "block":
            score = unscored(subtest, "equipment_fault" if quality.equipment_fault else "too_noisy")
            return Answer(score=score, occasion=occasion, quality=quality)
        blank = Answer(score=unscored(subtest, "no_response"), occasion=occasion, quality=quality)
        return self._weigh(subtest, blank, with_doubts(hearing, quality))

    def hear_again(self, subtest: Subtest, answer: Answer, samples: Samples, reason: str) -> Answer:
        """`answer` by the reference path. Words on which the two paths differ are doubtful."""
        if not (answer.hearing and answer.quality) or answer.hearing.provenance.path == "reference":
            return answer
        hearing = self.listener.listen_again(samples, vocabulary_for(subtest), answer.hearing, reason)
        return self._weigh(subtest, answer, with_doubts(hearing, answer.quality), first=answer.score)

    def score(self, subtest: Subtest, answer: Answer) -> Answer:
        """`answer`, scored from the words that it now holds."""
        if answer.hearing is None:
            return answer
        occasion = answer.occasion
        embedder = self.embedder if needs_embedder(subtest) and answer.hearing.words else None
        context = ScoringContext(
            now=occasion.at, clock_trusted=occasion.clock_trusted, attempt=occasion.attempt, embedder=embedder
        )
        score = score_subtest(subtest, answer.hearing, context)
        score = discounted(score) if occasion.practised else score
        return replace(
            answer,
            score=excused(score) if occasion.handicap or is_garbled(answer.hearing) else score,
            embedder=embedder.provenance if embedder else None,
            corrected=None,
        )

    def analyse(self, subtest: Subtest, answer: Answer, samples: Samples | None = None) -> Answer:
        """`answer` with its markers and classifications, if it is a retelling or a description."""
        topic = topic_of(subtest, answer.occasion.delay_s)
        if not topic or not answer.hearing or answer.score.score is None:
            return replace(answer, markers={}, classifiers=())
        hearing = answer.hearing
        if answer.occasion.pauses_cut:
            hearing = replace(hearing, timed=False, speech=())
        markers = compute_markers(hearing, self._marker_tools, topic.story, samples)
        if samples is None:  # Correcting the words leaves the voice as it was.
            markers |= {name: value for name, value in answer.markers.items() if name in VOICE_MARKERS}
        classifiers = self._classifiers.classify(topic, hearing, markers, answer.occasion.age_years)
        return replace(answer, markers=markers, classifiers=classifiers)

    def _weigh(
        self, subtest: Subtest, answer: Answer, hearing: Hearing, first: SubtestScore | None = None
    ) -> Answer:
        answer = self.score(subtest, replace(answer, hearing=hearing))
        surer = corroborated(subtest, hearing, answer.score, first or answer.score)
        return answer if surer == hearing else self.score(subtest, replace(answer, hearing=surer))

    @cached_property
    def listener(self) -> Listener:
        return Listener(self.bundle, self.language, self._reference_reason)

    @cached_property
    def estimator(self) -> Estimator | None:
        return load_estimator(self.bundle, self.language, self.simulated, self._reference_reason)

    @cached_property
    def watch(self) -> NoiseWatch:
        return NoiseWatch(self.bundle, self.language)

    @cached_property
    def embedder(self) -> Embedder:
        return Embedder(self.bundle, self.language, self._reference_reason)

    @cached_property
    def _marker_tools(self) -> MarkerTools:
        return marker_tools(self.bundle, self.language, self.embedder)

    @cached_property
    def _classifiers(self) -> Classifiers:
        return Classifiers(self.bundle, self.language, self.simulated, self._reference_reason)
