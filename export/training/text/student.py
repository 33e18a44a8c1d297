"""Distils the teacher into a small transformer that learns the teacher's log-odds for every token."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from transformers import AutoModel, get_linear_schedule_with_warmup

from ...progress import progress
from .network import DEVICE, Reader, batches_by_length, entered, masked_mean, padded
from .teacher import LEAST_SPREAD, MOST_GRADIENT_NORM, WARM_UP_SHARE, Teacher

WIDTH = 128
LAYERS = 1
HEADS = 4
LEARNING_RATE = 4e-3
TOKENS_PER_STEP = 384
TEXT_LOSS_WEIGHT = 0.2


@dataclass(frozen=True)
class Labelled:
    """Texts, and the teacher's log-odds for each of their tokens."""

    texts: list[str]
    token_ids: list[Tensor]
    token_logits: list[Tensor]
    logits: Tensor


def label(teacher: Teacher, texts: Iterable[str], token_count: int) -> Labelled:
    """As many of the texts as come to `token_count`."""
    pretrained = teacher.pretrained
    taken: list[str] = []
    token_ids: list[Tensor] = []
    for text in texts:
        taken.append(text)
        token_ids += pretrained.token_ids([text])
        if (token_count := token_count - len(token_ids[-1])) <= 0:
            break
    logits: dict[int, Tensor] = {}
    with torch.no_grad():
        for batch in progress(list(batches_by_length(token_ids)), "teacher labelling", "batch"):
            inputs, mask = padded([token_ids[at] for at in batch], pretrained.config.pad_token_id)
            found = teacher.reader.eval()(pretrained.frozen_states(inputs, mask), mask).cpu()
            logits |= {at: own[: len(token_ids[at])] for at, own in zip(batch, found, strict=True)}
        token_logits = [logits[at] for at in range(len(taken))]
        return Labelled(taken, token_ids, token_logits, teacher.reader.pooled(*padded(token_logits)).cpu())


def distil(teacher: Teacher, lessons: Labelled, epochs: int) -> tuple[nn.Module, Reader]:
    """The student's embeddings and reader. A label for each token teaches far more than one for each text."""
    torch.manual_seed(0)
    embeddings, reader = _new_student(teacher)
    parameters = [one for module in (embeddings, reader) for one in module.parameters() if one.requires_grad]
    tokens = torch.cat(lessons.token_logits)
    centre, spread = tokens.mean(), tokens.std().clamp(min=LEAST_SPREAD)
    text_variance = (lessons.logits.std().clamp(min=LEAST_SPREAD) / spread).item() ** 2
    pad_id = teacher.pretrained.config.pad_token_id
    batches = [
        (
            *padded([lessons.token_ids[at] for at in batch], pad_id),
            padded([(lessons.token_logits[at] - centre) / spread for at in batch])[0],
        )
        for batch in batches_by_length(lessons.token_ids, TOKENS_PER_STEP)
    ]
    optimizer = torch.optim.AdamW(parameters, LEARNING_RATE, fused=True)
    steps = epochs * len(batches)
    schedule = get_linear_schedule_with_warmup(optimizer, round(WARM_UP_SHARE * steps), steps)
    for _ in progress(range(epochs), "distilling", "epoch"):
        for at in torch.randperm(len(batches)):
            token_ids, mask, targets = batches[at]
            errors = reader(entered(embeddings(token_ids)), mask) - targets
            text_loss = masked_mean(errors, mask) ** 2 / text_variance
            (masked_mean(errors**2, mask) + TEXT_LOSS_WEIGHT * text_loss).mean().backward()
            nn.utils.clip_grad_norm_(parameters, MOST_GRADIENT_NORM)
            optimizer.step()
            schedule.step()
            optimizer.zero_grad()
    with torch.no_grad():
        reader.head.weight *= spread
        reader.head.bias.mul_(spread).add_(centre)
        reader.length_weight.copy_(teacher.reader.length_weight)
        table, projection = embeddings.word_embeddings
        embeddings.word_embeddings = nn.Embedding.from_pretrained(projection(table.weight))
    return embeddings, reader


def _new_student(teacher: Teacher) -> tuple[nn.Module, Reader]:
    config = deepcopy(teacher.pretrained.config)
    config.update(
        {
            "vocab_size": config.pad_token_id + 1,
            "hidden_size": WIDTH,
            "num_hidden_layers": LAYERS,
            "num_attention_heads": HEADS,
            "intermediate_size": 2 * WIDTH,
            "hidden_dropout_prob": 0.0,
            "attention_probs_dropout_prob": 0.0,
        }
    )
    model = AutoModel.from_config(config, add_pooling_layer=False)
    # A learnt projection of the teacher's table places the words that no lesson holds, too.
    table = teacher.pretrained.embeddings.word_embeddings
    model.embeddings.word_embeddings = nn.Sequential(table, nn.Linear(table.embedding_dim, WIDTH))
    return model.embeddings.to(DEVICE), Reader(model.encoder.layer, WIDTH).to(DEVICE)
