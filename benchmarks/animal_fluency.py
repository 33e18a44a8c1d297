"""How close is the animal count to that of people's cleaned lists, typed and spoken?"""

import json
import random
from collections.abc import Sequence
from functools import cache
from itertools import cycle

import numpy as np
from corpus import arguments, clips

from voxcog.device.hearing.listening.listener import Listener
from voxcog.device.protocols.loader import load_subtest
from voxcog.device.records.hearing import typed_hearing
from voxcog.device.records.scores import SubtestScore
from voxcog.device.scoring.kinds.registry import score_subtest, vocabulary_for
from voxcog.device.scoring.kinds.scorer import ScoringContext
from voxcog.models.bundle import Bundle
from voxcog.models.speech import SAMPLE_RATE_HZ, Samples

ANIMALS = load_subtest("animals", "en")
NON_ANIMALS = ("table", "house", "carrot", "money", "banana", "boat", "hammer", "tree", "window", "unicorn")
ASIDES = (
    "um", "let me think", "what else", "oh dear", "bear with me", "I can't think of any more", "this is hard",
    "I don't know", "how much time is left", "my mind has gone blank", "did I say that already",
)  # fmt: skip
VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")
POOR_BELOW = 15  # A common cut-off.
FEWEST_FOR_R = 5
GAP_S = (0.3, 1.6)


def cluttered(person: dict, chance: random.Random) -> str:
    """The list as typed, run together, with two non-animals, two plural repeats and three asides."""
    words = list(person["raw"])
    regular = [name for name in person["cleaned"] if name in words and name[-1] not in "shxyf"]
    repeats = [f"{name}s" for name in chance.sample(regular, min(2, len(regular)))]
    for extra in (*chance.sample(NON_ANIMALS, 2), *repeats, *chance.sample(ASIDES, 3)):
        words.insert(chance.randint(1, len(words)), extra)
    return " ".join(words)


def joined(items: Sequence[Samples], chance: random.Random) -> Samples:
    """With gaps that leave the whole within the test's minute, and a faint hiss."""
    spare_s = ANIMALS.limit_s - sum(map(len, items)) / SAMPLE_RATE_HZ
    gaps_s = np.array([chance.uniform(*GAP_S) for _ in items])
    gaps_s *= min(1, spare_s / gaps_s.sum())
    silences = [np.zeros(int(gap_s * SAMPLE_RATE_HZ), np.float32) for gap_s in gaps_s]
    samples = np.concatenate([part for pair in zip(silences, items, strict=True) for part in pair])
    return samples + np.random.default_rng(0).normal(0, 3e-4, len(samples)).astype(np.float32)


def report(title: str, truths: Sequence[int], scores: Sequence[SubtestScore]) -> None:
    truth, count = np.array(truths), np.array([score.score or 0 for score in scores])
    in_range = np.array(
        [score.lowest <= true <= score.highest for true, score in zip(truth, scores, strict=True)]
    )
    for who, chosen in (("all", truth >= 0), ("good", truth >= POOR_BELOW), ("poor", truth < POOR_BELOW)):
        if chosen.any():
            error = np.abs(count - truth)[chosen]
            enough = chosen.sum() >= FEWEST_FOR_R
            correlation = f"{np.corrcoef(truth[chosen], count[chosen])[0, 1]:.3f}" if enough else "-"
            print(
                f"{title}, {who}: {chosen.sum()} lists, r {correlation}, "
                f"mean error {error.mean():.2f}, within one {np.mean(error <= 1):.0%}, "
                f"truth in range {in_range[chosen].mean():.0%}"
            )


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--spoken", type=int, default=21, metavar="N", help="how many lists to speak")
    parser.add_argument(
        "--tuning", action="store_true", help="use the half of the people that is not reported"
    )
    args = parser.parse_args()
    people = json.loads((args.data / "fluency/animals_raw_and_cleaned.json").read_bytes())[
        not args.tuning :: 2
    ]
    chance, context = random.Random(0), ScoringContext()

    typed = [score_subtest(ANIMALS, typed_hearing(cluttered(person, chance)), context) for person in people]
    report("Typed", [person["n_valid"] for person in people], typed)
    if not args.spoken:
        return

    from voxcog.export.voices import speak

    listener = Listener(Bundle.open(args.bundle), "en")

    def hear(items: Sequence[Samples]) -> SubtestScore:
        return score_subtest(
            ANIMALS, listener.listen(joined(items, chance), vocabulary_for(ANIMALS)), context
        )

    speakers, say = people[: args.spoken], cache(speak)
    for manner, size in (("name by name", 1), ("in runs of three", 3)):
        scores = []
        for person, voice in zip(speakers, cycle(VOICES)):
            names = person["cleaned"]
            runs = (", ".join(names[start : start + size]) for start in range(0, len(names), size))
            scores.append(hear([say(f"{run}.", voice) for run in runs]))
        report(f"Synthetic voices, {manner}", [person["n_valid"] for person in speakers], scores)

    # One real speaker's picture captions, such as "a frog". The truth is what the captions score when typed.
    captions = clips(args.data / "digits", "tuxpaint_animals")
    lists = [chance.sample(captions, size) for size in range(8, 26, 2)]
    written = [typed_hearing(", ".join(clip.transcript for clip in each)) for each in lists]
    truths = [int(score_subtest(ANIMALS, each, context).score) for each in written]
    report("A real voice", truths, [hear([clip.samples() for clip in each]) for each in lists])


if __name__ == "__main__":
    main()
