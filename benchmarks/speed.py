"""Our recogniser beside faster-whisper: same model and threads, int8, word times, clip by clip in one run."""

import random
import re
import time
from collections.abc import Callable
from pathlib import Path

import jiwer
import numpy as np
from corpus import Clip, arguments, clips
from faster_whisper import WhisperModel
from transformers.models.whisper.english_normalizer import BasicTextNormalizer, EnglishTextNormalizer

from voxcog.device.listening.listener import Listener
from voxcog.device.subtests.fluency.lexicon import animal_vocabulary
from voxcog.models.bundle import Bundle
from voxcog.models.sessions import thread_count
from voxcog.models.speech import SAMPLE_RATE_HZ, Samples
from voxcog.models.whisper.part import PART_NAME, STOCK_FOLDER

Answer = tuple[Samples, str]
Engine = Callable[[Samples], str]
FLUENCY = "60 s fluency"
GERMAN = "German"
_ENGLISH = EnglishTextNormalizer({})


def workloads(data: Path) -> dict[str, Callable[[], list[Answer]]]:
    def whole(chosen: list[Clip]) -> Callable[[], list[Answer]]:
        return lambda: [(clip.samples(), clip.transcript) for clip in chosen]

    english = data / "speech_en"
    return {
        "Digit strings under 5 s": whole(clips(data / "digits", "an4", "digit_string")),
        "Sentences under 5 s": whole([clip for clip in clips(english, "librispeech") if clip.seconds < 5]),
        "Mixed utterances": whole(clips(english, "librispeech")),
        "Older readers": whole(clips(english, "accent_archive")),
        "Learners of English": whole(clips(english, "speechocean")[1::2]),
        GERMAN: whole(clips(data / "speech_de")[1::3]),
        FLUENCY: lambda: [fluency_answer(data, random.Random(seed)) for seed in range(4)],
    }


def fluency_answer(data: Path, rng: random.Random) -> Answer:
    """Fifteen real clips of animals' names, spread over a minute in a quiet room."""
    named = rng.sample([clip for clip in clips(data / "digits", "tuxpaint") if clip.seconds < 2.5], 15)
    samples = np.random.default_rng(0).normal(0, 3e-4, 60 * SAMPLE_RATE_HZ).astype(np.float32)
    for slot, clip in enumerate(named):
        sound = clip.samples()
        samples[round((4 * slot + rng.random()) * SAMPLE_RATE_HZ) :][: len(sound)] += sound
    return samples, ". ".join(clip.transcript for clip in named)


def error_percent(said: list[str], heard: list[str], language: str) -> float:
    def normal(text: str) -> str:
        words = _ENGLISH(text.replace(",", " ")) if language == "en" else BasicTextNormalizer()(text)
        # Each digit is a word, however the digits were grouped.
        return re.sub(r"\d", r" \g<0> ", re.sub(r"\bone\b", "1", re.sub(r"(?<=\d)\.", " ", words)))

    return 100 * jiwer.wer([normal(text) for text in said], [normal(text) for text in heard])


def stock_engine(bundle: Bundle) -> Callable[[str, bool], Engine]:
    folder = str(bundle.part(PART_NAME).folder / STOCK_FOLDER)
    model = WhisperModel(folder, device="cpu", compute_type="int8", cpu_threads=thread_count())
    settings = {"beam_size": 1, "temperature": 0, "word_timestamps": True}

    def engine(language: str, vad: bool) -> Engine:
        return lambda samples: "".join(
            segment.text
            for segment in model.transcribe(samples, language=language, vad_filter=vad, **settings)[0]
        )

    return engine


def our_engine(bundle: Bundle, language: str, fluency: bool, reference_reason: str = "") -> Engine:
    listener = Listener(bundle, language, reference_reason)
    vocabulary = animal_vocabulary(language) if fluency else None
    return lambda samples: listener.listen(samples, vocabulary).text


def race(engines: list[Engine], answers: list[Answer], language: str) -> list[tuple[float, float]]:
    """Each engine's seconds and word error. They take turns, so that a busy moment hits them all."""
    for engine in engines:
        engine(answers[0][0])
    runs: list[list[tuple[float, str]]] = [[] for _ in engines]
    for samples, _ in answers:
        for engine, own in zip(engines, runs, strict=True):
            started_s = time.perf_counter()
            text = engine(samples)
            own.append((time.perf_counter() - started_s, text))
            time.sleep(0.03)  # Lets the last engine's threads stop spinning.
    said = [text for _, text in answers]
    return [
        (sum(s for s, _ in own), error_percent(said, [text for _, text in own], language)) for own in runs
    ]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument(
        "--rival", type=Path, metavar="DIR", help="take faster-whisper's model from this bundle"
    )
    parser.add_argument("--reference", action="store_true", help="race our own reference path instead")
    parser.add_argument("--only", default="", help="the workloads whose names match this pattern")
    parser.add_argument("--every", type=int, default=1, help="use only every Nth clip")
    args = parser.parse_args()
    bundle = Bundle.open(args.bundle)
    stock = stock_engine(Bundle.open(args.rival or args.bundle))
    print(f"{thread_count()} thread(s)")
    print("| Work | Clips | Audio s | Rival s | Ours s | Ratio | Rival WER % | Our WER % |")
    print("|---|---|---|---|---|---|---|---|")
    for name, load in workloads(args.data).items():
        if not re.search(args.only, name):
            continue
        answers, language, fluency = load()[:: args.every], "de" if name == GERMAN else "en", name == FLUENCY
        rival = (
            our_engine(bundle, language, fluency, "asked for") if args.reference else stock(language, fluency)
        )
        (their_s, their_wer), (our_s, our_wer) = race(
            [rival, our_engine(bundle, language, fluency)], answers, language
        )
        audio_s = sum(len(samples) for samples, _ in answers) / SAMPLE_RATE_HZ
        times = f"{audio_s:.0f} | {their_s:.1f} | {our_s:.2f} | {their_s / our_s:.1f}×"
        print(f"| {name} | {len(answers)} | {times} | {their_wer:.1f} | {our_wer:.1f} |", flush=True)


if __name__ == "__main__":
    main()
