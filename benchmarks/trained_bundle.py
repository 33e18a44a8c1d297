"""Does a trained bundle give its report's probabilities, and how do its student and explanations perform?

python benchmarks/trained_bundle.py COHORT.csv DIR

DIR is the output of `voxcog train` on the simulated cohort of `training_cohorts.py`.
"""

import argparse
import time
from pathlib import Path

import msgspec
import numpy as np
from sklearn.metrics import roc_auc_score
from training_cohorts import GROUPS, SPREADS

from voxcog.device.languages.normaliser import normalise
from voxcog.device.protocols.loader import load_subtest
from voxcog.device.records.hearing import typed_hearing
from voxcog.device.scoring.classifiers.card import PART_PREFIX, ClassifierCard, load_fast, load_reference
from voxcog.device.scoring.explain.person import explain
from voxcog.device.scoring.models import ScoringModels
from voxcog.export.simulation.retellings import simulate_retelling
from voxcog.export.training.cohort import read_cohort
from voxcog.export.training.findings import TrainingReport
from voxcog.models.bundle import Bundle

STORY = load_subtest("story_delayed")
NEW_PEOPLE_IN_GROUP = 150


def screen_holdout(bundle, report, texts):
    models = ScoringModels(bundle, "en", simulated=True)
    differences, lime_s = [], []
    for name, finding in report.models.items():
        for one in finding.holdout if finding.in_bundle else ():
            hearing = typed_hearing(texts[one.participant])
            markers, classifications = models.read(STORY.topic(), hearing, {}, None)
            model = "text" if finding.distillation else "trees"
            (result,) = (c for c in classifications if (c.question, c.model) == (finding.question, model))
            if result.probability is not None:
                differences.append(abs(result.probability - one.probability))
                if name == "roberta" and len(lime_s) < 5:
                    started_s = time.process_time()
                    explain(bundle, result, hearing, markers)
                    lime_s.append(time.process_time() - started_s)
    print(f"{len(differences)} probabilities from the screening differ by at most {max(differences):.1e}")
    print(f"LIME, with loading the student: at most {max(lime_s):.2f} CPU-seconds")


def compare_on_new_people(part):
    card, rng = part.settings(ClassifierCard), np.random.default_rng(1)
    groups = [label for label in GROUPS if card.question == "impaired" or label != "control"]
    labels = np.repeat(groups, NEW_PEOPLE_IN_GROUP)
    traits = (np.clip(rng.normal(GROUPS[label][1:], SPREADS), 0, 1) for label in labels)
    texts = [
        " ".join(normalise(simulate_retelling(STORY.units, own[0], rng, own[1]), "en")) for own in traits
    ]
    truths = labels != "control" if card.question == "impaired" else labels == "ad"
    teacher, student = (load(part, card).logits(texts) for load in (load_reference, load_fast))
    same = (teacher >= card.calibration.threshold_logit) == (student >= card.calibration.threshold_logit)
    close = np.array([card.is_close_call(logit) for logit in student])
    print(
        f"{card.question}, {len(texts)} new people: AUC {roc_auc_score(truths, teacher):.3f} teacher, "
        f"{roc_auc_score(truths, student):.3f} int8; same decision {same.mean():.1%} alone, "
        f"{(same | close).mean():.1%} with {close.mean():.0%} handed over"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cohort", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    trained = Bundle.open(args.out / "bundle")
    transcripts = {entry.participant: entry.transcript.text for entry in read_cohort(args.cohort)}
    screen_holdout(
        trained,
        msgspec.json.decode((args.out / "report.json").read_bytes(), type=TrainingReport),
        transcripts,
    )
    for classifier in trained.parts(PART_PREFIX):
        if classifier.name.endswith("text"):
            compare_on_new_people(classifier)
