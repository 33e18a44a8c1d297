"""Do simulated people, with known errors and in four rooms, get the outcome that those errors earn?

Synthetic voices test the machinery from audio to outcome. They say nothing about clinical accuracy.
"""

import argparse
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import accumulate, product
from pathlib import Path

import numpy as np

from voxcog.device.hearing.audio.conversion import resample
from voxcog.device.protocols.loader import load_protocol
from voxcog.device.records.evidence import Answer, Evidence, Moment, Occasion
from voxcog.device.records.hearing import typed_hearing
from voxcog.device.records.person import Person
from voxcog.device.records.protocol import BLESSED_ERRORS
from voxcog.device.records.subtests import Story
from voxcog.device.scoring.assess import assess
from voxcog.device.scoring.examiner import Examiner
from voxcog.device.scoring.norms.blessed import WEIGHTS
from voxcog.device.session.administration import Administration
from voxcog.device.store.locations import default_bundle_folder
from voxcog.export.simulation.phrases import TUNING_VOICES, UNSEEN_VOICES, spoken
from voxcog.export.simulation.replies import Performance, reply
from voxcog.export.simulation.rooms import ROOMS
from voxcog.export.simulation.speech import recording
from voxcog.models.bundle import Bundle
from voxcog.models.speech import SAMPLE_RATE_HZ

PEOPLE = ((72, 11), (68, 16), (84, 8))
NEAR_A_CUT_OFF = (3, 4, 5, 6, 8, 9, 10, 11)
FAR_FROM_ONE = (0, 0, 0, 0, 2, 13, 16, 20)
PATTERNS = [
    dict(zip(BLESSED_ERRORS, errors, strict=True))
    for errors in product(*(range(most + 1) for most in BLESSED_ERRORS.values()))
]
RETELLINGS = 3  # Of each story and impairment, since speaking a new one is slow.
VOICE_CHECK = "Monday, Tuesday, Wednesday, Thursday."


@dataclass(frozen=True)
class Case:
    number: int
    voice: str
    room: str
    person: Person
    performance: Performance
    now: datetime


