"""Whether a recording is shorter than it says. FFmpeg decodes what is there and does not complain."""

from typing import BinaryIO

from av.container import InputContainer

LENGTH_SLACK_S = 0.15  # Codecs pad and trim their first and last frames.
UNKNOWN_RIFF_BYTES = 0x7FFF0000  # A WAV file written to a pipe declares about 2 or 4 GB.
LONGEST_OGG_PAGE_BYTES = 65_307
OGG_HEADER_BYTES = 27
LEAST_STALE_BYTES = 2048
TAGS = (b"ID3", b"id3 ", b"TAG", b"APETAGEX", b"LIST")
ASF_FILE_PROPERTIES = bytes.fromhex("a1dcab8c47a9cf118ee400c00c205365")
BARE_STREAMS = frozenset({"aac", "ac3", "amr", "dss", "eac3", "mp3"})
"""Formats whose length FFmpeg may only have guessed from the file's size and first bit rate."""


def lacks_bytes(file: BinaryIO, size: int) -> bool:
    """For WAV, WMA and Ogg, whose length FFmpeg quietly fits to the bytes that are left."""
    head = file.read(4096)
    if head.startswith(b"RIFF"):
        # The outer size leaves out 8 bytes, but some recorders count them.
        return size < int.from_bytes(head[4:8], "little") < UNKNOWN_RIFF_BYTES
    if (properties := head.find(ASF_FILE_PROPERTIES)) >= 0:
        return size < int.from_bytes(head[properties + 40 : properties + 48], "little")
    if head.startswith(b"OggS"):
        file.seek(max(0, size - LONGEST_OGG_PAGE_BYTES))
        page = b"OggS\0" + file.read().rpartition(b"OggS\0")[2]
        body_start = OGG_HEADER_BYTES + sum(page[OGG_HEADER_BYTES - 1 : OGG_HEADER_BYTES])
        return len(page) < body_start + sum(page[OGG_HEADER_BYTES:body_start])
    return False


def declared_length_s(container: InputContainer, size: int) -> float:
    """The length that the header vouches for, or 0."""
    stream = container.streams.audio[0]
    if stream.duration and stream.time_base:
        length_s = float(stream.duration * stream.time_base)
    else:
        length_s = (container.duration or 0) / 1e6 if len(container.streams) == 1 else 0.0
    if container.format.name in BARE_STREAMS and length_s * (stream.bit_rate or 0) / 8 <= size + 1:
        return 0.0
    return length_s


def ends_inside_a_frame(container: InputContainer, packet_bytes: list[int]) -> bool:
    """For an MP3 file with no declared length. At a constant bit rate, frames differ by one byte at most."""
    return container.format.name == "mp3" and packet_bytes[-1] < min(packet_bytes[:-1], default=0) - 1


def has_stale_size(file: BinaryIO, size: int) -> bool:
    """A recorder that died left the size that it last wrote, and more sound after it than a tag."""
    file.seek(0)
    head = file.read(8)
    end = 8 + int.from_bytes(head[4:8], "little")
    if not head.startswith(b"RIFF") or size - end < LEAST_STALE_BYTES:
        return False
    file.seek(end + end % 2)
    return not file.read(8).startswith(TAGS)


def is_no_sound(packet: bytes) -> bool:
    """The tag between two joined MP3 files, or zeros after one."""
    return packet.startswith(TAGS) or not any(packet)
