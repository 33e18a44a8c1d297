import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from voxcog.device.hearing.listening.listener import Listener
from voxcog.device.records.hearing import Doubt, Hearing, typed_hearing
from voxcog.device.records.subtests import Story
from voxcog.device.scoring.kinds.registry import scorer_for
from voxcog.device.scoring.kinds.scorer import ScoringContext
from voxcog.device.scoring.kinds.story.reading import read
from voxcog.export.voices import speak
from voxcog.models.embedder import Embedder
from voxcog.models.errors import VoxcogError
from voxcog.models.speech import Span, Word


def story_of(*units, language="en"):
    return Story(name="story", text=" ".join(units), units=units, language=language)


FERRY = story_of("Nora missed the early ferry.", "A baker gave her a lift.")
CONCERT = story_of(
    "Leo Brandt,",
    "a plumber",
    "from Dublin,",
    "walked his dog",
    "on Friday.",
    "The dog was called Pepper.",
    "He did not lock the gate",
    "and twelve goats escaped.",
    "He phoned his sister",
    "and they searched until dark.",
)


@pytest.fixture(scope="module")
def score(bundle):
    embedder = Embedder(bundle, "en")

    def scorer(story, answer):
        hearing = typed_hearing(answer) if isinstance(answer, str) else answer
        return scorer_for(story).mark(hearing, ScoringContext(embedder=embedder))

    return scorer


@pytest.mark.parametrize("story", [FERRY, CONCERT])
def test_the_story_itself_earns_everything(score, story):
    result = score(story, story.text)
    assert (result.status, result.lowest) == ("ok", len(story.units))
    assert result.details["verbatim"] == result.details["verbatim_most"]


@pytest.mark.parametrize(
    ("answer", "credited"),
    [
        ("um nora uh missed the the early ferry and a baker gave her a ride", (0, 1)),
        ("A baker gave her a lift after Nora missed the ferry.", (0, 1)),
        ("She didn't catch the boat and got a ride from the baker.", (0, 1)),
        ("I don't remember her name but she missed the ferry.", (0,)),
        ("I can't remember why Nora missed the ferry.", (0,)),
        ("I don't remember anything about a ferry or a baker.", ()),
        ("Nora missed her mother.", ()),
        ("The baker sold bread. The ferry sank.", ()),
    ],
)
def test_gist_is_credited_and_mere_words_are_not(score, answer, credited):
    assert score(FERRY, answer).credited == credited


@pytest.mark.parametrize(
    ("story", "answer", "unit", "note"),
    [
        (FERRY, "Nora did not miss the ferry.", 0, "denied"),
        (FERRY, "Nora caught the early ferry.", 0, "the opposite"),
        (FERRY, "The baker missed the ferry.", 0, "said of someone else"),
        (FERRY, "Nora gave the baker a lift.", 1, "roles reversed"),
        (CONCERT, "Leo walked his dog and he locked the gate.", 6, "negation left out"),
        (CONCERT, "The goats escaped and he phoned his brother.", 8, "wrong detail"),
        (CONCERT, "He walked his dog on Friday, no, Monday.", 4, "taken back"),
    ],
)
def test_right_words_in_a_wrong_claim_earn_nothing(score, story, answer, unit, note):
    item = score(story, answer).items[unit]
    assert (item.credited, item.note) == (False, note)


def test_another_day_or_town_is_no_paraphrase(score):
    assert score(CONCERT, "Leo Brandt, a plumber from Belfast, walked his dog on Monday.").credited == (
        0,
        1,
        3,
    )


def test_a_misheard_name_is_doubtful(score):
    name, _, town = score(CONCERT, "Leo Grant, a plumber from Durban, walked his dog.").items[:3]
    assert name.credited
    assert name.doubtful
    assert (town.credited, town.doubtful) == (False, True)


def test_a_forgotten_name_is_not_recalled(score):
    assert score(CONCERT, "A plumber walked his dog. I don't remember the dog's name.").credited == (1, 3)


