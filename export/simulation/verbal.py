"""A simulated cohort at the picture and attention subtests: recordings, true scores and true totals.

Each total includes two motor subtests that leave no recording. Voice, muffling and noise are drawn
independently of impairment, so a model cannot read the total from them.
"""

import csv
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.signal import butter, sosfilt

from ...device.hearing.audio.conversion import resample
from ...device.hearing.audio.files import write_audio
from ...device.records.subtests import Counting, PictureNaming, PictureTask, Recognition, Series, Subtest
from ...models.speech import SAMPLE_RATE_HZ, Samples
from ..voices import speak

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")
MOTOR_SUBTESTS = 2
POINT_CUTS = (0.45, 1.0, 1.6)
"""A subtest earns a point for each of these that the person's difficulty with it passes."""
RUN_LENGTH = 5
EDGE_S = 0.5
QUIET = 0.004


@dataclass(frozen=True)
class SimulatedSpeaker:
    voice: str
    speed: float
    """Of playback, so it moves the pitch too."""
    muffled_above_hz: float
    snr_db: float


def write_cohort(folder: Path, subtests: list[Subtest], people: int, seed: int) -> Path:
    """The table that `voxcog train` reads. A person is the same whatever the number of people."""
    rows = [
        _write_person(folder / f"p{number:03}", subtests, np.random.default_rng([seed, number]))
        for number in range(people)
    ]
    table = folder / "simulated.csv"
    with table.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return table


def _write_person(folder: Path, subtests: list[Subtest], rng: np.random.Generator) -> dict[str, object]:
    folder.mkdir(parents=True, exist_ok=True)
    speaker = SimulatedSpeaker(
        str(rng.choice(VOICES)), rng.uniform(0.88, 1.15), 900 * 8 ** rng.random(), rng.uniform(14, 40)
    )
    impairment = rng.uniform(-0.3, 1.3)
    memory, attention, movement = impairment + rng.normal(0, 0.25, 3)
    difficulties = list(movement + rng.normal(0, 0.25, MOTOR_SUBTESTS))
    row: dict[str, object] = {"participant": folder.name, "recordings": folder.name}
    for subtest in subtests:
        difficulties.append((memory if subtest.of else attention) + rng.normal(0, 0.25))
        samples, row[f"expert_{subtest.name}"] = _answer(subtest, difficulties[-1], speaker, rng)
        write_audio(folder / f"{subtest.name}.wav", _in_the_room(samples, speaker, rng))
    return row | {"expert_total": int(np.searchsorted(POINT_CUTS, difficulties).sum())}


def _answer(
    subtest: Subtest, difficulty: float, speaker: SimulatedSpeaker, rng: np.random.Generator
) -> tuple[Samples, float]:
    """The clean recording, and the score that someone who heard every word would give it."""
    phrases, missed = verbal_reply(subtest, difficulty, rng)
    thinking_s = {"counting": 7.0, "sequence": 0.7}.get(subtest.kind, 0.35) * np.exp(0.7 * difficulty)
    stretches = []
    for phrase in phrases:
        stretches += [_silence(thinking_s * rng.uniform(0.8, 1.2)), _said(phrase, speaker.voice)]
    samples = resample(np.concatenate(stretches), round(SAMPLE_RATE_HZ * speaker.speed))
    score = round(len(samples) / SAMPLE_RATE_HZ, 1) if subtest.scale.unit == "seconds" else missed
    return np.concatenate([samples, _silence(EDGE_S)]), score


def verbal_reply(subtest: Subtest, difficulty: float, rng: np.random.Generator) -> tuple[list[str], int]:
    """What is said, each in one breath, and how many pictures are left out."""
    match subtest:
        case Counting():
            return [f"There are {subtest.count}."], 0
        case Series():
            runs = (
                subtest.expected[at : at + RUN_LENGTH] for at in range(0, len(subtest.expected), RUN_LENGTH)
            )
            return [f"{', '.join(run)}," for run in runs], 0
        case PictureNaming():
            return [f"{picture.names[0]}," for picture in subtest.pictures], 0
        case PictureTask():
            count, usual = len(subtest.pictures), 0.1 if isinstance(subtest, Recognition) else 0.4
            missed = round(count * float(np.clip(usual + 0.3 * difficulty, 0, 1)))
            said = [f"{subtest.pictures[at].names[0]}," for at in rng.permutation(count)[missed:]]
            return said or ["I can't remember."], missed
    raise ValueError(f"Nobody is simulated for a subtest of kind {subtest.kind}")


def _in_the_room(samples: Samples, speaker: SimulatedSpeaker, rng: np.random.Generator) -> Samples:
    muffled = sosfilt(butter(2, speaker.muffled_above_hz, fs=SAMPLE_RATE_HZ, output="sos"), samples)
    speech_level = np.sqrt(np.mean(muffled[np.abs(samples) > QUIET] ** 2))
    noise = rng.normal(0, speech_level * 10 ** (-speaker.snr_db / 20), len(samples))
    return np.asarray(muffled + noise, np.float32)


@cache
def _said(phrase: str, voice: str) -> Samples:
    """Without the quiet at its ends, so that a timed answer stops where its last word does."""
    samples = speak(phrase, voice)
    loud = np.flatnonzero(np.abs(samples) > QUIET)
    return samples[loud[0] : loud[-1] + 1]


def _silence(length_s: float) -> Samples:
    return np.zeros(round(length_s * SAMPLE_RATE_HZ), np.float32)
