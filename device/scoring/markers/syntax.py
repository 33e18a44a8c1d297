"""Part-of-speech and dependency rates, from spaCy's small pipeline for the language."""

import math
from collections.abc import Collection, Sequence
from functools import cache
from importlib.util import find_spec
from statistics import fmean
from typing import Any

from ...languages.normaliser import tokenize
from ...records.hearing import Hearing
from .catalogue import DEPENDENCIES, PARTS_OF_SPEECH, SYNTAX_MARKERS, Markers

LEFT_ARC, RIGHT_ARC = 2, 3  # The numbers of these moves in spaCy's parser.


def pipeline_name(language: str) -> str:
    return f"{language}_core_{'web' if language in ('en', 'zh') else 'news'}_sm"


def has_parser(language: str) -> bool:
    return all(find_spec(name) for name in ("spacy", pipeline_name(language)))


@cache
def load_parser(language: str) -> Any:
    import spacy

    return spacy.load(pipeline_name(language), exclude=["ner", "lemmatizer"])


def syntax_markers(hearing: Hearing, language: str) -> Markers:
    markers: Markers = dict.fromkeys(SYNTAX_MARKERS)
    if not has_parser(language):
        return markers
    # The parser needs case and punctuation, so it reads the words as written, less the fillers.
    kept = sorted({index for token in tokenize(hearing.words, language) for index in token.words})
    parser = load_parser(language)
    words = [word for word in parser(" ".join(hearing.words[at].text for at in kept)) if not word.is_punct]
    if not words:
        return markers
    markers["syntax_frequency"] = _syntax_frequency(words, _arc_counts(parser))
    tags, relations = [word.pos_ for word in words], [word.dep_ for word in words]
    return markers | syntax_rates(tags, relations, known_relations(parser))


def known_relations(parser: Any) -> set[str]:
    return {relation for side in (LEFT_ARC, RIGHT_ARC) for relation in _arc_counts(parser)[side]}


def syntax_rates(tags: Sequence[str], relations: Sequence[str], known: Collection[str]) -> Markers:
    """A relation that the parser's scheme lacks is left out, since its rate is not zero."""
    rates: Markers = {
        f"{name}_rate": fmean(tag in group for tag in tags) for name, group in PARTS_OF_SPEECH.items()
    }
    for name, group in DEPENDENCIES.items():
        if any(relation in known for relation in group):
            rates[f"{name}_rate"] = fmean(relation in group for relation in relations)
    return rates


def _arc_counts(parser: Any) -> dict[int, dict[str, int]]:
    return dict(parser.get_pipe("parser").moves.labels)


def _syntax_frequency(words: Sequence[Any], arc_counts: dict[int, dict[str, int]]) -> float | None:
    """How common each word's attachment (relation and side) is in the treebank that the parser learnt."""
    total = sum(sum(arc_counts[side].values()) for side in (LEFT_ARC, RIGHT_ARC))
    counts = [arc_counts[LEFT_ARC if word.i < word.head.i else RIGHT_ARC].get(word.dep_, 0) for word in words]
    shares = [math.log10(count / total) for count in counts if count > 0]
    return fmean(shares) if shares else None
