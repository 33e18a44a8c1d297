"""Speaks the demo's simulated person into the bundle, so that later runs start at once."""

import hashlib
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import numpy as np
from tqdm import tqdm

from ...device.hearing.audio.files import write_audio
from ...device.protocols.loader import load_protocol
from ...device.records.person import Person
from ...device.session.demo import LANGUAGE, PART, PROTOCOL, DemoPerson
from ...models.bundle import Part, PartFacts
from ..parts import ensure_part
from ..simulation.replies import Performance, reply
from ..simulation.speech import recording
from ..voices import speak, voice_sources

VOICE = "en_US-john-medium"
SEED = 78
PAUSE_S = 0.7
DEMO = DemoPerson(
    person=Person(id="simulated", name="Simulated person", age_years=78, schooling_years=12, sex="male"),
    recorded_at=datetime(2026, 3, 10, 10, 5, tzinfo=UTC),
)
# Seven error points: in the middle of their band, so that one doubtful word decides nothing.
PERFORMANCE = Performance(
    errors={"time": 1, "months_backward": 1, "address_recall": 1},
    animals=13,
    words=(4, 6, 7, 5),
    impairment=0.5,
)


def export_demo_person(bundle_folder: Path) -> Part:
    rng, subtests = np.random.default_rng(SEED), load_protocol(PROTOCOL, LANGUAGE).spoken_subtests
    replies = [reply(subtest, PERFORMANCE, DEMO.recorded_at, rng) for subtest in subtests]
    say = cache(lambda phrase: speak(phrase, VOICE))

    def build(folder: Path) -> PartFacts:
        for subtest, phrases in zip(
            tqdm(subtests, desc="Simulated person", unit="answer"), replies, strict=True
        ):
            samples = recording(subtest, [say(phrase) for phrase in phrases], PAUSE_S, rng)
            write_audio(folder / f"{subtest.name}.wav", samples)
        return PartFacts(source=VOICE, sources=voice_sources(VOICE), settings=DEMO)

    script = hashlib.sha256(repr(replies).encode()).hexdigest()[:16]
    return ensure_part(bundle_folder, PART, f"{VOICE} {script}", build)
