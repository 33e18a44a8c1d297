"""Where two voices speak at once. A voiceprint of such a mixture resembles both, and so misses it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ....models.speaker_turns import STEP_SAMPLES, WINDOW_SAMPLES, SpeakerTurns
from ....models.speech import Samples, Span

MARGIN_S = 0.1
"""Of the room, on each side of a phrase. The model hears every pause shortened to twice this."""
TELLING_SHARE = 0.5
ONE_WORD_S = 0.9  # On a lone word, "two at once" only means that the model cannot tell.


@dataclass(frozen=True)
class Overlap:
    share: float = 0.0
    """Of the speech."""
    phrases: tuple[Span, ...] = ()


def find_overlap(model: SpeakerTurns, samples: Samples, phrases: Sequence[Span]) -> Overlap:
    if sum(phrase.duration_s for phrase in phrases) <= ONE_WORD_S:
        return Overlap()
    cuts = [Span(phrase.start_s - MARGIN_S, phrase.end_s + MARGIN_S).cut(samples) for phrase in phrases]
    speech = np.concatenate(cuts)
    # Whole steps, so that the windows' clocks join up.
    by_step = speech[: len(speech) - len(speech) % STEP_SAMPLES].reshape(-1, STEP_SAMPLES)
    windows = [steps.ravel() for steps in np.array_split(by_step, len(speech) // WINDOW_SAMPLES + 1)]
    activity = np.concatenate([model.activity(window)[: len(window) // STEP_SAMPLES] for window in windows])
    second_voice = np.median(activity, axis=1)
    starts = np.cumsum([len(cut) for cut in cuts])[:-1] // STEP_SAMPLES
    covered = (
        phrase
        for phrase, steps in zip(phrases, np.split(second_voice, starts), strict=True)
        if phrase.duration_s > ONE_WORD_S and steps.mean() > TELLING_SHARE
    )
    return Overlap(float(second_voice.mean()), tuple(covered))
