import pytest
from msgspec.structs import replace
from support.answers import spoken
from support.results import TREES
from support.routes import by_files
from support.screenings import (
    ANIMALS,
    Room,
    SiteModels,
    TypedExaminer,
    assessed,
    corrected,
    credit,
    ends,
)

from voxcog.device.languages.wording import ENGLISH
from voxcog.device.records.corrections import Exclusion, Rewording, Ruling, Undo
from voxcog.device.records.evidence import Answer
from voxcog.device.records.hearing import Doubt, typed_hearing
from voxcog.device.reports.outcome import word_outcome
from voxcog.device.scoring.review import CorrectionError
from voxcog.device.study.exports.cases import Case, Disclosure
from voxcog.device.study.exports.rows import MeasureRow
from voxcog.models.messages import message
from voxcog.models.speech import Span

ADDRESS = "address_recall"


def test_a_credit_does_not_move_a_score_that_staff_have_set(models):
    result = corrected(
        assessed(models, month="May", address_recall="George Wilson"), models, ADDRESS, Ruling(1)
    )
    result = corrected(result, models, ADDRESS, credit(result, ADDRESS, "Boston"))
    assert (ends(result, ADDRESS), result.outcome.level) == ((1, 1), "worth_a_follow_up")


def test_a_score_says_what_it_outranks_and_can_be_undone(models):
    original = assessed(models, address_recall="George Wilson, Austin")
    ruled = corrected(original, models, ADDRESS, Ruling(4))
    reworded = corrected(
        ruled, models, ADDRESS, Rewording(original.answer(ADDRESS).hearing.words[-1:], "Boston")
    )
    assert "Nurse set this score" in (warning := word_outcome(reworded, ENGLISH).warnings[0])
    assert warning.endswith("give 2.")
    assert ends(corrected(reworded, models, ADDRESS, Undo(ruled.corrections[0].id)), ADDRESS) == (2, 2)


@pytest.mark.parametrize("said", ["Gorge Wilson, 58 Garden Road, Austin*", "Wilson, 58 Garden Road *"])
def test_ruling_on_every_missed_part_leaves_no_doubt(models, said):
    result = assessed(models, address_recall=said)
    result = corrected(
        result, models, ADDRESS, credit(result, ADDRESS, "Boston", False), credit(result, ADDRESS, "George")
    )
    assert (result.answer(ADDRESS).score.status, ends(result, ADDRESS)) == ("ok", (1, 1))


def test_a_ruling_on_an_item_settles_no_other_doubt(bundle, models):
    room = Room(TypedExaminer(bundle, "en"))
    room.go_on(until="animals")
    room.cut_short(after_s=55)
    result = room.finish(address_learning="<too_noisy>")
    assert ends(result, "animals") == (6, 15)
    assert ends(corrected(result, models, "animals", credit(result, "animals", "spider")), "animals") == (
        6,
        15,
    )
    unlearnt = assessed(models, address_learning="<too_noisy>", address_recall="George")
    assert ends(
        corrected(unlearnt, models, ADDRESS, credit(unlearnt, ADDRESS, "Boston", False)), ADDRESS
    ) == (0, 4)


def test_a_score_leaves_the_other_measures_in_doubt_while_they_hold_the_examiners_words(models):
    hearing = spoken(f"such as a cow {ANIMALS}").with_doubts(
        (Doubt(Span(0, 3.6), message("doubt-examiner")),)
    )
    ruled = corrected(
        assessed(models, animals=Answer(subtest="animals", hearing=hearing)), models, "animals", Ruling(15)
    )
    rows = [row for row in MeasureRow.all_of(Case(None, ruled, Disclosure())) if row.subtest == "animals"]
    assert (ruled.answer("animals").score.status, {row.status for row in rows}) == ("ok", {"needs_review"})
    excluded = corrected(ruled, models, "animals", Exclusion(Span(0, 3.6)))
    assert excluded.answer("animals").measures_status == "ok"


def test_a_correction_that_another_builds_on_cannot_be_undone_first(models):
    result = assessed(models, address_recall="George Austin")
    for text in ("Houston", "Boston"):
        result = corrected(
            result, models, ADDRESS, Rewording(result.answer(ADDRESS).hearing.words[-1:], text)
        )
    first, second = (Undo(one.id) for one in result.corrections)
    with pytest.raises(CorrectionError, match="Undo that one first"):
        corrected(result, models, ADDRESS, first)
    assert corrected(result, models, ADDRESS, second, first).answer(ADDRESS).hearing.text == "George Austin"


def test_the_same_word_twice_in_a_transcript_is_two_words(models):
    result = assessed(models, animals=Answer(subtest="animals", hearing=typed_hearing("cat dog cat")))
    reworded = corrected(
        result, models, "animals", Rewording(result.answer("animals").hearing.words[2:], "cow")
    )
    assert reworded.answer("animals").hearing.text == "cat dog cow"


def test_a_correction_never_drops_the_finding_of_a_model_that_is_not_at_hand(models):
    result = assessed(SiteModels(models, replace(TREES, probability=0.9)))
    assert result.outcome.level == "worth_a_follow_up"
    with pytest.raises(CorrectionError, match="the bundle lacks"):
        corrected(result, models, "month", Ruling(0))


def test_a_timed_transcript_that_staff_rule_unfinished_is_a_finding(bundle, tmp_path, models):
    result = corrected(by_files(bundle, tmp_path, "full"), models, "naming", Ruling(60))
    assert result.outcome.level == "worth_a_follow_up"
