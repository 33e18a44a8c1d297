"""What the listener does when the recogniser goes wrong, shown with a scripted one."""

from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from voxcog.device.hearing.listening.bursts import BurstReader
from voxcog.device.hearing.listening.items import hear_items
from voxcog.device.hearing.listening.passages import LOOPED, Ear, Memo
from voxcog.device.hearing.listening.pieces import sentence_pieces, whole_answer
from voxcog.device.hearing.listening.sentences import hear_sentences
from voxcog.device.protocols.loader import load_subtest
from voxcog.device.records.evidence import Occasion
from voxcog.device.records.hearing import Vocabulary
from voxcog.device.scoring.examiner import Examiner
from voxcog.export.voices import speak
from voxcog.models.messages import message
from voxcog.models.paths import TwoPaths
from voxcog.models.speech import SAMPLE_RATE_HZ, Alternative, Span, Word
from voxcog.models.whisper.loops import end_of_first_round
from voxcog.models.whisper.recogniser import Transcript

SAMPLES = np.random.default_rng(0).normal(0, 0.1, 300 * SAMPLE_RATE_HZ).astype(np.float32)


class Scripted:
    def __init__(self, on_long, on_short):
        self.on_long, self.on_short = on_long, on_short

    def transcribe(self, samples, phrasebook=None):
        return self.on_long if len(samples) > 2 * SAMPLE_RATE_HZ else self.on_short


def transcript(start_s=0.4, complete=True):
    return Transcript((Word("remember", start_s, start_s + 0.6),), complete, no_speech_probability=0.0)


def passages(recogniser):
    answer = whole_answer(SAMPLES, [Span(1, 1.6), Span(5, 5.6)])
    return list(hear_sentences(answer, Ear(recogniser, SAMPLES, None, Memo()), "en"))


def test_a_piece_that_loops_is_heard_again_in_halves():
    heard = passages(Scripted(transcript(complete=False), transcript()))
    assert [(len(passage.words), passage.misheard) for passage in heard] == [(1, None), (1, None)]


def test_a_loop_that_persists_is_doubtful_and_goes_to_the_reference():
    heard = passages(Scripted(transcript(complete=False), transcript(complete=False)))
    assert {(one.misheard, one.worth_a_second_look, one.words[0].doubtful) for one in heard} == {
        (LOOPED, True, True)
    }


def test_a_skipped_phrase_is_found():
    heard = passages(Scripted(transcript(start_s=1.8), transcript()))
    assert [word.start_s for passage in heard for word in passage.words] == [1, 5]


def test_an_improbable_word_in_a_long_run_is_doubtful():
    confidences = {"August": 0.3, "July": 0.9, "June": 0.4, "April": 0.9, "March": 0.9}
    words = tuple(Word(text, at / 2, at / 2 + 0.4, own) for at, (text, own) in enumerate(confidences.items()))
    run = Transcript(words, True, 0.0, (Alternative(" ".join(confidences), 1.0),))
    ear = Ear(Scripted(run, run), SAMPLES, None, Memo())
    reader = BurstReader(ear, Vocabulary(frozenset([*confidences, "May"])), "en")
    (passage,) = hear_items(whole_answer(SAMPLES, [Span(1, 3.5)]), reader)
    assert [word.text for word in passage.words if word.doubtful] == ["June"]


def test_two_letters_that_are_weighed_as_one_are_cut_apart():
    class HearsOnlyB(Scripted):
        def weigh(self, samples, given, endings):
            return [-1.0 if ending == "B. B." else -20.0 for ending in endings]

    vowel = np.sin(np.arange(4000) / 5) * np.hanning(4000)
    samples = np.pad(np.tile(vowel, 2), SAMPLE_RATE_HZ).astype(np.float32)
    baby = Transcript((Word("baby", 0.4, 0.9),), True, 0.0, (Alternative("baby", 1.0),), score=-5.0)
    ear = Ear(HearsOnlyB(baby, baby), samples, None, Memo())
    heard = hear_items(
        whole_answer(samples, [Span(1, 1.5)]), BurstReader(ear, Vocabulary(frozenset("AB")), "en")
    )
    assert [word.text for passage in heard for word in passage.words] == ["B.", "B."]


def test_a_loop_is_cut_and_a_persons_repeats_are_not():
    assert end_of_first_round(("well", *("you", "might", "not") * 9)) == 4
    assert end_of_first_round(("cat", "dog", "cat", "cat", "cat")) == 5


@given(st.lists(st.tuples(st.floats(0.09, 3), st.floats(0.06, 45)), min_size=1, max_size=6))
def test_pieces_fit_the_window_and_hold_all_speech_once(stretches):
    edges_s = np.cumsum(stretches).tolist()
    speech = [Span(*pair) for pair in zip(edges_s[::2], edges_s[1::2], strict=True)]
    pieces = list(sentence_pieces(whole_answer(SAMPLES, speech)))
    assert all(len(piece.audio(SAMPLES)) < 29 * SAMPLE_RATE_HZ for piece in pieces)
    kept = [span for piece in pieces for span in piece.kept]
    assert all(before.end_s <= after.start_s for before, after in pairwise(kept))
    assert np.allclose(
        [sum(map(span.overlap_s, kept)) for span in speech], [span.duration_s for span in speech]
    )


def test_mending_one_passage_leaves_the_whole_answer_its_second_look(bundle, monkeypatch):
    examiner, subtest = Examiner(bundle, "en"), load_subtest("address_recall")
    looping = Scripted(transcript(complete=False), transcript(complete=False))
    monkeypatch.setattr(
        examiner.listener, "_paths", TwoPaths(lambda: looping, lambda: Scripted(transcript(), transcript()))
    )
    monkeypatch.setattr("voxcog.models.whisper.part.SECOND_ROOM", 10**6)
    samples = np.pad(speak("George Wilson."), 8000)
    answer = examiner.hear(subtest, samples, Occasion())
    assert (answer.hearing.provenance.path, answer.hearing.mended[0].reason) == ("fast", LOOPED)
    again = examiner.hear_again(subtest, answer, samples, message("reference-doubt"))
    assert again.second_hearing.provenance.path == "reference"
