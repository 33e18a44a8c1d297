"""Answers in synthetic voices and four rooms, whose every word is known."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

import numpy as np
from wordfreq import zipf_frequency

from ...device.hearing.audio.conversion import resample
from ...device.protocols.loader import load_protocol
from ...device.records.subtests import Fluency, Series, Subtest, WordList
from ...device.scoring.kinds.registry import vocabulary_for
from ...models.speech import Samples
from .phrases import spoken
from .replies import Performance, reply
from .rooms import ROOMS
from .speech import recording

ASIDES = ("Let me think.", "Oh dear.", "What else was there?", "I can't remember any more.", "That's all.")
INTRUSIONS = (
    "table",
    "garden",
    "butter",
    "letter",
    "candle",
    "pencil",
    "kitchen",
    "basket",
    "paper",
    "doctor",
)
TASKS = (
    *("animals", "practice", "months_backward", "words_delayed", "address_recall", "year"),
    *("animals", "countdown", "practice", "words_delayed", "story", "time", "month"),
)
COMMONEST_ANIMALS = 130


@dataclass(frozen=True)
class SpokenAnswer:
    subtest: Subtest
    room: str
    text: str
    samples: Samples


def in_room(
    subtest: Subtest, phrases: Sequence[str], voice: str, room: str, rng: np.random.Generator
) -> SpokenAnswer:
    """Played faster or slower, a voice has another speaker's pitch and formants."""
    rate_hz, gain = 200 * int(rng.integers(74, 86)), np.float32(rng.uniform(0.3, 1))
    voiced = [gain * resample(spoken(phrase, voice), rate_hz) for phrase in phrases]
    samples = recording(subtest, voiced, rng.uniform(0.5, 1.5), rng)
    return SpokenAnswer(subtest, room, " ".join(phrases), ROOMS[room](samples, rng))


def spoken_answers(count: int, voices: Sequence[str]) -> Iterator[SpokenAnswer]:
    for seed in range(count):
        rng = np.random.default_rng(seed)
        subtest = load_protocol("standard", form=int(rng.integers(1, 4))).subtest(TASKS[seed % len(TASKS)])
        yield in_room(
            subtest, _phrases(subtest, rng), voices[seed % len(voices)], list(ROOMS)[seed % len(ROOMS)], rng
        )


def _phrases(subtest: Subtest, rng: np.random.Generator) -> list[str]:
    if isinstance(subtest, Fluency) and (vocabulary := vocabulary_for(subtest)):
        names = sorted(
            vocabulary.entries, key=lambda name: (-zipf_frequency(name, "en") * (" " not in name), name)
        )
        items = rng.choice(names[:COMMONEST_ANIMALS], 12, replace=False).tolist()
    elif isinstance(subtest, WordList):
        items = [*rng.choice(subtest.words, 6, replace=False).tolist(), rng.choice(INTRUSIONS)]
    elif isinstance(subtest, Series) and subtest.practice:
        return [f"{digit}," for digit in rng.choice(subtest.vocabulary, 7)]
    else:
        now = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(hours=int(rng.integers(20_000)))
        errors = {subtest.name: int(rng.integers(2))}
        return reply(
            subtest,
            Performance(errors=errors, animals=0, impairment=0.5, fluent=rng.random() < 0.5),
            now,
            rng,
        )
    phrases = [f"{item}," for item in items]
    phrases.insert(int(rng.integers(1, len(phrases))), str(rng.choice(ASIDES)))
    return phrases
