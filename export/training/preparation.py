"""Turns a cohort's entries into examples, with the device's own recogniser, normaliser and markers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from msgspec import structs

from ...device.hearing.audio.files import read_audio
from ...device.languages.normaliser import normalise, tokenize
from ...device.records.evidence import Occasion
from ...device.records.hearing import Hearing
from ...device.records.subtests import Story
from ...device.scoring.examiner import Examiner
from ...device.scoring.markers.catalogue import Markers
from ...device.scoring.markers.measure import MarkerTools, compute_markers, informativeness
from ...device.scoring.markers.syntax import has_parser
from ...device.scoring.markers.voice import has_praat
from ...models.bundle import Bundle, file_sha256
from ...models.embedder import Embedder
from ...models.speech import Samples, Span
from ..cache import Cache, digest
from ..noise.clips import NoiseClip
from .cohort import CohortRow
from .examples import Example

OTHER_INDEX = "informativeness_other"
ROOM_PREFIX = "room_"
ROOM_FRAME_SAMPLES = 512
ROOM_BAND_EDGES = (1, 4, 8, 16, 32, 64, 128, 192)  # In bins of 31.25 Hz.
SPEECH_MARGIN_S = 0.1  # Keeps breaths and echoes of the speech out of the room's sound.


@dataclass(frozen=True)
class Preparer:
    bundle: Bundle
    tools: MarkerTools
    story: str
    cache: Cache
    other_embedder: Embedder | None = None
    """For a second informativeness index, in the report only."""
    acoustic_sets: Sequence[str] = ()
    noise: Sequence[NoiseClip] = ()
    identity: str = ""
    """Changes whenever one of the models above does."""

    def example(self, entry: CohortRow) -> Example:
        """Raises `AudioFileError`. Its text is empty if there were no words, or a device would block it."""
        if entry.audio:
            key = self._key("checked", file_sha256(entry.audio), entry.transcript, entry.participant)
            example = self.cache.remember(key, Example, lambda: self._from_audio(entry))
        else:
            example = self._from_transcript(entry)
        return _with_facts(example, entry, self._verbatim_score(example.text))

    @cached_property
    def _examiner(self) -> Examiner:
        return Examiner(self.bundle, self.tools.language)

    def _hear(self, samples: Samples) -> tuple[Hearing, Markers]:
        """As a device would hear and measure it."""
        subtest = Story(language=self.tools.language, text=self.story, units=(self.story,))
        answer = self._examiner.hear(subtest, samples, Occasion(from_file=True))
        hearing = answer.hearing or Hearing(words=())
        measured = structs.replace(hearing, timed=False, speech=()) if answer.pauses_cut else hearing
        return measured, self._markers(measured, samples) | room_sound(samples, hearing.speech)

    def _key(self, *answer: object) -> str:
        libraries = has_parser(self.tools.language), has_praat()
        return digest(answer, self.story, self.tools.language, self.identity, self.acoustic_sets, libraries)

    def _from_transcript(self, entry: CohortRow) -> Example:
        def markers(hearing: Hearing) -> Markers:
            # Only numbers are cached: the words may have come out of an encrypted store.
            return self.cache.remember(self._key(hearing), Markers, lambda: self._markers(hearing, None))

        assert entry.transcript
        text, values = self._text(entry.transcript), markers(entry.transcript)
        if entry.recognised or not entry.transcript.speech:
            return Example(entry.participant, "", text, values)
        # Another tool's pauses are not those that a device measures, so they serve the report alone.
        return Example(entry.participant, "", text, markers(Hearing(words=entry.transcript.words)), values)

    def _from_audio(self, entry: CohortRow) -> Example:
        assert entry.audio
        samples = read_audio(entry.audio)
        hearing, values = self._hear(samples)
        corrected: Markers = {}
        if entry.transcript:
            corrected = self._markers(Hearing(words=entry.transcript.words, speech=hearing.speech), None)
        return Example(
            entry.participant,
            "",
            self._text(hearing),
            values,
            report_values={name: value for name, value in corrected.items() if value is not None},
            noisy_copies=self._noisy_copies(entry.participant, samples),
        )

    def _noisy_copies(self, participant: str, samples: Samples) -> tuple[Example, ...]:
        if not self.noise:
            return ()
        from ..noise.mixing import add_random_noise

        noisy = add_random_noise(samples, self.noise, seed=participant)
        hearing, values = self._hear(noisy)
        return (Example(participant, "", text, values),) if (text := self._text(hearing)) else ()

    def _markers(self, hearing: Hearing, samples: Samples | None) -> Markers:
        markers = compute_markers(hearing, replace(self.tools, full=True), self.story, samples)
        if self.other_embedder and (words := self._text(hearing).split()):
            markers[OTHER_INDEX] = informativeness(
                self.story, words, self.tools.language, self.other_embedder
            )
        if samples is not None and self.acoustic_sets:
            from ..noise.features import acoustic_features

            for name in self.acoustic_sets:
                markers |= acoustic_features(name, samples)
        return markers

    def _text(self, hearing: Hearing) -> str:
        return " ".join(token.text for token in tokenize(hearing.words, self.tools.language))

    def _verbatim_score(self, text: str) -> float | None:
        """How many of the story's different words came back."""
        return (
            len(set(normalise(self.story, self.tools.language)) & set(text.split())) if self.story else None
        )


def room_sound(samples: Samples, speech: Sequence[Span]) -> Markers:
    """The level, in dB by band, of what is left when the speech is cut out."""
    edges_s = [0.0]
    for span in speech:
        edges_s += [max(0, span.start_s - SPEECH_MARGIN_S), span.end_s + SPEECH_MARGIN_S]
    gaps = [Span(*pair) for pair in zip(edges_s[::2], [*edges_s[1::2], len(samples)], strict=True)]
    stretches = [gap.cut(samples) for gap in gaps]
    frames = np.concatenate(
        [one[: len(one) - len(one) % ROOM_FRAME_SAMPLES].reshape(-1, ROOM_FRAME_SAMPLES) for one in stretches]
    )
    if not len(frames):
        return {}
    power = np.median(np.abs(np.fft.rfft(frames * np.hanning(ROOM_FRAME_SAMPLES))) ** 2, axis=0)
    levels_db = 10 * np.log10(np.add.reduceat(power, ROOM_BAND_EDGES) + 1e-12)
    return {f"{ROOM_PREFIX}{band}": float(level) for band, level in enumerate(levels_db)}


def _with_facts(example: Example, entry: CohortRow, verbatim_words: float | None) -> Example:
    def labelled(one: Example, copies: tuple[Example, ...] = ()) -> Example:
        values = one.values | entry.facts | {"verbatim_words": verbatim_words}
        return Example(entry.participant, entry.label, one.text, values, one.report_values, copies)

    return labelled(example, tuple(map(labelled, example.noisy_copies)))
