"""Which phrases of an answer may not be the person's. Three weak cues are added: model, level and pitch."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...models.paths import TwoPaths
from ...models.speaker_turns import STEP_SAMPLES, SpeakerTurns
from ...models.speech import SAMPLE_RATE_HZ, Samples, Span
from .pitch import pitch_octaves
from .spectrum import level_dbfs

PHRASE_GAP_S = 0.2
FULL_PHRASE_S = 1.5
LONGEST_PHRASE_S = 3.0
SHORTEST_PHRASE_S = 0.2

# Each cue alone marks a phrase at this size, and lesser ones add up.
TELLING_PROBABILITY = 0.85
TELLING_LEVEL_DB = 12.0
TELLING_OCTAVES = 0.85
MOST_OCTAVES = 0.75  # Beyond this it may be a creak, or the tracker's octave error.
TELLING_OVERLAP = 0.5

RIVAL_SHARE = 0.2
FARTHER_DB = 9.0
CLEAR_SNR_DB = 18.0
LEARNING_S = 2.5

VOICE_SAMPLE_S = 4.0
WINDOW_S = 10.0
SHORTEST_WINDOW_S = 7.0
MARGIN_S = 0.15
"""Of the room on each side of a phrase. The model hears pauses shortened to twice this."""


@dataclass(frozen=True)
class Phrase:
    span: Span
    level_dbfs: float
    octaves: float | None


@dataclass(frozen=True)
class Voice:
    level_dbfs: float
    octaves: float | None
    samples: Samples
    """A few seconds of it, against which the model hears the rest."""


class VoiceWatch:
    """With `remember`, it learns the person's voice from the first answer that is long, clear and all theirs."""

    def __init__(self, model: TwoPaths[SpeakerTurns] | None, remember: bool) -> None:
        self._model = model
        self._remember = remember
        self._known: Voice | None = None

    def other_voices(self, samples: Samples, speech: Sequence[Span], snr_db: float) -> tuple[Span, ...]:
        """What must not earn the person points without a doubt."""
        phrases = find_phrases(samples, speech)
        if not phrases:
            return ()
        strange = strange_phrases(samples, phrases, self._known, self._model.load() if self._model else None)
        length_s = _length_s(phrases)
        if (
            self._remember
            and not (self._known or strange)
            and snr_db > CLEAR_SNR_DB
            and length_s > LEARNING_S
        ):
            self._known = main_voice(samples, phrases)
        if not self._known and _length_s(strange) > RIVAL_SHARE * length_s and not _fainter(strange, phrases):
            # Two have much to say, and nothing tells which of them is being screened.
            strange = phrases
        return tuple(phrase.span for phrase in strange)


def _length_s(phrases: Sequence[Phrase]) -> float:
    return sum(phrase.span.duration_s for phrase in phrases)


def _fainter(some: Sequence[Phrase], phrases: Sequence[Phrase]) -> bool:
    """Whoever is much fainter is not the one at the microphone."""
    return max(one.level_dbfs for one in some) < max(one.level_dbfs for one in phrases) - FARTHER_DB


def find_phrases(samples: Samples, speech: Sequence[Span]) -> list[Phrase]:
    """Speech in stretches long enough to have a pitch, and short enough to have one speaker."""
    joined: list[Span] = []
    for span in speech:
        if (
            joined
            and span.start_s - joined[-1].end_s < PHRASE_GAP_S
            and joined[-1].duration_s < FULL_PHRASE_S
        ):
            joined[-1] = Span(joined[-1].start_s, span.end_s)
        else:
            joined.append(span)
    spans = [part for span in joined if span.duration_s >= SHORTEST_PHRASE_S for part in _parts(span)]
    return [Phrase(span, level_dbfs(span.cut(samples)), pitch_octaves(span.cut(samples))) for span in spans]


