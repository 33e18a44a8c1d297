"""Is the spoken recall of a word list scored exactly, with intrusions, repeats and asides, in four rooms?"""

import argparse
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np

from voxcog.device.hearing.audio.conversion import resample
from voxcog.device.languages.normaliser import normalise
from voxcog.device.protocols.loader import load_forms
from voxcog.device.records.evidence import Occasion, Reading
from voxcog.device.scoring.examiner import Examiner
from voxcog.device.scoring.kinds.registry import vocabulary_for
from voxcog.device.scoring.marking import mark
from voxcog.device.store.locations import default_bundle_folder
from voxcog.export.simulation.phrases import TUNING_VOICES, UNSEEN_VOICES, spoken
from voxcog.export.simulation.rooms import ROOMS
from voxcog.export.simulation.speech import recording
from voxcog.export.simulation.spoken_answers import ASIDES, INTRUSIONS
from voxcog.models.bundle import Bundle
from voxcog.models.messages import message

FIRST_SEED = 200
FORMS = load_forms("words_delayed", "en")


def phrases_of(words, rng: np.random.Generator) -> list[str]:
    """Some words are said in one breath with the next."""
    said = [
        *words,
        *rng.choice(INTRUSIONS, rng.integers(3), replace=False),
        *rng.choice(words, rng.integers(3)),
    ]
    rng.shuffle(said)
    phrases = []
    while said:
        count = 1 + (rng.random() < 0.2)
        phrases.append("".join(f"{word}, " for word in said[:count]).strip())
        del said[:count]
    for aside in rng.choice(ASIDES, rng.integers(3), replace=False):
        phrases.insert(rng.integers(1, len(phrases) + 1), str(aside))
    return phrases


def trial(examiner: Examiner, voice: str, room: str, seed: int, show: bool) -> Counter:
    rng = np.random.default_rng([seed, list(ROOMS).index(room), len(voice)])
    subtest, rate_hz = FORMS[seed % len(FORMS)], 200 * int(rng.integers(74, 86))

    def sound(phrases):
        voiced = [resample(spoken(one, voice), rate_hz) for one in phrases]
        return ROOMS[room](recording(subtest, voiced, rng.uniform(0.6, 1.8), rng), rng)

    def reading(word: str) -> Reading:
        """With a full stop, so that it is not the very sound of its recall."""
        heard = examiner.listener.listen(sound([f"{word}."]), vocabulary_for(subtest))
        return Reading(word, " ".join(normalise(heard.text, "en")))

    words = rng.choice(subtest.words, rng.integers(1, 11), replace=False).tolist()
    answer = examiner.hear(subtest, samples := sound(phrases := phrases_of(words, rng)), Occasion())
    answer = examiner.hear_again(subtest, answer, samples, message("reference-doubt"))
    score = mark(subtest, answer, (), examiner.models, tuple(map(reading, words))).score
    is_silent = not score.lowest <= len(words) <= score.highest
    if show and (score.score != len(words) or score.is_open):
        heard = (
            " ".join(one.text + "?" * one.doubtful for one in answer.second_hearing.words)
            if answer.hearing
            else ""
        )
        print(room, voice, len(words), score.score, score.lowest, score.highest, phrases, heard, sep=" | ")
    return Counter(lists=1, exact=score.score == len(words), doubted=score.is_open, silent=is_silent)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bundle", type=Path, default=default_bundle_folder())
    parser.add_argument("--count", type=int, default=25, help="lists for each voice and room")
    parser.add_argument(
        "--tuning", action="store_true", help="use the voices that the words were chosen with"
    )
    parser.add_argument("--show", action="store_true", help="print every list that is wrong or in doubt")
    args = parser.parse_args()
    examiner, voices = (
        Examiner(Bundle.open(args.bundle), "en"),
        TUNING_VOICES if args.tuning else UNSEEN_VOICES,
    )
    rows = {}
    for room in ROOMS:
        trials = product(voices, range(FIRST_SEED, FIRST_SEED + args.count))
        rows[room] = sum((trial(examiner, voice, room, seed, args.show) for voice, seed in trials), Counter())
    rows["all"] = sum(rows.values(), Counter())
    print("| Room | Lists | Exactly right | Doubted | Silently wrong |\n|---|---|---|---|---|")
    for room, row in rows.items():
        print(f"| {room} | {row['lists']} | {row['exact']} | {row['doubted']} | {row['silent']} |")


if __name__ == "__main__":
    main()
