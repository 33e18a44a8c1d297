"""Fine-tunes the teacher: focal loss, balanced batches, synonyms, AdamW with warm-up, early stopping."""

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from transformers import get_linear_schedule_with_warmup

from ....models.trees import Logits
from ..effort import Effort, TextSetting
from ..evaluation import balanced_log_loss
from ..examples import Examples, folds, truths, with_noisy_copies
from ..logistic import fit_logistic
from .augment import Synonyms
from .network import (
    DEVICE,
    Pretrained,
    Reader,
    batches_by_length,
    masked_mean,
    padded,
)

FOCAL_GAMMA = 2.0
WEIGHT_DECAY = 0.01
WARM_UP_SHARE = 0.1
MOST_GRADIENT_NORM = 1.0
PATIENCE_EPOCHS = 3
STOPPING_ONE_IN = 6
LEAST_SPREAD = 1e-3  # For cohorts whose texts do not differ.
LENGTH_SCALE = 15.0  # The length is one feature among hundreds, and would otherwise drown.
PROBE_C = 0.001  # Strong regularisation: there are several times more features than people.


@dataclass(frozen=True)
class Teacher:
    pretrained: Pretrained
    reader: Reader
    stopping_loss: float = np.inf

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def __call__(self, examples: Examples) -> Logits:
        states = self.pretrained.states([one.text for one in examples])
        logits = np.zeros(len(examples))
        for batch in batches_by_length(states):
            inputs, mask = padded([states[at] for at in batch])
            logits[batch] = self.reader.pooled(self.reader.eval()(inputs, mask), mask).cpu().numpy()
        return logits


def fit_teacher(
    examples: Examples, pretrained: Pretrained, synonyms: Synonyms, setting: TextSetting, effort: Effort
) -> Teacher:
    """Early stopping uses some of `examples`, never the fold that the teacher will be judged on."""
    torch.manual_seed(0)
    training, stopping = folds(examples, STOPPING_ONE_IN)[0]
    training = with_noisy_copies(training)
    texts = [one.text for one in training]
    texts += [synonyms.replaced(one.text, copy) for copy in range(effort.synonym_copies) for one in training]
    states = pretrained.states(texts)
    targets = torch.tensor(truths(training)).repeat(1 + effort.synonym_copies)
    reader = (
        Reader(deepcopy(pretrained.top_layers), pretrained.config.hidden_size).to(DEVICE).requires_grad_()
    )
    _start_head(reader, states[: len(training)], targets[: len(training)])

    steps = -(-len(texts) // setting.batch_size) * effort.most_epochs
    optimizer = torch.optim.AdamW(
        reader.parameters(), setting.learning_rate, weight_decay=WEIGHT_DECAY, fused=True
    )
    schedule = get_linear_schedule_with_warmup(optimizer, round(WARM_UP_SHARE * steps), steps)
    chances = torch.where(targets, 1 / targets.sum(), 1 / (~targets).sum())
    best, best_epoch = Teacher(pretrained, reader), 0
    for epoch in range(effort.most_epochs):
        reader.train()
        for batch in torch.multinomial(chances, len(texts), replacement=True).split(setting.batch_size):
            _add_gradients(reader, [states[at] for at in batch], targets[batch])
            torch.nn.utils.clip_grad_norm_(reader.parameters(), MOST_GRADIENT_NORM)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
        loss = balanced_log_loss(truths(stopping), Teacher(pretrained, reader)(stopping))
        if loss < best.stopping_loss:
            best, best_epoch = Teacher(pretrained, deepcopy(reader), loss), epoch
        elif epoch - best_epoch >= PATIENCE_EPOCHS:
            break
    return best


def focal_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Cross-entropy for each text, weighted down where the model is already right."""
    entropy = torch.nn.functional.binary_cross_entropy_with_logits(logits, targets.float(), reduction="none")
    return (1 - torch.exp(-entropy)) ** FOCAL_GAMMA * entropy


def _add_gradients(reader: Reader, states: Sequence[Tensor], targets: Tensor) -> None:
    """Of one batch's mean loss, taken in pieces so that long texts neither pad the rest nor fill memory."""
    for piece in batches_by_length(states):
        inputs, mask = padded([states[at] for at in piece])
        losses = focal_loss(reader.pooled(reader(inputs, mask), mask), targets[piece].to(DEVICE))
        (losses.sum() / len(states)).backward()


def _start_head(reader: Reader, states: Sequence[Tensor], targets: Tensor) -> None:
    """At a logistic regression on the pretrained states: a small cohort cannot teach a random head."""
    features = torch.zeros(len(states), reader.head.in_features + 1)
    with torch.no_grad():
        for batch in batches_by_length(states):
            inputs, mask = padded([states[at] for at in batch])
            means = masked_mean(reader.eval().features(inputs, mask), mask[..., None])
            features[batch] = torch.column_stack([means, mask.sum(dim=1).log()]).cpu()
        centre, spread = features.mean(dim=0), features.std(dim=0) + LEAST_SPREAD
        # One scale for all the states: a scale for each would magnify those that hold only noise.
        spread[:-1] = spread[:-1].square().mean().sqrt()
        spread[-1] /= LENGTH_SCALE
        probe = fit_logistic((features - centre) / spread, targets, PROBE_C, class_weight="balanced")
        weights = torch.tensor(probe.coef_[0]).float() / spread
        reader.head.weight.copy_(weights[:-1])
        reader.length_weight.copy_(weights[-1])
        reader.head.bias.fill_(probe.intercept_[0] - weights @ centre)
