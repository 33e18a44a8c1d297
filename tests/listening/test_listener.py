"""The real recogniser on synthetic speech."""

from functools import cache
from itertools import pairwise

import numpy as np
import pytest
from support.sounds import alarm, fan

from voxcog.device.hearing.audio.spans import find_speech
from voxcog.device.hearing.listening.comparing import comparable
from voxcog.device.languages.normaliser import normalise
from voxcog.device.records.hearing import Vocabulary
from voxcog.export.voices import speak
from voxcog.models.speech import SAMPLE_RATE_HZ

DIGITS = Vocabulary(frozenset("0123456789"))
SENTENCES = (
    "The old man opened the garden gate and walked slowly down the hill to see his daughter.",
    "She was waiting at the station with a basket of apples and a letter from her brother.",
    "They had soup and fresh bread for lunch, and after that it began to rain.",
    "Everyone stayed inside, and the children played cards until it was time to go home.",
    "In the morning the river was high, so the bus had to take the long road through the forest.",
    "Nobody minded, because the driver knew a great many songs and was happy to sing them all.",
    "When they reached the town, the market was already closed and the streets were quiet.",
)
said = cache(speak)


def joined(texts, gap_s):
    gap = np.zeros(round(gap_s * SAMPLE_RATE_HZ), np.float32)
    samples = np.concatenate([gap, *(part for text in texts for part in (said(text), gap))])
    return samples + np.random.default_rng(0).normal(0, 2e-4, len(samples)).astype(np.float32)


def items(hearing, vocabulary=DIGITS):
    return [token.text for token in comparable(hearing.words, vocabulary, "en")]


def test_speech_past_30_seconds_loses_and_doubles_no_word(listener):
    samples = joined(SENTENCES, 0.3)
    hearing = listener.listen(samples)
    assert hearing.duration_s > 35
    assert normalise(hearing.text, "en") == normalise(" ".join(SENTENCES), "en")
    assert hearing.provenance.path == "fast"
    assert all(before.end_s <= after.start_s for before, after in pairwise(hearing.words))


@pytest.mark.parametrize("pause_s", [0.3, 1, 3, 10])
def test_an_inserted_pause_is_measured_and_holds_no_word(listener, pause_s):
    first, second = said("She came home."), said("Dinner was ready.")
    first, second = first[: round(find_speech(first)[-1].end_s * SAMPLE_RATE_HZ)], second
    hearing = listener.listen(np.concatenate([np.pad(first, (0, round(pause_s * SAMPLE_RATE_HZ))), second]))
    pause = max(hearing.pauses, key=lambda span: span.duration_s)
    assert pause.duration_s == pytest.approx(pause_s, abs=0.15)
    assert [word.end_s <= pause.start_s for word in hearing.words] == [True] * 3 + [False] * 3
    assert not any(pause.overlap_s(word.span) for word in hearing.words)


@pytest.mark.parametrize("vocabulary", [None, DIGITS])
@pytest.mark.parametrize(
    "samples",
    [np.zeros(0), np.zeros(10), np.zeros(80_000), fan(8), alarm(5)],
    ids=lambda samples: len(samples),
)
def test_silence_and_noise_give_no_words(listener, samples, vocabulary):
    hearing = listener.listen(samples.astype(np.float32), vocabulary)
    assert (hearing.words, hearing.speech) == ((), ())


def test_the_same_audio_gives_the_same_hearing(listener):
    samples = joined(SENTENCES[:1], 0.3)
    assert listener.listen(samples) == listener.listen(samples.copy())


@pytest.mark.parametrize(
    ("texts", "vocabulary"), [(SENTENCES[:5], None), (("Seven.", "Four.", "Nine.", "Seven."), DIGITS)]
)
def test_listening_live_gives_what_the_recording_gets(listener, texts, vocabulary):
    samples = joined(texts, 1.0)
    listener.live()
    whole = listener.listen(samples, vocabulary)
    live = listener.live(vocabulary)
    for start in range(0, len(samples), 1234):
        live.feed(samples[start : start + 1234])
    assert live.finish() == whole


def test_a_repetitive_list_keeps_its_count(listener):
    order = "7747477744477474"
    hearing = listener.listen(joined([{"7": "Seven.", "4": "Four."}[digit] for digit in order], 0.2), DIGITS)
    assert items(hearing) == list(order)


def test_a_skipped_month_is_not_put_back(listener):
    months = ["December", "November", "September", "August", "October", "July"]
    vocabulary = Vocabulary(frozenset([*months, "January", "February", "March", "April", "May", "June"]))
    hearing = listener.listen(joined([f"{month}." for month in months], 0.4), vocabulary)
    assert items(hearing, vocabulary) == [month.lower() for month in months]


def test_an_aside_is_not_forced_into_the_vocabulary(listener):
    hearing = listener.listen(joined(["Seven.", "I am sorry, I have lost my place.", "Nine."], 0.7), DIGITS)
    assert " ".join(items(hearing)) == "7 i am sorry i have lost my place 9"


def test_states_come_from_the_speech_alone(listener):
    samples = joined(["She came home."], 10)
    hearing, states = listener.listen_with_states(samples, find_speech(samples), None)
    assert hearing == listener.listen(samples)
    assert len(states.encoder) < 3 * 50 < 20 * 50 < hearing.duration_s * 50
    assert len(states.decoder) > len(hearing.words)


def test_a_second_look_agrees_on_clear_speech(listener):
    samples = joined(["Seven.", "Four."], 0.5)
    second = listener.listen_again(samples, DIGITS, listener.listen(samples, DIGITS), "a test")
    assert second.provenance.careful
    assert items(second) == ["7", "4"]
    assert not any(word.doubtful for word in second.words)
