"""Asks the entailment model whether what was said about each unit is true to the story, and conveys it."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from .....models.entailment import EntailmentModel
from .lexicon import StoryLexicon
from .matching import Array, Matches
from .reading import Reading

WEIGHTS = {
    "gist": 0.9,
    "follows": 3.8,
    "conveys": 1.8,
    "contradicts": -0.3,
    "miscast": -2.9,
    "constant": -1.0,
}
"""A logistic model, fitted by `benchmarks/story_gist.py --fit`. It revises the probability from the gist."""
MOST_GIST_LOG_ODDS = 4.0
LEAST_NEARNESS, LEAST_GIST = 0.4, 0.03  # Under both, no verdict of the model could earn a unit.

_WORD = re.compile(r"\w+")


def weigh_entailment(
    matches: Matches,
    windows: Sequence[slice],
    gist: Array,
    story: Reading,
    known: StoryLexicon,
    model: EntailmentModel,
) -> dict[str, Array]:
    """For each of `WEIGHTS`, one value a unit."""
    retelling, sentences = matches.retelling, story.sentences()
    fits = matches.cover + matches.cosine
    phrases = [window.start + int(fits[unit, window].argmax()) for unit, window in enumerate(windows)]
    rows = np.zeros((len(windows), 4))
    for unit, phrase in enumerate(phrases):
        # A true statement speaks for the units that it comes nearest to.
        nearness = np.clip(fits[unit, phrase] / max(fits[:, phrase].max(), 1e-9), 0, 1) ** 2
        if nearness < LEAST_NEARNESS and gist[unit] < LEAST_GIST:
            continue
        statement = retelling.phrases[phrase].statement
        wanted, said = matches.units[unit], retelling.statements[statement]
        sentence = max(sentences, key=lambda text: sum(term.stem in sentences[text] for term in wanted.terms))
        texts = _without_genders((sentence, said, wanted.statements[0]), said, story, known)
        follows, contradicts = model.judge(texts[0], texts[1])
        conveys = model.judge(texts[1], texts[2]).follows if gist[unit] < 1 else 1.0
        own = [term for term in retelling.terms if retelling.phrases[term.phrase].statement == statement]
        # A sentence's own words that go against it have been put in another order.
        is_rearranged = all(term.stem in sentences[sentence] for term in own if term.weight == 1)
        rows[unit] = follows * nearness, conveys, contradicts, contradicts * is_rearranged
    log_odds = np.clip(np.log((gist + 1e-9) / (1 - gist + 1e-9)), -MOST_GIST_LOG_ODDS, MOST_GIST_LOG_ODDS)
    return dict(zip(WEIGHTS, (log_odds, *rows.T, np.ones(len(gist))), strict=True))


def _without_genders(texts: Sequence[str], said: str, story: Reading, known: StoryLexicon) -> Sequence[str]:
    """A slip of "he" for "she" loses nothing, unless the two are set against each other."""
    words = set(_WORD.findall(said.lower()))
    if not story.is_first_person and all(words.intersection(one.split()) for one in known.lists.genders):
        return texts
    return [_alike(text, known.persons) for text in texts]


def _alike(text: str, persons: Mapping[str, str]) -> str:
    return _WORD.sub(lambda word: persons.get(word[0].lower(), word[0]), text)
