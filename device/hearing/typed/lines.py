"""A transcript as lines, whatever its format, and who speaks in them."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import Literal

from msgspec import Struct

from ....models.errors import VoxcogError
from ....models.speech import Span
from ...languages.folders import builtin_languages
from ...languages.lexicon import fold, lexicon_of

Role = Literal["participant", "examiner", "unknown"]

MOST_LISTED = 8
MISTYPED_RATIO = 0.87  # Two letters swapped in "Examiner".


class TranscriptError(VoxcogError):
    """A text file that cannot be read as one answer."""


class Line(Struct, frozen=True):
    text: str
    """With its notes, which are in brackets."""
    speaker: str = ""
    span: Span | None = None
    gem: str = ""


class Transcript(Struct, frozen=True):
    lines: tuple[Line, ...]
    roles: dict[str, Role] = {}
    """By speaker, where the file declares them."""
    by_word: bool = False
    """Its lines are single words with exact times, so their gaps are pauses."""
    duration_s: float = 0.0

    @property
    def speakers(self) -> list[str]:
        return list(dict.fromkeys(line.speaker for line in self.lines))

    def role(self, speaker: str) -> Role:
        return self.roles.get(speaker) or role_of(speaker)

    def persons_names(self, chosen: str = "") -> set[str]:
        """The speakers that stand for the person. Unnamed lines are theirs unless they have named ones."""
        named = [name for name in self.speakers if name]
        if chosen and named:
            if found := {name for name in named if plain(name) == plain(chosen)}:
                return found
            raise TranscriptError(f'It has no speaker "{chosen}". Its speakers are {listed(named)}.')
        known = [name for name in named if self.role(name) == "participant"]
        unknown = [name for name in named if self.role(name) == "unknown"]
        # "P" and "Participant" are one person, but "PAR0" and "PAR1" are two.
        rivals = [name for name in known if name[-1].isdigit()] if known else unknown
        if len({plain(name) for name in rivals}) > 1:
            raise TranscriptError(
                f"It has turns of {listed(rivals)}. Say which is the person, with --speaker or a table's "
                'speaker column, or call them "Participant".'
            )
        return set(known or [*unknown, ""])


@lru_cache(maxsize=1024)
def role_of(speaker: str) -> Role:
    """By its first or last word, as in "Nurse Pat" and "Pat (Examiner)". A companion has neither role."""
    words = re.findall(r"[^\W\d_]+", fold(speaker))
    if marks("companion").intersection(words):
        return "unknown"
    ends = (*words[-1:], *words[:1]) if speaker.endswith(")") else (*words[:1], *words[-1:])
    roles = (_role_named(word) for word in ends if len(word) > 1 or len(words) == 1)
    return next((role for role in roles if role != "unknown"), "unknown")


def _role_named(word: str) -> Role:
    is_known = word in marks("participant") | marks("examiner")
    meant = {word} if is_known else set(get_close_matches(word, marks("alone"), cutoff=MISTYPED_RATIO))
    if meant and meant <= marks("participant"):
        return "participant"
    return "examiner" if meant and meant <= marks("examiner") else "unknown"


@cache
def marks(kind: str) -> frozenset[str]:
    """Of every language, since a study's typists may mark up in another one than is spoken."""
    return frozenset(mark for code in builtin_languages() for mark in lexicon_of(code).typists[kind])


def plain(name: str) -> str:
    return re.sub(r"[\W_]", "", fold(name))


def listed(names: Sequence[str]) -> str:
    quoted = [f'"{name[:40]}"' for name in names[:MOST_LISTED]] + ["more"] * (len(names) > MOST_LISTED)
    return " and ".join(filter(None, (", ".join(quoted[:-1]), quoted[-1])))
