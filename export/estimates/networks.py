"""The two networks in torch, and how each is fitted."""

from collections.abc import Callable

import numpy as np
import torch
from sklearn.utils.extmath import randomized_svd
from torch import Tensor, nn

from ...models.heads import Floats

COMPONENTS = 32
FUSION_WIDTH = 256
HIDDEN_WIDTH = 64
STEPS = 120
LEARNING_RATE = 3e-3
STATE_NOISE = 0.5
TOTAL_STEPS = 200
HIDDEN_WEIGHT = 0.1  # Of a head's 64 hidden values beside its one estimate, which they would drown.


class Head(nn.Module):  # type: ignore[misc]
    """States through one-head self-attention, mean pooling and layer norm, fused with the rule score.

    Either input may be left out. With `from_rule` it learns a change to the rule score, and starts from none.
    """

    def __init__(self, states: Floats | None, rule: Floats | None, target: Floats, from_rule: bool) -> None:
        super().__init__()
        self.reads_states, self.reads_rule, self.from_rule = states is not None, rule is not None, from_rule
        if states is not None:
            self.reduce = _principal_components(states)
            self.attend = nn.Linear(COMPONENTS, 3 * COMPONENTS)
            self.norm = nn.LayerNorm(COMPONENTS)
            self.widen_states = nn.Linear(COMPONENTS, FUSION_WIDTH)
        if rule is not None:
            self.standardise = _standardiser(rule)
            self.widen_rule = nn.Linear(rule.shape[1], FUSION_WIDTH)
        self.fuse = nn.Linear(FUSION_WIDTH * (self.reads_states + self.reads_rule), HIDDEN_WIDTH)
        self.regress = _silent(HIDDEN_WIDTH)
        wanted = target - rule[:, 0] if from_rule and rule is not None else target
        self.centre = 0.0 if from_rule else float(wanted.mean())
        self.spread = float(np.sqrt(np.mean((wanted - self.centre) ** 2))) + 1e-6

    def forward(self, states: Tensor, rule: Tensor) -> Tensor:
        """[people, stretches, width] and [people, 3] to [people, 1 + hidden]."""
        return self.from_reduced(self.reduced(states), rule)

    def reduced(self, states: Tensor) -> Tensor:
        return self.reduce(states) if self.reads_states else states

    def from_reduced(self, reduced: Tensor, rule: Tensor) -> Tensor:
        branches = []
        if self.reads_states:
            query, key, value = self.attend(reduced).chunk(3, dim=-1)
            weights = (query @ key.mT / COMPONENTS**0.5).softmax(dim=-1)
            pooled = self.norm((weights @ value).mean(dim=1))
            if self.training:
                pooled = pooled + STATE_NOISE * torch.randn_like(pooled)
            branches.append(self.widen_states(pooled))
        if self.reads_rule:
            branches.append(self.widen_rule(self.standardise(rule)))
        hidden = self.fuse(torch.cat(branches, dim=-1).relu()).relu()
        estimate = self.regress(hidden) * self.spread + (rule[:, :1] if self.from_rule else self.centre)
        return torch.cat([estimate, hidden], dim=-1)


class TotalHead(nn.Module):  # type: ignore[misc]
    """The heads' outputs for any of the subtests, to the total."""

    def __init__(self, outputs: Floats, scored: Floats, totals: Floats) -> None:
        super().__init__()
        known = np.where(scored[..., None] > 0, outputs, np.nan)
        spread = np.nanstd(known, axis=0)
        spread[:, 1:] = spread[:, 1:].max(axis=1, keepdims=True) / HIDDEN_WEIGHT
        self.middle, self.gain = torch.tensor(np.nanmean(known, axis=0)), torch.tensor(1 / (spread + 1e-3))
        self.mix = nn.Linear(outputs[0].size + scored.shape[1], HIDDEN_WIDTH)
        self.regress = _silent(HIDDEN_WIDTH)
        self.centre, self.spread = float(totals.mean()), float(totals.std())

    def forward(self, outputs: Tensor, given: Tensor) -> Tensor:
        """[people, subtests, 1 + hidden], and [people, subtests] of ones and zeros, to [people, 1]."""
        known = ((outputs - self.middle) * self.gain * given[..., None]).flatten(1)
        return self.regress(self.mix(torch.cat([known, given], dim=-1)).relu()) * self.spread + self.centre


def fit_head(states: Floats | None, rule: Floats | None, target: Floats, from_rule: bool) -> Head:
    torch.manual_seed(0)
    head = Head(states, rule, target, from_rule)
    reduced = head.reduced(torch.tensor([] if states is None else states))
    rules = torch.tensor([] if rule is None else rule)
    _descend(head, lambda: head.from_reduced(reduced, rules), target, STEPS)
    return head


def fit_total_head(outputs: Floats, scored: Floats, totals: Floats) -> TotalHead:
    """Each step hides a random share of each person's subtests, so one network serves every order."""
    torch.manual_seed(0)
    head, inputs, known = TotalHead(outputs, scored, totals), torch.tensor(outputs), torch.tensor(scored)

    def estimate() -> Tensor:
        return head(inputs, known * (torch.rand_like(known) < 0.2 + torch.rand(len(known), 1)))

    _descend(head, estimate, totals, TOTAL_STEPS)
    return head


def outputs_of(network: Head | TotalHead, first: Floats, second: Floats) -> Floats:
    with torch.no_grad():
        return np.asarray(network(torch.from_numpy(first), torch.from_numpy(second)))


def _descend(network: Head | TotalHead, estimate: Callable[[], Tensor], target: Floats, steps: int) -> None:
    wanted = torch.tensor(target)
    optimizer = torch.optim.AdamW([one for one in network.parameters() if one.requires_grad], fused=True)
    for step in range(steps):
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * (1 - step / steps)
        optimizer.zero_grad()
        (((estimate()[:, 0] - wanted) / network.spread) ** 2).mean().backward()
        optimizer.step()
    network.eval()


def _principal_components(states: Floats) -> nn.Linear:
    """Attention at Whisper's full width has thousands of weights for each person of a cohort."""
    rows = states.reshape(-1, states.shape[-1])
    middle = rows.mean(axis=0)
    _, sizes, directions = randomized_svd(rows - middle, COMPONENTS, n_iter=3, random_state=0)
    return _fixed(directions * np.sqrt(len(rows) / np.mean(sizes**2)), middle)


def _standardiser(rule: Floats) -> nn.Linear:
    spread = rule.std(axis=0)
    return _fixed(
        np.diag(np.divide(1, spread, out=np.zeros_like(spread), where=spread > 0)), rule.mean(axis=0)
    )


def _fixed(weight: Floats, middle: Floats) -> nn.Linear:
    layer = nn.Linear(*weight.shape[::-1]).requires_grad_(False)
    layer.weight.copy_(torch.tensor(weight))
    layer.bias.copy_(torch.tensor(-weight @ middle))
    return layer


def _silent(width: int) -> nn.Linear:
    layer = nn.Linear(width, 1)
    nn.init.zeros_(layer.weight)
    nn.init.zeros_(layer.bias)
    return layer
