from hypothesis import given
from hypothesis import strategies as st

from voxcog.device.hearing.audio.endpointing import Endpointing

heard = st.floats(0, 59.9)


@given(heard, st.floats(0, 10.5), st.booleans())
def test_thinking_never_ends_an_open_answer(heard_s, quiet_s, has_spoken):
    assert not Endpointing(60).is_over(heard_s, quiet_s, has_spoken, settled=False)


@given(heard, st.floats(0, 60))
def test_silence_never_ends_fluency_or_silent_counting(heard_s, quiet_s):
    assert not Endpointing(60, whole_time=True).is_over(heard_s, quiet_s, True, settled=False)
    assert not Endpointing(60, silent_work=True).is_over(heard_s, quiet_s, False, settled=False)


def test_long_silence_ends_an_answer_and_a_whole_one_ends_sooner():
    assert Endpointing(60).is_over(15, 12, True, settled=False)
    assert Endpointing(60).is_over(5, 3, True, settled=True)
    assert not Endpointing(60).is_over(19, 19, False, settled=False)
    assert Endpointing(60).is_over(20, 20, False, settled=False)


def test_the_time_limit_lets_a_sentence_finish_but_not_a_television():
    assert not Endpointing(60).is_over(62, 0.2, True, settled=False)
    assert Endpointing(60).is_over(62, 1, True, settled=False)
    assert Endpointing(60).is_over(75, 0, True, settled=False)
    assert Endpointing(60, whole_time=True).is_over(60, 0, True, settled=False)
