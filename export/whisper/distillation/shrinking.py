"""Takes multiply-adds out of the encoder where they matter least, in closed form.

A feed-forward block loses neurons, and an attention's projection becomes two thin factors.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import torch
from torch import Tensor, linalg

from ..padding import CLUSTERS
from ..weights import FIRST_FACTOR, Weights
from .model import Model, Tensors
from .sensitivity import Sensitivity

TYPICAL_POSITIONS = 250  # Multiply-adds are counted for 5 s of audio.
NEURON_STEP = 64
RANK_STEP = 16  # The int8 kernels work on 16 columns at a time.
# The decoder's attention is sharp, so errors in its keys and values do more harm than their gradients say.
DECODER_CAUTION = 5


@dataclass(frozen=True)
class Cut:
    """One size that a layer could have."""

    saved: int
    """Multiply-adds for each position."""
    harm: float
    tensors: Callable[[], Tensors]


def in_encoder_graph(name: str) -> bool:
    """The graph also makes the keys and values that the decoder looks at."""
    return name.startswith("encoder") or "encoder_attn.k_proj" in name or "encoder_attn.v_proj" in name


def multiply_adds(weights: Weights) -> int:
    """Of the whole encoder graph, for each position."""
    products = sum(
        array.size * (2 if "conv1" in name else 1)  # It runs before the frames are halved.
        for name, array in weights.arrays.items()
        if in_encoder_graph(name) and array.ndim > 1 and "embed" not in name
    )
    return products + len(weights.layers("encoder")) * 2 * weights.width * (TYPICAL_POSITIONS + CLUSTERS)


def shrinkable_layers(weights: Weights) -> list[str]:
    names = (name.removesuffix(".weight") for name in weights.arrays if in_encoder_graph(name))
    return [name for name in names if name.endswith(("_proj", "fc2"))]


def shrink(model: Model, sensitivities: Mapping[str, Sensitivity], saving: float) -> Model:
    """A model with at least the share `saving` fewer multiply-adds."""
    menus = [
        (_prunings if name.endswith("fc2") else _factorings)(model.tensors, name, sensitivity)
        for name, sensitivity in sensitivities.items()
    ]
    for cut in _least_harmful(menus, saving * multiply_adds(model.weights)):
        model = model.changed(cut.tensors())
    return model


def _least_harmful(menus: list[list[Cut]], wanted: float) -> list[Cut]:
    """One cut from each menu, at the lowest price in harm for a multiply-add that saves enough."""
    uncut = Cut(0, 0.0, dict)
    steps = (step for menu in menus for step in (*pairwise(menu), *((uncut, cut) for cut in menu)))
    for price in sorted((more.harm - less.harm) / (more.saved - less.saved) for less, more in steps):
        chosen = [min([uncut, *menu], key=lambda cut: cut.harm - price * cut.saved) for menu in menus]
        if sum(cut.saved for cut in chosen) >= wanted:
            return chosen
    return [menu[-1] for menu in menus]


def _factorings(tensors: Tensors, name: str, sensitivity: Sensitivity) -> list[Cut]:
    """LiteASR's factors, but of the directions that the loss feels most rather than the largest ones."""
    weight, width = tensors[f"{name}.weight"], len(sensitivity.mean)
    root = linalg.cholesky(sensitivity.outputs).T
    felt = root @ weight
    harms, directions = linalg.eigh(felt @ sensitivity.inputs @ felt.T)
    caution = DECODER_CAUTION if name.startswith("decoder") else 1

    def factors(rank: int) -> Tensors:
        first, second = directions[:, -rank:].T @ felt, linalg.solve(root, directions[:, -rank:])
        # Each is quantized with one scale across the rank, so they share its spread of sizes.
        balance = (second.norm(dim=0) / harms[-rank:].sqrt()).sqrt()
        bias = tensors.get(f"{name}.bias", 0) + (weight - second @ first) @ sensitivity.mean
        return {
            f"{name}.{FIRST_FACTOR}.weight": first * balance[:, None],
            f"{name}.weight": second / balance,
            f"{name}.bias": bias,
        }

    return [
        Cut(width * (width - 2 * rank), caution * float(harms[:-rank].sum()), partial(factors, rank))
        for rank in range(width // 2 - RANK_STEP, 0, -RANK_STEP)
    ]


def _prunings(tensors: Tensors, name: str, sensitivity: Sensitivity) -> list[Cut]:
    """Drops the neurons that the others can best stand in for, a few at a time (Optimal Brain Surgeon)."""
    felt = linalg.cholesky(sensitivity.outputs).T @ tensors[f"{name}.weight"]
    precision = torch.cholesky_inverse(linalg.cholesky(sensitivity.inputs))
    width, neurons = felt.shape
    kept, harm, cuts = torch.arange(neurons), 0.0, []
    while len(kept) > NEURON_STEP:
        going = _least_missed(felt, precision)
        gone, rest = torch.where(going)[0], torch.where(~going)[0]
        unexplained, shared = linalg.inv(precision[gone][:, gone]), precision[gone][:, rest]
        harm += float((felt[:, gone] @ unexplained * felt[:, gone]).sum())
        felt = felt[:, rest] - felt[:, gone] @ unexplained @ shared
        precision = precision[rest][:, rest] - shared.T @ unexplained @ shared
        kept = kept[rest]
        refit = partial(_refitted, tensors, name, sensitivity, kept)
        cuts.append(Cut(2 * width * (neurons - len(kept)), harm, refit))
    return cuts


def _least_missed(felt: Tensor, precision: Tensor) -> Tensor:
    """Flags the next neurons to go. They are picked singly, since of two twins only one can be spared."""
    going = torch.zeros(len(precision), dtype=torch.bool)
    shortlist = (felt.square().sum(dim=0) / precision.diag()).argsort()[: 3 * NEURON_STEP]
    felt, precision = felt[:, shortlist], precision[shortlist][:, shortlist]
    for _ in range(NEURON_STEP):
        pick = (felt.square().sum(dim=0) / precision.diag()).masked_fill(going[shortlist], torch.inf).argmin()
        going[shortlist[pick]] = True
        shares = precision[pick] / precision[pick, pick]
        felt, precision = felt - felt[:, pick].outer(shares), precision - precision[pick].outer(shares)
    return going


def _refitted(tensors: Tensors, name: str, sensitivity: Sensitivity, kept: Tensor) -> Tensors:
    """The block with only the neurons `kept`, and the least-squares fit of its old output to them."""
    weight, first = tensors[f"{name}.weight"], name.replace("fc2", "fc1")
    fitted = linalg.solve(sensitivity.inputs[kept][:, kept], sensitivity.inputs[kept] @ weight.T).T
    bias = tensors[f"{name}.bias"] + weight @ sensitivity.mean - fitted @ sensitivity.mean[kept]
    return {
        f"{first}.weight": tensors[f"{first}.weight"][kept],
        f"{first}.bias": tensors[f"{first}.bias"][kept],
        f"{name}.weight": fitted,
        f"{name}.bias": bias,
    }
