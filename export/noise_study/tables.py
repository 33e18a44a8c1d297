"""The paper's three tables, with means and spread beside every best seed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean, stdev

from ..noise.mixing import MANNERS
from .conditions import CATEGORY_OF, CLEAN, Condition, Table
from .statistics import CrossValidation, mcnemar_p, shifted_share

Row = dict[str, str | float | None]


def shift_table(tables: Mapping[str, Mapping[Condition, Table]], noises: Sequence[str]) -> list[Row]:
    """The first: the share of features that each noise shifts. `tables` is by feature set."""
    return [
        _heading(noise, feature_set)
        | {manner: shifted_share(own[CLEAN], own[Condition(noise, manner)]) for manner in MANNERS}
        for noise in noises
        for feature_set, own in tables.items()
    ]


def noise_table(runs: Sequence[CrossValidation]) -> list[Row]:
    """The second: F1 over all models, seeds and both manners of each noise, beside the best without it."""
    grouped = defaultdict(list)
    for run in runs:
        grouped[run.condition.noise, run.feature_set].append(run)
    rows = []
    for (noise, feature_set), noisy in grouped.items():
        if noise != CLEAN.noise:
            clean = grouped[CLEAN.noise, feature_set]
            figures = _summary(noisy) | {
                "clean_mean_f1": _mean_f1(clean),
                "clean_best_mean_f1": _mean_f1(best_on_average(clean)),
                "clean_max_f1": best_run(clean).f1,
                "mcnemar_p": mcnemar_p(best_run(noisy), best_run(clean)),
            }
            rows.append(_heading(noise, feature_set) | figures)
    return rows


def model_table(runs: Sequence[CrossValidation]) -> list[Row]:
    """The third: each model over its seeds. The paper gives it for one noise, and this gives it for all."""
    return [
        _heading(own[0].condition.noise, own[0].feature_set)
        | {"manner": own[0].condition.manner, "model": own[0].model}
        | _summary(own)
        for own in _by_setting(runs)
    ]


def best_run(runs: Sequence[CrossValidation]) -> CrossValidation:
    return max(runs, key=lambda run: run.f1)


def best_on_average(runs: Sequence[CrossValidation]) -> list[CrossValidation]:
    """The seeds of the one setting whose mean is highest."""
    return max(_by_setting(runs), key=_mean_f1)


def _by_setting(runs: Sequence[CrossValidation]) -> list[list[CrossValidation]]:
    grouped = defaultdict(list)
    for run in runs:
        grouped[run.condition, run.feature_set, run.model].append(run)
    return list(grouped.values())


def _heading(noise: str, feature_set: str) -> Row:
    return {"category": CATEGORY_OF.get(noise), "noise": noise, "features": feature_set}


def _summary(runs: Sequence[CrossValidation]) -> Row:
    spread = stdev(run.f1 for run in runs)
    return {"runs": len(runs), "mean_f1": _mean_f1(runs), "sd_f1": spread, "max_f1": best_run(runs).f1}


def _mean_f1(runs: Sequence[CrossValidation]) -> float:
    return fmean(run.f1 for run in runs)
