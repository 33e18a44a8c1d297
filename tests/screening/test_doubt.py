import pytest
from msgspec.structs import replace
from support.answers import score_of, spoken

from voxcog.device.protocols.loader import load_subtest
from voxcog.device.records.hearing import Doubt
from voxcog.device.scoring.doubt import weighed_by_key
from voxcog.models.speech import Span


def still_doubtful(name, hearing, first=None):
    subtest = load_subtest(name)
    scores = score_of(subtest, hearing), score_of(subtest, first or hearing)
    return [word.text for word in weighed_by_key(subtest, hearing, *scores).words if word.doubtful]


@pytest.mark.parametrize(
    ("name", "said", "expected"),
    [
        ("address_recall", "George* Smith* Boston*", ["Smith"]),
        ("months_backward", "December* November October* August July", ["October"]),
        ("animals", "dog* cat table* cat*", ["table", "cat"]),
    ],
)
def test_only_a_word_that_hits_the_key_loses_its_doubt(name, said, expected):
    assert still_doubtful(name, spoken(said)) == expected


def test_doubt_stays_where_the_paths_differ_or_another_voice_may_have_helped():
    hearing = spoken("George* Boston*")
    assert still_doubtful("address_recall", hearing, first="George Austin") == ["Boston"]
    helped = replace(hearing, doubts=(Doubt(Span(0, 0.5), "another voice"),))
    assert still_doubtful("address_recall", helped) == ["George"]


def test_an_unlikely_month_may_be_the_recogniser_mending_the_series():
    hearing = spoken("December November* October September")
    words = tuple(replace(word, confidence=0.2) for word in hearing.words)
    assert still_doubtful("months_backward", replace(hearing, words=words)) == ["November"]
