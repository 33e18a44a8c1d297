"""Writes the cohorts on which `voxcog train` is measured, as tables that it reads.

python benchmarks/training_cohorts.py OUT [--data FOLDER]

`simulated.csv` has the story-recall paper's group sizes and planted differences. `shuffled.csv` has the same
answers under shuffled labels. With `--data`, the Portuguese clinical sets are written too.
"""

import argparse
import csv
import json
from pathlib import Path

import numpy as np

from voxcog.device.protocols.loader import load_subtest
from voxcog.device.records.hearing import Hearing
from voxcog.device.records.scores import unscored
from voxcog.device.study.textgrid import textgrid_of
from voxcog.export.simulation.retellings import simulate_retelling
from voxcog.models.speech import Word

# People; then the means of forgetting, of vagueness, and of the chance of a pause after a word.
GROUPS = {"control": (68, 0.2, 0.2, 0.10), "ad": (76, 0.55, 0.8, 0.16), "non_ad": (44, 0.5, 0.25, 0.16)}
SPREADS = (0.18, 0.2, 0.05)
CLINICAL_SETS = ("narrative_clinical_pt/cinderella", "narrative_clinical_pt/dog", "recall_clinical_pt/lucia")


def timed(text, pause_chance, rng):
    words, at_s = [], 0.5
    for word in text.split():
        words.append(Word(word, at_s, at_s + rng.uniform(0.25, 0.4)))
        at_s = words[-1].end_s + (rng.uniform(0.3, 1.2) if rng.random() < pause_chance else 0)
    return Hearing(words=tuple(words), duration_s=at_s + 0.5)


def simulated_rows(out, rng):
    story = load_subtest("story")
    for label, (people, *means) in GROUPS.items():
        for number in range(people):
            forgetting, vagueness, pause_chance = np.clip(rng.normal(means, SPREADS), 0, 1)
            hearing = timed(simulate_retelling(story.units, forgetting, rng, vagueness), pause_chance, rng)
            name = f"{label}-{number}"
            (out / f"{name}.TextGrid").write_text(textgrid_of(hearing, unscored(story, "not_given")))
            # Age, sex and schooling are the same in every group: nothing should be found in them.
            facts = {
                "age": rng.integers(50, 80),
                "sex": rng.choice(["f", "m"]),
                "schooling": rng.integers(8, 20),
            }
            yield {"participant": name, "label": label, "text": f"{name}.TextGrid", **facts}


def clinical_rows(path):
    for one in json.loads(path.read_text("utf-8")):
        yield {
            "participant": one["participant"],
            "label": one["group"],
            "text": one.get("text") or " ".join(f"{line['text'].rstrip('. ')}." for line in one["sentences"]),
            "age": one.get("age"),
            "schooling": one.get("education_years"),
            "hand_score": one.get("score"),
        }


def write(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--data", type=Path)
    args = parser.parse_args()
    args.out.mkdir(parents=True, exist_ok=True)
    rng = np.random.default_rng(0)
    rows = list(simulated_rows(args.out, rng))
    write(args.out / "simulated.csv", rows)
    labels = rng.permutation([row["label"] for row in rows])
    write(
        args.out / "shuffled.csv", [row | {"label": label} for row, label in zip(rows, labels, strict=True)]
    )
    for name in CLINICAL_SETS if args.data else ():
        write(args.out / f"{Path(name).name}.csv", list(clinical_rows(args.data / f"{name}.json")))


if __name__ == "__main__":
    main()
