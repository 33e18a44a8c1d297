"""Transcripts in files: plain text, CHAT, and Praat TextGrids."""

import re
from pathlib import Path

from praatio import textgrid
from praatio.utilities.errors import PraatioException

from ...device.records.hearing import Hearing, typed_hearing
from ...models.speech import Word

TRANSCRIPT_SUFFIXES = (".txt", ".cha", ".textgrid")
MOST_BYTES = 2_000_000
PARTICIPANT_CODE = "PAR"
WORD_TIERS = ("words", "word", "par", "participant", "transcript", "text")
SILENCE_LABELS = {"sil", "sp", "<sil>", "<p>", "<p:>", "#", "_"}

_CHAT_TIER = re.compile(r"^\*(\w+):(.*(?:\n\t.*)*)", re.MULTILINE)
# Times, bracketed codes, pauses, fillers and fragments, omitted and unintelligible words, and word suffixes.
_CHAT_MARKUP = re.compile(
    r"\x15[^\x15]*\x15|\[[^\]]*\]|\([\d:.]+\)|(?<![^\s<])(?:[&0]\S*|xxx|yyy|www|\+[^\s.?!]*)|@[\w:$]+"
)


def read_transcript(path: Path) -> Hearing:
    """Raises ValueError, worded for a person."""
    if path.stat().st_size > MOST_BYTES:
        raise ValueError(f"it is larger than {MOST_BYTES // 1_000_000} MB")
    try:
        if path.suffix.lower() == ".textgrid":
            return _textgrid(path)
        text = path.read_text("utf-8-sig")
    except UnicodeError as error:
        raise ValueError("it is not UTF-8 text") from error
    return typed_hearing(_chat_text(text) if path.suffix.lower() == ".cha" else text)


def _chat_text(chat: str) -> str:
    """What the participant said, repeats and revisions included, since a recogniser hears those too."""
    spoken = [utterance for speaker, utterance in _CHAT_TIER.findall(chat) if speaker == PARTICIPANT_CODE]
    if not spoken:
        raise ValueError(f"it has no *{PARTICIPANT_CODE}: line")
    words = re.sub(r"[<>():^↑↓]", "", _CHAT_MARKUP.sub(" ", " ".join(spoken)))
    return re.sub(r"\s+([.?!,])", r"\1", re.sub(r"[+_]", " ", words))


def _textgrid(path: Path) -> Hearing:
    try:
        grid = textgrid.openTextgrid(str(path), includeEmptyIntervals=False, reportingMode="silence")
    except (PraatioException, LookupError, TypeError, AttributeError) as error:
        raise ValueError("it is not a TextGrid that can be read") from error
    tiers = {tier.name.casefold(): tier for tier in grid.tiers if isinstance(tier, textgrid.IntervalTier)}
    name = next(
        (name for name in WORD_TIERS if name in tiers), next(iter(tiers)) if len(tiers) == 1 else None
    )
    if name is None:
        raise ValueError(f'name the tier with the participant\'s speech "words". It has: {", ".join(tiers)}')
    spoken = [one for one in tiers[name].entries if one.label.casefold() not in SILENCE_LABELS]
    words = tuple(Word(word, start_s, end_s) for start_s, end_s, label in spoken for word in label.split())
    # Intervals that hold whole sentences hide the pauses within them.
    speech = tuple(word.span for word in words) if len(words) <= 2 * len(spoken) else ()
    return Hearing(words=words, speech=tuple(dict.fromkeys(speech)), duration_s=grid.maxTimestamp)
