"""Typed transcripts, which stand in for a recording. Only the person's own words are read from one."""

import re
from functools import cache
from itertools import accumulate
from pathlib import Path

from ...models.errors import VoxcogError
from ...models.messages import message
from ...models.speech import Span, Word
from ..languages.folders import builtin_languages
from ..languages.lexicon import fold, lexicon_of
from ..records.hearing import Doubt, Hearing

LONGEST_TRANSCRIPT_BYTES = 100_000  # About two hours of speech.
TYPED_WORD_S = 0.001
GAP_S = 1.5  # What a typist could not make out is taken to be a few words long.
LISTED_WORDS = 3  # Lines that are no longer than this are a list, and not wrapped prose.
TIME_MARK = re.compile(r"^\s*(\[\d+:[\d:.,\s>-]+]|\d+:[\d:.,]+\s*(-->\s*[\d:.,]+|(?=[^\W\d][\w .]{0,30}:)))")
SPEAKER = re.compile(r"^\s*\*?([^\W\d][\w.]*(?: [\w.]+){0,2})\s?:(?!\d)\s*")
NOTE = re.compile(r"(\[[^]]*]|(?<!\w)\(+[^)]*\)+(?!\w)|<[^>]*>|\{[^}]*}|\b[xX]{3}\b|(?<!\w)\?{3,})")


class TranscriptError(VoxcogError):
    """A text file that cannot be read as one answer."""


def is_transcript(path: Path) -> bool:
    return path.suffix.lower() == ".txt"


def read_transcript(path: Path, excerpt: object = None, subtest: object = None) -> Hearing:
    if path.stat().st_size > LONGEST_TRANSCRIPT_BYTES:
        raise TranscriptError(
            f"A transcript of one answer may have {LONGEST_TRANSCRIPT_BYTES:,} bytes at most."
        )
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    if "\0" in text or "\N{REPLACEMENT CHARACTER}" in text:
        raise TranscriptError("This is not UTF-8 text. Save it again with the encoding UTF-8.")
    return parse_transcript(text)


def parse_transcript(text: str) -> Hearing:
    """Without time marks, notes and the examiner's turns. What the typist could not make out is a doubt."""
    lines = _persons_lines(text)
    is_list = all(len(NOTE.sub("", line).split()) <= LISTED_WORDS for line in lines)
    ends = (", " if is_list and line[-1].isalnum() else " " for line in lines[:-1])
    spoken = "".join(line + end for line, end in zip(lines, (*ends, ""), strict=False))
    if fold(spoken).strip(" .") in _marks("blank"):
        spoken = ""
    words: list[Word] = []
    doubts: list[Doubt] = []
    now_s = 0.0
    for at, piece in enumerate(NOTE.split(spoken)):
        if at % 2 == 0:
            for word in piece.split():
                words.append(Word(word, now_s, round(now_s + TYPED_WORD_S, 3)))
                now_s = words[-1].end_s
        elif "?" in piece or any(mark in fold(piece) for mark in _marks("gap")):
            doubts.append(Doubt(Span(now_s, now_s := now_s + GAP_S), message("doubt-not-made-out")))
    return Hearing(words=tuple(words), doubts=tuple(doubts), timed=False)


def _persons_lines(text: str) -> list[str]:
    """A turn lasts until the next speaker's name. Names count only where one is known, or recurs."""
    lines = [TIME_MARK.sub("", line) for line in text.splitlines()]
    names = [fold(named[1]) if (named := SPEAKER.match(line)) else "" for line in lines]
    roles = {name: _role(name.rstrip(" .0123456789")) for name in names if name}
    unknown = [name for name, role in roles.items() if role == "unknown"]
    if len(unknown) < len(roles) or sum(map(bool, names)) > 1:
        kept = [name for name, role in roles.items() if role == "participant"]
        if not kept and len(unknown) > 1:
            raise TranscriptError(
                f'It has turns of "{unknown[0]}" and "{unknown[1]}". Call the person\'s "Participant:".'
            )
        speakers = accumulate(names, lambda last, name: name or last, initial="")
        turns = zip(list(speakers)[1:], lines, strict=True)
        lines = [SPEAKER.sub("", line) for name, line in turns if name in (kept or [*unknown, ""])]
    return [line.strip() for line in lines if line.strip()]


def _role(name: str) -> str:
    return next((role for role in ("participant", "examiner") if name in _marks(role)), "unknown")


@cache
def _marks(role: str) -> frozenset[str]:
    """Of every language, since a study's typists may mark up in another one than is spoken."""
    return frozenset(mark for code in builtin_languages() for mark in lexicon_of(code).typists[role])
