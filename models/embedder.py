"""The sentence embedder: texts in, unit vectors out."""

from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import Literal

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from .bundle import Bundle, BundleError, Part
from .messages import Message, message
from .paths import Provenance, SelfTestError, TwoPaths
from .sessions import open_session

ENGLISH_PART = "embedder-en"
LATIN_PART = "embedder-latin"
MULTILINGUAL_PART = "embedder-multilingual"
# Written in the Latin alphabet, these share a multilingual model that has dropped the other alphabets.
LATIN_LANGUAGES = "ca cs da de es et fi fr gl hr hu id it lt lv ms nl no pl pt ro sk sl sq sv tr vi"
FAST_FILE = "fast.onnx"
REFERENCE_FILE = "reference.onnx"
TOKENIZER_FILE = "tokenizer.json"
CENTRES_FILE = "centres.npy"

LEAST_SELF_TEST_COSINE = 0.98  # CPUs round int8 sums differently; a broken kernel falls far below this.
MOST_KEPT_VECTORS = 2048  # A story's own words come again with each retelling.

Vectors = NDArray[np.float32]
"""Shape (texts, dimensions). Each row has length 1, so a dot product is a cosine."""


class EmbedderSettings(Struct, frozen=True):
    self_test_text: str
    self_test_vector: tuple[float, ...]


def embedder_part_name(language: str) -> str:
    if language == "en":
        return ENGLISH_PART
    return LATIN_PART if language in LATIN_LANGUAGES.split() else MULTILINGUAL_PART


class SentenceModel:
    """A transformer whose token states are averaged."""

    def __init__(self, model: Path, tokenizer: Path) -> None:
        from tokenizers import Tokenizer

        self._session = open_session(model)
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._input_names = [tensor.name for tensor in self._session.get_inputs()]
        self._dimensions = self._session.get_outputs()[0].shape[-1]
        self._kept: dict[str, Vectors] = {}

    def embed(self, texts: Sequence[str]) -> Vectors:
        # Never in batches: int8 scales are taken over a whole batch, so its texts would change each other.
        if len(self._kept) > MOST_KEPT_VECTORS:
            self._kept = {}
        kept = self._kept
        kept.update({text: self._embed_one(text) for text in set(texts) - kept.keys()})
        return np.array([kept[text] for text in texts], np.float32).reshape(len(texts), self._dimensions)

    def _embed_one(self, text: str) -> Vectors:
        encoding = self._tokenizer.encode(text)
        # A text longer than the model was trained on is read in pieces, and all of it counts.
        total = np.sum([self._sum_states(piece.ids) for piece in (encoding, *encoding.overflowing)], axis=0)
        vector: Vectors = total / np.linalg.norm(total)
        return vector

    def _sum_states(self, token_ids: list[int]) -> Vectors:
        ids = np.array([token_ids], np.int64)
        inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        states = self._session.run(None, {name: inputs[name] for name in self._input_names})[0]
        total: Vectors = states[0].sum(axis=0)
        return total


class Embedder:
    """The bundle's embedder for a language. It loads on first use."""

    def __init__(self, bundle: Bundle, language: str, reference_reason: Message | None = None) -> None:
        if (name := embedder_part_name(language)) not in bundle:
            raise BundleError(
                f'The bundle in {bundle.folder} cannot compare meanings in "{language}". '
                f"Run `voxcog export --language {language}`.",
                message("bundle-lacks-language", folder=str(bundle.folder), language=language),
            )
        self._part = part = bundle.part(name)
        self.source = part.entry.facts.source
        self._paths = TwoPaths(
            partial(_load_fast, part), partial(_load, part, REFERENCE_FILE), reference_reason
        )

    def load(self) -> None:
        self._paths.load()

    def embed(self, texts: Sequence[str]) -> Vectors:
        """One vector for each text, the same whatever other texts come with it."""
        return self._paths.load().embed(texts)

    def embed_centred(self, texts: Sequence[str], kind: Literal["word", "phrase"]) -> Vectors:
        """Without what all words, or all phrases, have in common: unrelated ones have a cosine near 0."""
        vectors = self.embed(texts) - self._centres[0 if kind == "word" else 1]
        centred: Vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        return centred

    @cached_property
    def _centres(self) -> Vectors:
        centres: Vectors = np.load(self._part.file(CENTRES_FILE))
        return centres

    @property
    def provenance(self) -> Provenance:
        return self._paths.provenance

    def release(self) -> None:
        self._paths.release()


def _load(part: Part, model_file: str) -> SentenceModel:
    return SentenceModel(part.file(model_file), part.file(TOKENIZER_FILE))


def _load_fast(part: Part) -> SentenceModel:
    model = _load(part, FAST_FILE)
    settings = part.settings(EmbedderSettings)
    cosine = float(model.embed([settings.self_test_text])[0] @ np.array(settings.self_test_vector))
    if not cosine >= LEAST_SELF_TEST_COSINE:  # Written so that NaN fails too.
        raise SelfTestError(part.name, f"cosine {cosine:.3f}")
    return model
