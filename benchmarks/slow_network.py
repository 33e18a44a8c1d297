"""Two network namespaces with a slow cable between them, and no way out. Linux only, as root."""

import fcntl
import os
import struct
import subprocess
import time
from contextlib import ExitStack, suppress
from queue import SimpleQueue
from threading import Thread

ADDRESSES = {"device": "10.213.0.1", "tablet": "10.213.0.2"}
TUNSETIFF, IP_PACKETS_ONLY = 0x400454CA, 0x1001


class SlowNetwork:
    """This process carries each packet across, since not every kernel has netem."""

    def __init__(self, stack: ExitStack, delay_s: float) -> None:
        self._delay_s, self._cut_until_s = delay_s, 0.0
        ends = [self._plug_in(side, stack) for side in ADDRESSES]
        for source, target in (ends, ends[::-1]):
            packets = SimpleQueue()
            Thread(target=self._pick_up, args=(source, packets), daemon=True).start()
            Thread(target=self._deliver, args=(packets, target), daemon=True).start()

    def inside(self, side: str) -> list[str]:
        """What goes before a command."""
        return ["ip", "netns", "exec", f"voxcog-{os.getpid()}-{side}"]

    def cut(self, after_s: float, duration_s: float) -> None:
        """Every packet is then lost, and neither end is told."""
        self._cut_from_s = time.monotonic() + after_s
        self._cut_until_s = self._cut_from_s + duration_s

    def _plug_in(self, side: str, stack: ExitStack) -> int:
        space, cable = self.inside(side)[-1], f"wl{os.getpid()}{side[0]}"
        _ip("netns", "add", space)
        stack.callback(_ip, "netns", "delete", space)
        end = os.open("/dev/net/tun", os.O_RDWR)
        fcntl.ioctl(end, TUNSETIFF, struct.pack("16sH22x", cable.encode(), IP_PACKETS_ONLY))
        _ip("link", "set", cable, "netns", space)
        _ip("-n", space, "address", "add", f"{ADDRESSES[side]}/24", "dev", cable)
        for one in ("lo", cable):
            _ip("-n", space, "link", "set", one, "up")
        return end

    def _pick_up(self, end: int, packets: SimpleQueue) -> None:
        with suppress(OSError):
            while packet := os.read(end, 65_536):
                now_s = time.monotonic()
                if now_s > self._cut_until_s or now_s < self._cut_from_s:
                    packets.put((now_s + self._delay_s, packet))

    def _deliver(self, packets: SimpleQueue, end: int) -> None:
        while True:
            due_s, packet = packets.get()
            time.sleep(max(0, due_s - time.monotonic()))
            with suppress(OSError):
                os.write(end, packet)


def _ip(*arguments: str) -> None:
    subprocess.run(["ip", *arguments], check=True)
