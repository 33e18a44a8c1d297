"""Are error-free answers right in poor rooms by `voxcog score`, and is the risk calibrated?"""

import tempfile
from collections import Counter, defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np
from corpus import arguments
from room_material import animal_lists, digit_strings

from voxcog.device.hearing.audio.files import write_audio
from voxcog.device.records.cuts import WHOLE
from voxcog.device.records.evidence import Answer, Occasion
from voxcog.device.records.hearing import typed_hearing
from voxcog.device.scoring.examiner import Examiner
from voxcog.device.scoring.kinds.registry import vocabulary_for
from voxcog.device.scoring.marking import score_alone
from voxcog.device.scoring.second_look import assess_file
from voxcog.export.risks import misheard
from voxcog.models.bundle import Bundle

EDGES = (0, 0.01, 0.03, 0.07, 0.15, 0.4, 1.01)


def plot(items: np.ndarray, path: Path | None) -> None:
    """`items` are pairs of a risk, and whether the item was wrong."""
    bins = [
        own for low, high in pairwise(EDGES) if len(own := items[(low <= items[:, 0]) & (items[:, 0] < high)])
    ]
    for own in bins:
        print(f"Given {own[:, 0].mean():.1%}: {own[:, 1].sum():.0f} of {len(own)} ({own[:, 1].mean():.0%})")
    if path:
        from matplotlib.figure import Figure
        from scipy.stats import binomtest

        figure = Figure(figsize=(4.5, 4.5), layout="constrained")
        axes = figure.add_subplot(xscale="log", yscale="log", xlim=(0.2, 100), ylim=(0.2, 100))
        axes.plot((0.2, 100), (0.2, 100), color="grey", linestyle="dashed")
        for own in bins:
            given, seen = 100 * own.mean(axis=0)
            low, high = 100 * np.array(binomtest(int(own[:, 1].sum()), len(own)).proportion_ci())
            axes.errorbar(given, seen, [[seen - low], [high - seen]], fmt="o", color="#003580")
        axes.set(xlabel="Risk that an item was given (%)", ylabel="Items misheard (%), with 95% interval")
        figure.savefig(path, dpi=110)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument(
        "--tuning", action="store_true", help="use the speakers that the listener was tuned on"
    )
    parser.add_argument("--strings", type=int, default=40, help="of digits, for each room")
    parser.add_argument("--lists", type=int, default=12, help="of animals, for each room")
    parser.add_argument("--plot", type=Path, help="where to draw the calibration")
    parser.add_argument("--show", action="store_true", help="print every answer that is wrong or in doubt")
    args = parser.parse_args()
    examiner, counts, items = Examiner(Bundle.open(args.bundle), "en"), defaultdict(Counter), []
    with tempfile.TemporaryDirectory() as folder:
        for answer in (
            *digit_strings(args.data, args.tuning, args.strings),
            *animal_lists(args.data, args.tuning, args.lists),
        ):
            subtest, path = answer.subtest, Path(folder, "answer.wav")
            write_audio(path, answer.samples)
            scored = assess_file(subtest, path, Occasion(), WHOLE, examiner)
            score, words = scored.score, scored.hearing.words if scored.hearing else ()
            true = score_alone(
                subtest, Answer(subtest="", hearing=typed_hearing(answer.text)), examiner.models
            ).score
            is_silent = not score.lowest <= true <= score.highest
            for key in (subtest.name, f"{subtest.name}, {answer.room}"):
                counts[key].update(
                    answers=1, exact=score.score == true, doubted=score.is_open, silent=is_silent
                )
            wrong = misheard(words, answer.text, vocabulary_for(subtest))
            items += [(item.risk, any(wrong[at] for at in item.words)) for item in score.items if item.words]
            if args.show and (score.is_open or is_silent):
                heard = " ".join(word.text + "?" * word.doubtful for word in words)
                doubts = (
                    [one.reason.code for one in scored.hearing.doubts] if scored.hearing else score.status
                )
                print(
                    answer.room,
                    true,
                    score.score,
                    score.lowest,
                    score.highest,
                    answer.text,
                    heard,
                    doubts,
                    sep=" | ",
                    flush=True,
                )
    print("| Answers | n | Exactly right | Doubted | Silently wrong |\n|---|---|---|---|---|")
    for name, row in sorted(counts.items()):
        print(f"| {name} | {row['answers']} | {row['exact']} | {row['doubted']} | {row['silent']} |")
    plot(np.array(items, float), args.plot)


if __name__ == "__main__":
    main()
