"""Spoils real answers in measured ways, and finds what that does to their words and scores."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import jiwer
import msgspec
import numpy as np
from noise_material import SPEECH_RMS, Answer, digit_answers, mixed, noises, story_answers

from voxcog.device.hearing.listening.listener import Listener
from voxcog.device.languages.normaliser import tokenize
from voxcog.device.records.hearing import Hearing, typed_hearing
from voxcog.device.records.scores import SubtestScore
from voxcog.device.records.subtests import Story
from voxcog.device.scoring.kinds.registry import score_subtest, vocabulary_for
from voxcog.device.scoring.kinds.scorer import ScoringContext
from voxcog.models.bundle import Bundle
from voxcog.models.embedder import Embedder
from voxcog.models.speech import SAMPLE_RATE_HZ, Samples

SNRS_DB = range(30, -10, -5)
FAULTS = {
    "clipped share": (0.003, 0.01, 0.03, 0.1, 0.2, 0.35),
    "dropped share": (0.01, 0.03, 0.06, 0.12, 0.25),
    "level in dBFS": (-50, -60, -70, -80, -90),
}
DROPOUT_SAMPLES = SAMPLE_RATE_HZ // 25
TOLERANCE = 1
"""An answer is harmed when its score moves by more than this many digits or story units."""


@dataclass(frozen=True)
class Trial:
    name: str
    kind: str
    amount: float
    answer: Answer
    clean_name: str
    samples: Samples


def trials(data: Path, half: str, repeats: int) -> Iterator[Trial]:
    """Each answer as it is, then `repeats` for each noise and level, digits and stories in turn."""
    tasks = digit_answers(data, half), story_answers(data, half)
    for task, answers in enumerate(tasks):
        for index, answer in enumerate(answers):
            yield Trial(
                f"{half} {task} {index}", "clean", 0, answer, f"{half} {task} {index}", answer.samples
            )
    sounds = noises(data, half)
    for kind, amounts in (dict.fromkeys(sorted(sounds), SNRS_DB) | FAULTS).items():
        for amount in amounts:
            for repeat in range(repeats):
                draw = random.Random(name := f"{half} {kind} {amount} {repeat}")
                index = draw.randrange(len(tasks[repeat % 2]))
                answer = tasks[repeat % 2][index]
                if kind in FAULTS:
                    samples = _faulty(answer.samples, kind, amount, draw)
                else:
                    samples = mixed(answer.samples, draw.choice(sounds[kind]), amount, draw)
                yield Trial(name, kind, amount, answer, f"{half} {repeat % 2} {index}", samples)


def _faulty(samples: Samples, kind: str, amount: float, draw: random.Random) -> Samples:
    if kind == "clipped share":
        return np.clip(samples / np.quantile(np.abs(samples), 1 - amount), -1, 1)
    if kind == "level in dBFS":
        return np.round(samples * np.float32(10 ** (amount / 20) / SPEECH_RMS * 32768)) / 32768
    lost = [draw.random() < amount for _ in range(len(samples) // DROPOUT_SAMPLES + 1)]
    return np.where(np.repeat(lost, DROPOUT_SAMPLES)[: len(samples)], np.float32(0), samples)


class Judge:
    """Listens and scores as a screening does. With a `cache` file, each trial is heard only once."""

    def __init__(self, bundle: Bundle, cache: Path | None = None) -> None:
        self._listener = Listener(bundle)
        self._context = ScoringContext(embedder=Embedder(bundle, "en"))
        self._cache = cache
        lines = cache.read_bytes().splitlines() if cache and cache.exists() else []
        self._heard = dict(msgspec.json.decode(line, type=tuple[str, Hearing]) for line in lines)

    def hear(self, name: str, answer: Answer, samples: Samples, knows_task: bool = True) -> Hearing:
        vocabulary = vocabulary_for(answer.subtest) if knows_task else None
        name += "" if vocabulary else " as free speech"
        if name not in self._heard:
            self._heard[name] = self._listener.listen(samples, vocabulary)
            if self._cache:
                with self._cache.open("ab") as file:
                    file.write(msgspec.json.encode((name, self._heard[name])) + b"\n")
        return self._heard[name]

    def score(self, answer: Answer, hearing: Hearing) -> SubtestScore:
        return score_subtest(answer.subtest, hearing, self._context)


def word_error(answer: Answer, hearing: Hearing, score: SubtestScore) -> float:
    if not isinstance(answer.subtest, Story):
        return jiwer.wer(" ".join(answer.subtest.expected), " ".join(score.heard))
    texts = (tokenize(each.words, "en") for each in (typed_hearing(answer.subtest.text), hearing))
    return jiwer.wer(*(" ".join(token.text for token in tokens) for tokens in texts))
