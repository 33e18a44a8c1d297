"""A private PulseAudio server whose microphone hears what a test says into it."""

import os
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

from voxcog.models.speech import SAMPLE_RATE_HZ

RAW_AUDIO = ["--raw", "--format=float32le", f"--rate={SAMPLE_RATE_HZ}", "--channels=1", "--latency-msec=100"]


class VirtualRoom:
    """Has a "Microphone" that hears the "Room", a "Headset", and a "Loudspeaker"."""

    def __init__(self):
        self._modules = {}
        self._processes = []

    def plug_in(self, name, description=None):
        """A name with "Microphone" or "source" in it is an input."""
        if "Microphone" in name or "source" in name:
            module = ["module-remap-source", "master=Room.monitor", f"source_name={name}"]
            module += [f"source_properties=device.description={description or name}"]
        else:
            module = ["module-null-sink", f"sink_name={name}", "rate=48000", "norewinds=1"]
            module += [f"sink_properties=device.description={description or name}"]
        self._modules[name] = pactl("load-module", *module)

    def unplug(self, name):
        pactl("unload-module", self._modules.pop(name))

    def say(self, samples):
        """Returns when it has all been said."""
        command = ["paplay", "--device=Room", *RAW_AUDIO]
        subprocess.run(command, input=samples.astype(np.float32).tobytes(), check=True)

    def hiss(self, path):
        """Gives the room the faint noise of a real one, for twenty minutes."""
        noise = np.random.default_rng(0).normal(0, 10, 1200 * SAMPLE_RATE_HZ).astype(np.int16)
        noise.tofile(path)
        self._processes.append(subprocess.Popen(["paplay", "-d", "Room", *RAW_AUDIO, "--format=s16le", path]))

    @contextmanager
    def overhear(self, name, path):
        """Writes what the device `name` plays to `path`, as float32."""
        with path.open("wb") as file:
            recorder = subprocess.Popen(["parec", f"--device={name}.monitor", *RAW_AUDIO], stdout=file)
            try:
                yield
            finally:
                recorder.terminate()
                recorder.wait()


def pactl(*arguments):
    return subprocess.run(["pactl", *arguments], check=True, capture_output=True, text=True).stdout.strip()


@contextmanager
def virtual_room():
    """While it lasts, this process and its children use the room's devices and no others."""
    if not shutil.which("pulseaudio"):
        pytest.skip("needs pulseaudio, pulseaudio-utils, libasound2-plugins and libportaudio2")
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        socket = Path(folder) / "socket"
        patch.setenv("PULSE_SERVER", f"unix:{socket}")
        patch.setenv("PULSE_COOKIE", f"{folder}/cookie")
        private = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "PULSE_RUNTIME_PATH", "PULSE_STATE_PATH"], folder)
        protocol = f"module-native-protocol-unix socket={socket} auth-anonymous=1"
        server = subprocess.Popen(
            ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "-L", protocol],
            env=os.environ | private,
            stderr=subprocess.DEVNULL,
        )
        room = VirtualRoom()
        try:
            while not socket.exists():
                assert server.poll() is None, "PulseAudio did not start"
                time.sleep(0.02)
            for name in ("Room", "Microphone", "Loudspeaker", "Headset"):
                room.plug_in(name)
            pactl("set-default-source", "Microphone")
            pactl("set-default-sink", "Loudspeaker")
            yield room
        finally:
            for process in (*room._processes, server):
                process.terminate()
                process.wait()
