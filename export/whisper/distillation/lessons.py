"""What the full-window teacher makes of a piece of speech, and how far a student is from that."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from ..graph import Floats
from ..padding import full_window
from .model import EncoderModel, quick_arithmetic

STATE_WEIGHT = 0.05  # Makes the states count about as much as the tokens.
LIKELIEST_TOKENS = 64


@dataclass(frozen=True)
class Lesson:
    mel: Tensor
    tokens: Tensor
    """A transcript, after the tokens that steer the decoder."""
    states: Tensor
    choices: Tensor
    """The likeliest tokens to follow each of `tokens`. The rest of the vocabulary would double the work."""
    log_probs: Tensor
    """Among `choices`."""

    def attempt(self, student: EncoderModel) -> tuple[Tensor, Tensor]:
        """The student's own `states` and `log_probs`."""
        with quick_arithmetic():
            states = student.encode(self.mel)
            decoded = student.decode(states, self.tokens)
        table = student.tensors["decoder.embed_tokens.weight"]
        return states.by_position(), torch.einsum("tw,tcw->tc", decoded, table[self.choices]).log_softmax(-1)

    def errors(self, student: EncoderModel) -> tuple[Tensor, Tensor]:
        """The states' squared error summed over positions, and the KL divergence summed over tokens."""
        states, log_probs = self.attempt(student)
        divergence = functional.kl_div(log_probs, self.log_probs, reduction="sum", log_target=True)
        return (states - self.states).square().mean(dim=1).sum(), divergence


def teach(teacher: EncoderModel, mel: Floats, tokens: Sequence[int]) -> Lesson:
    written = torch.tensor(tokens)
    with quick_arithmetic():
        states = teacher.encode(full_window(mel)[0].T)
        decoded = teacher.decode(states, written)
    logits, choices = (decoded @ teacher.tensors["decoder.embed_tokens.weight"].T).topk(LIKELIEST_TOKENS)
    real = states.rows[: len(mel) // 2].half()
    return Lesson(torch.from_numpy(mel).float(), written, real, choices, logits.log_softmax(-1))
