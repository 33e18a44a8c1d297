"""Item error on answers joined from real clips, through the same listener and scorer as a screening."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np
from corpus import Clip, arguments, clips
from rapidfuzz.distance import Levenshtein

from voxcog.device.hearing.listening.listener import Listener
from voxcog.device.languages.normaliser import normalise
from voxcog.device.records.subtests import Series
from voxcog.device.scoring.kinds.registry import score_subtest, vocabulary_for
from voxcog.device.scoring.kinds.scorer import ScoringContext
from voxcog.models.bundle import Bundle
from voxcog.models.speech import SAMPLE_RATE_HZ, Samples

DIGITS = tuple("0123456789")
MONTHS = tuple(
    "January February March April May June July August September October November December".split()  # noqa: SIM905
)
TUNING_SPEAKERS = ("jackson", "nicolas")
ROOM_NOISE = 3e-4  # About -70 dBFS


@dataclass(frozen=True)
class Answer:
    task: str
    vocabulary: tuple[str, ...]
    said: tuple[str, ...]
    samples: Samples


def item_of(clip: Clip) -> str:
    return normalise(clip.transcript, "en")[0]


def joined(task, vocabulary, said, pool: list[Clip], gaps_s, rng: random.Random) -> Answer:
    """Half of the answers have digital silence between their items, and half a quiet room."""
    stretches = [np.zeros(SAMPLE_RATE_HZ // 2, np.float32)]
    for item in said:
        stretches.append(rng.choice([clip for clip in pool if item_of(clip) == item.lower()]).samples())
        stretches.append(np.zeros(round(rng.uniform(*gaps_s) * SAMPLE_RATE_HZ), np.float32))
    samples = np.concatenate(stretches)
    room = np.random.default_rng(rng.getrandbits(32)).normal(0, rng.choice([0, ROOM_NOISE]), len(samples))
    return Answer(task, vocabulary, tuple(said), samples + room.astype(np.float32))


def answers(data: Path, tuning: bool, count: int) -> Iterator[Answer]:
    rng = random.Random(int(tuning))
    fsdd = sorted(clips(data / "digits", "fsdd"), key=lambda clip: clip.speaker)
    for speaker, own in groupby(fsdd, lambda clip: clip.speaker):
        pool = list(own)
        if speaker.endswith(TUNING_SPEAKERS) != tuning:
            continue
        for _ in range(3 * count):
            yield joined("7 digits, good pace", DIGITS, rng.choices(DIGITS, k=7), pool, (0.3, 0.9), rng)
        for _ in range(count):
            yield joined("7 digits, halting", DIGITS, rng.choices(DIGITS, k=7), pool, (1.0, 6.0), rng)
            yield joined("30 of two words", ("1", "2"), rng.choices("12", k=30), pool, (0.15, 0.5), rng)
            yield joined("30 of two words, no gaps", ("1", "2"), rng.choices("12", k=30), pool, (0, 0), rng)
    studio = clips(data / "digits", "asterisk")
    for _ in range(count):
        yield joined("months backward, right", MONTHS, MONTHS[::-1], studio, (0.1, 0.8), rng)
        slips = [month for month in MONTHS[::-1] if rng.random() > 0.2]
        slips.insert(rng.randrange(len(slips)), rng.choice(MONTHS))
        yield joined("months backward, with slips", MONTHS, slips, studio, (0.1, 3.0), rng)
        yield joined("30 of A and B", ("A", "B"), rng.choices("AB", k=30), studio, (0.15, 0.5), rng)
        yield joined("30 of A and B, no gaps", ("A", "B"), rng.choices("AB", k=30), studio, (0, 0), rng)
    crowd = clips(data / "digits", "speech_commands", "digit")[tuning::2]
    for clip in crowd:
        yield Answer("one digit, home microphones", DIGITS, (item_of(clip),), clip.samples())
    for clip in clips(data / "digits", "an4", "digit_string")[tuning::2]:
        said = tuple(normalise(word.replace("oh", "zero"), "en")[0] for word in clip.transcript.split())
        yield Answer("an4 digit strings", DIGITS, said, clip.samples())


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument(
        "--tuning", action="store_true", help="use the speakers that the listener was tuned on"
    )
    parser.add_argument("--count", type=int, default=4, help="answers for each task and speaker")
    parser.add_argument("--show", action="store_true", help="print every misheard answer")
    args = parser.parse_args()
    listener = Listener(Bundle.open(args.bundle))
    rows: dict[str, list[tuple[int, int, bool]]] = {}
    for answer in answers(args.data, args.tuning, args.count):
        subtest = Series(vocabulary=answer.vocabulary, expected=answer.said)
        hearing = listener.listen(answer.samples, vocabulary_for(subtest))
        score = score_subtest(subtest, hearing, ScoringContext())
        errors = Levenshtein.distance(score.heard, answer.said)
        rows.setdefault(answer.task, []).append((errors, len(answer.said), score.status != "ok"))
        if errors and args.show:
            print(answer.task, " ".join(answer.said), "->", hearing.text, f"[{score.status}]")
    print("| Answer | Answers | Item error % | Exactly right % | Wrong and not flagged | Right but flagged |")
    print("|---|---|---|---|---|---|")
    for task, results in rows.items():
        errors, items, flagged = np.array(results).T
        wrong, flagged = errors > 0, flagged > 0
        shares = f"{100 * errors.sum() / items.sum():.1f} | {100 * np.mean(~wrong):.0f}"
        print(f"| {task} | {len(results)} | {shares} | {sum(wrong & ~flagged)} | {sum(~wrong & flagged)} |")


if __name__ == "__main__":
    main()
