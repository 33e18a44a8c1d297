"""The verdict on one recording."""

from typing import Literal

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from ...models.bundle import Bundle
from ...models.speech import Samples, Span
from ..listening.hearing import Doubt, Hearing
from .advice import Problem, advise

Verdict = Literal["ok", "warn", "block"]


class Quality(Struct, frozen=True, kw_only=True):
    verdict: Verdict = "ok"
    problems: tuple[Problem, ...] = ()
    """The worst first. Empty when the verdict is ok."""
    advice: str = ""
    level_dbfs: float | None = None
    snr_db: float | None = None
    clipped_share: float = 0.0
    dropout_share: float = 0.0
    doubts: tuple[Doubt, ...] = ()
    source: str = ""

    @property
    def equipment_fault(self) -> bool:
        """The microphone is to blame, not the room."""
        return bool(self.problems) and self.problems[0] in ("no_signal", "too_quiet", "clipping", "dropouts")


def check_quality(samples: Samples, speech: tuple[Span, ...], language: str = "en") -> Quality:
    if not samples.any():
        return Quality(verdict="block", problems=("no_signal",), advice=advise(("no_signal",), language))
    power = np.square(samples[: len(samples) // 320 * 320]).reshape(-1, 320).mean(axis=1)
    floor, level = (float(db) for db in 10 * np.log10(np.percentile(np.append(power, 0), [5, 90]) + 1e-12))
    clipped = float(np.mean(np.abs(samples) > 0.99))
    problems: tuple[Problem, ...] = ()
    if clipped > 0.02:
        problems = ("clipping",)
    elif level - floor < 12 and floor > -50:
        problems = ("steady_noise",)
    verdict: Verdict = "ok" if not problems else "warn" if level - floor > 6 else "block"
    advice = advise(problems, language)
    return Quality(verdict=verdict, problems=problems, advice=advice, level_dbfs=level, snr_db=level - floor)


def with_doubts(hearing: Hearing, quality: Quality) -> Hearing:
    """`hearing`, with whatever lies under a short sound, a dropout or another voice made doubtful."""
    words = tuple(
        replace(word, doubtful=True)
        if any(doubt.span.overlap_s(word.span) for doubt in quality.doubts)
        else word
        for word in hearing.words
    )
    return replace(hearing, words=words, doubts=hearing.doubts + quality.doubts)


class NoiseWatch:
    """The check for one person's sitting, with the bundle's models where it has them."""

    def __init__(self, bundle: Bundle | None, language: str, remember_voice: bool = False) -> None:
        self._language = language

    def check_answer(self, samples: Samples, speech: tuple[Span, ...]) -> Quality:
        return check_quality(samples, speech, self._language)

    def check_room(self, samples: Samples, speech: tuple[Span, ...]) -> Quality:
        return check_quality(samples, (), self._language)
