"""Transcripts, which stand in for a recording. Only the person's own words are read from one."""

import re
from collections.abc import Sequence
from pathlib import Path

from ...models.speech import Span
from ..languages.encoding import decoded
from ..records.cuts import WHOLE, Excerpt
from ..records.hearing import Hearing
from ..records.subtests import Subtest
from .typed.chat import read_chat
from .typed.lines import Line, Transcript, listed, plain
from .typed.lines import TranscriptError as TranscriptError
from .typed.text import read_text
from .typed.words import timed_hearing, untimed_hearing

SUFFIXES = (".txt", ".textgrid", ".cha", ".vtt", ".srt")
LARGEST_FILE_BYTES = 10_000_000  # An aligner's TextGrid of two hours.
LONGEST_TEXT_CHARACTERS = 1_000_000
LONGEST_ANSWER_CHARACTERS = 100_000  # About two hours of speech.
SRT_START = re.compile(r"\d+ *\n\d+:\d\d:\d\d[,.]\d+ *-->")


def is_transcript(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def best_transcripts(paths: Sequence[Path]) -> list[Path]:
    """Whisper writes one answer in several formats at once. Plain text is the one that people correct."""
    ranked = sorted(paths, key=lambda path: SUFFIXES.index(path.suffix.lower()), reverse=True)
    best = {path.with_suffix(""): path.suffix.lower() for path in ranked}
    return [path for path in paths if path.suffix.lower() == best[path.with_suffix("")]]


def read_transcript(path: Path, excerpt: Excerpt = WHOLE, subtest: Subtest | None = None) -> Hearing:
    """Of several tasks in one file, it takes the one that `excerpt` names, or else that of `subtest`."""
    return persons_hearing(open_transcript(path), excerpt, subtest)


def parse_transcript(text: str) -> Hearing:
    return persons_hearing(_parsed(text, ""), WHOLE, None)


def open_transcript(path: Path) -> Transcript:
    """With every speaker's lines."""
    return _parsed(text_in(path), path.suffix.lower())


def text_in(path: Path) -> str:
    if path.stat().st_size > LARGEST_FILE_BYTES:
        raise TranscriptError(f"A transcript may have {LARGEST_FILE_BYTES:,} bytes at most.")
    text = decoded(path.read_bytes())
    if text is None or text.startswith("{\\rtf"):
        raise TranscriptError("This is not plain text. Save it again as text, with the encoding UTF-8.")
    return text


def persons_hearing(transcript: Transcript, excerpt: Excerpt, subtest: Subtest | None) -> Hearing:
    names = transcript.persons_names(excerpt.speaker)
    lines = [line for line in transcript.lines if line.speaker in names]
    lines = lines_within(lines, excerpt.span) if excerpt.span else _of_one_gem(lines, excerpt.gem, subtest)
    return hearing_of(transcript, lines, excerpt.span)


def hearing_of(transcript: Transcript, lines: Sequence[Line], span: Span | None) -> Hearing:
    if sum(len(line.text) for line in lines) > LONGEST_ANSWER_CHARACTERS:
        raise TranscriptError(f"One answer may have {LONGEST_ANSWER_CHARACTERS:,} characters at most.")
    if not transcript.by_word:
        return untimed_hearing(lines)
    start_s, end_s = (
        (span.start_s, min(span.end_s, transcript.duration_s)) if span else (0, transcript.duration_s)
    )
    return timed_hearing(lines, Span(start_s, max(start_s, end_s)))


def lines_within(lines: Sequence[Line], span: Span) -> list[Line]:
    """Each by its middle, or by its start if nothing says where it ends."""
    if lines and not any(line.span for line in lines):
        raise TranscriptError("It has no time marks, so start and end mean nothing in it.")
    now_s, kept = 0.0, []
    for line in lines:
        if own := line.span:
            now_s = own.start_s + (own.duration_s / 2 if own.end_s < float("inf") else 0)
        kept += [line] * (span.start_s <= now_s < span.end_s)
    return kept


def _parsed(text: str, suffix: str) -> Transcript:
    """What it starts with tells its format, whatever its name."""
    text = re.sub(r"\r\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " ").replace("\ufeff", "").strip()
    if suffix == ".textgrid" or text.startswith('File type = "ooTextFile'):
        from .typed.praat import read_textgrid

        return read_textgrid(text)
    if len(text) > LONGEST_TEXT_CHARACTERS:
        raise TranscriptError(f"A transcript may have {LONGEST_TEXT_CHARACTERS:,} characters at most.")
    if suffix == ".cha" or text.startswith(("@UTF8", "@Begin")):
        return read_chat(text)
    if (
        (is_vtt := text.startswith("WEBVTT"))
        or (suffix in (".srt", ".vtt") and "-->" in text)
        or SRT_START.match(text)
    ):
        from .typed.subtitles import read_srt, read_vtt

        return read_vtt(text) if is_vtt else read_srt(text)
    return read_text(text)


def _of_one_gem(lines: list[Line], chosen: str, subtest: Subtest | None) -> list[Line]:
    gems = list(dict.fromkeys(line.gem for line in lines))
    if not any(gems) or (len(gems) == 1 and not chosen):
        return lines
    wanted = [chosen] if chosen else [subtest.name, subtest.title] if subtest else []
    if not (found := {gem for gem in gems if gem and plain(gem) in map(plain, wanted)}):
        problem = f'It has no task "{chosen}"' if chosen else "It holds several tasks"
        choices = listed([gem for gem in gems if gem])
        raise TranscriptError(f"{problem}. Choose among {choices}, with --gem or a table's gem column.")
    return [line for line in lines if line.gem in found]
