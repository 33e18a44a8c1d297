"""Tunes the layers after the merging by gradient descent, so that they make up for what it lost."""

import random
from collections.abc import Sequence
from itertools import chain

import torch

from ...progress import progress
from .lessons import STATE_WEIGHT, Lesson
from .model import EncoderModel
from .saving import stages

LEARNING_RATE = 2e-4
"""As a share of each tensor's typical weight."""
WARM_UP_SHARE = 0.1
LONGEST_GRADIENT = 1.0  # A few tokens would otherwise dwarf the rest.


def tune(student: EncoderModel, lessons: Sequence[Lesson], steps: int) -> EncoderModel:
    """Each step takes one lesson."""
    later = tuple(chain.from_iterable(stages(student.weights)[min(student.merges) :]))
    learnt = {
        name: tensor.clone(memory_format=torch.contiguous_format).requires_grad_()
        for name, tensor in student.tensors.items()
        if name.startswith(later) and tensor.ndim > 1
    }
    student = student.changed(learnt)
    groups = [
        {"params": [each], "lr": LEARNING_RATE * float(each.detach().std())} for each in learnt.values()
    ]
    optimiser = torch.optim.Adam(groups, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (WARM_UP_SHARE * steps), 1 - step / steps)
    )
    rng = random.Random(0)
    order = [lesson for _ in range(0, steps, len(lessons)) for lesson in rng.sample(lessons, len(lessons))]
    for lesson in progress(order[:steps], "Tuning the student", "step"):
        state_error, divergence = lesson.errors(student)
        (STATE_WEIGHT * state_error + divergence).backward()
        torch.nn.utils.clip_grad_norm_(learnt.values(), LONGEST_GRADIENT, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    return student
