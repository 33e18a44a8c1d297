from msgspec.structs import replace
from support.answers import spoken

from voxcog.device.hearing.editing import pauses_look_cut
from voxcog.device.hearing.examiners_words import find_examiner
from voxcog.device.protocols.loader import load_subtest
from voxcog.models.speech import Span

STORY = load_subtest("story")
RETELLING = (
    "Helen Carter, a retired nurse, took the early train on Tuesday. That is everything that I remember."
)


def flagged(text, subtest=STORY):
    hearing = spoken(text)
    return [
        " ".join(word.text for word in hearing.words if span.overlap_s(word.span))
        for span in find_examiner(subtest, hearing)[0]
    ]


def test_instructions_and_stock_prompts_are_flagged_and_the_retelling_is_not():
    instruction = "Now tell me everything you remember of the story."
    assert flagged(f"{instruction} {RETELLING} Is there anything else? No.") == [
        instruction,
        "Is there anything else?",
    ]
    assert flagged(RETELLING) == []


def test_the_story_being_read_out_is_flagged_although_some_is_misheard():
    (read_out,) = flagged(
        f"{STORY.text.replace('Bristol', 'bristle')} Well. Um. It was about a nurse on a train."
    )
    assert read_out.startswith("Helen Carter,")
    assert read_out.endswith("lemon cake.")


def test_the_story_word_for_word_is_the_examiners_only_if_somebody_replies():
    assert find_examiner(STORY, spoken(STORY.text)) == ([], True)
    assert flagged(f"{STORY.text} I don't remember.")


def test_german_prompts_are_flagged():
    assert flagged("Hund, Katze. Fällt Ihnen noch eins ein? Maus.", load_subtest("animals", "de")) == [
        "Fällt Ihnen noch"
    ]


def test_a_long_recall_without_one_real_silence_looks_voice_activated():
    unbroken = spoken("word " * 50)
    thinking = replace(unbroken, speech=(Span(0, 18), Span(20, 50)), duration_s=50)
    unbroken, fluent = replace(unbroken, duration_s=50), replace(spoken("word " * 20), duration_s=20)
    assert pauses_look_cut(STORY, unbroken)
    assert pauses_look_cut(STORY, replace(fluent, speech=(Span(0, 20),)))
    assert pauses_look_cut(load_subtest("animals"), fluent)
    assert not pauses_look_cut(STORY, thinking)
    assert not pauses_look_cut(STORY, fluent)
    assert not pauses_look_cut(load_subtest("countdown"), unbroken)
