import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from voxcog.device.hearing.listening.listener import Listener
from voxcog.device.protocols.loader import load_subtest
from voxcog.device.records.hearing import Hearing, typed_hearing
from voxcog.device.scoring.kinds.fluency.lexicon import animal_vocabulary
from voxcog.device.scoring.kinds.registry import scorer_for
from voxcog.device.scoring.kinds.scorer import ScoringContext
from voxcog.export.voices import speak
from voxcog.models.errors import VoxcogError
from voxcog.models.speech import SAMPLE_RATE_HZ, Alternative, Word

ANIMALS = load_subtest("animals", "en")


def score(answer, language="en"):
    hearing = typed_hearing(answer) if isinstance(answer, str) else answer
    return scorer_for(replace(ANIMALS, language=language)).mark(hearing, ScoringContext())


def spoken(starts_s, duration_s=60):
    words = tuple(Word(text, start_s, start_s + 0.4) for text, start_s in starts_s.items())
    return Hearing(words=words, duration_s=duration_s)


@pytest.mark.parametrize(
    ("answer", "credited"),
    [
        ("geese wolves puppies foxes mice octopuses", "goose, wolf, puppy, fox, mouse, octopus"),
        ("hippo hippopotamus koala bear koala", "hippopotamus, koala"),
        ("dog terrier cow calf binturong", "dog, terrier, cow, calf, binturong"),
        ("polar bear bear gold fish tiger shark", "polar bear, bear, goldfish, tiger, shark"),
        ("cat, tiger shark, Guinea-Pig, big brown dog", "cat, tiger shark, guinea pig, dog"),
        ("cat girafe elefant guina pig arangatang", "cat, giraffe, elephant, guinea pig, orangutan"),
        ("cat house money carrot boat unicorn dog", "cat, dog"),
        ("Lion. Bare. Tiger. Dear. Oh, dear.", "lion, bear, tiger, deer"),
        ("dog um cat bear with me I can't bear this time flies horse", "dog, cat, horse"),
        ("lion tiger I don't know what that bird is called", "lion, tiger"),
        ("cow pig my son has a hamster", "cow, pig, hamster"),
        ("Oh, I'm no good at this. A dog. My memory is terrible these days.", "dog"),
        ("Guinea. Pig. Sea. Lion.", "guinea pig, sea lion"),
    ],
)
def test_each_different_animal_counts(answer, credited):
    assert ", ".join(score(answer).credited) == credited


@pytest.mark.parametrize(
    ("answer", "credited"),
    [
        ("Mäuse, Maus, Kühe, äh, Löwen, Vögel, Orang Utan", "Maus, Kuh, Löwe, Vogel, Orang-Utan"),
        (
            "Hund, Wahl, Sumpfschildkröte, Wasserhahn, Einhorn, Krokodiel",
            "Hund, Wal, Sumpfschildkröte, Krokodil",
        ),
        ("hund katze mir fällt nichts mehr ein wir fliegen morgen", "Hund, Katze"),
    ],
)
def test_german_animals_count(answer, credited):
    assert ", ".join(score(answer, "de").credited) == credited


@pytest.mark.parametrize("language", ["en", "de"])
def test_every_animal_that_the_recogniser_expects_is_credited(language):
    missed = [name for name in animal_vocabulary(language).entries if score(name, language).score != 1]
    assert missed == []


@pytest.mark.parametrize(
    "answer",
    [
        "One person was killed and two others wounded.",
        "I don't remember the dog's name.",
        "We also need a small plastic snake and a big toy frog for the party on Sunday.",
    ],
)
def test_unrelated_speech_earns_nothing(answer):
    assert score(answer).score == 0


def test_animals_that_are_only_talked_about_are_left_for_review():
    result = score("Well, I have a dog at home and my sister has a cat.")
    assert (result.status, result.score, result.highest) == ("needs_review", 0, 2)


def test_repeats_and_intrusions_are_told_from_asides():
    result = score("dog, table, cats, dogs, what else, did I say cat already, horse")
    assert (result.status, result.score) == ("ok", 3)
    assert (result.details["repeats"], result.details["intrusions"]) == (1, 1)
    assert result.heard == ("dog", "table", "cats", "dogs", "cat", "horse")


def test_clusters_and_switches():
    details = score("cow pig sheep shark whale eagle").details
    assert (details["clusters"], details["switches"], details["mean_cluster_size"]) == (2, 2, 1)


def test_animals_are_counted_in_each_quarter_of_the_minute():
    assert score(spoken({"dog": 1, "cat": 14, "cow": 16, "dogs": 40, "pig": 59})).details["per_15_s"] == (
        2,
        1,
        0,
        1,
    )


def test_a_longer_recording_is_scored_for_a_minute_from_its_first_animal():
    result = score(spoken({"dog": 20, "cat": 75, "cow": 85}, duration_s=120))
    assert result.credited == ("dog", "cat")
    assert result.items[2].note == "too late"


def test_a_pause_parts_two_names():
    assert score(spoken({"spider": 1, "monkey": 3})).score == 2
    assert score(spoken({"spider": 1, "monkey": 1.4})).score == 1


def test_a_spoken_non_animal_may_be_an_animal_misheard():
    result = score(spoken({"Cow.": 1, "Vote.": 3, "She.": 5, "Well.": 7, "Pig.": 9}))
    assert (result.status, result.score, result.highest) == ("needs_review", 2, 4)


def test_a_near_miss_of_the_recogniser_is_credited_with_doubt():
    talk = Word("Talk.", 3, 3.4, alternatives=(Alternative("dog", 0.3),))
    result = score(Hearing(words=(Word("Cat.", 1, 1.4), talk, Word("A", 5, 5.1), Word("packer.", 5.1, 5.6))))
    assert (result.credited, result.lowest) == (("cat", "dog", "alpaca"), 1)


def test_a_spoken_list_is_counted(bundle):
    gap = np.zeros(SAMPLE_RATE_HZ, np.float32)
    said = ("Elephant.", "Tiger.", "Polar bear.", "Tiger.", "Penguin.")
    samples = np.concatenate([part for text in said for part in (gap, speak(text))])
    result = score(Listener(bundle).listen(samples, animal_vocabulary("en")))
    assert result.credited == ("elephant", "tiger", "polar bear", "penguin")
    assert result.details["repeats"] == 1


def test_a_language_without_animals_is_named():
    with pytest.raises(VoxcogError, match='language "it"'):
        score("gatto", "it")


NAMES = ["dog", "zebra", "goat", "polar bear", "owl", "salmon", "wasp"]


@given(
    st.lists(st.sampled_from([*NAMES, "um", "table", "let me think"]), max_size=20),
    st.sampled_from([" ", ", "]),
)
def test_the_count_is_of_different_names_whatever_lies_between(said, separator):
    assert score(separator.join(said)).score == len(set(said) & set(NAMES))


@given(st.text(max_size=40), st.sampled_from(["en", "de"]))
def test_any_text_is_scored(text, language):
    result = score(f"{text} panda {text}", language)
    assert result.lowest <= result.score == len(result.credited) <= result.highest
