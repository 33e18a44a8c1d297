"""Small cohorts, and a RoBERTa small enough to train in a test."""

import csv

import numpy as np
from msgspec.structs import replace

from voxcog.device.protocols.loader import load_subtest
from voxcog.export.simulation.retellings import simulate_retelling
from voxcog.export.training.effort import QUICK, TreeSetting
from voxcog.export.training.examples import Example

STORY = load_subtest("story")
TINY = replace(
    QUICK,
    tree_folds=3,
    most_markers=2,
    tree_grid=(TreeSetting(2, 0.1, 1.0),),
    text_folds=2,
    most_epochs=1,
    transfer_tokens=4000,
    student_epochs=4,
    lime_answers=2,
)


def retelling_rows(sizes, seed=0):
    """Controls remember most of the story; the others little, and those with `ad` only vaguely."""
    rng = np.random.default_rng(seed)
    traits = {"control": (0.05, 0.0), "ad": (0.6, 1.0), "non_ad": (0.6, 0.0)}
    return [
        {
            "participant": f"{label} {number}",
            "label": label,
            "text": simulate_retelling(STORY.units, traits[label][0], rng, traits[label][1]),
            "age": int(rng.integers(60, 85)),
            "sex": "fm"[number % 2],
        }
        for label, count in sizes.items()
        for number in range(count)
    ]


def write_table(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return path


def marker_examples(people, positive_share=0.5, effects=None, noise_markers=4, seed=0):
    """Normal noise, with each of `effects` shifted by so many standard deviations in the positive class."""
    rng = np.random.default_rng(seed)
    shifts = dict.fromkeys((f"noise {number}" for number in range(noise_markers)), 0) | (effects or {})
    examples = []
    for number in range(people):
        positive = number < people * positive_share
        values = {name: rng.normal() + positive * shift for name, shift in shifts.items()}
        examples.append(
            Example(f"p{number}", "ad" if positive else "control", "word", values, positive=positive)
        )
    return examples


def write_tiny_roberta(folder, words):
    import torch
    from tokenizers import Tokenizer, models, pre_tokenizers, processors
    from transformers import PreTrainedTokenizerFast, RobertaConfig, RobertaModel

    vocabulary = {word: at for at, word in enumerate(["<s>", "<pad>", "</s>", "<unk>", *sorted(words)])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, "<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    tokenizer.post_processor = processors.TemplateProcessing("<s> $A </s>", None, [("<s>", 0), ("</s>", 2)])
    PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    torch.manual_seed(0)
    shape = {"hidden_size": 48, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 48}
    RobertaModel(RobertaConfig(len(vocabulary), max_position_embeddings=130, **shape)).save_pretrained(folder)
    return str(folder)
