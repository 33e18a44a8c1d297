"""What each linear layer is given on real speech, and which errors in its output matter."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

import torch
from torch import Tensor
from torch.nn import functional

from .lessons import STATE_WEIGHT, Lesson
from .model import Model

INPUT_RIDGE = 1e-3
OUTPUT_RIDGE = 1.0  # A few gradients dwarf the rest, and other speech would point them elsewhere.


@dataclass(frozen=True)
class Sensitivity:
    """A change `D` to the layer's weights raises the loss by about trace(outputs @ D @ inputs @ D.T)."""

    mean: Tensor
    inputs: Tensor
    """Their covariance."""
    outputs: Tensor
    """The Fisher information."""


def measure_sensitivity(
    model: Model, layers: Collection[str], lessons: Iterable[Lesson]
) -> dict[str, Sensitivity]:
    seen: dict[str, tuple[Tensor, Tensor]] = {}

    def watch(name: str, inputs: Tensor, outputs: Tensor) -> None:
        if name in layers:
            seen[name] = inputs.detach(), outputs.requires_grad_()

    moments: dict[str, Tensor] = defaultdict(lambda: torch.zeros(()))
    fisher = moments.copy()
    generator = torch.Generator().manual_seed(0)
    for lesson in lessons:
        probe = _probe(*lesson.attempt(replace(model, watch=watch)), generator)
        gradients = torch.autograd.grad(probe, [outputs for _, outputs in seen.values()])
        for (name, (inputs, _)), gradient in zip(seen.items(), map(Tensor.float, gradients), strict=True):
            rows = functional.pad(inputs.float(), (0, 1), value=1)  # The ones collect the sums.
            moments[name] = torch.addmm(moments[name], rows.T, rows)
            fisher[name] = torch.addmm(fisher[name], gradient.T, gradient)
    return {name: _sensitivity(moments.pop(name), fisher[name]) for name in layers}


def _probe(states: Tensor, log_probs: Tensor, generator: torch.Generator) -> Tensor:
    """A random sum of the outputs, whose gradient has the curvature of the training loss as its variance."""
    state_noise, token_noise = (torch.randn(each.shape, generator=generator) for each in (states, log_probs))
    of_states = (states * state_noise).sum() * (2 * STATE_WEIGHT / states.shape[1]) ** 0.5
    of_tokens = (log_probs * token_noise * (log_probs.detach() / 2).exp()).sum()
    return torch.add(of_states, of_tokens)


def _sensitivity(moments: Tensor, fisher: Tensor) -> Sensitivity:
    moments = moments / moments[-1, -1]
    mean = moments[-1, :-1]
    covariance = moments[:-1, :-1] - mean.outer(mean)
    return Sensitivity(mean, _ridged(covariance, INPUT_RIDGE), _ridged(fisher, OUTPUT_RIDGE))


def _ridged(matrix: Tensor, ridge: float) -> Tensor:
    return matrix + ridge * matrix.diag().mean() * torch.eye(len(matrix))
