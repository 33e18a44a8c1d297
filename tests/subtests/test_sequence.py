import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.answers import score_of, spoken

from voxcog.device.protocols.loader import load_subtest
from voxcog.device.records.subtests import Series

DIGITS = tuple("0123456789")
DIGIT_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
MONTHS = " ".join(load_subtest("months_backward").expected)
COUNTDOWN = " ".join(load_subtest("countdown").expected)
digit_lists = st.lists(st.sampled_from(DIGITS), min_size=1, max_size=9)


def digits(expected, language="en"):
    return Series(vocabulary=DIGITS, expected=tuple(expected), language=language)


@pytest.mark.parametrize(
    ("answer", "heard"),
    [
        ("357", "357"),
        ("3-5-7", "357"),
        ("3.57", "357"),
        ("Three, five, seven.", "357"),
        ("thirty-five seven", "357"),
        ("um, three, uh, five... seven", "357"),
        ("three five six, no, seven", "357"),
        ("three five six no seven", "357"),
        ("three five six sorry I mean seven", "357"),
        ("3 5 6, no, 3 5 7", "357"),
        ("356, sorry, 357", "357"),
        ("3 9, let me start again, 3 5 7", "357"),
        ("three, five, not six, seven", "357"),
        ("Oh, three five seven. No, that's all.", "357"),
        ("I think it was three five seven", "357"),
        ("Three, five, oh this is a hard one, seven", "357"),
        ("three five, I need to think for a bit, seven", "357"),
        ("three five seven, I have two dogs", "357"),
        ("three five seven I don't remember any more", "357"),
        ("three, five, sorry, I can't remember the rest", "35"),
        ("won to for ate", "1248"),
        ("to, too, for", "224"),
        ("five oh three", "503"),
        ("double three five", "335"),
        ("three three five", "335"),
        ("three and then one", "31"),
        ("I went to the shop for one loaf", ""),
    ],
)
def test_digits_are_heard_as_an_examiner_would(answer, heard):
    assert score_of(digits("357"), answer).heard == tuple(heard)


def test_german_number_words():
    subtest = Series(vocabulary=("2", "21", "12", "37"), expected=("21", "2", "37"), language="de")
    assert score_of(subtest, "äh, einundzwanzig, zwo, zwölf, nein, sieben und dreißig").score == 3


@pytest.mark.parametrize(
    ("answer", "score"), [("3 5 7", 3), ("3 7", 2), ("3 6 7", 2), ("7 5 3", 1), ("1 2 3 4 5 6 7 8 9", 0)]
)
def test_each_slip_costs_one_and_listing_everything_earns_nothing(answer, score):
    assert score_of(digits("357"), answer).score == score


@given(said=digit_lists, key=digit_lists, joiner=st.sampled_from(["", " ", "-", ", "]), spelt=st.booleans())
def test_what_is_heard_depends_on_neither_the_key_nor_the_spelling(said, key, joiner, spelt):
    answer = (joiner or " ").join(DIGIT_WORDS[int(digit)] for digit in said) if spelt else joiner.join(said)
    score = score_of(digits(key), answer)
    assert score.heard == tuple(said)
    assert (score.score == len(key)) == (said == key)


