"""A long recording that is read and heard in sections."""

import numpy as np
import pytest

from voxcog.device.hearing.audio.files import read_audio, read_sections, write_audio
from voxcog.device.hearing.listening.listener import Listener
from voxcog.device.hearing.listening.sections import hear_sections, seam_s
from voxcog.export.voices import speak
from voxcog.models.speech import Span

SENTENCES = ("She went to the market.", "The children played in the garden.", "Then it began to rain.")


@pytest.fixture
def recording(tmp_path):
    samples = np.concatenate([np.pad(speak(sentence), (8000, 8000)) for sentence in SENTENCES])
    write_audio(tmp_path / "long.wav", samples + np.random.default_rng(0).normal(0, 3e-4, len(samples)))
    return tmp_path / "long.wav"


def test_the_sections_make_up_the_recording(recording):
    sections = list(read_sections(recording, 2))
    assert len(sections) > 2
    assert np.array_equal(np.concatenate(sections), read_audio(recording))


def test_no_word_is_lost_or_moved_at_a_seam(bundle, recording):
    listener = Listener(bundle)
    whole, joined = (
        listener.listen(read_audio(recording)),
        hear_sections(listener, read_sections(recording, 4)),
    )
    assert joined.text == " ".join(SENTENCES)
    assert joined.duration_s == pytest.approx(whole.duration_s)
    assert np.allclose(*([word.start_s for word in one.words] for one in (joined, whole)), atol=0.2)
    assert np.allclose(*([pause.end_s for pause in one.pauses] for one in (joined, whole)), atol=0.05)


def test_silent_sections_keep_the_clock(bundle):
    silence, said = np.zeros(48_000, np.float32), speak(SENTENCES[0])
    hearing = hear_sections(Listener(bundle), [silence, silence, said])
    assert hearing.text == SENTENCES[0]
    assert hearing.words[0].start_s == pytest.approx(6, abs=0.3)


def test_the_seam_is_in_the_last_pause_if_none_is_near_the_end():
    assert seam_s([Span(0, 100), Span(103, 320), Span(321, 360)], 360) == 320.5
    assert seam_s([Span(0, 360)], 360) == 360
