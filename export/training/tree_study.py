"""The marker model: nested cross-validation, a final fit, SHAP, and its part of the bundle."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import xgboost
from msgspec.structs import replace

from ...device.scoring.classifiers.card import INDEX, ClassifierCard, ClassifierInput
from ...device.scoring.markers.catalogue import PLAIN_MARKERS
from ...device.scoring.markers.measure import EXTRA, informativeness
from ...models.bundle import PartFacts
from ...models.embedder import Embedder
from ...models.trees import FAST_FILE, FastTrees
from .evaluation import Predictions, calibrate
from .examples import Example, Examples
from .findings import MarkerFinding, ModelFigures
from .study import BuiltModel, Study
from .tree_export import write_trees
from .trees import Trees, fit_trees


def study_trees(study: Study, names: Sequence[str]) -> ModelFigures:
    """For the report alone."""
    out_of_fold, trees, markers = _fit(study, names, "XGBoost, all markers")
    finding = study.judge(out_of_fold, trees(study.holdout))
    return replace(finding, setting=trees.setting._asdict(), markers=markers)


def build_trees(study: Study, names: Sequence[str], reference: Embedder | None, folder: Path) -> BuiltModel:
    """`reference` is the full-precision form of the embedder behind the informativeness index."""
    out_of_fold, trees, markers = _fit(study, names, "XGBoost")
    parity = write_trees(trees, trees.rows(study.training), folder)
    card = study.card("trees", calibrate(out_of_fold), trees.markers)
    fast = FastTrees(folder / FAST_FILE)
    readings = _self_test_readings(card)
    card = replace(
        card,
        error_logit=parity["fast_error_logit"],
        self_test=tuple(zip(readings, trees.logits(card.rows(readings)).tolist(), strict=True)),
    )
    holdout = [ClassifierInput(one.text, one.values) for one in study.holdout]
    if reference and INDEX in trees.markers:
        card, holdout = _with_hand_over(card, study.training, holdout, fast, reference)
    finding = study.judge(out_of_fold, fast.logits(card.rows(holdout)), card)
    extras = () if set(trees.markers) <= set(PLAIN_MARKERS) else (EXTRA,)
    return BuiltModel(
        replace(finding, setting=trees.setting._asdict(), markers=markers),
        PartFacts(source=f"XGBoost {xgboost.__version__}", settings=card, parity=parity, extras=extras),
    )


def _with_hand_over(
    card: ClassifierCard,
    training: Examples,
    holdout: list[ClassifierInput],
    fast: FastTrees,
    reference: Embedder,
) -> tuple[ClassifierCard, list[ClassifierInput]]:
    """The card with the index's measured error, and the hold-out as a device would then read it."""

    def index(answer: Example | ClassifierInput) -> float:
        return informativeness(card.topic.story, answer.text.split(), card.language, reference)

    error = max(abs(index(one) - found) for one in training if (found := one.values[INDEX]) is not None)
    card = replace(card, embedder=reference.source, index_error=error)
    return card, [one.with_index(index(one)) if card.turns_on_rounding(fast, one) else one for one in holdout]


def _fit(
    study: Study, names: Sequence[str], title: str
) -> tuple[Predictions, Trees, dict[str, MarkerFinding]]:
    selections: list[tuple[str, ...]] = []

    def fit(examples: Examples) -> Trees:
        trees = fit_trees(examples, names, study.effort)
        selections.append(trees.markers)
        return trees

    out_of_fold = study.cross_validate(title, fit)
    times_chosen = Counter(name for markers in selections for name in markers)
    trees = fit_trees(study.training, names, study.effort)
    shap = trees.booster.predict(xgboost.DMatrix(trees.rows(study.training)), pred_contribs=True)
    markers = {
        name: MarkerFinding(
            times_chosen[name] / len(selections),
            [one.values.get(name) for one in study.training],
            shap[:, column].tolist(),
        )
        for column, name in enumerate(trees.markers)
    }
    return out_of_fold, trees, markers


def _self_test_readings(card: ClassifierCard) -> list[ClassifierInput]:
    """Every marker missing, low, middling and high."""
    ranges = card.familiar.markers.items()
    return [
        ClassifierInput(""),
        *(
            ClassifierInput("", {name: low + share * (high - low) for name, (low, high) in ranges})
            for share in (0, 0.5, 1)
        ),
    ]
