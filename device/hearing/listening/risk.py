"""The chance that a word was misheard, by weights that `voxcog.export.risks` fitted."""

import math
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec.structs import replace

from ....models.speech import Word
from ...languages.lexicon import lexicon_of
from ...languages.normaliser import normalise
from ...records.hearing import DOUBTFUL_FROM, Vocabulary
from .passages import Passage

WEIGHTS_FILE = Path(__file__).with_name("risks.json")
Case = Literal["list", "list, second", "free", "agreed", "disputed, second", "disputed, first"]
"""One recogniser's word in a list or in free speech, or a word that both have heard."""
SUREST = 0.002
POOREST_NATS = -12.0


def log_odds(chance: float) -> float:
    chance = min(max(chance, SUREST), 1 - SUREST)
    return math.log(chance / (1 - chance))


def risk_of(case: Case, signs: Sequence[float]) -> float:
    *weights, constant = fitted_weights()[case]
    return round(1 / (1 + math.exp(-constant - sum(map(math.prod, zip(weights, signs, strict=True))))), 4)


def case_of(vocabulary: Vocabulary | None, is_second: bool) -> Case:
    return ("list, second" if is_second else "list") if vocabulary else "free"


def signs_of(word: Word, passage: Passage, vocabulary: Vocabulary | None, language: str) -> tuple[float, ...]:
    """Its rivals' share, how well its passage reads, and whether it is foreign to its list, and alone."""
    if not vocabulary:
        return (log_odds(1 - word.confidence),)
    fit = max(passage.log_prob / len(passage.words), POOREST_NATS)
    is_stray = not _expected(vocabulary, language).issuperset(normalise(word.text, language))
    is_lone = is_stray and len(passage.words) == 1
    return log_odds(1 - word.confidence), fit, is_stray, is_stray * fit, is_lone


def with_risks(passage: Passage, vocabulary: Vocabulary | None, language: str, is_second: bool) -> list[Word]:
    case = case_of(vocabulary, is_second)
    risks = (risk_of(case, signs_of(word, passage, vocabulary, language)) for word in passage.words)
    return [at_risk(word, risk, word.doubtful) for word, risk in zip(passage.words, risks, strict=True)]


def at_risk(word: Word, risk: float, is_faulty: bool = False) -> Word:
    """A word of a passage that looped or stumbled is no better than a toss of a coin."""
    risk = max(risk, 0.5 * is_faulty)
    return replace(word, risk=risk, doubtful=risk >= DOUBTFUL_FROM)


@cache
def fitted_weights() -> dict[Case, tuple[float, ...]]:
    return msgspec.json.decode(WEIGHTS_FILE.read_bytes(), type=dict[Case, tuple[float, ...]])


@cache
def _expected(vocabulary: Vocabulary, language: str) -> frozenset[str]:
    sounds = (word for word, entry in lexicon_of(language).sounds_like.items() if entry in vocabulary.entries)
    return frozenset(
        (*sounds, *(token for entry in vocabulary.entries for token in normalise(entry, language)))
    )
