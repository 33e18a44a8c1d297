"""Answers as older people give them. The files' values are model-labelled."""

import json
from datetime import datetime
from functools import cache
from pathlib import Path

import pytest

from voxcog.device.protocols.loader import load_subtest
from voxcog.device.records.evidence import Answer, Occasion
from voxcog.device.records.hearing import typed_hearing
from voxcog.device.scoring.assess import assess_answer
from voxcog.device.scoring.models import ScoringModels
from voxcog.models.bundle import Bundle

CASES = Path(__file__).parents[1] / "cases"
models_for = cache(lambda folder, language: ScoringModels(Bundle.open(folder), language))


def score_of(bundle, subtest, text, language="en", args=("--at", "2026-03-14T10:30")):
    options = dict(zip(args[::2], args[1::2], strict=True))
    at = datetime.fromisoformat(options["--at"]).astimezone() if "--at" in options else None
    subtest = load_subtest(subtest, language, int(options.get("--form", 1)))
    answer = Answer(
        subtest=subtest.name, occasion=Occasion(at=at, clock_trusted=True), hearing=typed_hearing(text)
    )
    return assess_answer(subtest, answer, models_for(bundle.folder, language)).score


def test_few_hard_answers_are_wrong_or_doubted(bundle):
    cases = [
        json.loads(line)
        for name in ("answers", "tuning")
        for line in (CASES / f"{name}.jsonl").read_text("utf-8").splitlines()
    ]
    scores = [
        (score_of(bundle, one["subtest"], one["text"], one["language"], one["args"]), one["expected"])
        for one in cases
    ]
    assert sum(not score.lowest <= true <= score.highest for score, true in scores) <= 0.03 * len(cases)
    assert sum(score.score == true for score, true in scores) >= 0.9 * len(cases)
    assert sum(score.is_open for score, _ in scores) <= 0.25 * len(cases)


@pytest.mark.parametrize(
    ("subtest", "text", "expected"),
    [
        ("month", "March. We've just had February.", 0),
        ("month", "It's nearly March.", 1),
        ("year", "It wouldn't be 2026, would it?", 0),
        ("year", "It's not 2026, is it? No.", 1),
        ("time", "It's not quite eleven.", 0),
        ("address_recall", "I don't know. We had a lovely garden.", 5),
        ("recall", "Key, apple. Nothing else rings a bell.", 10),
        ("animals", "Dog, cat, the stripy one like a horse.", 2),
        ("countdown", f"{', '.join(map(str, range(20, -1, -1)))}.", 0),
        (
            "countdown",
            f"20, 19, 18, 19, 20, 19, 18, 17, 16, 17, 18, {', '.join(map(str, range(17, 0, -1)))}",
            1,
        ),
        ("story", "He baked her a cake.", 0),
        ("story", "She baked him a cake.", 1),
        ("story", "She dozed off.", 1),
        ("story", "Didn't she fall asleep?", 1),
        ("story", "She telephoned the student.", 0),
        ("story", "I was a nurse myself, before I retired.", 0),
        ("story", "He fell asleep and left his suitcase under the seat.", 3),
    ],
)
def test_the_answer_is_told_from_what_surrounds_it(bundle, subtest, text, expected):
    assert score_of(bundle, subtest, text).score == expected


def test_two_open_readings_are_asked_about(bundle):
    score = score_of(bundle, "month", "March. It's February.")
    assert (score.lowest, score.highest, score.ask_again) == (0, 1, True)


def test_a_sum_needs_more_than_its_kind_and_a_strict_unit_all_its_words(bundle, tmp_path):
    story = 'kind = "story"\ntext = "Tom lost 20 dollars. A waiter posted his blue scarf."\n'
    story += 'units = ["Tom lost", "20 dollars", "A waiter posted his blue scarf"]\n'
    for name, more, credited in (
        ("a", "", (0, 2)),
        ("b", 'strict = ["A waiter posted his blue scarf"]', (0,)),
    ):
        (path := tmp_path / f"{name}.toml").write_text(story + more)
        assert (
            score_of(bundle, str(path), "Tom lost some money. A waiter posted his scarf.").credited
            == credited
        )
