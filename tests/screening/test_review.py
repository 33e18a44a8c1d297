import pytest
from support.screenings import FAULTLESS, Room, corrected, credit, ends

from voxcog.device.records.corrections import Credit, Exclusion, Insertion, Rewording, Ruling
from voxcog.device.scoring.review import CorrectionError
from voxcog.models.speech import Span

ADDRESS = "address_recall"


@pytest.fixture
def correct(models):
    return lambda result, subtest, *changes: corrected(result, models, subtest, *changes)


def test_confirming_or_changing_a_doubtful_word_settles_the_outcome(examiner, correct):
    result = Room(examiner).finish(address_recall="George Wilson, Austin*")
    word = result.answer(ADDRESS).hearing.words[-1:]
    confirmed = correct(result, ADDRESS, Rewording(word, "Boston"))
    assert confirmed.outcome.level == "no_concern_found"
    assert correct(result, ADDRESS, Rewording(word, "Austin")).outcome.level == "worth_a_follow_up"
    assert (result.outcome.level, result.corrections) == ("could_not_tell", ())
    assert (confirmed.id, [one.by for one in confirmed.corrections]) == (result.id, ["Nurse"])


def test_a_stale_correction_is_refused(examiner, correct):
    result = Room(examiner).finish(address_recall="George Wilson, Austin")
    change = Rewording(result.answer(ADDRESS).hearing.words[-1:], "Boston")
    with pytest.raises(CorrectionError, match="corrected already"):
        correct(result, ADDRESS, change, change)


def test_an_examiners_voice_is_excluded_from_words_and_speech(examiner, correct):
    result = correct(Room(examiner).finish(), ADDRESS, Exclusion(Span(0, 1.9)))
    assert ends(result, ADDRESS) == (2, 2)
    assert result.answer(ADDRESS).hearing.speech[0].start_s == 2


def test_a_word_under_a_cough_is_put_in_or_ruled_out(examiner, correct):
    result = Room(examiner).finish(months_backward=FAULTLESS["months_backward"].replace("July", "*"))
    (doubt,) = result.answer("months_backward").hearing.doubts
    assert ends(result, "months_backward") == (0, 1)
    assert ends(correct(result, "months_backward", Insertion(doubt.span, "July")), "months_backward") == (
        0,
        0,
    )
    assert ends(correct(result, "months_backward", Exclusion(doubt.span)), "months_backward") == (1, 1)


def test_a_credit_outlasts_a_later_change_to_the_words(examiner, correct):
    result = Room(examiner).finish(address_recall="Gorge Farmer, Austin")
    result = correct(result, ADDRESS, credit(result, ADDRESS, "Garden"))
    result = correct(
        result, ADDRESS, Rewording(result.answer(ADDRESS).hearing.words, "George Wilson, Boston")
    )
    assert ends(result, ADDRESS) == (1, 1)


def test_a_credit_changes_a_storys_units(examiner, correct):
    result = Room(examiner).finish()
    before = result.answer("story").score
    after = correct(result, "story", Credit(before.items[12], True)).answer("story").score
    assert (after.score, set(after.credited) - set(before.credited)) == (before.score + 1, {12})


def test_a_credit_does_not_undo_errors_past_the_cap(examiner, correct):
    result = Room(examiner).finish(countdown=FAULTLESS["countdown"].replace("15 14 13 ", ""))
    credits = [credit(result, "countdown", label) for label in ("15", "14", "13")]
    assert [ends(correct(result, "countdown", *credits[:n]), "countdown") for n in (1, 2, 3)] == [
        (2, 2),
        (1, 1),
        (0, 0),
    ]


def test_crediting_a_misheard_year_takes_its_error_away(examiner, correct):
    result = Room(examiner).finish(year="2017")
    assert ends(correct(result, "year", Credit(result.answer("year").score.items[0], True)), "year") == (0, 0)


def test_staff_may_give_a_score_by_ear_or_withdraw_one(examiner, correct):
    result = Room(examiner).finish(address_recall="<too_noisy>")
    assert correct(result, ADDRESS, Ruling(1)).outcome.level == "no_concern_found"
    assert correct(result, "animals", Ruling("equipment_fault")).answer("animals").score.score is None
    for impossible in (6, -1, 1.5, float("nan")):
        with pytest.raises(CorrectionError, match="whole number from 0 to 5"):
            correct(result, ADDRESS, Ruling(impossible))
