"""Do simulated people, with known errors, get the outcome that those errors earn?

Synthetic voices test the machinery from audio to outcome. They say nothing about clinical accuracy.
"""

import argparse
import hashlib
import tempfile
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path

import numpy as np

from voxcog.device.hearing.audio.conversion import resample
from voxcog.device.protocols.loader import load_protocol
from voxcog.device.records.evidence import Moment
from voxcog.device.records.person import Person
from voxcog.device.scoring.examiner import Examiner
from voxcog.device.session.administration import Administration
from voxcog.device.store.locations import default_bundle_folder
from voxcog.export.simulation.replies import Performance, reply
from voxcog.export.simulation.speech import recording
from voxcog.export.voices import speak
from voxcog.models.bundle import Bundle

VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")
# The truth is worked out here, apart from the code under test: (weight, most errors) and Tombaugh's norms.
BLESSED = {
    "year": (4, 1),
    "month": (3, 1),
    "time": (3, 1),
    "countdown": (2, 2),
    "months_backward": (2, 2),
    "address_recall": (2, 5),
}
NORMS = {(72, 11): (16.4, 4.3), (68, 16): (18.2, 4.2), (84, 8): (13.1, 3.8)}
NEAR_A_CUT_OFF = (3, 4, 5, 6, 8, 9, 10, 11)
FAR_FROM_ONE = (0, 0, 0, 0, 2, 13, 16, 20)
PATTERNS = [
    dict(zip(BLESSED, errors, strict=True))
    for errors in product(*(range(most + 1) for _, most in BLESSED.values()))
]


def total_of(errors):
    return sum(weight * errors[name] for name, (weight, _) in BLESSED.items())


@dataclass
class Case:
    number: int
    voice: str
    person: Person
    performance: Performance
    now: datetime

    @property
    def total(self):
        return total_of(self.performance.errors)

    @property
    def truth(self):
        mean, sd = NORMS[self.person.age_years, self.person.schooling_years]
        if self.total >= 10:
            return "see_a_clinician"
        low = self.performance.animals <= max(7, mean - 1.5 * sd) or self.performance.errors["year"]
        return "worth_a_follow_up" if self.total >= 5 or low else "no_concern_found"


def draw(number, voices):
    rng = np.random.default_rng(number)
    total = rng.choice(NEAR_A_CUT_OFF if number % 2 else FAR_FROM_ONE)
    fitting = [errors for errors in PATTERNS if total_of(errors) == total]
    age, schooling = list(NORMS)[rng.integers(len(NORMS))]
    mean, sd = NORMS[age, schooling]
    animals = rng.normal(mean - total / 3, sd / 1.5)
    performance = Performance(
        errors=fitting[rng.integers(len(fitting))],
        animals=int(np.clip(round(animals), 4 if total else mean - sd, 26)),
        impairment=0.2 if total < 8 else 0.7,
        fluent=rng.random() < 0.6,
    )
    now = datetime(2026, 1, 1, 9, tzinfo=UTC) + timedelta(
        days=int(rng.integers(730)), minutes=30 * int(rng.integers(16))
    )
    person = Person(age_years=age, schooling_years=schooling)
    return Case(number, voices[number % len(voices)], person, performance, now)


def spoken(phrase, voice, cache):
    path = cache / f"{hashlib.sha256(f'{voice} {phrase}'.encode()).hexdigest()[:20]}.npy"
    if not path.exists():
        np.save(path, speak(phrase, voice, slowness=1.1))
    return np.load(path)


