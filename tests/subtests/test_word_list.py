import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.answers import score_of, spoken

from voxcog.device.languages.folders import builtin_languages
from voxcog.device.languages.mentions import Utterance
from voxcog.device.protocols.forms import all_forms
from voxcog.device.protocols.loader import load_protocol, load_subtest
from voxcog.device.records.evidence import Reading
from voxcog.device.records.hearing import typed_hearing
from voxcog.device.scoring.kinds.registry import vocabulary_for

WORDS = load_subtest("words_1").words
RECOGNITION = load_subtest("words_recognition")
RIGHT = ["yes" if word in WORDS else "no" for word in RECOGNITION.mixed]


def ends(score):
    return score.score, score.lowest, score.highest


@pytest.mark.parametrize(
    ("answer", "recalled", "intrusions", "repeats"),
    [
        ("puzzle, chimney, valley", 3, 0, 0),
        ("Sausages. Um, a needle. Did I say sausage? Oh dear, and there was a jacket.", 3, 0, 1),
        ("finger, banana, office, window", 2, 2, 0),
        ("barrel, no, that's all I can remember", 1, 0, 0),
        ("I don't remember any of them.", 0, 0, 0),
    ],
)
def test_recall_counts_each_word_once(answer, recalled, intrusions, repeats):
    score = score_of("words_delayed", answer)
    assert ends(score) == (recalled,) * 3
    assert (score.details["intrusions"], score.details["repeats"]) == (intrusions, repeats)


@given(st.lists(st.sampled_from([*WORDS, "um", "banana"]), min_size=1, max_size=25))
def test_order_and_repeats_do_not_matter(said):
    if set(said) != {"um"}:
        assert score_of("words_delayed", ", ".join(said)).score == len(set(said) & set(WORDS))


def test_a_word_counts_as_this_person_read_it():
    readings = (Reading("barrel", "beryl"), Reading("needle", "jacket"))
    assert ends(score_of("words_1", spoken("Beryl, jacket"), readings=readings)) == (2, 2, 2)
    assert score_of("words_1", spoken("Beryl, jacket")).score == 1


def test_a_word_of_another_list_may_be_the_recognisers_idea():
    assert ends(score_of("words_1", spoken("puzzle, pudding"))) == (1, 1, 2)


def test_a_file_that_holds_the_reading_is_not_a_perfect_recall():
    score = score_of("words_1", ", ".join([*WORDS, "valley", "office"]), trimmed=True)
    assert (score.score, score.status) == (2, "needs_review")


@pytest.mark.parametrize("language", builtin_languages())
def test_the_forms_are_apart_and_hold_no_animal_or_word_of_another_task(language):
    forms = all_forms(load_protocol("standard", language))
    asked = [word for form in forms for word in form.subtest("words_recognition").mixed]
    assert len(forms) >= 3
    assert len(set(asked)) == 20 * len(forms)
    assert score_of("animals", ", ".join(asked), language).score == 0
    assert len({vocabulary_for(form.subtest("words_1")) for form in forms}) == 1
    for form in forms:
        others = f"{form.subtest('story').text} {form.subtest('address_learning').text}"
        utterance = Utterance(typed_hearing(others).words, language)
        assert not utterance.find([word] for word in form.subtest("words_recognition").mixed)
        assert len({form.subtest(f"words_{trial}").to_read for trial in (1, 2, 3)}) == 3


def test_recognition_counts_hits_and_false_alarms():
    assert ends(score_of(RECOGNITION, ", ".join(RIGHT))) == (20, 20, 20)
    always = score_of(RECOGNITION, ", ".join(["yes"] * 20))
    assert (always.score, always.details) == (10, {"hits": 10, "false_alarms": 10})
    named = " ".join(f"{word}? {said}." for word, said in zip(RECOGNITION.mixed, RIGHT, strict=True))
    assert ends(score_of(RECOGNITION, named)) == (20, 20, 20)


def test_a_missing_answer_does_not_shift_the_others():
    assert score_of(RECOGNITION, ", ".join(RIGHT[1:])).status == "needs_review"
    assert ends(score_of(RECOGNITION, spoken(", ".join(["*", *RIGHT[1:]])), cue_starts_s=range(20))) == (
        19,
        19,
        20,
    )


@pytest.mark.parametrize("answer", ["Yes, no doubt.", "Yes, I didn't forget that.", "No, yes."])
def test_a_remark_does_not_undo_a_yes(answer):
    assert score_of(RECOGNITION, spoken(answer), cue_starts_s=(0,)).heard == ("yes",)


@pytest.mark.parametrize("answer", ["I don't think so.", "No, it was not.", "It wasn't."])
def test_a_no_in_other_words_is_one_no(answer):
    assert score_of(RECOGNITION, spoken(answer), cue_starts_s=(0,)).heard == ("no",)
    assert (
        score_of(RECOGNITION, " ".join(answer if one == "no" else "I think so." for one in RIGHT)).score == 20
    )


def test_an_unsure_repeat_may_be_another_word():
    assert ends(score_of("words_1", spoken("puzzle* puzzle"))) == (1, 1, 2)
