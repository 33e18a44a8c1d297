"""How much an examiner's words mean each subtest's request, a prompt to go on, or mere talk."""

import tomllib
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from ....models.embedder import Embedder
from ....models.speech import Word
from ...languages.folders import language_text
from ...records.hearing import typed_hearing
from ...records.protocol import Protocol
from ...records.subtests import Fluency, NumberSpan, Orientation, Series, Subtest
from .turns import sentences_in, text_of

Cosines = NDArray[np.float32]

LEAST_EXAMPLE_WORDS = 5  # "Listen carefully." is no more one task's than another's.
REQUEST_WORDS = 4  # A shorter sentence may as well be an answer.
MOST_SENTENCES = 14
FADING = 0.015  # For each sentence that follows: an examiner closes one task before she opens the next.
MOST_FADING = 0.06


class Asking(Struct, frozen=True):
    prompts: tuple[str, ...]
    talk: tuple[str, ...]
    assent: frozenset[str]
    tasks: dict[str, tuple[str, ...]]


class Request(Struct, frozen=True):
    """Cosines with the nearest example of each."""

    subtests: dict[str, float]
    prompt: float
    talk: float
    any_talk: float
    """Of any sentence, such as a "thank you, stop there" before the last."""


@cache
def asking_in(language: str) -> Asking:
    """English serves a language that has no file, since its embedder is multilingual."""
    text = language_text(language, "asking.toml") or language_text("en", "asking.toml")
    return msgspec.convert(tomllib.loads(text), Asking)


class Requests:
    def __init__(self, protocol: Protocol, embedder: Embedder) -> None:
        asking, self._embedder = asking_in(protocol.language), embedder
        self._subtests = {one.name: self._embed(_examples(one, asking)) for one in protocol.spoken_subtests}
        self._prompts, self._talk = self._embed(asking.prompts), self._embed(asking.talk)

    def in_turn(self, words: Sequence[Word]) -> Request:
        """A task may be asked for anywhere in a turn. A prompt or a chat is what the turn ends on."""
        if not (sentences := [text_of(one) for one in sentences_in(words)][-MOST_SENTENCES:]):
            return Request(dict.fromkeys(self._subtests, 0.0), 1.0, 0.0, 0.0)
        vectors = self._embed([*sentences, *map(" ".join, pairwise(sentences))])
        following = np.arange(len(sentences))[::-1]
        fading = np.minimum(FADING * np.concatenate([following, following[1:]]), MOST_FADING)
        last = vectors[len(sentences) - 1]
        return Request(
            {
                name: float(((vectors @ own.T).max(axis=1) - fading).max())
                for name, own in self._subtests.items()
            },
            float((self._prompts @ last).max()),
            float((self._talk @ last).max()),
            float((vectors[: len(sentences)] @ self._talk.T).max()),
        )

    def likeness(self, sentences: Sequence[str]) -> Cosines:
        """Of each to any task's request."""
        examples = np.concatenate(list(self._subtests.values()))
        return np.asarray((self._embed(sentences) @ examples.T).max(axis=1), np.float32)

    def _embed(self, texts: Sequence[str]) -> Cosines:
        return self._embedder.embed(texts)


def _examples(subtest: Subtest, asking: Asking) -> list[str]:
    """The protocol's own wording, whole and by sentence, and the language's for that kind of task."""
    own = [text for text in (subtest.instruction, subtest.question, subtest.again) if text]
    sentences = (one for text in own[:2] for one in sentences_in(typed_hearing(text).words))
    parts = [text_of(one) for one in sentences if len(one) >= LEAST_EXAMPLE_WORDS]
    known = asking.tasks.get(f"{subtest.kind} {_narrowing(subtest)}") or asking.tasks.get(subtest.kind, ())
    return list(dict.fromkeys([*own[:2], *parts, *known])) or [subtest.label]


def _narrowing(subtest: Subtest) -> str:
    match subtest:
        case Orientation():
            return subtest.asks
        case Fluency():
            return subtest.letter or subtest.category
        case Series():
            return "repeated" if subtest.text else "" if subtest.shown else subtest.expected[0]
        case NumberSpan():
            return "backward" * subtest.backward
        case _:
            return "recalled" * bool(subtest.of and not subtest.to_read)