def main_voice(samples: Samples, phrases: Sequence[Phrase]) -> Voice:
    """The voice that speaks longest."""
    level = _median([(phrase.level_dbfs, phrase) for phrase in phrases])
    pitches = [(phrase.octaves, phrase) for phrase in phrases if phrase.octaves]
    bare = Voice(level, _median(pitches) if pitches else None, samples[:0])
    typical = sorted(phrases, key=lambda phrase: _unlikeness(phrase, bare))
    sample = np.concatenate(
        [_with_margins(phrase, samples) for phrase in next(_windows(typical, VOICE_SAMPLE_S))]
    )
    return Voice(bare.level_dbfs, bare.octaves, sample)


def strange_phrases(
    samples: Samples, phrases: Sequence[Phrase], known: Voice | None, model: SpeakerTurns | None
) -> list[Phrase]:
    """Those that are unlike the `known` voice or, if there is none, unlike the answer's main voice."""
    voice = known or main_voice(samples, phrases)
    if model is None:
        by_model = [0.0] * len(phrases)
    else:
        # An answer that fits one window needs no sample of its own voice to carry it over.
        fits = sum(phrase.span.duration_s + 2 * MARGIN_S for phrase in phrases) <= WINDOW_S
        anchor = samples[:0] if fits and not known else voice.samples
        windows = _windows(phrases, SHORTEST_WINDOW_S if len(anchor) else WINDOW_S)
        by_model = [cue for window in windows for cue in _model_cues(samples, window, anchor, model)]
    return [
        phrase for phrase, cue in zip(phrases, by_model, strict=True) if cue + _unlikeness(phrase, voice) >= 1
    ]


def _unlikeness(phrase: Phrase, voice: Voice) -> float:
    octaves = abs(phrase.octaves - voice.octaves) if phrase.octaves and voice.octaves else 0.0
    return (
        abs(phrase.level_dbfs - voice.level_dbfs) / TELLING_LEVEL_DB
        + min(octaves, MOST_OCTAVES) / TELLING_OCTAVES
    )


def _model_cues(
    samples: Samples, phrases: Sequence[Phrase], anchor: Samples, model: SpeakerTurns
) -> list[float]:
    """With half of `anchor` on each side, the model seldom takes a change of tone for a change of speaker."""
    half = len(anchor) // 2
    pieces = [anchor[:half], *(_with_margins(phrase, samples) for phrase in phrases), anchor[half:]]
    ends = np.cumsum([len(piece) for piece in pieces]) // STEP_SAMPLES
    before, *heard, after = np.split(model.activity(np.concatenate(pieces)), ends[:-1])
    person = int(np.concatenate([before, after] if half else heard).sum(axis=0).argmax())
    return [_model_cue(activity, person) for activity in heard]


def _model_cue(activity: NDArray[np.float32], person: int) -> float:
    others = np.delete(activity, person, axis=1).max(axis=1).sum()
    two_at_once = np.sort(activity, axis=1)[:, -2].sum()
    speaking = max(activity.max(axis=1).sum(), len(activity) / 2)
    return float(max(others / TELLING_PROBABILITY, two_at_once / TELLING_OVERLAP) / speaking)


def _parts(span: Span) -> list[Span]:
    edges = (
        np.linspace(span.start_s, span.end_s, int(span.duration_s / LONGEST_PHRASE_S) + 2).round(3).tolist()
    )
    return list(map(Span, edges[:-1], edges[1:]))


def _windows(phrases: Sequence[Phrase], longest_s: float) -> Iterator[list[Phrase]]:
    window: list[Phrase] = []
    length_s = 0.0
    for phrase in phrases:
        phrase_s = phrase.span.duration_s + 2 * MARGIN_S
        if window and length_s + phrase_s > longest_s:
            yield window
            window, length_s = [], 0.0
        window.append(phrase)
        length_s += phrase_s
    yield window


def _with_margins(phrase: Phrase, samples: Samples) -> Samples:
    return Span(phrase.span.start_s - MARGIN_S, phrase.span.end_s + MARGIN_S).cut(samples)


def _median(values: Sequence[tuple[float, Phrase]]) -> float:
    weights = [phrase.span.duration_s for _, phrase in values]
    return float(np.quantile([value for value, _ in values], 0.5, weights=weights, method="inverted_cdf"))
