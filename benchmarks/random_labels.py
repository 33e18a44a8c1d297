"""How often does training ship a model for labels that mean nothing?

python benchmarks/random_labels.py COHORT.csv BUNDLE [--language pt] [--cohorts 20]

Each small cohort is 16 to 40 of the table's people, under random labels. Each goes through the whole of
training, with the tests' tiny text model and searches.
"""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.cohorts import TINY, write_tiny_roberta

from voxcog.device.languages.normaliser import normalise
from voxcog.device.records.classifications import Topic
from voxcog.export.cache import Cache
from voxcog.export.training.cohort import read_cohort
from voxcog.export.training.train import TrainingRequest, train_into
from voxcog.models.bundle import Bundle


def relabelled(entries, seed):
    rng = np.random.default_rng(seed)
    people = int(rng.integers(16, 41))
    patients = int(rng.integers(8, people // 2 + 1))
    chosen = enumerate(rng.permutation(len(entries))[:people])
    return [replace(entries[at], label="mci" if place < patients else "control") for place, at in chosen]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cohort", type=Path)
    parser.add_argument("bundle", type=Path, help="a scratch copy: its classifiers are replaced")
    parser.add_argument("--language", default="pt")
    parser.add_argument("--cohorts", type=int, default=20)
    args = parser.parse_args()
    entries, bundle = read_cohort(args.cohort), Bundle.open(args.bundle)
    with TemporaryDirectory() as scratch:
        words = {word for one in entries for word in normalise(one.transcript.text, args.language)}
        model, cache = write_tiny_roberta(Path(scratch, "model"), words), Cache(Path(scratch, "cache"))
        request = TrainingRequest(
            table=args.cohort, language=args.language, topic=Topic(), effort=TINY, text_model=model
        )
        shipped = 0
        for seed in range(args.cohorts):
            models = train_into(bundle, relabelled(entries, seed), request, cache).models
            shipped += any(one.in_bundle for one in models.values())
            best = max(one.cv_auc for one in models.values())
            print(
                f"cohort {seed}: best AUC {best:.2f}, p {models['selected'].chance.p_value:.3f}", flush=True
            )
        print(f"shipped: {shipped} of {args.cohorts}")


if __name__ == "__main__":
    main()
