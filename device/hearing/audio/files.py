"""Reads any common recording as mono samples at our rate, or says why it cannot be trusted."""

import math
import wave
from collections.abc import Iterator
from itertools import chain, groupby
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from ....models.messages import Message, message
from ....models.speech import SAMPLE_RATE_HZ, Samples
from ...languages.wording import WordedError
from .conversion import Converter
from .truncation import (
    LENGTH_SLACK_S,
    declared_length_s,
    ends_inside_a_frame,
    has_stale_size,
    is_no_sound,
    lacks_bytes,
)

LONGEST_RECORDING_S = 2 * 3600
BLOCK_FRAMES = 16_384
DS2_SIGNATURES = (b"ds2", b"enc")  # Plain and encrypted, after one byte of version.
# A playlist is "audio" to FFmpeg, which would then open the files and addresses in it.
NO_OTHER_SOURCES = {"protocol_whitelist": "none"}
RECORDING_SUFFIXES = {
    *("3gp", "aac", "aif", "aiff", "amr", "au", "caf", "ds2", "dss", "flac", "m4a", "mka", "mkv"),
    *("mov", "mp2", "mp3", "mp4", "oga", "ogg", "opus", "qta", "sph", "wav", "webm", "wma"),
}


def is_recording(path: Path) -> bool:
    return path.suffix[1:].lower() in RECORDING_SUFFIXES


class AudioFileError(WordedError):
    """A file holds no recording that can be scored. The caller names the file."""


class CutOffError(AudioFileError):
    def __init__(self, sign: Message) -> None:
        super().__init__(message("file-cut-off", sign=sign))


class TooLongError(AudioFileError):
    def __init__(self) -> None:
        super().__init__(f"The recording is longer than {LONGEST_RECORDING_S // 3600} hours. Split it up.")


def read_audio(path: Path) -> Samples:
    (samples,) = read_sections(path, math.inf)
    return samples


def read_sections(path: Path, section_s: float) -> Iterator[Samples]:
    """The recording in parts of about `section_s`. Damage may show only after the first of them."""
    if not path.is_file():
        raise AudioFileError("This is a folder, not a file." if path.is_dir() else "There is no such file.")
    size = path.stat().st_size
    if not size:
        raise AudioFileError(message("file-empty"))
    with path.open("rb") as file, _open(file, size) as container:
        content = bytearray()  # It grows in place, where joining blocks would need the memory twice.
        for block in _decode(container, size):
            if len(block) and len(content) >= section_s * SAMPLE_RATE_HZ * block.itemsize:
                yield _within_range(content)
                content = bytearray()
            content += block.data
    yield _within_range(content)


def write_audio(path: Path, samples: Samples) -> None:
    """As a 16-bit WAV file."""
    with path.open("wb") as file, wave.open(file, "wb") as recording:
        recording.setparams((1, 2, SAMPLE_RATE_HZ, len(samples), "NONE", ""))
        recording.writeframes(np.clip(np.round(samples * 32768), -32768, 32767).astype("<i2").tobytes())


def _open(file: BinaryIO, size: int) -> InputContainer:
    head = file.read(12)
    if head[1:4] in DS2_SIGNATURES and head[0] < ord("\t"):
        raise _dictation("DS2")
    file.seek(0)
    if lacks_bytes(file, size):
        raise CutOffError(message("file-lacks-bytes"))
    options = NO_OTHER_SOURCES | ({"ignore_length": "1"} if has_stale_size(file, size) else {})
    file.seek(0)
    try:
        container = av.open(file, "r", container_options=options, metadata_errors="ignore")
    except (av.FFmpegError, OSError) as error:
        raise _unreadable(head) from error
    # FFmpeg believes a file's extension, and then finds no sample rate in it.
    if not container.streams.audio or not getattr(container.streams.audio[0].codec_context, "sample_rate", 0):
        container.close()
        raise _unreadable(head)
    # An iPhone's second, spatial track has no decoder, and holds the same sound.
    if (tracks := sum(one.codec_context is not None for one in container.streams.audio)) > 1:
        container.close()
        raise AudioFileError(message("file-several-tracks", count=tracks))
    return container


