import pytest
from msgspec.structs import replace
from support.answers import score_of, spoken

from voxcog.device.protocols.loader import load_subtest

PICTURES = [picture.names[0] for picture in load_subtest("naming").pictures]


@pytest.mark.parametrize(
    ("answer", "credited"),
    [
        ("George Wilson, 58 Garden Road, Boston.", "George Wilson 58 Garden Boston"),
        ("boston um garden street fifty eight wilson george", "George Wilson 58 Garden Boston"),
        ("George something. He lived in Boston, at number five eight.", "George 58 Boston"),
        ("Henry Wilson, 42 Market Street, Boston", "Wilson Boston"),
        ("George, no, Henry Wilson", "Wilson"),
        ("Henry, sorry, George. I don't remember the street.", "George"),
        ("It wasn't Boston. George.", "George"),
        ("George Wilson, Boston Road", "George Wilson"),
        ("56, 57, 58", ""),
        ("fifty, fifty-eight", "58"),
        ("Boston or Chicago", ""),
        ("Boston or something", "Boston"),
        ("Boston. Sorry, my memory is terrible.", "Boston"),
        ("I was born in Boston, and my brother George is 58 years old", ""),
        ("London, Paris, Rome, Boston, Leeds, York, Denver", ""),
        ("I don't know", ""),
    ],
)
def test_address(answer, credited):
    score = score_of("address_recall", answer)
    assert score.credited == tuple(credited.split())
    assert score.score == 5 - len(score.credited)


def test_german_address():
    assert (
        score_of("address_recall", "Georg Lehmann, Garten Straße achtundfünfzig in Bremen", "de").score == 0
    )


def test_the_address_is_taught_again_until_it_is_whole():
    assert score_of("address_learning", "George Wilson, Boston").ask_again
    assert not score_of("address_learning", "George Wilson, 58 Garden Road, Boston").ask_again


@pytest.mark.parametrize("answer", ["George Wilsen", "George Bomber*", "George *"])
def test_what_may_be_misheard_is_not_surely_an_error(answer):
    score = score_of("address_recall", spoken(answer))
    assert (score.score, score.lowest, score.highest) == (4, 3, 4)


@pytest.mark.parametrize(
    ("answer", "credited"),
    [
        ("keys, a bike, um, a brolly and the key again", "key umbrella bicycle"),
        ("There was a big red apple. I don't remember the rest.", "apple"),
        ("a key, no umbrella, a bell", "key bell"),
        ("I didn't see a hammer, but there was a crown", "crown"),
        ("The chair wasn't there. A carrot.", "carrot"),
        ("key apple I can't think of any more", "key apple"),
        ("A key, an apple. No, that's all.", "key apple"),
        ("No umbrella. A key.", "key"),
        ("My daughter sold her house", ""),
        ("I walked round the house. I noticed a bell.", "bell"),
    ],
)
def test_recall(answer, credited):
    score = score_of("recall", answer)
    assert score.credited == tuple(credited.split())
    assert score.score == 12 - len(score.credited)


def test_german_recall_with_plurals_and_denial():
    score = score_of("recall", "Äpfel, ein Schirm, Möhren, kein Hammer. Das Haus war nicht dabei.", "de")
    assert score.credited == ("Apfel", "Regenschirm", "Karotte")


def test_recognition_counts_misses_and_false_alarms():
    score = score_of(
        "recognition", "Key, yes. Apple, no. Pineapple, yes. The bell and the piano keys. Moon, no."
    )
    assert (score.credited, score.score, score.details["false_alarms"]) == (("key", "bell"), 10, 2)


def test_reading_out_every_picture_recognises_none():
    subtest = load_subtest("recognition")
    score = score_of(subtest, ", ".join(picture.names[0] for picture in subtest.mixed))
    assert (score.score, score.status, score.details["false_alarms"]) == (12, "ok", 36)


def test_naming_is_timed_to_the_last_picture_even_if_it_is_misnamed():
    assert score_of("naming", spoken(" ".join(PICTURES) + ". That was easy enough")).score == 11.5
    misnamed = score_of("naming", spoken(" ".join([*PICTURES[:-1], "hat"])))
    assert (misnamed.score, misnamed.details["errors"]) == (11.5, 1)
    assert score_of("naming", spoken("key apple")).score == 60


def test_description_counts_what_is_in_the_scene():
    score = score_of("description", "A man is running past a house, and there are apples in the tree.")
    assert (score.credited, score.details["words"]) == (("house", "tree", "apple", "runner"), 14)


def test_a_name_that_the_recogniser_spelt_by_ear_is_not_a_certain_error():
    sure = spoken("George Wilson, 58 Autured Road, Boston")
    words = tuple(replace(word, doubtful=True) if word.text == "Autured" else word for word in sure.words)
    assert score_of("address_recall", sure).lowest == 1
    assert score_of("address_recall", replace(sure, words=words)).lowest == 0
