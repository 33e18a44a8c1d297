"""One labelled answer as models take it, and the splits that keep each participant on one side."""

import hashlib
from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from msgspec import Struct
from msgspec.structs import replace
from numpy.typing import NDArray

from ...device.records.classifications import Question
from ...device.scoring.markers.catalogue import Markers
from ...device.study.labels import AD as AD
from ...device.study.labels import CONTROL as CONTROL
from ...device.study.labels import NON_AD
from ...models.trees import Logits

HOLDOUT_ONE_IN = 4


class Example(Struct, frozen=True):
    participant: str
    label: str
    text: str
    """Normalised."""
    values: Markers = {}
    """Its markers, and whatever else a baseline reads."""
    report_values: Markers = {}
    """For the model with all markers: those of a corrected transcript, and those that no device computes."""
    noisy_copies: tuple["Example", ...] = ()
    """They travel inside their original, so that no split can part them from it."""
    positive: bool = False


Examples = Sequence[Example]
Scorer = Callable[[Examples], Logits]


def answers_to(question: Question, examples: Examples) -> list[Example]:
    """Those whose label answers the question, marked with the answer."""
    if question == "impaired":
        return [replace(one, positive=one.label != CONTROL) for one in examples]
    return [replace(one, positive=one.label == AD) for one in examples if one.label in (AD, NON_AD)]


def with_noisy_copies(examples: Examples) -> list[Example]:
    copies = [replace(copy, positive=one.positive) for one in examples for copy in one.noisy_copies]
    return [*examples, *copies]


def truths(examples: Examples) -> NDArray[np.bool_]:
    return np.array([one.positive for one in examples], np.bool_)


def varying(examples: Examples, names: Sequence[str]) -> list[str]:
    return [name for name in names if len({one.values.get(name) for one in examples}) > 1]


def smallest_class(examples: Examples) -> int:
    """In people."""
    counts = Counter({one.participant: one.positive for one in examples}.values())
    return min(counts[True], counts[False])


def folds(examples: Examples, count: int) -> list[tuple[list[Example], list[Example]]]:
    """(training, test) pairs, by participant and stratified. There are no more than the smallest class."""
    count = min(count, smallest_class(examples))
    # People are dealt out like cards, one label after another, whatever the order of the table's rows.
    people = sorted({(one.positive, one.label, _shuffled(one.participant, count)) for one in examples})
    fold_of = {person: place % count for place, (*_, person) in enumerate(people)}
    places = [fold_of[_shuffled(one.participant, count)] for one in examples]
    return [
        (
            [one for one, place in zip(examples, places, strict=True) if place != fold],
            [one for one, place in zip(examples, places, strict=True) if place == fold],
        )
        for fold in range(count)
    ]


def hold_out(examples: Examples) -> tuple[list[Example], list[Example]]:
    """One split for both questions, so that neither trains on the other's hold-out."""
    return folds(answers_to("impaired", examples), HOLDOUT_ONE_IN)[0]


def _shuffled(participant: str, seed: int) -> bytes:
    return hashlib.sha256(f"{seed} {participant}".encode()).digest()
