"""The paper's two plots, and its first table as a picture."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from ..noise.mixing import MANNERS
from .conditions import CLEAN
from .statistics import CrossValidation
from .tables import Row, best_on_average, best_run

BAR_WIDTH = 0.38


def plot_best(
    runs: Sequence[CrossValidation], group_of: Callable[[CrossValidation], str], title: str, path: Path
) -> None:
    """For each group, its best setting's mean and spread over the seeds, and its best single seed."""
    groups = list(dict.fromkeys(map(group_of, runs)))
    figure = Figure((7, 4), layout="constrained")
    axes = figure.subplots()
    for noisy, label in enumerate(("clean", "with noise")):
        own = [
            [run for run in runs if group_of(run) == group and (run.condition != CLEAN) == noisy]
            for group in groups
        ]
        seeds = np.array([[run.f1 for run in best_on_average(each)] for each in own])
        places = np.arange(len(groups)) + (noisy - 0.5) * BAR_WIDTH
        axes.bar(
            places,
            seeds.mean(axis=1),
            BAR_WIDTH,
            yerr=seeds.std(axis=1, ddof=1),
            label=f"best mean ± SD, {label}",
        )
        axes.plot(places, [best_run(each).f1 for each in own], "k*", label="best seed" if noisy else None)
    axes.set(xticks=range(len(groups)), xticklabels=groups, ylabel="F1", ylim=(0, 1.05), title=title)
    figure.legend(loc="outside lower center", ncols=3)
    figure.savefig(path, dpi=120)


def plot_shifts(rows: Sequence[Row], path: Path) -> None:
    noises, sets = (list(dict.fromkeys(row[column] for row in rows)) for column in ("noise", "features"))
    shares = np.array([[row[manner] for manner in MANNERS] for row in rows], float).reshape(len(noises), -1)
    figure = Figure((2.5 + 2.2 * len(sets), 1.5 + 0.3 * len(noises)), layout="constrained")
    axes = figure.subplots()
    axes.imshow(shares, cmap="Oranges", vmin=0, vmax=1.3, aspect="auto")
    for (row, column), share in np.ndenumerate(shares):
        axes.text(column, row, f"{share:.0%}", ha="center", va="center")
    axes.set_xticks(range(shares.shape[1]), [f"{name}\n{manner}" for name in sets for manner in MANNERS])
    axes.set_yticks(range(len(noises)), map(str, noises))
    axes.set_title("Features that shift (p < 0.05)")
    figure.savefig(path, dpi=120)
