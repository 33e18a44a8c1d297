"""Typed transcripts, which stand in for a recording."""

from pathlib import Path

from ...models.errors import VoxcogError
from ..records.hearing import Hearing, typed_hearing

LONGEST_TRANSCRIPT_BYTES = 100_000  # About two hours of speech.


class TranscriptError(VoxcogError):
    """A text file that cannot be read as one answer."""


def is_transcript(path: Path) -> bool:
    return path.suffix.lower() == ".txt"


def read_transcript(path: Path) -> Hearing:
    if path.stat().st_size > LONGEST_TRANSCRIPT_BYTES:
        raise TranscriptError(
            f"A transcript of one answer may have {LONGEST_TRANSCRIPT_BYTES:,} bytes at most."
        )
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    if "\0" in text or "\N{REPLACEMENT CHARACTER}" in text:
        raise TranscriptError("This is not UTF-8 text. Save it again with the encoding UTF-8.")
    return typed_hearing(text)
