"""More text from the text that there is: synonyms for the teacher, and looser variants for the student."""

import zlib
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import torch

from ....device.languages.lexicon import lexicon_of
from ....device.scoring.markers.dictionary import Dictionary
from .network import Pretrained

REPLACED_SHARE = 0.1
NEIGHBOURS = 3
LEAST_LETTERS = 4
MOST_ZIPF = 6.0  # Commoner words hold a sentence together, and have no synonyms.


class Synonyms:
    """A word's nearest neighbours in the pretrained embeddings: any language, and no thesaurus."""

    def __init__(self, pretrained: Pretrained, dictionary: Dictionary, language: str) -> None:
        fixed = lexicon_of(language).function_words | lexicon_of(language).negations
        words = [
            word
            for word, zipf in dictionary.zipf.items()
            if len(word) >= LEAST_LETTERS and zipf < MOST_ZIPF and word not in fixed
        ]
        encodings = pretrained.tokenizer.encode_batch(
            [f" {word}" for word in words], add_special_tokens=False
        )
        token_of = {word: one.ids[0] for word, one in zip(words, encodings, strict=True) if len(one.ids) == 1}
        self._words = list(token_of)
        self._row_of = {word: row for row, word in enumerate(token_of)}
        vectors = pretrained.embeddings.word_embeddings.weight[list(token_of.values())]
        self._vectors = torch.nn.functional.normalize(vectors - vectors.mean(dim=0))
        self._found: dict[str, list[str]] = {}

    def replaced(self, text: str, copy: int) -> str:
        """The same for the same text and `copy`, so that its frozen states are computed once."""
        rng = np.random.default_rng([zlib.crc32(text.encode()), copy])
        words = text.split()
        places = [at for at, word in enumerate(words) if word in self._row_of]
        for at in rng.permutation(places)[: max(1, round(REPLACED_SHARE * len(words)))]:
            words[at] = str(rng.choice(self._of(words[at])))
        return " ".join(words)

    def _of(self, word: str) -> list[str]:
        if word not in self._found:
            nearest = (self._vectors @ self._vectors[self._row_of[word]]).topk(NEIGHBOURS + 1).indices[1:]
            self._found[word] = [self._words[row] for row in nearest.tolist()]
        return self._found[word]


def variants(texts: Sequence[str], synonyms: Synonyms) -> Iterator[str]:
    """The texts, then endless others like them. A teacher labels these, so they need keep no diagnosis."""
    yield from texts
    rng = np.random.default_rng(0)
    while True:
        # Stretches of a few answers, each from its own place in the story, so that the order stays natural.
        cuts = [0.0, *np.sort(rng.random(rng.integers(1, 4))), 1.0]
        words: list[str] = []
        for start, stop in pairwise(cuts):
            own = texts[int(rng.integers(len(texts)))].split()
            words += own[round(start * len(own)) : round(stop * len(own))]
        if rng.random() < 0.2:  # As LIME will.
            words = [word for word in words if rng.random() > 0.2]
        text = " ".join(words)
        yield synonyms.replaced(text, 0) if rng.random() < 0.4 else text
