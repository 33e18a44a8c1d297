"""Explains one person's classification."""

from collections import defaultdict

from ....models.bundle import Bundle, Part
from ....models.linear import bucket_of
from ....models.messages import message
from ....models.trees import REFERENCE_FILE, ReferenceTrees
from ...languages.normaliser import tokenize
from ...languages.wording import WordedError
from ...records.classifications import Classification, Contribution
from ...records.hearing import Hearing
from ..classifiers.card import ClassifierCard, fingerprint, load_fast, load_linear, marker_rows
from ..markers.catalogue import MARKERS, Markers
from .lime import lime_weights
from .shap import shap_values


def explain(
    bundle: Bundle, classification: Classification, hearing: Hearing, markers: Markers
) -> tuple[Contribution, ...]:
    """SHAP values of markers, LIME weights of words, or a linear model's terms, largest first."""
    if classification.probability is None:
        return ()
    part = bundle.part(classification.name) if classification.name in bundle else None
    if not part or fingerprint(part) != classification.fingerprint:
        raise WordedError(message("model-replaced"))
    card, markers = part.settings(ClassifierCard), markers | classification.remeasured
    if card.model == "linear":
        found = _parts(part, card, hearing, markers)
    else:
        found = _markers(part, card, markers) if card.model == "trees" else _words(part, card, hearing)
    return tuple(sorted(found, key=lambda one: -abs(one.weight)))


def _parts(part: Part, card: ClassifierCard, hearing: Hearing, markers: Markers) -> list[Contribution]:
    """A sum explains itself."""
    words, slope = [token.text for token in tokenize(hearing.words, card.language)], card.calibration.slope
    of_words, of_markers = load_linear(part).parts((" ".join(words), markers))
    spelt = {bucket_of(word): word for word in words}
    return [Contribution(f"“{spelt[bucket]}”", slope * weight) for bucket, weight in of_words.items()] + [
        Contribution(MARKERS[name].label, slope * weight, value=markers.get(name), marker=name)
        for name, weight in of_markers.items()
    ]


def _markers(part: Part, card: ClassifierCard, markers: Markers) -> list[Contribution]:
    trees = ReferenceTrees(part.file(REFERENCE_FILE).read_bytes())
    weights = card.calibration.slope * shap_values(trees, marker_rows([markers], card.markers)[0])
    return [
        Contribution(MARKERS[name].label, float(weight), value=markers.get(name), marker=name)
        for name, weight in zip(card.markers, weights, strict=True)
    ]


def _words(part: Part, card: ClassifierCard, hearing: Hearing) -> list[Contribution]:
    """Always from the student: its teacher would take a minute over the variants."""
    student = load_fast(part, card)
    tokens = tokenize(hearing.words, card.language)
    places = defaultdict[str, list[int]](list)
    for token in tokens:
        places[token.text].extend(token.words)
    weights = lime_weights(
        [token.text for token in tokens], lambda texts: card.calibration.probabilities(student.logits(texts))
    )
    return [Contribution(word, weight, word_indexes=tuple(places[word])) for word, weight in weights.items()]
