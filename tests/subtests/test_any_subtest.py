"""What holds for every kind that needs no embedder."""

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.answers import score_of, spoken

from voxcog.device.protocols.loader import load_forms, load_protocol
from voxcog.device.records.scores import SubtestScore
from voxcog.device.scoring.kinds.registry import scorer_for, vocabulary_for

SUBTESTS = [
    subtest
    for language in ("en", "de")
    for subtest in load_protocol("full", language).spoken_subtests
    if not scorer_for(subtest).needs_embedder
]
UNRELATED = {
    "en": "May I ask one thing? I went to the shop for a loaf, and it may be closed for two weeks.",
    "de": "Darf ich etwas fragen? Ich wollte am Wochenende einkaufen, aber der Laden hat zwei Wochen zu.",
}
WORDS = "no not or sorry um , . 3 20 twenty one to a be May März key Boston road half past am 2027 * ² ٣"
every_subtest = pytest.mark.parametrize("subtest", SUBTESTS, ids=lambda one: f"{one.language}-{one.name}")


@every_subtest
def test_unrelated_speech_earns_nothing_and_silence_is_not_a_zero(subtest):
    score = score_of(subtest, spoken(UNRELATED[subtest.language]))
    assert score.credited == ()
    assert score.score == (0 if score.scale.higher_is_better else score.scale.most)
    silent = score_of(subtest, "")
    assert (silent.status, silent.score, silent.lowest, silent.highest) == (
        "no_response",
        None,
        0,
        score.scale.most,
    )


@pytest.mark.parametrize("subtest", SUBTESTS[: len(SUBTESTS) // 2], ids=lambda one: one.name)
@given(words=st.lists(st.sampled_from(WORDS.split()) | st.text(min_size=1, max_size=4), max_size=15))
def test_any_answer_gives_a_score_within_its_limits_that_can_be_stored(subtest, words):
    score = score_of(subtest, spoken(" ".join(words)))
    assert 0 <= score.lowest <= (score.lowest if score.score is None else score.score) <= score.highest
    assert score.highest <= score.scale.most
    assert msgspec.json.decode(msgspec.json.encode(score), type=SubtestScore) == score


@pytest.mark.parametrize(
    "name", ["practice", "address_recall", "recall", "recognition", "counting", "interference"]
)
def test_neither_the_vocabulary_nor_what_is_heard_depends_on_the_form(name):
    forms = load_forms(name, "en")
    answer = "George Walker, 58, a key, the banana, 6 9 3, A B"
    assert len({vocabulary_for(form) for form in forms}) == 1
    assert len({score_of(form, answer).heard for form in forms}) == 1


def test_not_hearing_or_seeing_differs_from_not_knowing():
    assert score_of("month", "Sorry, I can't hear you").status == "could_not_hear"
    assert score_of("naming", "I can't see them without my glasses").status == "could_not_see"
    assert score_of("month", "um...").status == "no_response"
    assert score_of("month", "I don't know").score == 1
    assert score_of("month", "I can't hear well, but it's March").score == 0
