"""Counts the encoder graph's multiply-adds, and finds the merging that saves enough of them."""

from ..merging import Merges, default_merges
from ..padding import CLUSTERS
from ..weights import Weights

TYPICAL_POSITIONS = 250  # Multiply-adds are counted for 5 s of audio.
MERGED_SHARE = 0.4  # Leaves apart the fifth of the pairs in which the sound changes most.


def stages(weights: Weights) -> list[tuple[str, ...]]:
    """How the names of the weights start, in each layer and in what the graph makes for the decoder."""
    decoder = weights.layers("decoder")
    for_decoder = tuple(f"{layer}.encoder_attn.{role}_proj." for layer in decoder for role in "kv")
    return [*((f"{layer}.",) for layer in weights.layers("encoder")), for_decoder]


def multiply_adds(weights: Weights, merges: Merges) -> float:
    def products(names: str | tuple[str, ...]) -> int:
        return sum(
            each.size for name, each in weights.arrays.items() if name.startswith(names) and each.ndim > 1
        )

    rows: float = TYPICAL_POSITIONS
    total = rows * (2 * products("encoder.conv1") + products("encoder.conv2"))  # A position has two frames.
    for index, stage in enumerate(stages(weights)):
        rows *= 1 - merges.get(index, 0)
        attends = index < len(weights.layers("encoder"))
        total += rows * (products(stage) + attends * 2 * weights.width * (rows + CLUSTERS))
    return total


def share_saved(weights: Weights, merges: Merges) -> float:
    """Against the undistilled fast encoder."""
    return 1 - multiply_adds(weights, merges) / multiply_adds(weights, default_merges(weights))


def merges_saving(weights: Weights, share: float) -> Merges:
    """As late as will do: the later that positions merge, the less is lost."""
    plans = [{index: MERGED_SHARE} for index in reversed(range(len(weights.layers("encoder"))))]
    return next((plan for plan in plans if share_saved(weights, plan) >= share), plans[-1])