def test_a_paraphrase_earns_gist_and_few_words(score):
    result = score(
        CONCERT, "Some goats ran away, so he rang his sister and they looked for them till nightfall."
    )
    assert result.credited == (7, 8, 9)
    assert result.details["verbatim_words"] == ("goats", "sister")


@pytest.mark.parametrize(
    "answer",
    [
        "Sorry, could you say that again? I wasn't listening.",
        "The weather has been awful, and I was going to do the garden on Friday.",
        "They all give them to him.",
        "one two three four five six seven eight nine ten eleven twelve",
        "the and of",
    ],
)
@pytest.mark.parametrize("story", [FERRY, CONCERT])
def test_unrelated_speech_earns_nothing(score, story, answer):
    result = score(story, answer)
    assert (result.score, result.details["verbatim"]) == (0, 0)


def test_chance_fits_do_not_add_up_over_a_long_ramble(score):
    filler = "Prices keep rising, the buses are slow, it was different before, nobody writes letters. "
    near_misses = ("We walked a lot.", "My sister is abroad.", "A plumber is dear.", "It gets dark early.")
    assert score(CONCERT, " ".join(f"{filler}{remark}" for remark in near_misses * 3)).score == 0


def test_a_zero_is_doubtful_when_something_came_near(score):
    result = score(FERRY, "Something about a ferry.")
    assert (result.status, result.score, result.highest) == ("needs_review", 0, 1)


def test_a_unit_carries_its_words_span_and_doubt(score):
    said = ["well", "Nora", "missed", "the", "ferry"]
    words = tuple(Word(text, at, at + 0.5, doubtful=text == "ferry") for at, text in enumerate(said))
    result = score(FERRY, Hearing(words=words))
    assert (result.items[0].words, result.items[0].span) == ((1, 2, 3, 4), Span(1, 4.5))
    assert (result.status, result.lowest, result.score) == ("needs_review", 0, 1)


def test_a_stretch_that_was_not_made_out_may_hold_a_unit(score):
    hearing = replace(typed_hearing(FERRY.units[0]), doubts=(Doubt(Span(3, 5), "looped"),))
    assert score(FERRY, hearing).highest == 2


def test_a_language_without_word_lists_is_scored(score):
    story = story_of("Marco ha perso il traghetto", "Un fornaio gli ha dato un passaggio", language="it")
    assert score(story, "Marco ha perso il traghetto").credited == (0,)


def test_german_is_read_with_its_negation_and_verb_forms():
    def terms(text):
        return {term.stem: term.negated for term in read(typed_hearing(text).words, "de", frozenset()).terms}

    assert terms("Sie fand den Schirm nicht") == terms("Sie hat den Schirm nicht gefunden") | {"schirm": True}
    assert "fahr" not in terms("Den Fahrer habe ich vergessen")


def test_a_spoken_retelling_is_scored(bundle, score):
    hearing = Listener(bundle).listen(speak("He walked his dog on Friday, and the goats escaped."))
    assert score(CONCERT, hearing).credited == (3, 4, 7)


def test_an_endless_answer_is_refused(score):
    with pytest.raises(VoxcogError, match="limit is 5000"):
        score(FERRY, "ferry " * 5001)


PIECES = st.sampled_from([*CONCERT.text.split(), "not", "no,", "um", "I forget", "?", "12", "ü", "…"])


@given(
    units=st.lists(st.lists(PIECES, min_size=1, max_size=4), min_size=1, max_size=3),
    answer=st.lists(PIECES, max_size=8),
)
def test_any_story_and_answer_give_a_consistent_score(score, units, answer):
    hearing = typed_hearing(" ".join(answer))
    result = score(story_of(*map(" ".join, units)), hearing)
    assert 0 <= result.lowest <= result.score == len(result.credited) <= result.highest <= len(units)
    assert all(index < len(hearing.words) for item in result.items for index in item.words)
