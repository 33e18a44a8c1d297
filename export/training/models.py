"""Trains and judges every model for one question, and puts those that earn it in the bundle."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from msgspec import structs

from ...device.records.classifications import ModelKind
from ...device.scoring.classifiers.card import part_name
from ...models.bundle import PartFacts
from ...models.embedder import Embedder
from ..parts import ensure_part, remove_part
from .baselines import baselines
from .examples import Example, Examples, Scorer, varying
from .findings import ModelFigures
from .study import BuiltModel, Study
from .text.augment import Synonyms
from .text.build import build_text
from .text.network import Pretrained
from .tree_study import build_trees, study_trees


class _LeftOutError(Exception):
    """Makes `ensure_part` drop a model that did not earn its place."""


@dataclass(frozen=True)
class MarkerSets:
    device: Sequence[str]
    report: Sequence[str]
    reference: Embedder | None
    """The full-precision form of the embedder behind the informativeness index."""


def study_models(
    study: Study, markers: MarkerSets, pretrained: Pretrained, synonyms: Synonyms, bundle_folder: Path
) -> dict[str, ModelFigures]:
    """By name. Whatever an earlier run finished is taken from the cache."""
    trees = partial(build_trees, study, markers.device, markers.reference)
    embedder = markers.reference.source if markers.reference else ""
    text = partial(build_text, study, pretrained, synonyms)
    findings = {
        "xgboost": _offer(study, "trees", (markers.device, embedder), trees, bundle_folder),
        "roberta": _offer(study, "text", pretrained.source, text, bundle_folder),
    }
    corrected = replace(study, training=_corrected(study.training), holdout=_corrected(study.holdout))
    if set(varying(study.training, markers.report)) - set(markers.device) or corrected != study:
        findings["xgboost_all_markers"] = study.cache.remember(
            study.key(markers.report), ModelFigures, partial(study_trees, corrected, markers.report)
        )
    for name, fit in baselines(study.training):
        findings[name] = study.cache.remember(
            study.key(name), ModelFigures, partial(_baseline, study, name, fit)
        )
    return findings


def _corrected(examples: Examples) -> list[Example]:
    return [structs.replace(one, values=one.values | one.report_values) for one in examples]


def _baseline(study: Study, name: str, fit: Callable[[Examples], Scorer]) -> ModelFigures:
    return study.judge(study.cross_validate(name, fit), fit(study.training)(study.holdout))


def _offer(
    study: Study, model: ModelKind, inputs: object, build: Callable[[Path], BuiltModel], bundle_folder: Path
) -> ModelFigures:
    key, name = study.key(model, inputs), part_name(study.question, model, study.language, study.simulated)

    def build_part(folder: Path) -> PartFacts:
        candidate = build(folder)
        study.cache.keep(key, candidate.finding)
        if candidate.finding.left_out:
            raise _LeftOutError
        return candidate.facts

    earlier = study.cache.recall(key, ModelFigures)
    if not earlier:  # Then no report describes whatever is in the bundle.
        remove_part(bundle_folder, name)
    if not (earlier and earlier.left_out):
        with suppress(_LeftOutError):
            ensure_part(bundle_folder, name, key, build_part)
    finding = study.cache.recall(key, ModelFigures)
    assert finding
    if finding.left_out:
        remove_part(bundle_folder, name)
    return structs.replace(finding, in_bundle=not finding.left_out)
