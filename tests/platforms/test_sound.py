"""Which microphone and speaker are used. A private sound server's devices stand in for real ones."""

import threading
import time
from types import SimpleNamespace

import numpy as np
import pytest
from support.virtual_microphone import pactl, virtual_room

from voxcog.device.hearing.audio import devices, microphone
from voxcog.device.hearing.audio.devices import EquipmentError, microphone_names
from voxcog.device.hearing.audio.microphone import Microphone, meter_level
from voxcog.device.hearing.audio.sound_server import SoundServer
from voxcog.device.hearing.audio.speaker import Speaker
from voxcog.models.speech import SAMPLE_RATE_HZ

MUSIC, CALL = (f"bluez_sink.00_1B_66_AA_BB_CC.{one}" for one in ("a2dp_sink", "handsfree_head_unit"))


@pytest.fixture
def room():
    with virtual_room() as room:
        yield room


def tone(duration_s):
    return (0.3 * np.sin(np.arange(duration_s * SAMPLE_RATE_HZ) / 6)).astype(np.float32)


def change_profile(room, old, new):
    room.unplug(old)
    time.sleep(0.3)
    room.plug_in(new, "Earbuds")


def try_again(chosen):
    with chosen.open() as capture:
        return capture.read()


def test_a_kept_microphone_is_not_replaced_by_the_new_default(room):
    room.plug_in("WebcamMicrophone")
    with (default := Microphone()).open():
        default.keep()
    room.unplug("Microphone")
    assert pactl("get-default-source") == "WebcamMicrophone"
    with pytest.raises(EquipmentError, match="microphone was not found"):
        try_again(default)
    room.plug_in("Microphone")
    with default.open():
        assert pactl("list", "short", "source-outputs").count(_index("Microphone")) == 1


def _index(source):
    rows = (line.split("\t") for line in pactl("list", "short", "sources").splitlines())
    return next(f"\t{row[0]}\t" for row in rows if row[1] == source)


def test_a_monitor_is_never_a_microphone(room):
    pactl("set-default-source", "Loudspeaker.monitor")
    with (default := Microphone()).open():
        default.keep()
    assert default.name == "Microphone"
    room.unplug("Microphone")
    for name in ("", "Monitor of Room", "Room.monitor"):
        with pytest.raises(EquipmentError, match="microphone was not found"):
            try_again(Microphone(name))


def test_a_headset_that_changes_its_profile_plays_on(room, tmp_path):
    room.plug_in(MUSIC, "Earbuds")
    change = threading.Timer(0.5, change_profile, [room, MUSIC, CALL])
    playing = threading.Thread(target=Speaker("Earbuds, Headphones").play, args=[tone(2.5)])
    with room.overhear("Loudspeaker", tmp_path / "room"):
        playing.start()
        change.start()
        change.join()
        with room.overhear(CALL, tmp_path / "ear"):
            playing.join()
    heard_s = {
        name: np.count_nonzero(np.fromfile(tmp_path / name, np.float32)) / SAMPLE_RATE_HZ
        for name in ("room", "ear")
    }
    assert heard_s["ear"] > heard_s["room"]


def test_a_headset_that_changes_its_profile_as_capture_starts_records(room, monkeypatch):
    before, after = (f"bluez_source.00_1B_66_AA_BB_CC.{one}" for one in ("a2dp_source", "headset_head_unit"))
    room.plug_in(before, "Earbuds")
    monkeypatch.setattr(
        microphone,
        "time",
        SimpleNamespace(monotonic=time.monotonic, sleep=lambda _: change_profile(room, before, after)),
    )
    with Microphone("Earbuds").open() as capture:
        room.unplug("Microphone")
        room.say(tone(0.4))
        assert meter_level(capture.read_to_now()) > 0.5
        monkeypatch.setattr(devices, "PROFILE_CHANGE_S", 0.1)
        room.unplug(after)
        with pytest.raises(EquipmentError, match="microphone was not found"):
            capture.read_for(30)


def route(name, port, channels):
    port_active = SimpleNamespace(name=port.lower(), description=port)
    device = SimpleNamespace(
        name=name, index=1, description="Sound", port_active=port_active, channel_count=channels
    )
    return SoundServer("sink", SimpleNamespace(sink_list=lambda: [device])).routes()[0]


def test_a_wireless_port_is_a_profile_and_a_wired_one_is_another_device():
    music, call = route("bluez_output.00_1B_66_AA_BB_CC.1", "Headphones", 2), route(CALL, "Handsfree", 1)
    assert (music.identity, music.name) == (call.identity, call.name)
    assert (
        route("alsa_output.pci", "Headphones", 2).identity != route("alsa_output.pci", "Speakers", 2).identity
    )


def test_windows_lists_each_microphone_once_and_no_stereo_mix(monkeypatch):
    listed = [("Microsoft Sound Mapper - Input", 0), ("Stereo Mix (Realtek)", 0), ("Headset (USB)", 0)]
    listed += [("Primary Sound Capture Driver", 1), ("Headset (USB)", 3)]
    found = [{"name": name, "hostapi": api, "max_input_channels": 2} for name, api in listed]
    portaudio = SimpleNamespace(
        query_devices=lambda kind=None: found[1] if kind else found,
        default=SimpleNamespace(hostapi=0),
        _terminate=lambda: None,
        _initialize=lambda: None,
    )
    monkeypatch.setattr(devices, "_portaudio", lambda: portaudio)
    monkeypatch.setattr(devices, "sys", SimpleNamespace(platform="win32"))
    assert microphone_names() == ["Headset (USB)"]
    assert devices._find(portaudio, SoundServer("source"), "input", "", None) == ("Headset (USB)", found[2])