def draw(number, voices, helped):
    """Someone who is `helped` has at least five error points, and nothing else that would show."""
    rng = np.random.default_rng(number)
    total = rng.choice(
        (5, 6, 8, 9, 10, 13) if helped else NEAR_A_CUT_OFF if number // 8 % 2 else FAR_FROM_ONE
    )
    fitting = [one for one in PATTERNS if sum(WEIGHTS[name] * one[name] for name in one) == total]
    age, schooling = PEOPLE[rng.integers(len(PEOPLE))]
    loss = 0 if helped else total
    words = np.clip(np.round(rng.normal(np.array([5, 7, 8, 7]) - loss / 5, 1)), 1, 10)
    performance = Performance(
        errors=fitting[rng.integers(len(fitting))],
        animals=int(np.clip(round(rng.normal(17 - loss / 3, 3)), 14 if helped else 4, 26)),
        impairment=0.2 if loss < 8 else 0.7,
        words=tuple(map(int, words)),
        fluent=rng.random() < 0.6,
    )
    now = datetime(2026, 1, 10, 9, tzinfo=UTC) + timedelta(
        days=30 * int(rng.integers(12)), minutes=30 * int(rng.integers(8))
    )
    room = list(ROOMS)[number // len(voices) % len(ROOMS)]
    return Case(
        number,
        voices[number % len(voices)],
        room,
        Person(age_years=age, schooling_years=schooling),
        performance,
        now,
    )


def replies(case, protocol, performance):
    rng = np.random.default_rng([case.number, 1])
    return {
        one.name: reply(
            one,
            performance,
            case.now,
            np.random.default_rng(rng.integers(RETELLINGS)) if isinstance(one, Story) else rng,
        )
        for one in protocol.spoken_subtests
    }


def truth_of(case, protocol, said, examiner):
    """From the planned scores. Only the story is scored, from its text."""
    performance = case.performance
    planned = (
        dict.fromkeys(BLESSED_ERRORS, 0)
        | performance.errors
        | {"animals": performance.animals, "words_recognition": 20}
    )
    planned |= zip(("words_1", "words_2", "words_3", "words_delayed"), performance.words, strict=True)
    answers = [
        Answer(subtest=one.name, raw_score=planned[one.name])
        if one.name in planned
        else Answer(
            subtest=one.name,
            hearing=typed_hearing(" ".join(said[one.name])),
            occasion=Occasion(at=case.now, clock_trusted=True),
        )
        for one in protocol.spoken_subtests
    ]
    return assess(protocol, case.person, Evidence(answers=tuple(answers)), examiner.models)


def screen(case, protocol, said, examiner, companion):
    """Asked again, they say the same. A `companion` gives the answers that they would get wrong."""
    rng = np.random.default_rng([case.number, 2])
    # Playing a voice faster or slower shifts its pitch and formants too, as another speaker's would be.
    rate_hz, gain, pause_s = 200 * int(rng.integers(76, 85)), rng.uniform(0.3, 1), rng.uniform(0.4, 1.2)
    right = replies(case, protocol, replace(case.performance, errors={}))

    def voiced(texts, voice=case.voice):
        return [gain * resample(spoken(text, voice), rate_hz) for text in texts]

    def sound(subtest, phrases):
        return ROOMS[case.room](recording(subtest, phrases, pause_s, rng), rng)

    administration = Administration.start(
        examiner, case.person, protocol, lambda: Moment(case.now, True, "", 0.0)
    )
    administration.background.end()  # The slowest device, which hears again only what decides.
    check = sound(protocol.subtests[0], voiced([VOICE_CHECK]))
    administration.watch.check_answer(check, examiner.listener.listen(check).speech)
    while step := administration.step:
        subtest = step.subtest
        if subtest.is_questionnaire:
            administration.skip("not_given")
        elif subtest.cues:
            pieces = [sound(subtest, [one]) for one in voiced(said[subtest.name])]
            starts = accumulate(map(len, pieces[:-1]), initial=0)
            administration.answer(
                np.concatenate(pieces), cue_starts_s=tuple(at / SAMPLE_RATE_HZ for at in starts)
            )
        elif companion and case.performance.errors.get(subtest.name):
            is_repeated = case.number // 8 % 2
            phrases = voiced(right[subtest.name], companion) + voiced(right[subtest.name]) * is_repeated
            administration.answer(sound(subtest, phrases))
        else:
            administration.answer(sound(subtest, voiced(said[subtest.name])))
    return administration.finish()


def verdict(result, truth):
    """An "at least" that falls short of the truth has not told it."""
    outcome, true = result.outcome, truth.outcome
    if outcome.level == true.level != "could_not_tell":
        return "right"
    if outcome.level == "could_not_tell" or (outcome.at_least and outcome.worst == true.level):
        return "could not tell"
    return "right" if outcome.level in (true.best, true.worst) else "wrong"


def show(result, truth, said):
    """The answers that kept the outcome open, or whose range leaves the truth out."""
    for answer in result.answers:
        score, true = answer.score, truth.answer(answer.name).score.score
        if true is not None and (
            answer.name in result.outcome.undecided or not score.lowest <= true <= score.highest
        ):
            hearing = answer.hearing
            heard = (
                " ".join(word.text + "?" * word.doubtful for word in hearing.words)
                if hearing
                else score.status
            )
            doubts = {one.reason.code for one in hearing.doubts} if hearing else ""
            ends = f"{score.lowest:g}-{score.highest:g} for {true:g}"
            print(f"  {answer.name} {ends}: {' '.join(said[answer.name])} -> {heard} {doubts}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bundle", type=Path, default=default_bundle_folder())
    parser.add_argument("--protocol", default="standard")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--tuning", action="store_true", help="use the voices and people that were tuned on")
    parser.add_argument(
        "--companion", action="store_true", help="another voice gives the answers that would be wrong"
    )
    parser.add_argument("--show", action="store_true", help="print every screening")
    args = parser.parse_args()
    examiner, counts = Examiner(Bundle.open(args.bundle), "en"), defaultdict(Counter)
    voices, first = (TUNING_VOICES, 0) if args.tuning else (UNSEEN_VOICES, 2000)
    for number in range(first, first + args.count):
        case = draw(number, voices, args.companion)
        protocol = load_protocol(args.protocol, form=number % 3 + 1)
        said = replies(case, protocol, case.performance)
        result = screen(case, protocol, said, examiner, args.companion and voices[(number + 1) % len(voices)])
        truth = truth_of(case, protocol, said, examiner)
        found = result.outcome.level if args.companion else verdict(result, truth)
        for group in ("all", case.room, case.voice):
            counts[group][found] += 1
        if args.show:
            print(
                number, case.voice, case.room, truth.outcome.level, "->", result.outcome.level, f"[{found}]"
            )
            show(result, truth, said)
    for group, own in counts.items():
        print(
            f"{group}: {own.total()} screenings,",
            ", ".join(f"{name} {count}" for name, count in sorted(own.items())),
        )


if __name__ == "__main__":
    main()
