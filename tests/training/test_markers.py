from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.cohorts import STORY

from voxcog.device.records.hearing import Hearing, typed_hearing
from voxcog.device.scoring.markers.catalogue import MARKERS, PLAIN_MARKERS
from voxcog.device.scoring.markers.dictionary import Dictionary
from voxcog.device.scoring.markers.measure import MarkerTools, compute_markers, marker_tools
from voxcog.device.scoring.markers.syntax import has_parser, syntax_markers
from voxcog.device.scoring.markers.voice import has_praat, voice_markers
from voxcog.models.embedder import Embedder
from voxcog.models.speech import SAMPLE_RATE_HZ, Span


@pytest.fixture(scope="module")
def tools(bundle):
    return marker_tools(bundle, "en", Embedder(bundle, "en"))


def markers_of(text, tools, story=""):
    return compute_markers(typed_hearing(text), tools, story)


def test_rates_and_pauses_come_from_the_waveform(tools):
    words = typed_hearing("She baked forty lemon cakes.").words
    # The gap of 0.1 s is a closure, not a pause, and the first 2 s are not part of the answer.
    markers = compute_markers(Hearing(words=words, speech=(Span(2, 3), Span(3.1, 4), Span(6, 7))), tools)
    assert markers["speech_rate"] == pytest.approx(5 / 5)
    assert markers["articulation_rate"] == pytest.approx(7 / 3)
    assert (markers["pause_mean_s"], markers["pause_per_word_s"], markers["pause_rate"]) == (2, 0.5, 0.2)


def test_what_cannot_be_computed_is_missing(tools):
    assert set(markers_of("um", tools, STORY.text).values()) == {None}
    typed = markers_of("she took the train", tools)
    assert [typed[name] for name in ("speech_rate", "pause_rate", "sentence_count", "informativeness")] == [
        None
    ] * 4
    unknown = markers_of("Hän ei tullut.", MarkerTools("fi", Dictionary(), None))
    assert [unknown[name] for name in ("negation_rate", "word_frequency", "word_count")] == [None, None, 3]


def test_typed_and_recognised_spellings_give_the_same_markers(tools):
    typed = markers_of("um she didn't find FORTY photographs.", tools, STORY.text)
    assert typed == markers_of("She did not find 40 photographs.", tools, STORY.text)


def test_vague_speech_is_less_informative_and_uses_commoner_words(tools):
    exact = markers_of("A nurse left her suitcase on the train. A student telephoned.", tools, STORY.text)
    vague = markers_of("Some woman left a thing. Then a man did something.", tools, STORY.text)
    assert exact["informativeness"] > vague["informativeness"] + 0.2
    assert exact["word_frequency"] < vague["word_frequency"]
    assert (exact["sentence_count"], exact["sentence_length"]) == (2, 5.5)


@given(st.text())
def test_any_text_gives_finite_markers_or_none(text):
    markers = markers_of(text, MarkerTools("en", Dictionary(), None))
    assert markers.keys() == PLAIN_MARKERS.keys()
    assert all(value is None or np.isfinite(value) for value in markers.values())


def test_the_full_set_is_the_catalogue(tools):
    assert markers_of("She left.", replace(tools, full=True)).keys() == MARKERS.keys()


@pytest.mark.skipif(not has_parser("en"), reason="needs the markers extra and spaCy's English pipeline")
def test_syntax_rates_count_tags_and_relations():
    markers = syntax_markers(typed_hearing("Um, Helen baked him a cake."), "en")
    assert [markers[f"{name}_rate"] for name in ("proper_noun", "pronoun", "subject", "object")] == [
        0.2,
        0.2,
        0.2,
        0.4,
    ]


@pytest.mark.skipif(not has_praat(), reason="needs the markers extra")
def test_praat_finds_the_pitch_and_the_roughness_of_a_made_up_voice():
    def voice(wobble):
        rng = np.random.default_rng(0)
        periods = rng.normal(SAMPLE_RATE_HZ / 125, wobble, 150).round().astype(int)
        pulses = [np.exp(-np.arange(n) / 25) * np.sin(np.arange(n) * 0.25) for n in periods]
        sound = np.pad(np.concatenate(pulses), 4000) / 2
        return voice_markers((sound + rng.normal(0, 1e-3, len(sound))).astype(np.float32), [Span(0.25, 1.4)])

    steady, rough = voice(0), voice(2)
    assert steady["f0_mean_hz"] == pytest.approx(125, abs=1)
    assert rough["jitter_local"] > 0.01 > 5 * steady["jitter_local"]
    assert steady["hnr_db"] > rough["hnr_db"] + 5
