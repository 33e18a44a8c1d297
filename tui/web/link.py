"""One page's connection, which outlives any socket.

To the page goes a state: what changed, or all of it to a new socket. From the page come numbered packets,
which it keeps until they are acknowledged. So a cut loses nothing in either direction.
"""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from queue import SimpleQueue
from threading import Lock
from typing import NamedTuple

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from .packets import LARGEST_PACKET_BYTES, Block, Failed, Press, Reply, Sent

ELSEWHERE, UNPAIRED, ENDED = 4000, 4001, 4002  # Close codes after which the page does not come back.
ACKNOWLEDGE_EVERY_S = 1.0
HEARTBEAT_S = 10.0
HANG_UP_S = 1.0
SILENT_S = 2.0
MOST_PACKETS_A_SECOND = 60  # A microphone at 192 kHz makes 47.
LONGEST_BURST = 1200  # What a page keeps through a cut.

_decode = msgspec.json.Decoder(Sent).decode


class Order(NamedTuple):
    id: int
    replies: SimpleQueue[Reply]


class Link:
    """Any thread may `set` and `order`."""

    def __init__(self, on_press: Callable[[Press], None]) -> None:
        self._on_press = on_press
        self._loop = asyncio.get_running_loop()
        self._lock = Lock()
        self._state: dict[str, object] = {}
        self._unsent: set[str] = set()
        self._changed = asyncio.Event()
        self._ids = count(1)
        self._orders: dict[int, Order] = {}
        self._socket: web.WebSocketResponse | None = None
        self._load, self._received = "", 0
        self._allowance, self._allowance_s, self._unwanted = float(LONGEST_BURST), time.monotonic(), 0
        self._has_ended = False

    @property
    def is_connected(self) -> bool:
        return self._socket is not None

    @property
    def is_in_reach(self) -> bool:
        """A page that records never falls silent, so that tells of a cut before the socket does."""
        is_silent = self._state.get("listening") and time.monotonic() - self._allowance_s > SILENT_S
        return self.is_connected and not is_silent

    def set(self, **values: object) -> None:
        with self._lock:
            self._unsent |= {key for key, value in values.items() if self._state.get(key, ...) != value}
            self._state |= values
        self._loop.call_soon_threadsafe(self._changed.set)

    @contextmanager
    def order(self, kind: str, **details: object) -> Iterator[Order]:
        """It stands until the block ends. If the page that had it is gone, the reply is `Failed`."""
        order = Order(next(self._ids), SimpleQueue())
        self._orders[order.id] = order
        self.set(**{kind: {"id": order.id, **details}})
        if self._has_ended:
            self._fail_orders()
        try:
            yield order
        finally:
            del self._orders[order.id]
            self.set(**{kind: None})

    async def connect(self, request: web.Request) -> web.WebSocketResponse:
        """The newest window takes over, since a socket that was cut can look open for a long time."""
        socket = web.WebSocketResponse(
            timeout=HANG_UP_S, heartbeat=HEARTBEAT_S, compress=False, max_msg_size=LARGEST_PACKET_BYTES
        )
        await socket.prepare(request)
        if (load := request.query.get("load", "")) != self._load:
            if self._load:
                self._fail_orders()
            self._load, self._received = load, 0
        earlier, self._socket = self._socket, socket
        tasks = [asyncio.create_task(self._send(socket)), asyncio.create_task(_close(earlier, ELSEWHERE))]
        try:
            async for message in socket:
                if (
                    self._socket is not socket
                    or message.type != WSMsgType.TEXT
                    or not self._take(message.data)
                ):
                    await _close(socket, WSCloseCode.POLICY_VIOLATION)
        finally:
            for task in tasks:
                task.cancel()
            if self._socket is socket:
                self._socket = None
        return socket

    async def hang_up(self, code: int) -> None:
        self._has_ended = code == ENDED
        socket, self._socket = self._socket, None
        self._fail_orders()
        await _close(socket, code)

    def _fail_orders(self) -> None:
        for order in list(self._orders.values()):
            order.replies.put(Failed(0, order.id, "lost"))

    async def _send(self, socket: web.WebSocketResponse) -> None:
        with self._lock:
            self._unsent = set(self._state)
        with suppress(ConnectionError):
            while self._socket is socket:
                self._changed.clear()
                with self._lock:
                    news, self._unsent = {key: self._state[key] for key in self._unsent}, set()
                await socket.send_str(msgspec.json.encode(news | {"received": self._received}).decode())
                with suppress(TimeoutError):
                    async with asyncio.timeout(ACKNOWLEDGE_EVERY_S):
                        await self._changed.wait()

    def _take(self, text: str) -> bool:
        """False for what no page of ours sends: nonsense, a flood, or endless sound that nobody ordered."""
        earlier_s, self._allowance_s = self._allowance_s, time.monotonic()
        earned = (self._allowance_s - earlier_s) * MOST_PACKETS_A_SECOND
        self._allowance = min(LONGEST_BURST, self._allowance + earned) - 1
        try:
            packet = _decode(text)
        except msgspec.DecodeError:
            return False
        if self._allowance < 0:
            return False
        if packet.number <= self._received:
            return True
        self._received = packet.number
        if isinstance(packet, Press):
            self._on_press(packet)
        elif order := self._orders.get(packet.order):
            self._unwanted = 0
            order.replies.put(packet)
        elif isinstance(packet, Block):
            self._unwanted += 1
            return self._unwanted <= LONGEST_BURST
        return True


async def _close(socket: web.WebSocketResponse | None, code: int) -> None:
    """A page that is out of reach is not waited for."""
    if socket is not None:
        with suppress(TimeoutError):
            await asyncio.wait_for(socket.close(code=code), HANG_UP_S)
