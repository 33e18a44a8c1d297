"""DeBERTa for one short pair of sentences: with half of its vocabulary, and its positions worked out."""

import warnings
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

from ...models.bundle import PartFacts
from ...models.entailment import (
    FAST_FILE,
    REFERENCE_FILE,
    SELF_TEST,
    TOKENIZER_FILE,
    EntailmentModel,
    EntailmentSettings,
)
from ...models.errors import VoxcogError
from ..parts import ParityError
from ..quantizing import write_int8
from ..sources import load_pinned, source_of

MOST_TOKENS = 80
KEPT_PIECES = 64_000  # They are in order of frequency. A rarer word is spelt in these.
MOST_MEAN_ERROR = 0.08
PREMISE = (
    "A kind porter carried the old man's trunk upstairs, and the man was so pleased that he gave him a coin."
)
CLAIMS = (
    "Somebody took his luggage up.", "The old man carried the porter's trunk.", "He got a tip.",
    "It was raining.", "The man was annoyed.", "there was a porter", "I gave my grandson a coin.",
    "Nobody helped him.",
)  # fmt: skip


class _Pair(torch.nn.Module):  # type: ignore[misc]
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model, encoder = model, model.deberta.encoder
        self.heads, middle = model.config.num_attention_heads, model.config.position_buckets
        self.labels = [model.config.label2id[name] for name in ("entailment", "contradiction")]
        # The stock graph projects 512 distances in every layer and pass, which costs more than the words.
        near = encoder.get_rel_embedding()[middle - MOST_TOKENS : middle + MOST_TOKENS]
        self.distances = [
            [
                self._by_head(project(near)).transpose(1, 2).detach()
                for project in (own.key_proj, own.query_proj)
            ]
            for own in (layer.attention.self for layer in encoder.layer)
        ]

    def forward(self, ids: Any) -> Any:
        inputs = self.model.deberta.embeddings
        states, places = inputs.LayerNorm(inputs.word_embeddings(ids)), torch.arange(ids.shape[0])
        apart = (places[:, None] - places + MOST_TOKENS).expand(self.heads, -1, -1)
        for layer, (far_keys, far_queries) in zip(
            self.model.deberta.encoder.layer, self.distances, strict=True
        ):
            own = layer.attention.self
            query, key, value = (
                self._by_head(one(states)) for one in (own.query_proj, own.key_proj, own.value_proj)
            )
            scores = query @ key.transpose(1, 2) + (query @ far_keys).gather(2, apart)
            scores = scores + (key @ far_queries).gather(2, apart.transpose(1, 2)).transpose(1, 2)
            mixed = (scores / (3 * own.attention_head_size) ** 0.5).softmax(-1) @ value
            states = layer.attention.output(mixed.transpose(0, 1).flatten(1), states)
            states = layer.output(layer.intermediate(states), states)
        return self.model.classifier(self.model.pooler(states[None]))[0].softmax(-1)[self.labels]

    def _by_head(self, states: Any) -> Any:
        return states.reshape(-1, self.heads, self.model.config.hidden_size // self.heads).transpose(0, 1)


def build_entailment(source: str, folder: Path) -> PartFacts:
    try:
        model, tokenizer = (
            load_pinned(AutoModelForSequenceClassification, source).eval(),
            load_pinned(AutoTokenizer, source),
        )
    except (OSError, ValueError) as error:
        raise VoxcogError(f"Could not load the entailment model {source}: {error}") from error
    pair = _Pair(model).eval()
    with torch.inference_mode():
        batch = tokenizer([PREMISE] * len(CLAIMS), list(CLAIMS), padding=True, return_tensors="pt")
        original = model(**batch).logits.softmax(-1)[:, pair.labels].numpy()
    _keep_common_pieces(tokenizer.backend_tokenizer, model, folder)
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            pair,
            (torch.arange(9),),
            folder / REFERENCE_FILE,
            input_names=["ids"],
            dynamic_axes={"ids": [0]},
            dynamo=False,
        )
    write_int8(folder / REFERENCE_FILE, folder / FAST_FILE, ["MatMul", "Gather"])
    fast, reference = (
        EntailmentModel(folder / name, folder / TOKENIZER_FILE) for name in (FAST_FILE, REFERENCE_FILE)
    )
    parity = {
        f"{name}_mean_error": float(np.abs(original - [one.judge(PREMISE, claim) for claim in CLAIMS]).mean())
        for name, one in (("fast", fast), ("reference", reference))
    }
    if not all(error <= MOST_MEAN_ERROR for error in parity.values()):
        raise ParityError(f"The exported entailment model does not match its source: {parity}.")
    settings = EntailmentSettings(fast.judge(*SELF_TEST).follows)
    return PartFacts(source=source, sources=(source_of(source),), settings=settings, parity=parity)


def _keep_common_pieces(tokenizer: Any, model: Any, folder: Path) -> None:
    tokenizer.no_padding()
    tokenizer.enable_truncation(MOST_TOKENS)
    tokens = msgspec.json.decode(tokenizer.to_str())
    tokens["model"]["vocab"] = tokens["model"]["vocab"][:KEPT_PIECES]
    tokens["added_tokens"] = [token for token in tokens["added_tokens"] if token["id"] < KEPT_PIECES]
    (folder / TOKENIZER_FILE).write_bytes(msgspec.json.encode(tokens))
    model.set_input_embeddings(
        torch.nn.Embedding.from_pretrained(model.get_input_embeddings().weight[:KEPT_PIECES])
    )