def _dictation(kind: str) -> AudioFileError:
    return AudioFileError(
        f"This is a {kind} dictation file, which voxcog cannot read. Convert it to WAV with the recorder's "
        "own software (Olympus ODMS, Philips SpeechExec, Grundig DigaSoft), and record in WAV or MP3."
    )


def _unreadable(head: bytes) -> AudioFileError:
    if head[1:4] == b"dss":
        return _dictation("DSS")
    if head[4:8] == b"ftyp" or head[8:] == b"WAVE" or head.startswith((b"fLaC", b"OggS", b"ID3")):
        return CutOffError(message("file-lacks-header"))
    return AudioFileError(message("file-not-audio"))


def _within_range(content: bytearray) -> Samples:
    samples = np.frombuffer(content, np.float32)
    # Lossy codecs overshoot, and float files may have any scale.
    if (peak := max(samples.max(), -samples.min())) > 1:
        samples /= peak
    return samples


def _decode(container: InputContainer, size: int) -> Iterator[Samples]:
    declared_s = declared_length_s(container, size)
    if max(declared_s, (container.duration or 0) / av.time_base) > LONGEST_RECORDING_S:
        raise TooLongError
    converter = Converter(container.streams.audio[0].sample_rate)
    length_s = 0.0
    try:
        for block in _blocks(container):
            if not np.isfinite(block).all():
                raise AudioFileError("The recording is damaged: some of its samples are not numbers.")
            yield (samples := converter.feed(block))
            length_s += len(samples) / SAMPLE_RATE_HZ
            if length_s > LONGEST_RECORDING_S:
                raise TooLongError
    except (av.FFmpegError, ValueError) as error:
        raise CutOffError(message("file-undecodable", seconds=round(length_s, 1))) from error
    yield (samples := converter.finish())
    length_s += len(samples) / SAMPLE_RATE_HZ
    if length_s < declared_s - LENGTH_SLACK_S:
        raise CutOffError(message("file-lacks-time", seconds=round(length_s, 1), stated=round(declared_s, 1)))
    if not length_s:
        raise AudioFileError("The recording is empty: it has a header but no sound.")


def _blocks(container: InputContainer) -> Iterator[NDArray[np.float32]]:
    """The sound track as `[frames, channels]`, in its first rate and layout. Joined files change those."""
    stream = container.streams.audio[0]
    rate_hz, layout = stream.sample_rate, stream.layout
    due_s = math.inf

    def form(frame: av.AudioFrame) -> tuple[object, ...]:
        """It also changes where the time jumps, as when a browser stalled."""
        nonlocal due_s
        if frame.time is not None:
            if frame.time - due_s > LENGTH_SLACK_S:
                gaps_s.append(frame.time - due_s)
            due_s = frame.time + frame.samples / frame.sample_rate
        return len(gaps_s), frame.sample_rate, frame.layout.name, frame.format.name

    gaps_s: list[float] = []
    filled = 0
    for _, frames in groupby(_frames(container), form):
        silent_frames, filled = round(sum(gaps_s[filled:]) * rate_hz), len(gaps_s)
        for start in range(0, silent_frames, BLOCK_FRAMES):
            yield np.zeros((min(BLOCK_FRAMES, silent_frames - start), layout.nb_channels), np.float32)
        to_floats = av.AudioResampler("flt", layout, rate_hz, BLOCK_FRAMES)
        for block in (block for frame in chain(frames, [None]) for block in to_floats.resample(frame)):
            yield np.asarray(block.to_ndarray(), np.float32).reshape(block.samples, -1)


def _frames(container: InputContainer) -> Iterator[av.AudioFrame]:
    packet_bytes = []
    for packet in container.demux(container.streams.audio[0]):
        if container.format.name == "mp3" and packet.size and is_no_sound(bytes(packet)):
            continue
        if packet.size:
            packet_bytes.append(packet.size)
        yield from packet.decode()
    if packet_bytes and ends_inside_a_frame(container, packet_bytes):
        raise CutOffError(message("file-ends-in-frame"))
