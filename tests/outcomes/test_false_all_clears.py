from datetime import UTC, datetime

import pytest
from msgspec.structs import replace
from support.answers import spoken
from support.screenings import FAULTLESS, PERSON, PICTURES, assessed, corrected, credit, findings, retelling

from voxcog.device.languages.wording import ENGLISH
from voxcog.device.protocols.loader import load_subtest
from voxcog.device.records.hearing import Doubt
from voxcog.device.reports.outcome import word_outcome
from voxcog.device.scoring.models import ScoringModels
from voxcog.models.messages import message
from voxcog.models.speech import Span

TIMED = ("naming", "number_reading", "counting", "interference")
GIVES_UP = "I don't know."


def test_a_faultless_full_screening_is_clear_and_says_what_did_not_count(models):
    result = assessed(models, "full")
    assert result.outcome.level == "no_concern_found"
    assert result.outcome.uncounted == (
        "weekday",
        "day_of_month",
        "words_recognition",
        "recall",
        "recall_delayed",
        "description",
    )
    assert "did not count" in word_outcome(result, ENGLISH).basis[-1]


def test_forgetting_every_picture_and_failing_every_timed_task(models):
    result = assessed(models, "full", **dict.fromkeys((*TIMED, "recall_delayed", "recognition"), GIVES_UP))
    assert (result.outcome.blessed.value, result.outcome.level) == (0, "see_a_clinician")
    assert findings(result) == {("not_recognised", "recognition"), *(("unfinished", name) for name in TIMED)}


@pytest.mark.parametrize(("recognised", "level"), [(7, "no_concern_found"), (6, "worth_a_follow_up")])
def test_half_of_the_pictures_must_be_recognised(models, recognised, level):
    assert assessed(models, "full", recognition=", ".join(PICTURES[:recognised])).outcome.level == level


@pytest.mark.parametrize(
    "answers",
    [
        {"interference": "I don't understand what to do."},
        {"interference": ", ".join(" ".join(load_subtest("interference").shown).split())},
        {"interference": GIVES_UP, "person": replace(PERSON, schooling_years=0)},
        {"number_reading": GIVES_UP, "practice_sight": None},
        {"number_reading": "I can't read."},
    ],
    ids=["says so", "reads them as they stand", "never schooled", "sight unchecked", "cannot read"],
)
def test_a_timed_task_counts_only_if_it_was_understood_and_could_be_read(models, answers):
    result = assessed(models, "full", **answers)
    assert (result.outcome.level, findings(result)) == ("could_not_tell", set())


def test_1986_with_a_poor_story_and_nine_animals(models):
    animals = " ".join(FAULTLESS["animals"].split()[:9])
    person = replace(PERSON, age_years=85, schooling_years=8)
    result = assessed(
        models, person=person, year="1986", story=retelling(2), story_delayed=retelling(1), animals=animals
    )
    assert result.outcome.level == "see_a_clinician"
    assert findings(result) == {
        ("wrong_year", "year"),
        ("little_recalled", "story"),
        ("little_recalled", "story_delayed"),
    }
    assert "our own" in " ".join(word_outcome(result, ENGLISH).basis)


@pytest.mark.parametrize(
    "facts", [{"age_years": 45, "schooling_years": 6}, {"age_years": None}, {"schooling_years": None}]
)
def test_three_animals_need_no_norm(models, facts):
    result = assessed(models, person=replace(PERSON, **facts), animals="dog cat horse")
    assert (result.outcome.level, findings(result)) == ("worth_a_follow_up", {("few_animals", "animals")})
    assert "no norm" in " ".join(word_outcome(result, ENGLISH).basis)


def test_three_animals_in_german(bundle):
    result = assessed(
        ScoringModels(bundle, "de"), "brief", **dict.fromkeys(FAULTLESS) | {"animals": "Hund, Katze, Pferd"}
    )
    assert (result.outcome.level, findings(result)) == ("worth_a_follow_up", {("few_animals", "animals")})


@pytest.mark.parametrize(
    ("day", "said", "level"),
    [(3, "2026", "no_concern_found"), (3, "2025", "worth_a_follow_up"), (20, "2026", "worth_a_follow_up")],
)
def test_last_year_is_allowed_in_the_first_days_of_january(models, day, said, level):
    result = assessed(models, at=datetime(2027, 1, day, 10, 30, tzinfo=UTC), year=said, month="January")
    assert (result.outcome.blessed.value, result.outcome.level) == (4, level)


def test_an_answer_that_someone_else_may_have_given_withholds_the_all_clear(models):
    first = assessed(models).evidence.tries("month")[0]
    helped = spoken("March").with_doubts((Doubt(Span(0, 0.5), message("doubt-another-voice")),))
    result = assessed(models, month=replace(first, hearing=helped))
    assert (result.outcome.level, result.outcome.helped) == ("could_not_tell", ("month",))
    assert (
        corrected(result, models, "month", credit(result, "month", "March")).outcome.level
        == "no_concern_found"
    )
