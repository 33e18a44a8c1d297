"""Which model does `voxcog train` choose for a cohort, and how well does choosing do?

python benchmarks/model_selection.py COHORT.csv BUNDLE CACHE [--language pt] [--full] [--text-model NAME]

It runs the same searches, selection and permutation test, and leaves out the student, which takes longest.
"""

import argparse
from pathlib import Path

import numpy as np

from voxcog.device.records.classifications import Topic
from voxcog.device.scoring.markers.catalogue import PLAIN_MARKERS
from voxcog.export.cache import Cache
from voxcog.export.training import train
from voxcog.export.training.chance import chance_test, people_of
from voxcog.export.training.cohort import read_cohort
from voxcog.export.training.effort import FULL, QUICK
from voxcog.export.training.linear import linear_models
from voxcog.export.training.selection import select
from voxcog.export.training.text.augment import Synonyms
from voxcog.export.training.text.network import Pretrained
from voxcog.export.training.text.search import search
from voxcog.export.training.tree_study import study_trees
from voxcog.models.bundle import Bundle


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("cohort", "bundle", "cache"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--language", default="pt")
    parser.add_argument("--full", action="store_true")
    parser.add_argument("--text-model")
    args = parser.parse_args()
    request = train.TrainingRequest(
        table=args.cohort,
        language=args.language,
        topic=Topic(),
        effort=FULL if args.full else QUICK,
        text_model=args.text_model or train.default_text_model(args.language),
    )
    cache, markers = Cache(args.cache), list(PLAIN_MARKERS)
    preparer = train._preparer(request, Bundle.open(args.bundle), cache)
    examples, _ = train._examples(read_cohort(args.cohort), preparer, args.cohort)
    study, linear = train._study("impaired", examples, request, cache), linear_models(markers)
    pretrained = Pretrained(request.text_model, request.effort.tuned_layers)
    out_of_fold, setting = search(
        study, pretrained, Synonyms(pretrained, preparer.tools.dictionary, args.language)
    )
    findings = {
        "xgboost": study_trees(study, markers),
        "roberta": study.judge(out_of_fold, np.zeros(len(study.holdout))),
        **{
            name: study.judge(study.cross_validate(name, kind.fit), kind.fit(study.training)(study.holdout))
            for name, kind in linear.items()
        },
    }
    selected, people = select(study, findings, linear), people_of([*study.training, *study.holdout])
    for name, one in ({"selected": selected} | findings).items():
        holdout = "" if (one.chosen or name) == "roberta" else f", hold-out {one.holdout_auc:.2f}"
        print(
            f"{name}: {one.cv_auc:.3f} ({one.cv_auc_interval[0]:.2f}–{one.cv_auc_interval[1]:.2f}){holdout}"
        )
    print("chosen:", selected.chosen, selected.chosen_in, setting)
    print(chance_test(people, markers, pretrained.mean_states([[one.text for one in own] for own in people])))


if __name__ == "__main__":
    main()
