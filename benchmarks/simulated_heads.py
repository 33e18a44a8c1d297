"""Do the heads help on a simulated cohort, and fail when its targets are shuffled? What do they cost?

python benchmarks/simulated_heads.py DIR --bundle BUNDLE

DIR gets the cohort, a cache, the reports, and a copy of the bundle with the heads in it.
The people are simulated, so the figures check the machinery and are not accuracy.
"""

import argparse
import shutil
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from voxcog.device.hearing.audio.files import read_audio
from voxcog.device.protocols.loader import load_protocol
from voxcog.device.records.evidence import Evidence, Occasion
from voxcog.device.records.person import Person
from voxcog.device.scoring.assess import assess
from voxcog.device.scoring.estimates.card import is_verbal
from voxcog.device.scoring.examiner import Examiner
from voxcog.device.scoring.marking import score_alone
from voxcog.export.cache import Cache
from voxcog.export.estimates.hearings import hear_cohort
from voxcog.export.estimates.report import heads_summary, write_heads_report
from voxcog.export.estimates.table import read_rated
from voxcog.export.estimates.train import fit_heads
from voxcog.export.simulation.verbal import write_cohort
from voxcog.models.bundle import Bundle

PEOPLE = 158
SEED = 1
CUTS = (5, 9)
REPEATS = 50
PROTOCOL = load_protocol("full")


def shuffled(cohort, heard):
    """Each person gets another's scores and total."""
    others = np.random.default_rng(SEED).permutation(PEOPLE)
    people = [
        replace(one, total=cohort.people[at].total) for one, at in zip(cohort.people, others, strict=True)
    ]
    return replace(cohort, people=people), [replace(one, expert=one.expert[others]) for one in heard]


def median_ms(work):
    times_s = []
    for _ in range(REPEATS):
        start_s = time.perf_counter()
        work()
        times_s.append(time.perf_counter() - start_s)
    return f"first {1000 * times_s[0]:.1f} ms, then {1000 * np.median(times_s):.2f} ms"


def time_heads(bundle, person):
    examiner, answers = Examiner(bundle, "en", simulated=True), []
    examiner.models.estimator.load()
    for subtest in (one for one in PROTOCOL.subtests if one.name in person.files):
        answer, states = examiner.hear_with_states(
            subtest, read_audio(person.files[subtest.name]), Occasion()
        )
        if examiner.models.estimator.has_head(subtest):
            score = score_alone(subtest, answer, examiner.models)
            print(subtest.name, median_ms(partial(examiner.models.estimator.estimate, score, states)))
        answers.append(examiner.hear(subtest, read_audio(person.files[subtest.name]), Occasion()))
    result = assess(PROTOCOL, Person(), Evidence(answers=tuple(answers)), examiner.models)
    print("total", median_ms(lambda: examiner.models.estimator.total(PROTOCOL, result.answers)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--bundle", type=Path, required=True)
    args = parser.parse_args()
    table = args.folder / "simulated.csv"
    if not table.exists():
        write_cohort(args.folder, list(filter(is_verbal, PROTOCOL.subtests)), PEOPLE, SEED)
    if not (copy := args.folder / "bundle").exists():
        shutil.copytree(args.bundle, copy)
    cohort, bundle = read_rated(table, PROTOCOL, CUTS), Bundle.open(copy)
    heard = hear_cohort(cohort, Examiner(bundle, "en"), Cache(args.folder / "cache"))
    # The true targets come last, so that theirs are the heads left in the bundle.
    for name, inputs in (("shuffled", shuffled(cohort, heard)), ("true", (cohort, heard))):
        (out := args.folder / name).mkdir(exist_ok=True)
        report = fit_heads(*inputs, bundle, True, out)
        write_heads_report(report, out)
        print(f"\n{name} targets\n{heads_summary(report)}")
    print("\nLargest difference from torch:", {name: f"{value:.1e}" for name, value in report.parity.items()})
    time_heads(Bundle.open(copy), cohort.people[0])


if __name__ == "__main__":
    main()
