"""The devices behind PulseAudio or PipeWire, all of which PortAudio sees as one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Literal

Direction = Literal["input", "output"]


@dataclass(frozen=True)
class Route:
    name: str
    """It includes the socket in use, so headphones and the speakers that replace them differ."""
    server_name: str
    channels: int


@dataclass(frozen=True)
class SoundServer:
    """The server's sources or its sinks. Where no server runs there are none."""

    kind: Literal["source", "sink"]
    client: Any = None

    def routes(self) -> list[Route]:
        return [
            Route(
                ", ".join(part.description for part in (device, device.port_active) if part),
                device.name,
                device.channel_count,
            )
            for device in self._ask(f"{self.kind}_list") or ()
        ]

    def find(self, name: str) -> Route | None:
        """The route called `name`, or the default one for an empty name."""
        if name:
            return next((route for route in self.routes() if route.name == name), None)
        default = getattr(self._ask("server_info"), f"default_{self.kind}_name", None)
        return next((route for route in self.routes() if route.server_name == default), None)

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

    def _ask(self, question: str) -> Any:
        if self.client:
            import pulsectl

            with suppress(pulsectl.PulseError, pulsectl.PulseDisconnected):
                return getattr(self.client, question)()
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
