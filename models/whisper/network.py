"""Runs Whisper's two graphs, with a stored memory in place of the padding to 30 s."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ..sessions import open_session
from ..speech import Samples
from .spectrogram import log_mel

Floats = NDArray[np.float32]

WINDOW_POSITIONS = 1500
HEAD_WIDTH = 64
KEY_WIDTH = HEAD_WIDTH + 1
"""Queries and keys have one more channel, which carries how many positions a key stands for."""
NEVER = -10_000.0
"""A logit that no softmax can revive."""


@dataclass(frozen=True)
class PaddingMemory:
    """The padding's keys and values, in clusters, for each attention that looks at the audio."""

    attentions: NDArray[np.str_]
    keys: Floats
    """[attentions, clusters, heads, HEAD_WIDTH]"""
    values: Floats
    clusters: NDArray[np.uint8]
    """The cluster of each position, as [attentions, heads, WINDOW_POSITIONS]."""

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as arrays:
            return cls(*(arrays[field.name] for field in fields(cls)))

    def after(self, positions: int) -> dict[str, Floats]:
        """The encoder's inputs that stand for the window past `positions`.

        A cluster weighs as much as the padding positions that it has left.
        """
        attentions, size, heads, _ = self.keys.shape
        offsets = size * np.arange(attentions * heads).reshape(attentions, heads, 1)
        counts = np.bincount(
            (self.clusters[..., positions:] + offsets).ravel(), minlength=offsets.size * size
        )
        log_counts = np.where(counts > 0, np.log(np.maximum(counts, 1)), NEVER).astype(np.float32)
        weights = log_counts.reshape(attentions, heads, size, 1).swapaxes(1, 2)
        keys = np.concatenate([self.keys, weights], axis=-1)
        return {
            f"{name}.{role}": array[index].reshape(1, size, -1)
            for index, name in enumerate(self.attentions)
            for role, array in (("keys", keys), ("values", self.values))
        }


@dataclass(frozen=True)
class Encoded:
    merged_states: Floats
    """[stretches, width]. The fast encoder merges neighbouring positions that are alike into one stretch."""
    lengths: NDArray[np.intp]
    """Of each stretch, in positions."""
    for_decoder: dict[str, Floats]

    @property
    def states(self) -> Floats:
        """[positions, width]"""
        return np.repeat(self.merged_states, self.lengths, axis=0)


class DecoderOutput(NamedTuple):
    """What the decoder gives for some new tokens."""

    log_probs: Floats
    """Of the token that follows each, as [new, vocabulary]."""
    states: Floats
    """[new, width]"""
    alignment: Floats
    """The attention of the heads that follow the speech, as [heads, new, stretches]."""
    cache: list[Floats]


class Network:
    def __init__(self, encoder: Path, decoder: Path, memory: Path, mel_filters: Path) -> None:
        self._encoder = open_session(encoder)
        self._decoder = open_session(decoder)
        self._memory = PaddingMemory.load(memory)
        self._filters: Floats = np.load(mel_filters)
        self._audio_names = [output.name for output in self._encoder.get_outputs()[2:]]
        caches: list[Any] = [entry for entry in self._decoder.get_inputs() if entry.name.startswith("text_")]
        self._cache_names = [entry.name for entry in caches]
        self.empty_cache = [np.zeros((1, entry.shape[1], 0, HEAD_WIDTH), np.float32) for entry in caches]

    def encode(self, samples: Samples) -> Encoded:
        """`samples` must fit Whisper's window, with `spectrogram.TAIL_S` to spare."""
        mel = log_mel(samples, self._filters)
        inputs = {"mel": mel[None], **self._memory.after(len(mel) // 2)}
        states, lengths, *audio = self._encoder.run(None, inputs)
        for_decoder = dict(zip(self._audio_names, audio, strict=True))
        return Encoded(states[0], lengths.ravel().astype(np.intp), for_decoder)

    def decode(
        self, audio: Encoded, tokens: list[int], positions: list[int], view: Floats, cache: list[Floats]
    ) -> DecoderOutput:
        """`view` is [new, earlier + new]: 0 where a new token may look, and `NEVER` elsewhere."""
        inputs = {
            "tokens": np.array([tokens], np.int64),
            "positions": np.array([positions], np.int64),
            "view": view[None, None],
            **audio.for_decoder,
            **dict(zip(self._cache_names, cache, strict=True)),
        }
        log_probs, states, alignment, *cache = self._decoder.run(None, inputs)
        return DecoderOutput(log_probs[0], states[0], alignment[..., : len(audio.lengths)], cache)
