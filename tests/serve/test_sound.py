"""The page's audio is timed by its own clock, however late it arrives, and a gap in it is a fault."""

import asyncio
from queue import SimpleQueue
from types import SimpleNamespace

import numpy as np
import pytest
from support.screenings import Room, TypedExaminer
from support.scripted_person import Equipment

from voxcog.device.hearing.audio.devices import EquipmentError, Fault
from voxcog.device.languages.wording import ENGLISH
from voxcog.device.records.evidence import Granted
from voxcog.device.records.stimuli import Spoken
from voxcog.device.session.guide import CutOffError, Guide
from voxcog.device.session.panel import Panel
from voxcog.models.messages import message
from voxcog.tui.web import sound
from voxcog.tui.web.link import Order
from voxcog.tui.web.packets import BLOCK_FRAMES, Block, Failed, Marked, Opened

RATE_HZ = 16_000
BLOCK_S = BLOCK_FRAMES / RATE_HZ


def block(index):
    """Each sample holds its block's index."""
    return Block(0, 1, index * BLOCK_FRAMES, np.full(BLOCK_FRAMES, index, "<i2").tobytes())


def take_of(*replies, tone_ended_s=0.0):
    order = Order(1, SimpleQueue())
    for reply in replies:
        order.replies.put(reply)
    link, speaker = SimpleNamespace(set=lambda **_: None), SimpleNamespace(ended_s=tone_ended_s)
    return sound.Take(link, order, Opened(0, 1, 0.0, RATE_HZ), speaker)


def indexes(samples):
    return np.unique(np.round(samples * sound.FULL_SCALE), return_counts=True)


def test_an_answer_that_arrives_all_at_once_begins_where_the_tone_ended():
    take = take_of(*map(block, range(6)), tone_ended_s=2.5 * BLOCK_S)
    take.skip_to_now()
    found, counts = indexes(take.read_for(3.5 * BLOCK_S))
    assert (list(found), counts[0]) == ([2, 3, 4, 5], BLOCK_FRAMES / 2)


def test_the_silence_before_a_word_reached_the_page_is_not_the_persons():
    take = take_of(*map(block, range(40)), Marked(0, 1, 1, 40 * BLOCK_S), block(40))
    take.skip_to_now()
    assert list(indexes(take.read())[0]) == [40]


def test_a_press_waits_for_all_that_was_said_before_it():
    take = take_of(*map(block, range(29)), Marked(0, 1, 1, 29 * BLOCK_S), *map(block, range(29, 60)))
    assert list(indexes(take.read_to_now())[0]) == list(range(30))


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        (block(2), f"fault-{Fault.OVERFLOW}"),
        (Failed(0, 1, "lost"), "page-cut-off"),
        (Failed(0, 1, "refused"), "page-microphone-refused"),
        (Failed(0, 1, "missing"), f"fault-{Fault.NO_MICROPHONE}"),
        (Marked(0, 1, 0, 0), "page-cut-off"),
    ],
    ids=["gap", "reload", "refused", "unplugged", "out of reach"],
)
def test_lost_audio_is_a_fault_and_never_silence(monkeypatch, second, cause):
    monkeypatch.setattr(sound, "OUT_OF_REACH_S", 0.01)
    with pytest.raises(EquipmentError) as caught:
        take_of(block(0), second).read_for(1)
    assert caught.value.code == message(cause)


async def test_after_a_reload_an_instruction_is_said_again_and_a_stimulus_is_not():
    played = []

    def play(samples):
        played.append(samples)
        if len(played) % 2:
            raise CutOffError

    guide = Guide(Panel(), ENGLISH, Equipment(), SimpleNamespace(play=play, stop=lambda: None))
    await guide.tell(Spoken("Listen to this story."))
    with pytest.raises(CutOffError):
        await asyncio.wait_for(guide.present(Spoken("Helen Carter…")), 60)
    assert len(played) == 3


@pytest.mark.parametrize("suppressed", [True, False, None])
def test_what_was_granted_is_kept_and_filtered_sound_is_a_warning(bundle, suppressed):
    room = Room(TypedExaminer(bundle, "en"), "brief")
    room.administration.granted = granted = Granted(48_000, False, suppressed, False)
    answer = room.finish().answer("year")
    assert answer.occasion.granted == granted
    assert (message("given-processed-sound") in answer.warnings) == bool(suppressed)
