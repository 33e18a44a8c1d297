"""Hears one answer after another, each as its subtest calls for, and gives the evidence."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from ...models.bundle import Bundle
from ...models.messages import Message
from ...models.speech import Samples
from ...models.whisper.recogniser import States
from ..hearing.audio.spans import find_speech
from ..hearing.cutting import cut_out, stated_cut
from ..hearing.hear import as_answer, with_other_sounds
from ..hearing.listening.listener import Listener
from ..hearing.noise.quality import NoiseWatch
from ..hearing.transcripts import is_transcript, read_transcript
from ..records.cuts import WHOLE, Excerpt
from ..records.evidence import Answer, Occasion
from ..records.protocol import Protocol
from ..records.subtests import Subtest
from .kinds.registry import vocabulary_for
from .markers.measure import needs_all_markers
from .markers.voice import voice_markers
from .marking import score_alone
from .models import ScoringModels


class Examiner:
    """A bundle's models for one language, each loaded when it is first needed. It serves many people."""

    def __init__(
        self, bundle: Bundle, language: str, reference_reason: Message | None = None, simulated: bool = False
    ) -> None:
        self.bundle = bundle
        self.language = language
        self.models = ScoringModels(bundle, language, reference_reason, simulated)

    def load(self, protocol: Protocol) -> None:
        """Load what `protocol` needs, so that a missing model or extra shows before anyone speaks."""
        self.listener.load()
        self.models.load(protocol)

    def hear(
        self, subtest: Subtest, samples: Samples, occasion: Occasion, watch: NoiseWatch | None = None
    ) -> Answer:
        """A screening passes its own `watch`, which knows the person's voice."""
        if (estimator := self.models.estimator) and estimator.has_head(subtest):
            answer, states = self.hear_with_states(subtest, samples, occasion, watch)
            return replace(
                answer, estimate=estimator.estimate(score_alone(subtest, answer, self.models), states)
            )
        hearing = self.listener.listen(samples, vocabulary_for(subtest))
        answer = as_answer(subtest, samples, hearing, occasion, watch or self.watch)
        if answer.hearing and subtest.topic() and needs_all_markers(self.bundle):
            return replace(
                answer, voice_markers=voice_markers(samples, () if answer.pauses_cut else hearing.speech)
            )
        return answer

    def hear_with_states(
        self, subtest: Subtest, samples: Samples, occasion: Occasion, watch: NoiseWatch | None = None
    ) -> tuple[Answer, States | None]:
        """Also what a site's heads read."""
        hearing, states = self.listener.listen_with_states(
            samples, find_speech(samples), vocabulary_for(subtest)
        )
        return as_answer(subtest, samples, hearing, occasion, watch or self.watch), states

    def hear_file(
        self,
        subtest: Subtest,
        path: Path,
        occasion: Occasion,
        watch: NoiseWatch | None = None,
        excerpt: Excerpt = WHOLE,
    ) -> Answer:
        """A recording or a transcript."""
        occasion = replace(occasion, from_file=True)
        if is_transcript(path):
            hearing = read_transcript(path, excerpt, subtest)
            return Answer(subtest=subtest.name, occasion=occasion, excerpt=excerpt, hearing=hearing)
        from ..hearing.audio.files import read_audio  # The first screen must not wait for FFmpeg.

        samples = read_audio(path)
        cut = stated_cut(excerpt.span, len(samples)) if excerpt.span else None
        answer = self.hear(subtest, cut_out(samples, cut) if cut else samples, occasion, watch)
        return replace(answer, excerpt=excerpt, cut=cut)

    def hear_again(
        self,
        subtest: Subtest,
        answer: Answer,
        samples: Samples,
        reason: Message,
        check: Callable[[], None] = lambda: None,
    ) -> Answer:
        """`answer`, with a second hearing."""
        if not answer.hearing or answer.second_hearing:
            return answer
        if answer.hearing.provenance.path == "reference" and not self.has_second:
            return answer
        hearing = self.listener.listen_again(samples, vocabulary_for(subtest), answer.hearing, reason, check)
        return replace(answer, second_hearing=with_other_sounds(subtest, answer, hearing))

    @property
    def has_second(self) -> bool:
        return self.listener.has_second

    @cached_property
    def listener(self) -> Listener:
        return Listener(self.bundle, self.language, self.models.reference_reason)

    @cached_property
    def watch(self) -> NoiseWatch:
        return NoiseWatch(self.bundle)
