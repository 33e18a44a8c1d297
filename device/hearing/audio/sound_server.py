"""The devices behind PulseAudio or PipeWire, all of which PortAudio sees as one."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Literal

Direction = Literal["input", "output"]


# PulseAudio and PipeWire both put the address in the name: bluez_sink.AA_BB_CC_DD_EE_FF.a2dp_sink
_BLUETOOTH_ADDRESS = re.compile(r"^bluez_\w+\.((?:[0-9A-F]{2}[_:]){5}[0-9A-F]{2})", re.IGNORECASE)


@dataclass(frozen=True)
class Route:
    name: str
    """It includes the socket in use, so headphones and the speakers that replace them differ."""
    identity: str
    """It tells two of one model apart, and outlasts replugging and a headset's change of profile."""
    wireless: bool
    server_name: str
    server_index: int
    channels: int

    def is_called(self, name: str) -> bool:
        """A site may have chosen a wireless headset by a name that included its profile."""
        return name in (self.name, self.identity) or (self.wireless and name.startswith(f"{self.name}, "))


def _route(device: Any) -> Route:
    if address := _BLUETOOTH_ADDRESS.match(device.name):
        name, identity = device.description, f"bluetooth {address[1].replace('_', ':').upper()}"
    else:
        port = device.port_active
        name = f"{device.description}, {port.description}" if port else device.description
        identity = f"{device.name} {port.name}" if port else device.name
    return Route(name, identity, bool(address), device.name, device.index, device.channel_count)


@dataclass(frozen=True)
class SoundServer:
    """The server's sources or its sinks. Where no server runs there are none."""

    kind: Literal["source", "sink"]
    client: Any = None

    def routes(self) -> list[Route]:
        """Never a monitor, which hears what the computer plays and nothing of the room."""
        devices = self._ask(f"{self.kind}_list") or ()
        return [_route(one) for one in devices if not getattr(one, "monitor_of_sink_name", None)]

    def find(self, name: str) -> Route | None:
        """The route called `name`. For an empty name the default one or, if that is a monitor, any other."""
        routes = self.routes()
        if name:
            return next((route for route in routes if route.is_called(name)), None)
        return next((route for route in routes if self.is_default(route)), routes[0] if routes else None)

    def is_default(self, route: Route) -> bool:
        return route.server_name == getattr(self._ask("server_info"), f"default_{self.kind}_name", None)

    def move_own_streams(self, route: Route) -> None:
        """Back to a device that went and came again. The server has moved them to some other one."""
        streams = "source_output" if self.kind == "source" else "sink_input"
        for stream in self._ask(f"{streams}_list") or ():
            if stream.proplist.get("application.process.id") == str(os.getpid()):
                self._ask(f"{streams}_move", stream.index, route.server_index)

    @contextmanager
    def routed_to(self, route: Route | None) -> Iterator[None]:
        """Streams opened meanwhile use `route`: ALSA's bridge to the server reads the environment."""
        if route is None:
            yield
            return
        variable = f"PULSE_{self.kind.upper()}"
        os.environ[variable] = route.server_name
        try:
            yield
        finally:
            del os.environ[variable]

    def _ask(self, question: str, *arguments: int) -> Any:
        if self.client:
            import pulsectl

            with suppress(pulsectl.PulseError, pulsectl.PulseDisconnected):
                return getattr(self.client, question)(*arguments)
        return None


@contextmanager
def sound_server(direction: Direction) -> Iterator[SoundServer]:
    kind: Literal["source", "sink"] = "source" if direction == "input" else "sink"
    try:
        import pulsectl
    except (ImportError, OSError):  # This is not Linux, or there is no libpulse.
        yield SoundServer(kind)
        return
    with pulsectl.Pulse("voxcog", connect=False) as client:
        with suppress(pulsectl.PulseError):
            client.connect(autospawn=False)
        yield SoundServer(kind, client if client.connected else None)
