"""How far do the syntax markers agree with gold Universal Dependencies annotation?

python benchmarks/syntax_markers.py DATA

The parser reads the gold words. Rates are compared over runs of ten sentences, about one retelling's worth.
"""

import argparse
import json
from pathlib import Path

import numpy as np
from spacy.tokens import Doc

from voxcog.device.scoring.markers.catalogue import DEPENDENCIES, PARTS_OF_SPEECH
from voxcog.device.scoring.markers.syntax import known_relations, load_parser, syntax_rates

RUN_SENTENCES = 10


def words_of(sentences, parser):
    """(gold tag, gold relation, our tag, our relation) for each word that is not punctuation."""
    return [
        (tag, relation, word.pos_, word.dep_)
        for one in sentences
        for tag, relation, word in zip(
            one["upos"], one["deprel"], parser(Doc(parser.vocab, one["form"])), strict=True
        )
        if tag != "PUNCT"
    ]


def measure(path):
    parser = load_parser(path.name[:2])
    sentences = json.loads(path.read_text("utf-8"))
    runs = [
        words_of(sentences[at : at + RUN_SENTENCES], parser) for at in range(0, len(sentences), RUN_SENTENCES)
    ]
    known = known_relations(parser)
    columns = [list(zip(*run, strict=True)) for run in runs]
    gold, ours = ([syntax_rates(*run[at : at + 2], known) for run in columns] for at in (0, 2))
    right = np.mean([word[0] == word[2] for run in runs for word in run])
    print(f"{path.stem}: {len(runs)} runs, {right:.1%} of tags right. Pearson r with the gold rates:")
    for kind, names in (("parts of speech", PARTS_OF_SPEECH), ("dependencies", DEPENDENCIES)):
        found = {
            name: np.corrcoef(*([run[f"{name}_rate"] for run in side] for side in (gold, ours)))[0, 1]
            for name in names
            if f"{name}_rate" in ours[0]
        }
        each = ", ".join(f"{name} {r:.2f}" for name, r in found.items())
        print(f"  {kind}: median {np.nanmedian(list(found.values())):.2f}; {each}")


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("data", type=Path)
    for file in sorted((arguments.parse_args().data / "syntax").glob("*.json")):
        measure(file)
