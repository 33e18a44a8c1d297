"""What a simulated English speaker says in the `brief` and `standard` protocols, with known errors."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

import numpy as np

from ...device.records.subtests import (
    Address,
    Fluency,
    Orientation,
    Series,
    Story,
    Subtest,
    WordList,
    WordRecognition,
)
from .retellings import simulate_retelling

ANIMALS = (
    *("dog", "cat", "horse", "sheep", "pig", "chicken", "rabbit", "goat", "donkey"),
    *("lion", "tiger", "elephant", "giraffe", "zebra", "monkey", "camel", "kangaroo"),
    *("squirrel", "badger", "fox", "eagle", "sparrow", "penguin", "parrot"),
    *("dolphin", "salmon", "crocodile", "spider"),
)
DONT_KNOW = "I don't know."
YES, NO = ("Yes, I think so.", "Yes, it was."), ("No, it was not.", "I don't think so.")
RUN_LENGTH = 4


@dataclass(frozen=True, kw_only=True)
class Performance:
    errors: dict[str, int]
    """By subtest: a wrong date or time, items skipped in a series, parts of the address forgotten."""
    animals: int
    impairment: float
    """From 0 to 1. It thins out the story."""
    words: tuple[int, ...] = (5, 7, 9, 7)
    """Recalled of the list in each trial, and after the delay."""
    fluent: bool = True
    """Series come in runs of several items, in which a recogniser is tempted to fill a gap."""


def reply(subtest: Subtest, performance: Performance, now: datetime, rng: np.random.Generator) -> list[str]:
    """The phrases of the answer, each to be said in one breath.

    Piper swallows the end of a lone word before a full stop, so items in a list end in commas.
    """
    errors = performance.errors.get(subtest.name, 0)
    match subtest:
        case Orientation():
            return [DONT_KNOW if errors and rng.random() < 0.25 else _orientation(subtest, now, errors, rng)]
        case Series():
            return _series(subtest.expected, errors, RUN_LENGTH if performance.fluent else 1, rng)
        case Address():
            return _address(subtest, errors, rng)
        case Fluency():
            chosen = sorted(rng.choice(len(ANIMALS), performance.animals, replace=False))
            return [f"{ANIMALS[at]}," for at in chosen]
        case WordList():
            count = performance.words[int(subtest.name[-1]) - 1 if subtest.to_read else -1]
            return [f"{word}," for word in rng.choice(subtest.words, count, replace=False)]
        case WordRecognition():
            wrong = set(rng.choice(subtest.mixed, errors, replace=False))
            return [
                str(rng.choice(YES if (one in subtest.words) != (one in wrong) else NO))
                for one in subtest.mixed
            ]
        case Story():
            return re.split(r"(?<=[.?]) ", simulate_retelling(subtest.units, performance.impairment, rng))
        case _:
            raise ValueError(f"Nobody is simulated for a subtest of kind {subtest.kind}")


def _orientation(subtest: Orientation, now: datetime, errors: int, rng: np.random.Generator) -> str:
    if subtest.asks == "year":
        year = now.year - errors * int(rng.choice([1, 10]))
        return str(rng.choice([f"It is {year // 100} {year % 100}.", f"The year is 2000 and {year % 100}."]))
    if subtest.asks == "month":
        month = (now.replace(day=15) + timedelta(days=errors * int(rng.choice([-30, 30])))).strftime("%B")
        return str(rng.choice([f"It is {month}.", f"{month}, I think."]))
    if subtest.asks == "weekday":
        return f"It is {now - timedelta(days=errors):%A}."
    if subtest.asks == "date":
        day = now - timedelta(days=3 * errors)
        return f"It is {day:%B} {day.day}."
    guess = now + timedelta(hours=errors * int(rng.choice([-3, 3])))
    hour = guess.hour % 12 or 12
    if guess.minute < 20:
        return f"About {hour} o'clock."
    return str(rng.choice([f"It must be half past {hour}.", f"Around {hour} 30."]))


def _series(items: tuple[str, ...], errors: int, run_length: int, rng: np.random.Generator) -> list[str]:
    skipped = set(rng.choice(range(1, len(items) - 1), errors, replace=False))
    runs = (range(start, min(start + run_length, len(items))) for start in range(0, len(items), run_length))
    phrases = (", ".join(items[at] for at in run if at not in skipped) for run in runs)
    return [f"{phrase}," for phrase in phrases if phrase]


def _address(subtest: Address, errors: int, rng: np.random.Generator) -> list[str]:
    forgotten = set(rng.choice(len(subtest.parts), errors, replace=False))
    first, last, number, street, town = (
        "" if at in forgotten else names[0] for at, names in enumerate(subtest.parts)
    )
    phrases = (f"{first} {last}", f"{number} {street and street + ' Road'}", town)
    said = [f"{phrase.strip()}," for phrase in phrases if phrase.strip()]
    return [*said, "I can't remember any more."] if errors else said
