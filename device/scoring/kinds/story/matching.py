"""How alike a story's units and a retelling are, term by term and phrase by phrase."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import JaroWinkler, Levenshtein

from .....models.embedder import Embedder
from .lexicon import StoryLexicon
from .reading import Reading, Term

Array = NDArray[np.float64]

UNRELATED_COSINE = 0.1
SYNONYM_COSINE = 0.5
SYNONYM_MATCH = 0.85
SPELLING_MATCH = 0.9
LEAST_NAME_SIMILARITY = 0.88  # A recogniser cannot know whether it is Lindqvist or Lindquist.
SHORTEST_COMPOUND_PART = 5
STORY_WORD_DISCOUNT = 0.5  # A word of the story most likely stands for itself, not for another like it.
COVER_SMOOTHING = 0.2  # Keeps a unit of only light words from being covered by one of them.


@dataclass(frozen=True)
class Matches:
    """U units with K terms in all, against a retelling of T terms in P phrases.

    Its W windows are each phrase alone, then each two that follow one another.
    """

    units: Sequence[Reading]
    retelling: Reading
    unit_of_term: NDArray[np.intp]
    """(K,)"""
    terms: Array
    """(K, T): 1 for the same word, less for a like spelling or meaning, 0 for a rival."""
    windows: tuple[slice, ...]
    cover: Array
    """(U, W): the share of the unit's terms that the window holds. Terms of this unit alone weigh most."""
    cosine: Array
    """(U, W)"""
    topic_cosine: float
    """Of the whole retelling and the whole story."""


def match(units: Sequence[Reading], retelling: Reading, known: StoryLexicon, embedder: Embedder) -> Matches:
    """`retelling` needs at least one term."""
    story_terms = [term for unit in units for term in unit.terms]
    unit_of_term = np.repeat(np.arange(len(units)), [len(unit.terms) for unit in units])
    terms = _match_terms(story_terms, retelling.terms, known, embedder)

    count = len(retelling.phrases)
    windows = tuple(slice(start, start + size) for size in (1, 2) for start in range(count - size + 1))
    in_phrase = np.zeros((len(story_terms), count))
    np.maximum.at(in_phrase.T, [term.phrase for term in retelling.terms], terms.T)
    in_window = np.hstack([in_phrase, np.maximum(in_phrase[:, :-1], in_phrase[:, 1:])])
    units_with = Counter(stem for unit in units for stem in {term.stem for term in unit.terms})
    weights = [term.weight / np.sqrt(units_with[term.stem]) for term in story_terms]
    unit_weights = (unit_of_term == np.arange(len(units))[:, None]) * weights
    cover = unit_weights @ in_window / (unit_weights.sum(axis=1, keepdims=True) + COVER_SMOOTHING)

    unit_texts = [unit.text() for unit in units]
    window_vectors = embedder.embed_centred([retelling.text(window) for window in windows], "phrase")
    cosine = embedder.embed_centred(unit_texts, "phrase") @ window_vectors.T
    story, retold = embedder.embed_centred([" ".join(unit_texts), retelling.text()], "phrase")
    return Matches(
        units, retelling, unit_of_term, terms, windows, cover, cosine.astype(float), float(story @ retold)
    )


def are_rivals(story: Term, said: Term, known: StoryLexicon) -> bool:
    """One rules the other out, however close their vectors are: Monday and Friday, lost and found."""
    if story.is_number and said.is_number:
        return story.stem != said.stem
    return any(said.stem in rivals.get(story.stem, ()) for rivals in (known.same_kind, known.opposites))


def is_same_word(story: Term, said: Term) -> bool:
    """Up to its ending, a slip in spelling, or being part of a compound."""
    short, long = sorted((story.stem, said.stem), key=len)
    if short == long or story.is_number or len(short) < SHORTEST_COMPOUND_PART - 1:
        return short == long
    if story.is_name:
        return said.capitalised and JaroWinkler.similarity(short, long) >= LEAST_NAME_SIMILARITY
    if len(short) >= SHORTEST_COMPOUND_PART and (long.startswith(short) or long.endswith(short)):
        return True
    return len(short) > SHORTEST_COMPOUND_PART and Levenshtein.distance(short, long, score_cutoff=1) <= 1


def _match_terms(
    story: Sequence[Term], said: Sequence[Term], known: StoryLexicon, embedder: Embedder
) -> Array:
    story_vectors, said_vectors = (
        embedder.embed_centred([term.text for term in terms], "word") for terms in (story, said)
    )
    matches: Array = np.interp(
        story_vectors @ said_vectors.T, (UNRELATED_COSINE, SYNONYM_COSINE), (0, SYNONYM_MATCH)
    )
    matches[[term.is_name or term.is_number for term in story]] = 0
    stems = {term.stem for term in story}
    matches *= [np.sqrt(term.weight) * (STORY_WORD_DISCOUNT if term.stem in stems else 1) for term in said]
    for row, story_term in zip(matches, story, strict=True):
        for at, term in enumerate(said):
            row[at] = _match_by_rule(story_term, term, term.stem in stems, known, row[at])
    return matches


def _match_by_rule(story: Term, said: Term, in_story: bool, known: StoryLexicon, by_vectors: float) -> float:
    if said.stem == story.stem:
        return 1
    if are_rivals(story, said, known):
        # "Did not catch" is "missed".
        return SYNONYM_MATCH if said.negated != story.negated and story.stem in known.opposites else 0
    if in_story:
        return by_vectors
    if is_same_word(story, said):
        return SPELLING_MATCH
    if said.stem in known.alike.get(story.stem, ()):
        return max(by_vectors, SYNONYM_MATCH * math.sqrt(said.weight))
    return by_vectors
