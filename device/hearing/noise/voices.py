"""Which phrases may not be the person's."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from operator import attrgetter

import numpy as np

from ....models.paths import TwoPaths
from ....models.speech import Samples, Span, Word
from ....models.voiceprint import VoiceEncoder
from ..audio.voice import voice_of
from .likeness import CLEAR_SNR_DB, Voice, commonest
from .spectrum import Flags, Floats, level_dbfs

RUN_LENGTHS = (1, 2, 4)
ACCOMPLICE = 0.25
"""In a run that is another's, a phrase that is less unlike the person than this stays theirs."""
LEVEL_DB = (6.0, 12.0)  # One voice strays as far as the first, and the second alone tells of another.
TYPICAL_PHRASES = (12, 24)  # Half of the answer, within these bounds.
UNKNOWN_ALLOWANCE = 0.3
"""Within one answer, both sides of a comparison are chosen for being unlike, so chance adds this much."""
RIVAL_SHARE = 0.2
FARTHER_DB = 9.0
LEAST_KNOWN_S = 1.5


@dataclass(frozen=True)
class Strangers:
    voices: tuple[Span, ...] = ()
    sounds: tuple[Span, ...] = ()
    """Taken for speech, but nobody's: a cough, a bark, a breath."""


class VoiceWatch:
    """With `remember`, it keeps each answer's main voice, and the commonest of those is the person's."""

    def __init__(self, model: TwoPaths[VoiceEncoder] | None, remember: bool) -> None:
        self._model = model
        self.remember = remember
        self._answers: list[Voice] = []

    def strangers(
        self, samples: Samples, spans: Sequence[Span], snr_db: float, words: Sequence[Word] = ()
    ) -> Strangers:
        if not spans:
            return Strangers()
        cuts = [span.cut(samples) for span in spans]
        # With no model all prints are alike, which leaves only the level.
        prints = self._model.load().prints(cuts) if self._model else np.ones((len(cuts), 1), np.float32)
        noise_db = max(0.0, CLEAR_SNR_DB - snr_db)
        phrases = [
            Voice(one, span.duration_s, noise_db, _said_in(span, words))
            for one, span in zip(prints, spans, strict=True)
        ]
        levels_db = np.array([level_dbfs(cut) for cut in cuts], np.float32)
        person = self._person()
        strange = _strange(phrases, levels_db, person)
        spoken = [not odd or voice_of(cut).could_be_a_vowel for odd, cut in zip(strange, cuts, strict=True)]
        others, sounds = strange & spoken, strange & np.logical_not(spoken)
        if person is None and _are_rivals(others, phrases, levels_db):
            others = ~sounds
        elif self.remember and not sounds.all():
            sides = (list(compress(phrases, side)) for side in (~strange, others))
            self._answers.append(
                max((Voice.pooled(side) for side in sides if side), key=attrgetter("seconds"))
            )
        return Strangers(tuple(compress(spans, others)), tuple(compress(spans, sounds)))

    def _person(self) -> Voice | None:
        person = commonest(self._answers) if self._answers else None
        return person if person and person.seconds >= LEAST_KNOWN_S else None


def _said_in(span: Span, words: Sequence[Word]) -> str:
    return " ".join(word.text.strip(".,!?").casefold() for word in words if span.overlap_s(word.span))


def _strange(phrases: Sequence[Voice], levels_db: Floats, person: Voice | None) -> Flags:
    """One word says little of its speaker, so each is also judged in a run with its neighbours."""
    seconds = [phrase.seconds for phrase in phrases]
    usual_db = np.quantile(levels_db, 0.5, weights=seconds, method="inverted_cdf")
    by_level = np.interp(abs(levels_db - usual_db), LEVEL_DB, (0, 1))
    typical = _typical(phrases)

    def unlikeness(run: range) -> float:
        against = [person] if person else [phrases[index] for index in typical if index not in run]
        if not against:
            return 0.0
        by_print = Voice.pooled(phrases[run.start : run.stop]).unlikeness(Voice.pooled(against))
        return max(0.0, by_print if person else by_print - UNKNOWN_ALLOWANCE) + float(by_level[run].min())

    runs = [range(at, at + length) for length in RUN_LENGTHS for at in range(len(phrases) - length + 1)]
    scores = np.array([unlikeness(run) for run in runs])
    strange = np.zeros(len(phrases), np.bool_)
    strange[[index for run in compress(runs, scores >= 1) for index in run]] = True
    return strange & (scores[: len(phrases)] >= ACCOMPLICE)


def _typical(phrases: Sequence[Voice]) -> list[int]:
    """Those nearest to the most usual one. The mean of a dialogue would resemble both of its voices."""
    usual = min(phrases, key=Voice.pooled(phrases).distance)
    nearest = sorted(range(len(phrases)), key=lambda index: usual.distance(phrases[index]))
    return nearest[: int(np.clip(len(phrases) // 2, *TYPICAL_PHRASES))]


def _are_rivals(others: Flags, phrases: Sequence[Voice], levels_db: Floats) -> bool:
    """Two voices have much to say and both are near the microphone, so either may be the person's."""
    share = np.average(others, weights=[phrase.seconds for phrase in phrases])
    return bool(share > RIVAL_SHARE and levels_db[others].max() > levels_db.max() - FARTHER_DB)
