"""A study of typed answers to `brief`, with an examiner's own scores and diagnoses."""

import numpy as np
from support.cohorts import write_table

from voxcog.device.protocols.loader import load_subtest
from voxcog.export.simulation.replies import ANIMALS

MONTHS = load_subtest("months_backward").expected
ADDRESS = ["George", "Wilson", "58", "Garden Road", "Boston"]


def answers(animals=15, forgotten=0, year=2026):
    return {
        "year": str(year),
        "month": "March",
        "address_learning": ", ".join(ADDRESS),
        "time": "About two o'clock.",
        "countdown": ", ".join(map(str, range(20, 0, -1))),
        "months_backward": ", ".join(MONTHS),
        "address_recall": ", ".join(ADDRESS[forgotten:]) or "I don't know.",
        "animals": ", ".join(ANIMALS[:animals]),
    }


def write_study(folder, healthy, impaired, seed=0):
    """Gives the table for `import`, and the rows of the one for `validate`."""
    rng, people, reference = np.random.default_rng(seed), [], []
    folder.mkdir()
    for number in range(healthy + impaired):
        is_ill, age, code = number >= healthy, int(rng.integers(60, 90)), f"P{number:03}"
        animals = int(np.clip(rng.normal(19 - 0.15 * (age - 60) - 6 * is_ill, 3), 2, len(ANIMALS)))
        forgotten = int(rng.binomial(5, 0.55 if is_ill else 0.08))
        for name, text in answers(animals, forgotten).items():
            if name != "address_recall" or number % 12 != 11:
                (folder / f"{code}_{name}.txt").write_text(text)
        facts = {"age": age, "schooling": int(rng.integers(7, 18)), "sex": "fm"[number % 2]}
        people.append({"participant": code, "date": "2026-03-10 14:10", **facts})
        slip = int(rng.choice([-1, 0, 0, 0, 0, 1, 2]))
        scores = {
            "animals": animals + slip,
            "address_recall": min(5, forgotten + (number % 9 == 0)),
            "year": 0,
        }
        reference.append(
            {"participant": code, "diagnosis": ("MCI", "AD")[number % 2] if is_ill else "HC", **scores}
        )
    return write_table(folder.parent / "people.csv", people), reference
