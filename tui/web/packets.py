"""All that a page may send. Every time in it is by the clock of the page's audio."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

LONGEST_TYPED = 40
BLOCK_FRAMES = 4096
LARGEST_PACKET_BYTES = 16_384

Count = Annotated[int, Meta(ge=0, le=2**53)]
Clock = Annotated[float, Meta(ge=0, le=1e9)]
Pixels = Annotated[float, Meta(ge=0, le=1e5)]


class Packet(Struct, frozen=True, tag_field="type", tag=str.lower):
    number: Count
    """From 1 after each load of the page, so that what is sent again after a cut counts once."""


class Press(Packet, frozen=True):
    key: Annotated[str, Meta(max_length=100)]
    serial: Count
    """Of the view that was pressed."""
    by_hand: bool
    typed: Annotated[str, Meta(max_length=LONGEST_TYPED)] = ""


class Reply(Packet, frozen=True):
    order: Count


class Measured(Reply, frozen=True):
    """The space for an exhibit."""

    width_px: Pixels
    height_px: Pixels


class Played(Reply, frozen=True):
    ended_s: Clock


class Opened(Reply, frozen=True):
    """The microphone, and what the browser granted. None is what it does not tell."""

    at_s: Clock
    rate_hz: Annotated[int, Meta(ge=8000, le=192_000)]
    device: Annotated[str, Meta(max_length=200)] = ""
    label: Annotated[str, Meta(max_length=200)] = ""
    echo_cancellation: bool | None = None
    noise_suppression: bool | None = None
    gain_control: bool | None = None


class Block(Reply, frozen=True):
    first_frame: Count
    pcm: Annotated[bytes, Meta(min_length=2 * BLOCK_FRAMES, max_length=2 * BLOCK_FRAMES)]
    """Mono, 16 bits, little-endian."""


class Marked(Reply, frozen=True):
    """When the page was asked for the time."""

    mark: Count
    at_s: Clock


class Failed(Reply, frozen=True):
    why: Literal["refused", "missing", "lost"]


Sent = Press | Measured | Played | Opened | Block | Marked | Failed
