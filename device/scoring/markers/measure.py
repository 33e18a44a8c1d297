"""Computes an answer's markers. Training and screening both come through here."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import fmean

from ....models.bundle import Bundle
from ....models.embedder import Embedder
from ....models.speech import Samples
from ...languages.lexicon import lexicon_of
from ...languages.normaliser import Token, normalise, tokenize
from ...records.hearing import Hearing
from .catalogue import PLAIN_MARKERS, Markers
from .dictionary import Dictionary, load_dictionary
from .syntax import syntax_markers
from .voice import voice_markers

EXTRA = "markers"
VARIETY_WINDOW_WORDS = 20  # A fixed window keeps the ratio from falling as an answer grows.


@dataclass(frozen=True)
class MarkerTools:
    language: str
    dictionary: Dictionary
    embedder: Embedder | None
    full: bool = False
    """Syntax and voice quality too, which need the `markers` extra."""


def marker_tools(bundle: Bundle, language: str, embedder: Embedder | None) -> MarkerTools:
    """What the bundle's classifiers need."""
    return MarkerTools(language, load_dictionary(bundle, language), embedder, needs_all_markers(bundle))


def needs_all_markers(bundle: Bundle) -> bool:
    return any(EXTRA in part.entry.facts.extras for part in bundle.parts())


def compute_markers(
    hearing: Hearing, tools: MarkerTools, story: str = "", samples: Samples | None = None
) -> Markers:
    """Every plain marker, and the others if `tools.full`. An answer without words has none."""
    markers: Markers = dict.fromkeys(PLAIN_MARKERS)
    tokens = tokenize(hearing.words, tools.language)
    if not tokens:
        return markers
    words = [token.text for token in tokens]
    markers |= _wording(words, tools) | _sentences(tokens) | _timing(hearing, words, tools.dictionary)
    if story and tools.embedder:
        markers["informativeness"] = informativeness(story, words, tools.language, tools.embedder)
    if tools.full:
        markers |= syntax_markers(hearing, tools.language) | voice_markers(samples, hearing.speech)
    return markers


def informativeness(story: str, words: Sequence[str], language: str, embedder: Embedder) -> float:
    """The cosine between the embeddings of a story and of its retelling's normalised words."""
    told, retold = embedder.embed([" ".join(normalise(story, language)), " ".join(words)])
    return float(told @ retold)


def _wording(words: Sequence[str], tools: MarkerTools) -> Markers:
    lexicon = lexicon_of(tools.language)
    content = [word for word in words if word not in lexicon.function_words]
    lengths = [len(word) for word in words if word.isalpha()]
    # A word outside the dictionary is mostly a name or a mishearing, and says nothing of vocabulary.
    zipfs = [tools.dictionary.zipf[word] for word in content if word in tools.dictionary.zipf]
    starts = range(len(words) - VARIETY_WINDOW_WORDS + 1)
    varieties = [len(set(words[at : at + VARIETY_WINDOW_WORDS])) / VARIETY_WINDOW_WORDS for at in starts]
    pairs = list(pairwise(words))
    return {
        "word_count": float(len(words)),
        "word_length": _mean(lengths),
        "word_frequency": _mean(zipfs),
        "word_variety": _mean(varieties),
        "content_word_rate": len(content) / len(words) if lexicon.function_words else None,
        "negation_rate": fmean(word in lexicon.negations for word in words) if lexicon.negations else None,
        "repetition_rate": 1 - len(set(pairs)) / len(pairs) if pairs else None,
    }


def _sentences(tokens: Sequence[Token]) -> Markers:
    if not any(token.ends_sentence for token in tokens):
        return {}  # Typed without punctuation.
    count = sum(token.ends_sentence for token in tokens[:-1]) + 1.0
    return {"sentence_count": count, "sentence_length": len(tokens) / count}


def _timing(hearing: Hearing, words: Sequence[str], dictionary: Dictionary) -> Markers:
    """From the first sound of speech to the last, so that waiting for the recorder counts for nothing."""
    if not hearing.speech:
        return {}
    answer_s = hearing.speech[-1].end_s - hearing.speech[0].start_s
    pauses_s = [pause.duration_s for pause in hearing.pauses]
    return {
        "speech_rate": len(words) / answer_s,
        "articulation_rate": sum(map(dictionary.syllables_in, words)) / (answer_s - sum(pauses_s)),
        "pause_per_word_s": sum(pauses_s) / (len(words) - 1) if len(words) > 1 else None,
        "pause_mean_s": _mean(pauses_s),
        "pause_longest_s": max(pauses_s, default=None),
        "pause_rate": len(pauses_s) / len(words),
    }


def _mean(values: Sequence[float]) -> float | None:
    return fmean(values) if values else None
