"""The real microphone and speaker code, against a private sound server."""

import sys
import threading
import time
from queue import SimpleQueue
from types import SimpleNamespace

import numpy as np
import pytest
from support.virtual_microphone import virtual_room

from voxcog.device.hearing.audio import microphone
from voxcog.device.hearing.audio.devices import (
    EquipmentError,
    Fault,
    microphone_names,
    speaker_names,
)
from voxcog.device.hearing.audio.microphone import Block, Capture, Microphone, meter_level
from voxcog.device.hearing.audio.speaker import START_TONE, Speaker
from voxcog.models.speech import SAMPLE_RATE_HZ


@pytest.fixture
def room():
    with virtual_room() as room:
        yield room


def tone(duration_s, rate_hz=SAMPLE_RATE_HZ):
    return (0.3 * np.sin(2 * np.pi * 440 * np.arange(duration_s * rate_hz) / rate_hz)).astype(np.float32)


def fault_of(action):
    with pytest.raises(EquipmentError) as caught:
        action()
    return caught.value.fault


def capture_of(rate_hz, *blocks):
    queue = SimpleQueue()
    for frames, overflowed in blocks:
        queue.put(Block(frames, time.monotonic() + 60, overflowed))
    return Capture(SimpleNamespace(stream=SimpleNamespace(samplerate=rate_hz), check=lambda: None), queue)


def test_devices_are_listed_by_their_own_names(room):
    assert microphone_names() == ["Microphone"]
    assert set(speaker_names()) == {"Room", "Loudspeaker", "Headset"}


def test_the_devices_own_voice_is_not_recorded(room):
    with Microphone().open() as capture:
        Speaker("Room").play(START_TONE)
        assert meter_level(capture.read_to_now()) > 0.5
        Speaker("Room").play(START_TONE)
        capture.skip_to_now()
        assert meter_level(capture.read_for(0.5)) == 0


def test_a_lost_headset_stops_the_sound_and_is_not_replaced(room, tmp_path):
    threading.Timer(1, room.unplug, ["Headset"]).start()
    assert fault_of(lambda: Speaker("Headset").play(tone(30))) == Fault.NO_SPEAKER
    with room.overhear("Loudspeaker", tmp_path / "heard"):
        assert fault_of(lambda: Speaker("Headset").play(tone(1))) == Fault.NO_SPEAKER
        room.plug_in("Headset")
        Speaker("Headset").play(tone(0.5))
    assert not np.fromfile(tmp_path / "heard", np.float32).any()


def test_an_unplugged_microphone_is_a_fault_until_it_is_back(room):
    with Microphone("Microphone").open() as capture:
        capture.read()
        room.unplug("Microphone")
        assert fault_of(lambda: capture.read_for(30)) == Fault.NO_MICROPHONE
    assert fault_of(Microphone("Microphone").open().__enter__) == Fault.NO_MICROPHONE
    room.plug_in("Microphone")
    with Microphone("Microphone").open() as capture:
        assert len(capture.read_for(0.1))


@pytest.mark.parametrize(("rate_hz", "channels"), [(8000, 1), (44_100, 2), (48_000, 4)])
def test_any_rate_and_channels_arrive_as_ours(rate_hz, channels):
    frames = np.zeros((rate_hz, channels), np.float32)
    frames[:, -1] = tone(1, rate_hz)
    samples = capture_of(rate_hz, (frames, False)).read()
    assert np.abs(np.fft.rfft(samples, SAMPLE_RATE_HZ)).argmax() == 440
    assert samples.max() == pytest.approx(0.3, abs=0.02)


def test_lost_sound_and_a_stall_are_faults(monkeypatch):
    monkeypatch.setattr(microphone, "STALL_S", 0.01)
    capture = capture_of(48_000, (tone(0.1)[:, None], True))
    assert fault_of(capture.read) == Fault.OVERFLOW
    assert fault_of(capture.read) == Fault.STALLED


def backlog(seconds, first_arrived_s, arrival_step_s, check=lambda: None):
    queue = SimpleQueue()
    for index in range(seconds * 10):
        queue.put(Block(tone(0.1, 16_000)[:, None], first_arrived_s + index * arrival_step_s, False))
    return Capture(SimpleNamespace(stream=SimpleNamespace(samplerate=16_000), check=check), queue)


def test_a_press_on_a_device_that_has_fallen_behind_cuts_nothing_off(monkeypatch):
    monkeypatch.setattr(microphone, "STALL_S", 0.01)
    capture = backlog(21, time.monotonic() - 20, 0.1, check=lambda: time.sleep(0.005))
    assert len(capture.read_to_now()) >= 20 * SAMPLE_RATE_HZ


def test_sound_that_never_came_is_a_fault_at_the_press():
    assert fault_of(backlog(20, time.monotonic() - 20, 0.2).read_to_now) == Fault.OVERFLOW


def test_without_portaudio_the_error_says_what_to_install(monkeypatch):
    monkeypatch.delitem(sys.modules, "sounddevice", raising=False)
    monkeypatch.setattr("ctypes.util.find_library", lambda name: None)
    with pytest.raises(EquipmentError, match="libportaudio2"):
        Speaker().play(START_TONE)
