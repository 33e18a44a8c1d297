"""Finds microphones and speakers by name. An index would point at another device after replugging."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum
from threading import RLock
from typing import Any

from ....models.messages import message
from ...languages.wording import WordedError
from .sound_server import Direction, Route, SoundServer, sound_server

_SERVER_BRIDGE = "pulse"  # The ALSA device that leads to PulseAudio or PipeWire.
_CARD_NUMBER = re.compile(r" \(hw:\d+,(\d+)\)$")  # It changes with the order of plugging in.

# PortAudio's set-up is not thread-safe, and looking for devices again closes every open stream.
_portaudio_lock = RLock()
_open_streams: set[Any] = set()


class Fault(StrEnum):
    NO_PORTAUDIO = "no_portaudio"
    NO_MICROPHONE = "no_microphone"
    NO_SPEAKER = "no_speaker"
    STALLED = "stalled"
    OVERFLOW = "overflow"
    MUTED = "muted"


_MISSING = {"input": Fault.NO_MICROPHONE, "output": Fault.NO_SPEAKER}


class EquipmentError(WordedError):
    """The microphone or speaker failed, which says nothing about the person."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(message(f"fault-{fault}"))
        self.fault = fault


@dataclass(frozen=True)
class Connection:
    """An open sounddevice stream, not yet started."""

    stream: Any
    check: Callable[[], None]
    """Raises once the device is gone. A sound server would carry on with another one, unasked."""


def microphone_names() -> list[str]:
    return _names("input")


def speaker_names() -> list[str]:
    return _names("output")


@contextmanager
def connect(direction: Direction, name: str, **options: object) -> Iterator[Connection]:
    """A stream on the device `name`, at its own rate. Only an empty name means the system's default."""
    sounddevice = _portaudio()
    missing = EquipmentError(_MISSING[direction])
    with sound_server(direction) as server:
        try:
            with _portaudio_lock:
                device, route = _find(sounddevice, server, direction, name)
                with server.routed_to(route):
                    stream = _open(sounddevice, device, direction, route, options)
                _open_streams.add(stream)
        except (LookupError, ValueError, sounddevice.PortAudioError) as error:
            raise missing from error

        def check() -> None:
            if route and route not in server.routes():
                raise missing

        try:
            yield Connection(stream, check)
        except sounddevice.PortAudioError as error:
            raise missing from error
        finally:
            with _portaudio_lock:
                _open_streams.remove(stream)
                stream.close()


def _portaudio() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise EquipmentError(Fault.NO_PORTAUDIO) from error
    return sounddevice


def _names(direction: Direction) -> list[str]:
    with sound_server(direction) as server, _portaudio_lock:
        _look_again(_portaudio())
        devices = _devices(_portaudio(), direction)
        routes = server.routes() if _SERVER_BRIDGE in devices else []
    # On Linux the rest are aliases such as "default", which may lead anywhere.
    fixed = [name for name, device in devices.items() if sys.platform != "linux" or "(hw:" in device["name"]]
    return [route.name for route in routes if not route.server_name.endswith(".monitor")] or fixed


def _look_again(sounddevice: Any) -> None:
    """PortAudio lists devices once, at start-up, and sounddevice has no public way to ask again."""
    if not _open_streams:
        sounddevice._terminate()
        sounddevice._initialize()


def _devices(sounddevice: Any, direction: Direction) -> dict[str, Any]:
    return {
        _CARD_NUMBER.sub(r" (\1)", device["name"]): device
        for device in sounddevice.query_devices()
        if device[f"max_{direction}_channels"]
    }


def _find(sounddevice: Any, server: SoundServer, direction: Direction, name: str) -> tuple[Any, Route | None]:
    route = server.find(name)
    if not (route and _SERVER_BRIDGE in _devices(sounddevice, direction)):
        _look_again(sounddevice)
    devices = _devices(sounddevice, direction)
    if route and _SERVER_BRIDGE in devices:
        return devices[_SERVER_BRIDGE], route
    return devices[name] if name else sounddevice.query_devices(kind=direction), None


def _open(
    sounddevice: Any, device: Any, direction: Direction, route: Route | None, options: dict[str, object]
) -> Any:
    channels = route.channels if route else device[f"max_{direction}_channels"]
    if direction == "output" or channels > 8:  # An alias claims 32 or more, whatever is behind it.
        channels = min(channels, 2)
    kind = sounddevice.InputStream if direction == "input" else sounddevice.OutputStream
    return kind(device=device["index"], channels=channels, dtype="float32", **options)
