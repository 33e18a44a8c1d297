"""Which phrases may not be the person's. Three weak cues are added up: the speaker model, level and pitch."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...models.paths import TwoPaths
from ...models.speaker_turns import STEP_SAMPLES, SpeakerTurns
from ...models.speech import Samples, Span
from .phrases import Phrase, Voice, find_phrases, in_windows, main_voice

# The shares of a phrase that are enough alone: given to another speaker, and to two at once.
TELLING_SHARE = 0.8
TELLING_OVERLAP = 0.5
LEAST_SPOKEN_SHARE = 0.35
SURELY_SAME = 0.1
ONE_WORD_STEPS = 53  # 0.6 s and the margins.

WINDOW_S = 10.0
ANCHORED_WINDOW_S = 7.0
RIVAL_SHARE = 0.2
FARTHER_DB = 9.0
CLEAR_SNR_DB = 18.0
LEARNING_S = 2.0

NO_ANCHOR = np.zeros(0, np.float32)


@dataclass(frozen=True)
class Strangers:
    voices: tuple[Span, ...] = ()
    sounds: tuple[Span, ...] = ()
    """Taken for speech, but nobody's: a cough, a bark, a breath."""


class _Cue(NamedTuple):
    unlikeness: float
    spoken: bool
    surely_same: bool = False
    """Pitch then does not count: one voice leaps by most of an octave between the words of a list."""


class VoiceWatch:
    """With `remember`, it learns the person's voice from their first answer that is long and clear."""

    def __init__(self, model: TwoPaths[SpeakerTurns] | None, remember: bool) -> None:
        self._model = model
        self._remember = remember
        self._known: Voice | None = None
        self._known_sample = NO_ANCHOR

    def strangers(self, samples: Samples, speech: Sequence[Span], snr_db: float) -> Strangers:
        phrases = find_phrases(samples, speech)
        if not phrases:
            return Strangers()
        voice = self._known or main_voice(phrases)
        voices: list[Phrase] = []
        sounds: list[Phrase] = []
        for phrase, cue in zip(phrases, self._cues(phrases, voice), strict=True):
            if cue.unlikeness + voice.unlikeness(phrase, not cue.surely_same) >= 1:
                (voices if cue.spoken else sounds).append(phrase)
        if not self._known:
            if _are_rivals(voices, phrases):
                voices = phrases
            elif self._remember and not voices and snr_db > CLEAR_SNR_DB and _length_s(phrases) > LEARNING_S:
                self._known, self._known_sample = voice, voice.sample(phrases)
        return Strangers(*(tuple(phrase.span for phrase in some) for some in (voices, sounds)))

    def _cues(self, phrases: Sequence[Phrase], voice: Voice) -> list[_Cue]:
        if self._model is None:
            return [_Cue(0.0, phrase.octaves is not None) for phrase in phrases]
        windows = list(in_windows(phrases, WINDOW_S))
        anchor = self._known_sample
        if len(windows) > 1 and not self._known:
            anchor = voice.sample(phrases)  # The model numbers the voices afresh in each window.
        if len(anchor):
            windows = list(in_windows(phrases, ANCHORED_WINDOW_S))
        return [cue for window in windows for cue in _model_cues(self._model.load(), window, anchor)]


def _model_cues(model: SpeakerTurns, phrases: Sequence[Phrase], anchor: Samples) -> list[_Cue]:
    """With half of `anchor` on each side, the model seldom takes a change of tone for a change of speaker."""
    half = len(anchor) // 2
    pieces = [anchor[:half], *(phrase.samples for phrase in phrases), anchor[half:]]
    ends = np.cumsum([len(piece) for piece in pieces]) // STEP_SAMPLES
    before, *heard, after = np.split(model.activity(np.concatenate(pieces)), ends[:-1])
    person = int(np.concatenate([before, after] if half else heard).sum(axis=0).argmax())
    return [_model_cue(activity, person) for activity in heard]


def _model_cue(activity: NDArray[np.float32], person: int) -> _Cue:
    others = np.delete(activity, person, axis=1).max(axis=1).mean()
    two_at_once, anyone = np.sort(activity, axis=1)[:, -2:].mean(axis=0)
    if len(activity) < ONE_WORD_STEPS:  # On a lone word, "two at once" only means that it cannot tell.
        others, two_at_once = others - two_at_once, 0.0
    unlikeness = max(others / TELLING_SHARE, two_at_once / TELLING_OVERLAP) / max(anyone, 0.5)
    return _Cue(float(unlikeness), bool(anyone >= LEAST_SPOKEN_SHARE), bool(unlikeness < SURELY_SAME))


def _are_rivals(others: Sequence[Phrase], phrases: Sequence[Phrase]) -> bool:
    """Two voices have much to say and both are near the microphone, so either may be the person's."""
    if _length_s(others) <= RIVAL_SHARE * _length_s(phrases):
        return False
    return max(one.level_dbfs for one in others) > max(one.level_dbfs for one in phrases) - FARTHER_DB


def _length_s(phrases: Sequence[Phrase]) -> float:
    return sum(phrase.span.duration_s for phrase in phrases)
