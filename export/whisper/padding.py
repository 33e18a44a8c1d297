"""The padding memory: what the silence up to 30 s gives each attention, computed once."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from sklearn.cluster import KMeans

from ...models.whisper.network import HEAD_WIDTH, WINDOW_POSITIONS, PaddingMemory
from .graph import Floats

CLUSTERS = 64
FIRST_PADDING_POSITION = 75  # One second of speech, and half a second for its influence to fade.


def full_window(mel: Floats) -> Any:
    """A spectrogram padded to 30 s with its own floor, as [1, bands, frames]."""
    padding = ((0, 2 * WINDOW_POSITIONS - len(mel)), (0, 0))
    return torch.from_numpy(np.pad(mel, padding, constant_values=mel[-1].min()).T[None].copy())


def padding_memory(model: Any, one_second_mel: Floats, start_tokens: Sequence[int]) -> PaddingMemory:
    """The keys and values of the padding, which hardly depend on the speech, clustered for each head."""
    seen = _projections(model, one_second_mel, start_tokens)
    attentions = [
        name.removesuffix(".k_proj")
        for name in seen
        if name.endswith("k_proj") and (name.startswith("encoder") or "encoder_attn" in name)
    ]
    clustered = [_cluster(seen[f"{name}.k_proj"], seen[f"{name}.v_proj"]) for name in attentions]
    keys, values, clusters = (np.stack(arrays) for arrays in zip(*clustered, strict=True))
    return PaddingMemory(np.array(attentions), keys, values, clusters)


def _projections(model: Any, mel: Floats, tokens: Sequence[int]) -> dict[str, Floats]:
    """Every attention's keys and values, as [time, width], in one full-window pass."""
    names = {
        module: name for name, module in model.model.named_modules() if name.endswith(("k_proj", "v_proj"))
    }
    seen: dict[str, Floats] = {}

    def note(module: Any, _: Any, output: Any) -> None:
        seen[names[module]] = output[0].numpy().copy()

    hooks = [module.register_forward_hook(note) for module in names]
    with torch.inference_mode():
        model.model(full_window(mel), decoder_input_ids=torch.tensor([list(tokens)]))
    for hook in hooks:
        hook.remove()
    return seen


def _cluster(keys: Floats, values: Floats) -> tuple[Floats, Floats, Any]:
    """Mean keys and values as [clusters, heads, width], and each position's cluster as [heads, positions]."""
    keys, values = (array.reshape(WINDOW_POSITIONS, -1, HEAD_WIDTH) for array in (keys, values))
    padding = slice(FIRST_PADDING_POSITION, None)
    mean_keys, mean_values, clusters = [], [], []
    for head in range(keys.shape[1]):
        means = KMeans(CLUSTERS, n_init=1, max_iter=30, random_state=0).fit(keys[padding, head])
        members = np.eye(CLUSTERS, dtype=np.float32)[means.labels_].T
        shares = members / np.maximum(members.sum(axis=1, keepdims=True), 1)
        mean_keys.append(shares @ keys[padding, head])
        mean_values.append(shares @ values[padding, head])
        # The first positions held speech, so they borrow the cluster of the first one that did not.
        clusters.append(np.pad(means.labels_, (FIRST_PADDING_POSITION, 0), mode="edge"))
    return np.stack(mean_keys, axis=1), np.stack(mean_values, axis=1), np.array(clusters, np.uint8)