def screen(case, examiner, cache):
    """The result, and what was said in each subtest. Asked again, they say the same."""
    rng, protocol = (
        np.random.default_rng([case.number, 1]),
        load_protocol("brief", form=case.number // 6 + 1),
    )
    # Playing a voice faster or slower shifts its pitch and formants too, as another speaker's would be.
    rate_hz, gain, pause_s = 200 * int(rng.integers(74, 86)), rng.uniform(0.2, 1), rng.uniform(0.3, 1.2)
    said = {subtest.name: reply(subtest, case.performance, case.now, rng) for subtest in protocol.subtests}
    administration = Administration.start(
        examiner, case.person, protocol, lambda: Moment(case.now, True, "", 0.0)
    )
    while step := administration.step:
        phrases = [
            gain * resample(spoken(text, case.voice, cache), rate_hz) for text in said[step.subtest.name]
        ]
        administration.answer(recording(step.subtest, phrases, pause_s, rng))
    return administration.finish(), said


def level_of(result, case):
    """An "at least" that falls short of the truth has not told it."""
    outcome = result.outcome
    return "could_not_tell" if outcome.at_least and outcome.worst == case.truth else outcome.level


def slips(case, result, said):
    """The answers whose score is not the truth, or is in doubt."""
    truths = case.performance.errors | {"animals": case.performance.animals}
    for answer in result.answers:
        score, truth = answer.score, truths.get(answer.name)
        if score.status == "ok" and truth in (None, score.score):
            continue
        kind = "doubtful" if truth is None or score.lowest <= truth <= score.highest else "wrong"
        words = answer.hearing.words if answer.hearing else ()
        heard = " ".join(word.text + "(?)" * word.doubtful for word in words)
        ends = f"{score.lowest:g}-{score.highest:g}"
        lines = (
            f"{score.status} {ends}, truth {truth}",
            f"said  {' '.join(said[answer.name])}",
            f"heard {heard}",
        )
        yield answer.name, kind, "\n    ".join(lines)


def report(rows, slipped):
    groups = {"All": rows}
    groups |= {voice: [row for row in rows if row[0].voice == voice] for voice in VOICES}
    groups["Within two points of a cut-off"] = [row for row in rows if row[0].total in NEAR_A_CUT_OFF]
    groups["Good performers (0 to 4)"] = [row for row in rows if row[0].total < 5]
    groups["Poor performers (5 or more)"] = [row for row in rows if row[0].total >= 5]
    print("| Screenings | n | Right | Could not tell | Wrong |\n|---|---|---|---|---|")
    for name, group in groups.items():
        right = sum(level == case.truth for case, level in group)
        unsure = sum(level == "could_not_tell" for _, level in group)
        print(f"| {name} | {len(group)} | {right} | {unsure} | {len(group) - right - unsure} |")
    impaired = [level for case, level in rows if case.total >= 10]
    faultless = [level for case, level in rows if case.total == 0 and case.truth == "no_concern_found"]
    print(f"Truly 10 or more: {dict(Counter(impaired))}\nError-free: {dict(Counter(faultless))}")
    print(f"Answers in doubt or wrong: {dict(sorted(slipped.items()))}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bundle", type=Path, default=default_bundle_folder())
    parser.add_argument("--count", type=int, default=102)
    parser.add_argument("--first", type=int, default=2000, help="seed; those under 2000 were used for tuning")
    parser.add_argument("--voices", nargs="+", default=VOICES)
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "voxcog-phrases"))
    parser.add_argument("--verbose", action="store_true", help="print every answer that is in doubt or wrong")
    args = parser.parse_args()
    args.cache.mkdir(parents=True, exist_ok=True)
    examiner, rows, slipped = Examiner(Bundle.open(args.bundle), "en"), [], Counter()
    for number in range(args.first, args.first + args.count):
        case = draw(number, args.voices)
        result, said = screen(case, examiner, args.cache)
        rows.append((case, level_of(result, case)))
        if args.verbose:
            print(
                f"{number} {case.voice}: {case.total}, {case.truth} -> {level_of(result, case)}", flush=True
            )
        for name, kind, detail in slips(case, result, said):
            slipped[f"{name} {kind}"] += 1
            if args.verbose:
                print(f"  {name} {kind}: {detail}", flush=True)
    report(rows, slipped)


if __name__ == "__main__":
    main()
