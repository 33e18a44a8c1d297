"""The study's recordings under each noise."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from ...device.hearing.audio.files import AudioFileError, read_audio
from ...device.study.tables import refuse_problems
from ...models.bundle import file_sha256
from ...models.speech import Samples
from ..cache import Cache, digest
from ..noise.clips import NoiseClip, NoiseFolderError
from ..noise.features import acoustic_features
from ..noise.mixing import MANNERS, Manner, add_noise
from ..training.cohort import read_cohort
from ..training.examples import CONTROL

PAPER_CATEGORIES = {
    "animals": ("cat", "crow", "dog"),
    "natural": ("chirping_birds", "rain", "wind"),
    "human": ("coughing", "crying_baby", "sneezing"),
    "domestic": ("clock_tick", "vacuum_cleaner", "washing_machine"),
    "urban": ("car_horn", "siren", "train"),
}
CATEGORY_OF = {noise: category for category, noises in PAPER_CATEGORIES.items() for noise in noises}

Table = NDArray[np.float64]
"""[people, features]"""


class Condition(NamedTuple):
    noise: str
    manner: Manner | None


CLEAN = Condition("none", None)


@dataclass(frozen=True)
class CohortRecording:
    participant: str
    impaired: bool
    path: Path

    def samples(self) -> Samples:
        try:
            return read_audio(self.path)
        except AudioFileError as error:
            raise AudioFileError(f"{self.path}: {error}") from error


def read_recordings(cohort: Path) -> list[CohortRecording]:
    entries = read_cohort(cohort)
    refuse_problems(
        cohort, [(entry.row, "it has no audio to add noise to") for entry in entries if not entry.audio]
    )
    return [
        CohortRecording(entry.participant, entry.label != CONTROL, entry.audio)
        for entry in entries
        if entry.audio
    ]


class Mixer:
    """Gives each recording the same noise on every run, and says what a result on it depends on."""

    def __init__(
        self, recordings: Sequence[CohortRecording], clips: Sequence[NoiseClip], noises: Sequence[str]
    ) -> None:
        self.recordings = recordings
        self.noises = noises
        self.conditions = [CLEAN, *(Condition(noise, manner) for noise in noises for manner in MANNERS)]
        self._clips = {noise: [clip for clip in clips if clip.label == noise] for noise in noises}
        if lacking := [noise for noise in noises if not self._clips[noise]]:
            found = ", ".join(sorted({clip.label for clip in clips}))
            raise NoiseFolderError(
                f"There are no clips of {', '.join(lacking)}. With --noises, choose from: {found}."
            )
        for recording in recordings:  # A bad file should stop the study now, not hours in.
            recording.samples()
        self._hashes = {one.path: file_sha256(one.path) for one in recordings}
        self._noise_hashes = {
            noise: [file_sha256(clip.path) for clip in own] for noise, own in self._clips.items()
        }

    def key(self, recording: CohortRecording, condition: Condition) -> str:
        return digest(self._hashes[recording.path], condition, self._noise_hashes.get(condition.noise))

    def samples(self, recording: CohortRecording, condition: Condition) -> Samples:
        if condition.manner is None:
            return recording.samples()
        seed = f"{self._hashes[recording.path]} {condition.noise}"
        return add_noise(recording.samples(), self._clips[condition.noise], condition.manner, seed)


def feature_tables(mixer: Mixer, feature_set: str, cache: Cache) -> dict[Condition, Table]:
    """One row for each participant, in sorted order: the mean over their recordings."""

    def features(recording: CohortRecording, condition: Condition) -> list[float]:
        return cache.remember(
            digest(feature_set, mixer.key(recording, condition)),
            list[float],
            lambda: list(acoustic_features(feature_set, mixer.samples(recording, condition)).values()),
        )

    return {
        condition: by_person(mixer.recordings, [features(one, condition) for one in mixer.recordings])
        for condition in tqdm(mixer.conditions, f"Features: {feature_set}", unit="noise", disable=None)
    }


def by_person(recordings: Sequence[CohortRecording], rows: Sequence[Sequence[float]]) -> Table:
    """The tests assume independent rows, and no fold may split a person."""
    _, people, counts = np.unique(
        [one.participant for one in recordings], return_inverse=True, return_counts=True
    )
    totals = np.zeros((len(counts), len(rows[0])))
    np.add.at(totals, people, rows)
    return totals / counts[:, None]
