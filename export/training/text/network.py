"""A RoBERTa cut in two: frozen layers whose states are computed once, and the layers that learn."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from ....models.errors import VoxcogError
from ...sources import load_pinned

TOKENS_PER_BATCH = 1024
DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")


def mixed_precision() -> AbstractContextManager[Any]:
    """bfloat16 is several times faster where the hardware has it, and far slower where it does not."""
    if DEVICE.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = any(torch.cpu.get_capabilities().get(name) for name in ("avx512_bf16", "amx_bf16"))
    context: AbstractContextManager[Any] = torch.autocast(DEVICE.type, torch.bfloat16, enabled=native)
    return context


def padded(sequences: Sequence[Tensor], filler: float = 0) -> tuple[Tensor, Tensor]:
    """The batch, and a mask that is 1 at real tokens."""
    mask = pad_sequence([torch.ones(len(one)) for one in sequences], batch_first=True)
    return pad_sequence(list(sequences), batch_first=True, padding_value=filler).to(DEVICE), mask.to(DEVICE)


def masked_mean(values: Tensor, mask: Tensor) -> Tensor:
    return (values * mask).sum(dim=1) / mask.sum(dim=1)


def batches_by_length(
    sequences: Sequence[Tensor], most_tokens: int = TOKENS_PER_BATCH
) -> Iterator[list[int]]:
    """Indexes, grouped so that little is padded."""
    batch: list[int] = []
    for index in sorted(range(len(sequences)), key=lambda index: len(sequences[index])):
        if batch and (len(batch) + 1) * len(sequences[index]) > most_tokens:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def entered(embedded: Tensor) -> Tensor:
    """States hold the latest layer's output and the sum of all outputs so far, side by side."""
    return torch.cat([embedded, embedded], dim=-1)


def through(layers: nn.ModuleList, states: Tensor, mask: Tensor | None = None) -> Tensor:
    latest, total = states.chunk(2, dim=-1)
    bias = None if mask is None else (mask[:, None, None, :] - 1) * 1e4
    for layer in layers:
        latest = layer(latest, attention_mask=bias)[0]
        total = total + latest
    return torch.cat([latest, total], dim=-1)


class Reader(nn.Module):  # type: ignore[misc]
    """Layers, and a head that gives each token log-odds.

    The head reads the sum of all layers. The top one alone classifies less well, and is harder to distil.
    """

    def __init__(self, layers: nn.ModuleList, width: int) -> None:
        super().__init__()
        self.layers = layers
        self.head = nn.Linear(width, 1)
        self.length_weight = nn.Parameter(torch.zeros(()))

    def forward(self, states: Tensor, mask: Tensor | None = None) -> Tensor:
        """Log-odds of shape (texts, tokens)."""
        return self.head(self.features(states, mask))[..., 0]

    def features(self, states: Tensor, mask: Tensor | None) -> Tensor:
        # Only a single text comes without a mask, and that is being exported, in float32.
        with nullcontext() if mask is None else mixed_precision():
            return through(self.layers, states, mask).chunk(2, dim=-1)[1].float()

    def pooled(self, token_logits: Tensor, mask: Tensor) -> Tensor:
        """A mean over tokens cannot tell how much was said, so the length is added."""
        return masked_mean(token_logits, mask) + self.length_weight * mask.sum(dim=1).log()


class Pretrained:
    """A RoBERTa-family model from the hub or a folder. Its embeddings are always frozen."""

    def __init__(self, source: str, tuned_layers: int | None) -> None:
        logging.set_verbosity_error()  # It would warn that the language-model head goes unused.
        try:
            model = load_pinned(AutoModel, source, add_pooling_layer=False).to(DEVICE).eval()
            self.tokenizer = load_pinned(AutoTokenizer, source).backend_tokenizer
            layers = model.encoder.layer
        except (OSError, ValueError, TypeError, AttributeError) as error:
            raise VoxcogError(f"Could not load {source} as a RoBERTa-family model: {error}") from error
        model.requires_grad_(False)
        self.source = source
        self.config = model.config
        self.embeddings = model.embeddings
        cut = max(0, len(layers) - tuned_layers) if tuned_layers else 0
        self.frozen_layers, self.top_layers = layers[:cut], layers[cut:]
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(self.config.max_position_embeddings - 2)  # Two belong to padding.
        self._states: dict[str, Tensor] = {}

    def token_ids(self, texts: Sequence[str]) -> list[Tensor]:
        return [torch.tensor(self.tokenizer.encode(text).ids) for text in texts]

    def frozen_states(self, token_ids: Tensor, mask: Tensor) -> Tensor:
        with mixed_precision():
            return through(self.frozen_layers, entered(self.embeddings(token_ids)), mask)

    def states(self, texts: Sequence[str]) -> list[Tensor]:
        """Below the layers that learn. They depend on no label, so every fold can share them."""
        new = [text for text in dict.fromkeys(texts) if text not in self._states]
        token_ids = self.token_ids(new)
        for batch in batches_by_length(token_ids):
            states = self.frozen_states(*padded([token_ids[at] for at in batch], self.config.pad_token_id))
            for at, own in zip(batch, states.float().cpu(), strict=True):
                self._states[new[at]] = own[: len(token_ids[at])].clone()
        return [self._states[text] for text in texts]

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def mean_states(self, groups: Sequence[Sequence[str]]) -> NDArray[np.float64]:
        """For each group of texts, what the teacher's head would read before any fine-tuning."""
        reader = Reader(self.top_layers, self.config.hidden_size).to(DEVICE).eval()
        means = [
            torch.cat([reader.features(*padded([one]))[0] for one in self.states(texts)]).mean(dim=0)
            for texts in groups
        ]
        return np.asarray(torch.stack(means).cpu(), np.float64)
