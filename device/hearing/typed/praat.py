"""Praat's TextGrids, as people and forced aligners write them."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from praatio.utilities.errors import PraatioException
from praatio.utilities.textgrid_io import parseTextgridStr

from ....models.speech import Span
from .lines import Line, Transcript, TranscriptError, role_of

WORDS = r"words?|wörter|ort(?:-mau)?|ortho"
SPEECH = r"transcript(?:ion)?|text|utterances?|sentences?|speech"
OTHER = (
    r"phones?|phonemes?|(?:kan-)?mau|kan|syllables?|pauses|silences|items|doubts|notes?|comments?|subtests"
)
KINDS = tuple(
    re.compile(rf"(?:(?P<before>.*?)[\s_@:-]+)??(?:{kind})(?:[\s_@:-]+(?P<after>.*))?", re.IGNORECASE)
    for kind in (WORDS, SPEECH, OTHER)
)
SILENCES = {"sil", "sp", "silence", "silent", "pau", "<sil>", "<eps>", "<p>", "<p:>", "#", "_", "!sil"}
UNKNOWN = {"<unk>", "spn", "<usb>", "[unk]"}

EXPONENT = re.compile(r"(?m)(^[ \t]*|= ?)(\d(?:\.\d{1,30})?e[-+]?\d{1,2})(?=[ \t]*$)")
TRIGRAPH = re.compile(r"\\([A-Za-z])([\"'`^~,;<o/esz])")
ACCENTS = dict(zip("\"'`^~,;<o", "\u0308\u0301\u0300\u0302\u0303\u0327\u0328\u030c\u030a", strict=True))
LETTERS = {"ss": "ß", "o/": "ø", "O/": "Ø", "ae": "æ", "Ae": "Æ", "oe": "œ", "l/": "ł", "L/": "Ł"}


class Tier(NamedTuple):
    name: str
    intervals: list[tuple[Span, str]]
    """Those that have a label."""


def read_tiers(text: str) -> tuple[list[Tier], float]:
    """The interval tiers, and the length of the whole."""
    try:
        # praatio takes no exponent, and Praat writes one for a short time.
        grid = parseTextgridStr(EXPONENT.sub(lambda found: f"{found[1]}{Decimal(found[2]):f}", text + "\n"))
        tiers = [
            Tier(
                _letters(tier["name"]),
                [(Span(float(a), float(b)), _letters(c)) for a, b, c in tier["entries"]],
            )
            for tier in grid["tiers"]
            if tier["class"] == "IntervalTier"
        ]
        return tiers, float(grid["xmax"])
    except (PraatioException, LookupError, TypeError, AttributeError, ValueError) as error:
        raise TranscriptError(
            "It is not a TextGrid that can be read. Save it from Praat as a text file."
        ) from error


def read_textgrid(text: str) -> Transcript:
    """Each speaker's finest tier."""
    tiers, duration_s = read_tiers(text)
    ranked = sorted(((*_kind(tier.name), tier) for tier in tiers), key=lambda one: one[0])
    usable = [one for one in ranked if one[0] < len(KINDS)]
    if not usable:
        names = ", ".join(tier.name for tier in tiers)[:200] or "none"
        raise TranscriptError(f'Name the interval tier with the person\'s speech "words". It has: {names}.')
    finest: dict[str, Tier] = {}
    for rank, speaker, tier in usable:
        if rank == usable[0][0] or role_of(speaker) != "unknown":
            finest.setdefault(speaker, tier)
    lines = [
        Line("xxx" if label.casefold() in UNKNOWN else label, speaker, span)
        for speaker, tier in finest.items()
        for span, label in tier.intervals
        if label.strip() and label.strip().casefold() not in SILENCES
    ]
    # Intervals that hold whole sentences hide the pauses within them.
    by_word = sum(len(line.text.split()) for line in lines) <= 1.5 * len(lines)
    return Transcript(tuple(sorted(lines, key=lambda line: line.span or Span(0, 0))), {}, by_word, duration_s)


def _kind(name: str) -> tuple[int, str]:
    """Words, speech, a bare name or something else, as a rank; and whose it is."""
    for rank, kind in zip((0, 1, 3), KINDS, strict=True):
        if found := kind.fullmatch(name.strip()[:100]):
            return rank, found["before"] or found["after"] or ""
    return 2, name


def _letters(label: str) -> str:
    def letter(found: re.Match[str]) -> str:
        accented = found[1] + ACCENTS[found[2]] if found[2] in ACCENTS else found[0]
        return LETTERS.get(found[1] + found[2], accented)

    return unicodedata.normalize("NFC", TRIGRAPH.sub(letter, label))
