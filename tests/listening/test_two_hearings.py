from unittest.mock import Mock

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from support.answers import NOW, spoken
from support.routes import printed
from support.screenings import Room, assessed, ends
from support.scripted_person import said

from voxcog.device.hearing.audio.files import write_audio
from voxcog.device.hearing.listening.comparing import weighed_together
from voxcog.device.records.evidence import Answer, Occasion
from voxcog.device.records.hearing import Doubt, Vocabulary
from voxcog.device.scoring.examiner import Examiner
from voxcog.device.scoring.models import ScoringModels
from voxcog.models.messages import message

DIGITS = Vocabulary(frozenset("0123456789"))
texts = st.lists(st.sampled_from(["two", "three", "35", "um", "I don't"]), max_size=8).map(" ".join)


def at_risk(text, *risks):
    hearing = spoken(text)
    risks = risks or [0.1] * len(hearing.words)
    return replace(
        hearing, words=tuple(replace(one, risk=risk) for one, risk in zip(hearing.words, risks, strict=True))
    )


def together(second, first, independent=True):
    return weighed_together(second, first, DIGITS, "en", independent).words


def test_agreement_lowers_a_risk_only_between_two_models():
    hearing = at_risk("three", 0.15)
    assert together(hearing, hearing)[0].risk < 0.15 == together(hearing, hearing, False)[0].risk


def test_the_surer_word_wins_a_dispute_and_stays_doubtful():
    for second, first in ((("two", 0.7), ("three", 0.01)), (("three", 0.01), ("two", 0.7))):
        (word,) = together(at_risk(*second), at_risk(*first))
        assert (word.text, word.doubtful, word.alternatives[0].text) == ("three", True, "two")


@given(texts, texts)
def test_two_hearings_give_ordered_words_and_differ_only_in_doubt(second, first):
    words = together(at_risk(second), at_risk(first))
    assert [one.start_s for one in words] == sorted(one.start_s for one in words)
    assert all(one.doubtful or one.text in second.split() for one in words)
    assert [one.text for one in together(at_risk(second), at_risk(second))] == second.split()


def test_what_only_the_first_heard_does_not_vanish():
    words = together(at_risk("two"), at_risk("two three"))
    assert [(one.text, one.doubtful) for one in words] == [("two", False), ("three", True)]


def test_a_small_risk_counts_only_against_a_word_that_misses_the_key(bundle):
    models = ScoringModels(bundle, "en")
    for text, expected in (("six nine three", (3, 3)), ("six nine two", (2, 3))):
        answer = Answer(subtest="practice", hearing=at_risk(text, 0.05, 0.05, 0.05))
        assert ends(assessed(models, "brief", practice=answer), "practice") == expected


def test_an_echo_of_another_voice_is_no_all_clear(bundle):
    hearing = spoken("George Wilson, George Wilson, 58 Garden Road, Boston")
    helper = tuple(Doubt(word.span, message("doubt-another-voice")) for word in hearing.words[:2])
    answer = Answer(subtest="address_recall", hearing=hearing.with_doubts(helper))
    result = assessed(ScoringModels(bundle, "en"), "brief", address_recall=answer)
    assert (ends(result, "address_recall"), result.outcome.level) == ((0, 2), "could_not_tell")
    assert message("given-helped") in result.answer("address_recall").warnings


def test_answers_are_heard_again_while_the_screening_goes_on(bundle):
    administration = Room(Examiner(bundle, "en"), "brief").administration
    administration.answer(said("six, nine, three,"))
    administration.background.wait()
    result = administration.finish()
    hearing = result.answer("practice").hearing
    assert (hearing.provenance.careful, hearing.provenance.path, ends(result, "practice")) == (
        True,
        "fast",
        (3, 3),
    )


def test_a_device_short_of_memory_goes_without_the_second_recogniser(bundle, monkeypatch):
    monkeypatch.setattr("voxcog.models.whisper.part.SECOND_ROOM", 10**6)
    assert not Examiner(bundle, "en").listener.has_second


def test_careful_transcription_uses_both(bundle, tmp_path):
    write_audio(path := tmp_path / "one.wav", said("She took the early train."))
    (row,) = printed("transcribe", path, "--careful", "--bundle", bundle.folder)[1]
    assert (row["text"], row["careful"]) == ("She took the early train.", True)


def heard_twice(models, name, first, second, risk):
    one, other = (at_risk(text, *[risk] * len(text.split())) for text in (first, second))
    answer = Answer(subtest=name, hearing=one, second_hearing=weighed_together(other, one, None, "en", True))
    return ends(
        assessed(models, "classic", **{name: replace(answer, occasion=Occasion(at=NOW, clock_trusted=True))}),
        name,
    )


def test_a_dispute_is_settled_neither_by_the_key_nor_against_the_person(bundle):
    models = ScoringModels(bundle, "en")
    assert heard_twice(models, "year", "2017", "2027", 0.4) == (0, 1)
    assert (
        heard_twice(models, "address_recall", "George Wilson, Boston", "George Wilson, not Boston", 0.01)[0]
        == 2
    )
    assert (
        heard_twice(
            models, "story", "Helen Carter. She fell asleep.", "Helen Carter. She sold a sheep.", 0.01
        )[1]
        >= 2
    )


def test_a_second_recogniser_that_fails_gives_way_to_the_reference(bundle, monkeypatch):
    listener, samples = Examiner(bundle, "en").listener, said("six,")
    first = listener.listen(samples, DIGITS)
    assert listener.has_second
    monkeypatch.setattr(listener._second_model, "transcribe", Mock(side_effect=MemoryError))
    assert (
        listener.listen_again(samples, DIGITS, first, message("reference-doubt")).provenance.path
        == "reference"
    )
    assert not Examiner(bundle, "en", message("reference-asked")).has_second
