"""Whether someone alone in a quiet room is taken for noise or for another voice, and what watching costs."""

import random
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import librosa
import numpy as np
from corpus import arguments
from noise_material import HALVES, rms, speakers
from scipy.ndimage import gaussian_filter1d

from voxcog.device.hearing.audio.spans import find_speech
from voxcog.device.hearing.noise.quality import NoiseWatch
from voxcog.models.bundle import Bundle
from voxcog.models.speech import SAMPLE_RATE_HZ, Samples, Word

CORPORA = {
    "readers aged 60 and over": ("speech_en", "accent_archive_60plus"),
    "audiobooks": ("speech_en", "librispeech_other"),
    "learners of English": ("speech_en", "speechocean762"),
    "actors, neutral and sad": ("speech_de", "emodb"),
    "numbers and dates": ("digits", "an4"),
    "single digits": ("digits", "fsdd"),
}
ANSWER_S = 6
MOST_ANSWERS = 20
UNSURE = [Word("", 0, 0, doubtful=True)]
"""The worst case, in which every limit is at its strictest."""
BREATH_DB = -3
JITTER, SHIMMER = 0.02, 0.2


def softer(samples: Samples) -> Samples:
    return np.round(samples * np.float32(32768 / 20)) / 32768


def slower(samples: Samples) -> Samples:
    return librosa.effects.time_stretch(samples, rate=0.6, n_fft=512)


def hoarse(samples: Samples) -> Samples:
    """Pitch and level waver from cycle to cycle, and breath passes through the same throat."""
    rng = np.random.default_rng(0)
    jitter, shimmer = (one / one.std() for one in gaussian_filter1d(rng.normal(size=(2, len(samples))), 40))
    rough = np.interp(np.cumsum(1 + JITTER * jitter), np.arange(len(samples)), samples)
    rough *= 1 + SHIMMER * shimmer
    throat = gaussian_filter1d(abs(librosa.stft(rough, n_fft=512)), 4, axis=0)
    breath = librosa.istft(throat * np.exp(2j * np.pi * rng.random(throat.shape)), length=len(samples))
    return (rough + breath * rms(rough) / rms(breath) * 10 ** (BREATH_DB / 20)).astype(np.float32)


MANNERS = {"as recorded": np.copy, "26 dB softer": softer, "slowed": slower, "made hoarse": hoarse}


def sittings(data: Path, half: str) -> Iterator[tuple[str, list[Samples]]]:
    """Each speaker's recordings as answers, with their own rooms and levels."""
    for group, (folder, corpus) in CORPORA.items():
        if half == "tuning" and corpus == "accent_archive_60plus":
            continue  # Its licence is non-commercial.
        for own in speakers(data / folder, corpus, half):
            random.Random(0).shuffle(own)
            parts = (np.array_split(clip.samples(), max(1, clip.seconds // ANSWER_S)) for clip in own)
            yield group, [answer for answers in parts for answer in answers][:MOST_ANSWERS]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--half", choices=HALVES, default="reporting")
    args = parser.parse_args()
    bundle, findings, cpu_s, audio_s = Bundle.open(args.bundle), defaultdict(list), 0.0, 0.0
    for group, answers in sittings(args.data, args.half):
        for manner, change in MANNERS.items():
            watch = NoiseWatch(bundle).for_one_person()
            watch.load()
            for samples in map(change, answers):
                speech, started_s = find_speech(samples), time.process_time()
                quality = watch.check_answer(samples, speech, UNSURE)
                cpu_s += time.process_time() - started_s
                audio_s += len(samples) / SAMPLE_RATE_HZ
                found = (
                    any(doubt.reason.code == "doubt-another-voice" for doubt in quality.doubts),
                    any(problem.endswith("noise") for problem in quality.problems),
                    quality.verdict != "ok",
                    quality.verdict == "block",
                )
                for row in (f"all, {manner}", *[group] * (manner == "as recorded")):
                    findings[row].append(found)
    print(f"{'%':28} answers  another voice  called noise  any warning  blocked")
    for row, own in sorted(findings.items()):
        print(f"{row:28} {len(own):7}", *(f"{100 * share:12.1f}" for share in np.mean(own, axis=0)))
    print(f"Watching took {100 * cpu_s / audio_s:.2f}% of one core.")


if __name__ == "__main__":
    main()
