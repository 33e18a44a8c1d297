"""Runs the study, and writes its tables, its plots and a page that holds them all."""

import csv
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from ...models.bundle import Bundle
from ..cache import Cache
from .conditions import Mixer, by_person, feature_tables
from .own_models import own_model_table, site_cards
from .plots import plot_best, plot_shifts
from .statistics import SEEDS, cross_validate, fold_count
from .tables import Row, model_table, noise_table, shift_table


def run_study(
    mixer: Mixer, feature_sets: Sequence[str], bundle: Bundle | None, language: str, out: Path
) -> Path:
    """The path of the page. Run again, it takes up where it stopped."""
    cache = Cache(out / "cache")
    tables = {name: feature_tables(mixer, name, cache) for name in feature_sets}
    impaired = by_person(mixer.recordings, [[one.impaired] for one in mixer.recordings])[:, 0] > 0
    shifts = shift_table(tables, mixer.noises)
    plot_shifts(shifts, out / "shifts.png")
    settings = [(condition, name, table) for name in tables for condition, table in tables[name].items()]
    progress = tqdm(settings, "Classifiers", unit="noise", disable=None)
    runs = [run for setting in progress for run in cross_validate(impaired, *setting)]
    plot_best(runs, lambda run: run.feature_set, "By feature set", out / "by_features.png")
    plot_best(runs, lambda run: run.model, "By model", out / "by_model.png")
    page = [
        "# Noise study",
        f"{len(impaired)} people, {impaired.sum()} of them impaired; "
        f"{fold_count(impaired)} folds, {len(SEEDS)} seeds.",
        "## Table 1: the share of features that shift",
        "Mann-Whitney U against the clean recordings, p < 0.05. It rises with the size of the cohort.",
        _table(shifts, out / "table1.csv"),
        "![Shifted features](shifts.png)",
        "## Table 2: F1 by noise",
        "Compare `mean_f1` with `clean_mean_f1`. `max_f1` is the best of twice as many runs as "
        "`clean_max_f1`, so chance alone favours it. `mcnemar_p` compares those two runs, with no "
        "correction for having chosen them.",
        _table(noise_table(runs), out / "table2.csv"),
        "![By feature set](by_features.png) ![By model](by_model.png)",
        "## Table 3: F1 by model",
        _table(model_table(runs), out / "table3.csv"),
        "## The bundle's own classifiers",
    ]
    if bundle and site_cards(bundle, language):
        page += [
            "A flip is an answer that noise moved across the threshold. `auc` flatters a model that was "
            "trained on these people. A classifier withholds its probability when it cannot judge an answer.",
            _table(own_model_table(mixer, bundle, language, cache), out / "own_models.csv"),
        ]
    else:
        page.append("Not run: the bundle has none from `voxcog train` for this language.")
    (out / "report.md").write_text("\n\n".join(page) + "\n", "utf-8")
    return out / "report.md"


def _table(rows: Sequence[Row], path: Path) -> str:
    """Written as CSV, and returned as Markdown."""
    lines = [list(rows[0]), *([_cell(value) for value in row.values()] for row in rows)]
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(lines)
    lines.insert(1, ["---"] * len(lines[0]))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _cell(value: str | float | None) -> str:
    return "" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)
