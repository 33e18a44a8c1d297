"""Finds microphones and speakers by name. An index would point at another device after replugging."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from threading import Event, RLock
from typing import Any

from ....models.messages import message
from ...languages.wording import WordedError
from .sound_server import Direction, Route, SoundServer, sound_server

_SERVER_BRIDGE = "pulse"  # The ALSA device that leads to PulseAudio or PipeWire.
_CARD_NUMBER = re.compile(r" \(hw:\d+,(\d+)\)$")  # It changes with the order of plugging in.
# Inputs that hear only the computer's own sound, by the names that drivers and common tools give them.
MONITOR = re.compile(
    r"st[eé]r[eé]o ?mix|mixage st|mezcla est|what u hear|wave out|loopback|monitor of|blackhole|soundflower",
    re.I,
)
_WINDOWS_ALIAS = re.compile(r"^Microsoft.*mapper", re.I)  # It leads to whatever is the default.
PROFILE_CHANGE_S = 3.0  # How long a Bluetooth headset may be away between its music and its call profile.
LOOK_EVERY_S = 0.05

# PortAudio's set-up is not thread-safe, and looking for devices again closes every open stream.
_portaudio_lock = RLock()
_open_streams: set[Any] = set()
_known_wireless: set[str] = set()


class Fault(StrEnum):
    NO_PORTAUDIO = "no_portaudio"
    NO_MICROPHONE = "no_microphone"
    NO_SPEAKER = "no_speaker"
    STALLED = "stalled"
    OVERFLOW = "overflow"
    MUTED = "muted"


_MISSING = {"source": Fault.NO_MICROPHONE, "sink": Fault.NO_SPEAKER}


class EquipmentError(WordedError):
    """The microphone or speaker failed, which says nothing about the person."""

    def __init__(self, fault: Fault) -> None:
        super().__init__(message(f"fault-{fault}"))
        self.fault = fault


class Connection:
    """An open sounddevice stream, not yet started, and the one device that it may use."""

    def __init__(self, stream: Any, identity: str, server: SoundServer, route: Route | None) -> None:
        self.stream = stream
        self.identity = identity
        """`connect` finds the same device again by it."""
        self.wireless = bool(route and route.wireless)
        self.away = Event()
        """Set while a headset changes its profile, when the stream is on some other device."""
        self._server, self._route = server, route

    def check(self) -> None:
        """Raises once the device is gone. A sound server would carry on with another one, unasked."""
        if not self._route:
            return
        found = self._server.find(self.identity)
        if found and found.server_index == self._route.server_index:
            return
        self.away.set()
        if not self.wireless or not (found := _wait_for(self._server, self.identity)):
            raise EquipmentError(_MISSING[self._server.kind])
        self._server.move_own_streams(found)
        self._route = found
        self.away.clear()


def microphone_names() -> list[str]:
    return _names("input")


def speaker_names() -> list[str]:
    return _names("output")


@contextmanager
def connect(direction: Direction, name: str, **options: object) -> Iterator[Connection]:
    """A stream on the device `name`, at its own rate. Only an empty name means the system's default."""
    sounddevice = _portaudio()
    with sound_server(direction) as server:
        missing = EquipmentError(_MISSING[server.kind])
        route = _wait_for(server, name) if name in _known_wireless else server.find(name)
        if route and route.wireless:
            _known_wireless.update(filter(None, (name, route.identity)))
        try:
            with _portaudio_lock:
                identity, device = _find(sounddevice, server, direction, name, route)
                with server.routed_to(route):
                    stream = _open(sounddevice, device, direction, route, options)
                _open_streams.add(stream)
        except (LookupError, ValueError, sounddevice.PortAudioError) as error:
            raise missing from error
        try:
            yield Connection(stream, identity, server, route)
        except sounddevice.PortAudioError as error:
            raise missing from error
        finally:
            with _portaudio_lock:
                _open_streams.remove(stream)
                stream.close()


def _wait_for(server: SoundServer, name: str) -> Route | None:
    until_s = time.monotonic() + PROFILE_CHANGE_S
    while not (route := server.find(name)) and time.monotonic() < until_s:
        time.sleep(LOOK_EVERY_S)
    return route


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
    return [route.name for route in routes] or _fixed(devices)


def _fixed(devices: dict[str, Any]) -> list[str]:
    """On Linux the rest are aliases such as "default", which may lead anywhere."""
    return [name for name, device in devices.items() if sys.platform != "linux" or "(hw:" in device["name"]]


def _look_again(sounddevice: Any) -> None:
    """PortAudio lists devices once, at start-up, and sounddevice has no public way to ask again."""
    if not _open_streams:
        sounddevice._terminate()
        sounddevice._initialize()


def _devices(sounddevice: Any, direction: Direction) -> dict[str, Any]:
    return {
        _name_of(device): device
        for device in sounddevice.query_devices()
        if device[f"max_{direction}_channels"]
        # Windows lists each device once for each of its four interfaces, and one of them locks others out.
        and (sys.platform != "win32" or device["hostapi"] == sounddevice.default.hostapi)
        and not _WINDOWS_ALIAS.match(device["name"])
        and not (direction == "input" and MONITOR.search(device["name"]))
    }


def _name_of(device: Any) -> str:
    return _CARD_NUMBER.sub(r" (\1)", device["name"])


def _find(
    sounddevice: Any, server: SoundServer, direction: Direction, name: str, route: Route | None
) -> tuple[str, Any]:
    """The identity of what was asked for, and PortAudio's way to it. Raises `LookupError`."""
    if not (route and _SERVER_BRIDGE in _devices(sounddevice, direction)):
        _look_again(sounddevice)
    devices = _devices(sounddevice, direction)
    if route and _SERVER_BRIDGE in devices:
        return route.identity, devices[_SERVER_BRIDGE]
    if route and server.is_default(route):  # Without the bridge, no other route can be reached.
        return route.identity, sounddevice.query_devices(kind=direction)
    if not name:
        if server.client:  # The default alias would lead to its monitor.
            raise LookupError(direction)
        name = _name_of(sounddevice.query_devices(kind=direction))
        name = name if name in devices else _fixed(devices)[0]
    return name, devices[name]


def _open(
    sounddevice: Any, device: Any, direction: Direction, route: Route | None, options: dict[str, object]
) -> Any:
    channels = route.channels if route else device[f"max_{direction}_channels"]
    if direction == "output" or channels > 8:  # An alias claims 32 or more, whatever is behind it.
        channels = min(channels, 2)
    kind = sounddevice.InputStream if direction == "input" else sounddevice.OutputStream
    return kind(device=device["index"], channels=channels, dtype="float32", **options)
