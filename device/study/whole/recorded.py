"""A recording of a whole visit: its sound, its words, and who says each phrase."""

import math
from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from ....models import voiceprint
from ....models.speech import SAMPLE_RATE_HZ, Samples, Span, Word
from ...hearing.audio.files import read_sections
from ...hearing.audio.spans import find_speech
from ...hearing.audio.voice import voice_of
from ...hearing.listening.sections import seam_s
from ...hearing.noise.phrases import find_phrases
from ...hearing.noise.spectrum import level_dbfs
from ...scoring.examiner import Examiner
from ...store.store import PCM_SCALE, as_pcm
from .requests import REQUEST_WORDS, Requests
from .turns import Phrase, sentences_in, text_of
from .voices import SURE_LOG_ODDS, Voiced, examiners_odds

SECTION_S = 120.0
REQUEST_COSINE = 0.5
MOST_REQUESTS = 20
SKIPPED_S = 0.4
PADDING_SAMPLES = 4800


@dataclass(frozen=True)
class Sound:
    """In 16 bits, so that an hour takes 115 MB."""

    pcm: NDArray[np.int16]

    @classmethod
    def read(cls, path: Path) -> Self:
        content = bytearray()
        for section in read_sections(path, SECTION_S):
            content += as_pcm(section)
        return cls(np.frombuffer(content, "<i2"))

    @property
    def duration_s(self) -> float:
        return len(self.pcm) / SAMPLE_RATE_HZ

    def within(self, span: Span) -> Samples:
        first, stop = (max(0, round(at_s * SAMPLE_RATE_HZ)) for at_s in (span.start_s, span.end_s))
        return self.pcm[first:stop].astype(np.float32) / np.float32(PCM_SCALE)


def skim(sound: Sound, within: Span, examiner: Examiner) -> tuple[list[Phrase], Voiced]:
    """Everyone's words, quickly. Each answer is heard again once it is found."""
    encoder = voiceprint.voice_encoder(examiner.bundle.part(voiceprint.PART_NAME)).load()
    phrases: list[Phrase] = []
    prints: list[Samples] = []
    traits = []
    for start_s, samples, speech in _sections(sound, within):
        if not (spans := find_phrases(speech)):
            continue
        cuts = [span.cut(samples) for span in spans]
        prints.extend(encoder.prints(cuts))
        traits += [(math.log(voice_of(cut).pitch_hz or math.nan), level_dbfs(cut)) for cut in cuts]
        words = _by_span(examiner.listener.skim(samples, speech).words, spans)
        for span, own in zip(spans, words, strict=True):
            moved = (replace(one, start_s=one.start_s + start_s, end_s=one.end_s + start_s) for one in own)
            phrases.append(
                Phrase(Span(round(span.start_s + start_s, 3), round(span.end_s + start_s, 3)), tuple(moved))
            )
    return phrases, Voiced(
        [one.span for one in phrases], np.array(prints, np.float64), np.array(traits, np.float64)
    )


def attributed(phrases: Sequence[Phrase], voiced: Voiced, requests: Requests) -> list[Phrase] | None:
    """With their speakers. Empty if nobody asks for any task, and None if there is only one voice."""
    words = [word for phrase in phrases for word in phrase.words]
    sentences = [one for one in sentences_in(words) if len(one) >= REQUEST_WORDS]
    likeness = requests.likeness([text_of(one) for one in sentences]) if sentences else np.zeros(0)
    best = [at for at in np.argsort(-likeness)[:MOST_REQUESTS] if likeness[at] > REQUEST_COSINE]
    if not (asked := {word for at in best for word in sentences[at]}):
        return []
    odds = examiners_odds(voiced, np.array([not asked.isdisjoint(one.words) for one in phrases]))
    if odds is None:
        return None
    return [
        replace(phrase, is_examiners=bool(own > 0), is_sure=bool(abs(own) > SURE_LOG_ODDS))
        for phrase, own in zip(phrases, odds, strict=True)
    ]


def with_turns_mended(phrases: Sequence[Phrase], sound: Sound, examiner: Examiner) -> list[Phrase]:
    """Where the speaker changes, Whisper puts a word on the wrong side, or skips what is then repeated."""
    mended = list(phrases)
    for at in range(len(mended) - 1):
        last, first = mended[at : at + 2]
        if last.is_examiners == first.is_examiners:
            continue
        if last.words and first.words and _runs_on(last.words[-1].text, first.words[0].text):
            mended[at : at + 2] = (
                replace(last, words=last.words[:-1]),
                replace(first, words=(last.words[-1], *first.words)),
            )
        elif last.is_examiners and not last.words and last.span.duration_s >= SKIPPED_S:
            samples = np.pad(sound.within(last.span), PADDING_SAMPLES)
            speech = Span(PADDING_SAMPLES / SAMPLE_RATE_HZ, (len(samples) - PADDING_SAMPLES) / SAMPLE_RATE_HZ)
            words = examiner.listener.skim(samples, [speech]).words
            mended[at] = replace(
                last, words=tuple(Word(one.text, last.span.start_s, last.span.end_s) for one in words)
            )
    return mended


def _runs_on(word: str, following: str) -> bool:
    return word[:1].isupper() and word[-1:].isalpha() and following[:1].islower()


def _sections(sound: Sound, within: Span) -> Iterator[tuple[float, Samples, Sequence[Span]]]:
    """Each ends in a pause. With its start, and its speech."""
    start_s = within.start_s
    while start_s < within.end_s:
        is_last = within.end_s - start_s < 1.25 * SECTION_S
        samples = sound.within(Span(start_s, within.end_s if is_last else start_s + SECTION_S))
        speech = find_speech(samples)
        length_s = math.inf if is_last else max(round(seam_s(speech, SECTION_S), 3), SECTION_S / 2)
        yield start_s, samples, [span for span in speech if span.start_s < length_s]
        start_s += length_s


def _by_span(words: Sequence[Word], spans: Sequence[Span]) -> list[list[Word]]:
    borders_s = [(before.end_s + after.start_s) / 2 for before, after in pairwise(spans)]
    own: list[list[Word]] = [[] for _ in spans]
    for word in words:
        own[bisect(borders_s, (word.start_s + word.end_s) / 2)].append(word)
    return own