@pytest.mark.parametrize(
    ("name", "answer", "errors"),
    [
        ("countdown", COUNTDOWN, 0),
        ("countdown", COUNTDOWN.replace(" ", ""), 0),
        ("countdown", f"From twenty to one? Right. {COUNTDOWN}", 0),
        ("countdown", COUNTDOWN.replace("15", "15, 15, um,"), 0),
        ("countdown", COUNTDOWN.replace("14", "14, sorry,"), 0),
        ("countdown", COUNTDOWN.replace("15 14", "14, no, 15 14"), 0),
        ("countdown", COUNTDOWN.replace("15 ", ""), 1),
        ("countdown", COUNTDOWN.replace("15", "50"), 1),
        ("countdown", COUNTDOWN.replace("15 14", "14 15"), 1),
        ("countdown", COUNTDOWN.replace("15", "15 16 17 18, oh, 15"), 1),
        ("countdown", "20 19 18 I don't know", 2),
        ("months_backward", MONTHS, 0),
        ("months_backward", MONTHS.lower().replace("june may", "june, may I stop? No. Then comes may,"), 0),
        ("months_backward", MONTHS.replace("July", "July, my birthday is in March,"), 0),
        ("months_backward", MONTHS.replace("October", "let me think, October,"), 0),
        ("months_backward", MONTHS.replace("May", ", may I have a moment,"), 1),
        ("months_backward", MONTHS.replace("October ", ""), 1),
        ("months_backward", " ".join(reversed(MONTHS.split())), 2),
        ("months_backward", "I don't know", 2),
    ],
)
def test_errors_in_a_series(name, answer, errors):
    assert score_of(name, answer).score == errors


def test_a_cue_is_asked_for_only_by_not_getting_going_and_costs_one_error():
    assert score_of("months_backward", "January February March").ask_again
    assert not score_of("months_backward", "December November October July").ask_again
    assert score_of("months_backward", MONTHS, attempt=2).score == 1


@pytest.mark.parametrize(
    ("answer", "score", "lowest", "highest"),
    [
        (MONTHS.replace("July", "July*"), 0, 0, 1),
        (MONTHS.replace("July", "Julie*"), 1, 0, 1),
        (MONTHS.replace("July", "June*"), 1, 0, 1),
        (MONTHS.replace("July", "*"), 1, 0, 1),
        (MONTHS.replace("July ", "").replace("March", "March *"), 1, 1, 1),
    ],
)
def test_doubt_is_scored_both_ways_where_it_could_matter(answer, score, lowest, highest):
    scored = score_of("months_backward", spoken(answer))
    assert (scored.score, scored.lowest, scored.highest) == (score, lowest, highest)
    assert scored.status == ("ok" if lowest == highest else "needs_review")


def test_interference_gives_seconds_and_errors():
    subtest = load_subtest("interference")
    letters = list(subtest.expected)
    letters[4] = subtest.shown[0].split()[4]
    score = score_of(subtest, spoken(" ".join(letters) + " . Was that all right?"))
    assert (score.score, score.details["errors"]) == (29.5, 1)
    assert score.items[0].span.end_s == 0.5


def test_interference_that_is_not_done_scores_the_time_limit():
    subtest = load_subtest("interference")
    assert score_of(subtest, spoken(" ".join(subtest.shown))).score == 60
    assert score_of(subtest, spoken(" ".join(subtest.expected[:10]))).score == 60


@pytest.mark.parametrize(("strays", "lowest"), [("baby baby* baby baby baby baby", 23.5), ("baby " * 6, 60)])
def test_letters_that_ran_together_may_have_been_the_whole_task(strays, lowest):
    subtest = load_subtest("interference")
    score = score_of(subtest, spoken(" ".join((strays, *subtest.expected[12:]))))
    assert (score.lowest, score.highest) == (lowest, 60)


def test_letters_as_a_recogniser_writes_them():
    heard = score_of("interference", "ABBA, a be, wait a minute, A-B, bee, B, no, A").heard
    assert "".join(heard) == "ABBAABABBA"


def test_a_typed_answer_to_a_timed_task_has_errors_but_no_time():
    subtest = load_subtest("number_reading")
    score = score_of(subtest, " ".join(subtest.expected))
    assert (score.score, score.status, score.details["errors"]) == (None, "needs_review", 0)


@pytest.mark.parametrize(
    ("answer", "seconds", "errors"),
    [
        (" ".join(map(str, range(1, 18))), 16.5, 0),
        ("um there are seventeen stars", 3.5, 0),
        ("sixteen, no, seventeen", 2.5, 0),
        ("fifteen", 0.5, 2),
        ("three", 60, 14),
    ],
)
def test_counting_aloud_or_not(answer, seconds, errors):
    score = score_of("counting", spoken(answer))
    assert (score.score, score.details["errors"]) == (seconds, errors)
