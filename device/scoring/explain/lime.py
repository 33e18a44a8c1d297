"""LIME for text: which words a probability rests on, found by leaving some out."""

from collections.abc import Callable, Sequence

import numpy as np

from ....models.trees import Logits

VARIANTS = 500
KERNEL_WIDTH = 0.25  # Of cosine distance, as in the lime package.
RIDGE = 1.0


def lime_weights(
    words: Sequence[str], probabilities: Callable[[list[str]], Logits], variants: int = VARIANTS
) -> dict[str, float]:
    """How much each different word adds to the probability. The same words give the same weights."""
    position = {word: index for index, word in enumerate(dict.fromkeys(words))}
    count = len(position)
    rng = np.random.default_rng(0)
    # Each variant drops from one word to all of them. The first is the answer itself.
    kept = rng.random((variants, count)).argsort(axis=1) >= rng.integers(1, count + 1, (variants, 1))
    kept[0] = True
    targets = probabilities([" ".join(word for word in words if row[position[word]]) for row in kept])
    nearness = np.exp(-(((1 - np.sqrt(kept.mean(axis=1))) / KERNEL_WIDTH) ** 2) / 2)
    centred = kept - np.average(kept, axis=0, weights=nearness)
    weighted = centred.T * nearness
    weights = np.linalg.solve(weighted @ centred + RIDGE * np.eye(count), weighted @ targets)
    return dict(zip(position, weights.tolist(), strict=True))
