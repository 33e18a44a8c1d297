"""How common a word is and how many syllables it has, from a table in the bundle."""

import re
from dataclasses import dataclass, field

import msgspec

from ....models.bundle import Bundle

WORDS_FILE = "words.json"
_VOWEL_RUN = re.compile(r"[aeiouyà-æè-ïò-öø-ü]+|\d")


@dataclass(frozen=True)
class Dictionary:
    """Both tables are keyed by normalised word."""

    zipf: dict[str, float] = field(default_factory=dict)
    """log10 of the uses in a billion words."""
    syllables: dict[str, int] = field(default_factory=dict)
    """Only where `vowel_runs` would be wrong."""

    def syllables_in(self, word: str) -> int:
        return self.syllables.get(word) or vowel_runs(word)


def vowel_runs(word: str) -> int:
    """A guess at the syllables: good for German or Portuguese, fair for English. A digit counts as one."""
    return max(1, len(_VOWEL_RUN.findall(word)))


def dictionary_part_name(language: str) -> str:
    return f"dictionary-{language}"


def load_dictionary(bundle: Bundle, language: str) -> Dictionary:
    """Empty if the bundle has none for the language."""
    if (name := dictionary_part_name(language)) not in bundle:
        return Dictionary()
    return msgspec.json.decode(bundle.part(name).file(WORDS_FILE).read_bytes(), type=Dictionary)
