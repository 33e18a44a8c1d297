import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from support.answers import score_of, spoken

from voxcog.device.protocols.loader import load_subtest
from voxcog.device.records.subtests import Fluency, Orientation, Questionnaire
from voxcog.device.scoring.kinds.registry import scorer_for

FORWARD, BACKWARD = load_subtest("span_forward"), load_subtest("span_backward")


def wrong(trial):
    return f"{trial[2]} {trial[0]}{trial[3:]}"


@given(st.lists(st.booleans(), min_size=14, max_size=14))
def test_span_counts_right_trials_until_two_of_a_length_fail(rights):
    stop = next((at + 2 for at in range(0, 14, 2) if not any(rights[at : at + 2])), 14)
    said = [one if right else wrong(one) for one, right in zip(FORWARD.trials, rights, strict=True)]
    score = score_of(FORWARD, ". ".join(said[:stop]) + ".")
    assert (score.score, score.status) == (sum(rights[:stop]), "ok")


def test_backward_span_wants_the_reverse():
    assert score_of(BACKWARD, ". ".join(BACKWARD.trials[:2]) + ".").score == 0
    assert score_of(BACKWARD, ". ".join(one[::-1] for one in BACKWARD.trials)).score == 14


def test_a_trial_that_may_be_misheard_does_not_end_the_span():
    first, second = (wrong(one) for one in FORWARD.trials[:2])
    assert not scorer_for(FORWARD).goes_on([spoken(first), spoken(second)])
    assert scorer_for(FORWARD).goes_on([spoken(first), spoken(f"{second} *")])


@pytest.mark.parametrize(
    ("name", "answer", "count"),
    [
        ("letter_f", "fish, fog, fish, fly, flying, phone, France, fork", 4),
        ("letter_l", "Lamp, lemon. Oh, this is hard. Love, loving, lake.", 4),
        ("vegetables", "carrots, peas, courgette, zucchini, sweet potato, potatoes", 5),
    ],
)
def test_fluency_for_a_letter_or_another_category(name, answer, count):
    assert score_of(name, answer).score == count


def test_a_word_that_a_sites_list_lacks_is_left_to_staff():
    tools = Fluency(category="tools", members=("hammer", ("spanner", "wrench")))
    score = score_of(tools, "hammer, wrench, spanner, chisel")
    assert (score.score, score.lowest, score.highest) == (2, 2, 3)


def test_a_category_without_its_members_is_refused():
    with pytest.raises(ValueError, match="members"):
        Fluency(category="vegetables")


@pytest.mark.parametrize(
    ("name", "answer", "errors"),
    [
        ("weekday", "It's Sunday.", 0),
        ("weekday", "Saturday, no, Sunday.", 0),
        ("weekday", "Monday", 1),
        ("day_of_month", "Sunday the fourteenth of March", 0),
        ("day_of_month", "March 14th, 2027", 0),
        ("day_of_month", "the fourth", 1),
        ("day_of_month", "14/3/2027", 0),
        ("day_of_month", "3/14", 0),
        ("day_of_month", "4.3.2027", 1),
        (Orientation(asks="place", accepted=("Elm Street surgery", "the doctor's")), "At the doctor's.", 0),
        (Orientation(asks="place", accepted=("Elm Street surgery",)), "I'm at home.", 1),
    ],
)
def test_weekday_date_and_place(name, answer, errors):
    score = score_of(name, answer)
    assert (score.score, score.status) == (errors, "ok")


def test_the_month_of_a_german_date_is_not_its_day():
    assert score_of("day_of_month", "der vierzehnte Dritte", "de").score == 0


@pytest.mark.parametrize("answer", ["Leeds or Bradford", "Leeds, London, Paris, York"])
def test_guesses_at_the_place_earn_nothing(answer):
    assert score_of(Orientation(asks="place", accepted=("Leeds",)), answer).score == 1


def test_saying_a_span_twice_is_right_and_giving_up_is_an_error():
    first, second = FORWARD.trials[:2]
    assert score_of(FORWARD, spoken(f"{first} {first}"), cue_starts_s=(0,)).items[0].credited
    score = score_of(FORWARD, f"{first}. {second}. I don't know. I don't know.")
    assert (score.score, score.status) == (2, "ok")


def test_a_sign_needs_its_threshold():
    with pytest.raises(ValueError, match="shows_from"):
        Questionnaire(items=("Worse?",), options=("No", "Yes"), shows="decline")


def test_naming_can_be_scored_by_the_number_right():
    naming = replace(load_subtest("naming"), measure="correct")
    score = score_of(naming, ", ".join(picture.names[-1] for picture in naming.pictures[:5]))
    assert (score.score, score.scale.unit, score.status) == (5, "correct", "ok")


def test_an_unsure_remark_of_small_words_may_be_an_animal():
    paused = spoken("dog, cat, you* are*")
    *before, you, are = paused.words
    in_one_breath = replace(paused, words=(*before, replace(you, end_s=are.start_s), are))
    scores = [score_of("animals", hearing) for hearing in (in_one_breath, paused)]
    assert [(score.score, score.highest) for score in scores] == [(2, 3), (2, 4)]
