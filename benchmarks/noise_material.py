"""Real answers and real noise for the noise benchmarks, in a half for tuning and a half for reporting.

The halves share no speaker and no noise recording, and tuning uses nothing with a non-commercial licence.
"""

import random
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from corpus import Clip, clips

from voxcog.device.hearing.audio.spans import find_speech
from voxcog.device.records.subtests import Series, Story
from voxcog.models.speech import SAMPLE_RATE_HZ, Samples

HALVES = ("tuning", "reporting")
DIGIT_WORDS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "oh")
DIGITS = {word: str(index % 10) for index, word in enumerate(DIGIT_WORDS)}
SPEECH_RMS = 0.05
ROOM_RMS = SPEECH_RMS / 300  # A quiet room: 50 dB below the voice.
UNIT_WORDS = 4
STORY_WORDS = range(20, 37)
BABBLE_TALKERS = 6


@dataclass(frozen=True)
class Answer:
    subtest: Series | Story
    samples: Samples


def silence(seconds: float) -> Samples:
    return np.zeros(round(seconds * SAMPLE_RATE_HZ), np.float32)


def rms(samples: Samples) -> float:
    return float(np.sqrt(np.mean(np.square(samples))))


@cache
def spoken(path: Path) -> Samples:
    """A recording with its speech at `SPEECH_RMS`."""
    samples = Clip(path, "", "", 0, {}).samples()
    speech = [span.cut(samples) for span in find_speech(samples)] or [samples]
    return samples * np.float32(SPEECH_RMS / rms(np.concatenate(speech)))


def in_room(parts: list[Samples]) -> Samples:
    samples = np.concatenate(parts)
    return samples + ROOM_RMS * np.random.default_rng(len(samples)).standard_normal(len(samples), np.float32)


def speakers(folder: Path, corpus: str, half: str, kind: str = "") -> list[list[Clip]]:
    """Each speaker's clips, for every second speaker."""
    found = defaultdict(list)
    for clip in clips(folder, corpus, kind):
        found[clip.speaker].append(clip)
    return [found[name] for name in sorted(found)[half != "tuning" :: 2]]


def joined(parts: list[Clip], draw: random.Random) -> Samples:
    """With the wait before and the quiet after that a recorded answer has."""
    pieces = [piece for clip in parts for piece in (silence(draw.uniform(0.2, 0.8)), spoken(clip.path))]
    return np.concatenate([*pieces, silence(draw.uniform(0.3, 1.2))])


def answer_of(parts: list[Clip], samples: Samples) -> Answer:
    """Digits are scored as a sequence, and sentences as a story whose units are four words each."""
    words = " ".join(clip.transcript for clip in parts).lower().split()
    if set(words) <= set(DIGITS):
        key = tuple(DIGITS[word] for word in words)
        return Answer(Series(vocabulary=tuple("0123456789"), expected=key), samples)
    units = tuple(map(" ".join, np.array_split(words, max(1, len(words) // UNIT_WORDS))))
    return Answer(Story(text=" ".join(words), units=units), samples)


def digit_answers(data: Path, half: str) -> list[Answer]:
    """Five digits in one breath, or seven with gaps."""
    draw = random.Random(half)
    strings = speakers(data / "digits", "an4", half, "digit_string")
    strings += [draw.sample(own, 7) for own in speakers(data / "digits", "fsdd", half) for _ in range(4)]
    return [answer_of(string, in_room([joined(string, draw)])) for string in strings]


def story_answers(data: Path, half: str) -> list[Answer]:
    draw = random.Random(half)
    readings = [[clip] for own in speakers(data / "speech_en", "librispeech_other", half) for clip in own]
    readings += speakers(data / "speech_en", "speechocean762", half)
    return [
        answer_of(reading, in_room([joined(reading, draw)]))
        for reading in readings
        if sum(len(clip.transcript.split()) for clip in reading) in STORY_WORDS
    ]


def noises(data: Path, half: str) -> dict[str, list[Samples]]:
    """By kind. A television is one other reader, and babble is six."""
    found = defaultdict(list)
    for clip in clips(data / "noise"):
        for_tuning = (
            clip.row["fold"] in ("", "1", "2") and "NC" not in clip.row["licence"] + clip.row["clip_licence"]
        )
        if for_tuning == (half == "tuning"):
            found[clip.row["class"]].append(clip.samples())
    draw = random.Random(half)
    talk = [spoken(clip.path) for own in speakers(data / "speech_de", "emodb", half) for clip in own]
    for own in speakers(data / "speech_en", "librispeech_other", half):
        found["television"].append(np.concatenate([spoken(clip.path) for clip in own[:3]]))
    for _ in range(4):
        talkers = [
            np.concatenate(draw.sample(talk, 12))[: 15 * SAMPLE_RATE_HZ] for _ in range(BABBLE_TALKERS)
        ]
        found["babble"].append(np.sum(talkers, axis=0))
    return dict(found)


def mixed(speech: Samples, noise: Samples, snr_db: float, draw: random.Random) -> Samples:
    """`noise` repeated from a random point, at `snr_db` below the speech on average over its whole clip."""
    stretch = np.resize(np.roll(noise, draw.randrange(len(noise))), len(speech))
    mix = speech + stretch * np.float32(SPEECH_RMS / rms(noise) / 10 ** (snr_db / 20))
    return mix / np.abs(mix).max(initial=1.0)
