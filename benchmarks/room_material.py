"""Error-free digit strings in real voices, and people's animal lists in synthetic ones, in four rooms."""

import json
import random
from collections.abc import Iterator
from itertools import cycle, groupby
from pathlib import Path

import numpy as np
from corpus import clips
from spoken_lists import DIGITS, TUNING_SPEAKERS, joined

from voxcog.device.protocols.loader import load_subtest
from voxcog.device.records.subtests import Series
from voxcog.export.simulation.phrases import TUNING_VOICES, UNSEEN_VOICES
from voxcog.export.simulation.rooms import ROOMS
from voxcog.export.simulation.spoken_answers import SpokenAnswer, in_room

ROOM_NOISE = 3e-4


def digit_strings(data: Path, tuning: bool, count: int) -> Iterator[SpokenAnswer]:
    draw, rng = random.Random(int(tuning)), np.random.default_rng(0)
    fsdd = sorted(clips(data / "digits", "fsdd"), key=lambda clip: clip.speaker)
    pools = [
        list(own)
        for name, own in groupby(fsdd, lambda clip: clip.speaker)
        if name.endswith(TUNING_SPEAKERS) == tuning
    ]
    for pool, _ in zip(cycle(pools), range(count)):
        said = draw.choices(DIGITS, k=7)
        samples = joined("", DIGITS, said, pool, (0.3, 0.9), draw).samples
        samples = np.pad(samples, 8000) + rng.normal(0, ROOM_NOISE, len(samples) + 16_000).astype(np.float32)
        subtest = Series(name="digits", vocabulary=DIGITS, expected=tuple(said))
        yield from (
            SpokenAnswer(subtest, name, ", ".join(said), room(samples, rng)) for name, room in ROOMS.items()
        )


def animal_lists(data: Path, tuning: bool, count: int) -> Iterator[SpokenAnswer]:
    people = json.loads((data / "fluency/animals_raw_and_cleaned.json").read_bytes())[not tuning :: 2]
    subtest, rng = load_subtest("animals"), np.random.default_rng(0)
    for person, voice in zip(people[:count], cycle(TUNING_VOICES if tuning else UNSEEN_VOICES)):
        phrases = [f"{name}," for name in person["cleaned"]]
        yield from (in_room(subtest, phrases, voice, room, rng) for room in ROOMS)
