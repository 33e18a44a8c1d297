"""Trains and judges every model for one question, and puts the best in the bundle if it earns that."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import get_args

from msgspec import structs

from ...device.records.classifications import ModelKind
from ...device.scoring.classifiers.card import part_name
from ...models.bundle import Bundle, PartFacts
from ...models.embedder import Embedder
from ..parts import ensure_part, remove_part
from .baselines import baselines
from .chance import chance_test, people_of
from .examples import Example, Examples, Scorer, varying
from .findings import SELECTED, ChanceTest, ModelFigures
from .linear import build_linear, linear_models
from .selection import select
from .study import BuiltModel, Study
from .text.augment import Synonyms
from .text.build import build_text
from .text.network import Pretrained
from .tree_study import build_trees, study_trees

CANDIDATES_FOLDER = "candidates"
KINDS: dict[str, ModelKind] = {"xgboost": "trees", "roberta": "text"}


@dataclass(frozen=True)
class MarkerSets:
    device: Sequence[str]
    report: Sequence[str]
    reference: Embedder | None
    """The full-precision form of the embedder behind the informativeness index."""


def study_models(
    study: Study, markers: MarkerSets, pretrained: Pretrained, synonyms: Synonyms
) -> dict[str, ModelFigures]:
    """By name. Whatever an earlier run finished is taken from the cache."""
    trees = partial(build_trees, study, markers.device, markers.reference)
    embedder = markers.reference.source if markers.reference else ""
    linear = linear_models(markers.device)
    candidates = {
        "xgboost": _candidate(study, "xgboost", (markers.device, embedder), trees),
        "roberta": _candidate(
            study, "roberta", pretrained.source, partial(build_text, study, pretrained, synonyms)
        ),
        **{
            name: _candidate(study, name, kind, partial(build_linear, study, name, kind))
            for name, kind in linear.items()
        },
    }

    def selected() -> ModelFigures:
        people = people_of([*study.training, *study.holdout])
        chance = chance_test(
            people, markers.device, pretrained.mean_states([[one.text for one in own] for own in people])
        )
        fit = {name: one for name, one in candidates.items() if not one.left_out}
        return structs.replace(select(study, fit, linear), chance=chance)

    findings = {SELECTED: study.cache.remember(study.key(candidates), ModelFigures, selected), **candidates}
    corrected = replace(study, training=_corrected(study.training), holdout=_corrected(study.holdout))
    if set(varying(study.training, markers.report)) - set(markers.device) or corrected != study:
        findings["xgboost_all_markers"] = study.cache.remember(
            study.key(markers.report), ModelFigures, partial(_all_markers, corrected, markers.report)
        )
    for name, fit in baselines(study.training):
        findings[name] = study.cache.remember(
            study.key(name), ModelFigures, partial(_baseline, study, name, fit)
        )
    return findings


def ship(
    study: Study, findings: dict[str, ModelFigures], wanted: str, bundle_folder: Path
) -> dict[str, ModelFigures]:
    """One model at most, since each more would add its own false alarms. Gives `findings`, marked."""
    name, chance = wanted or findings[SELECTED].chosen, findings[SELECTED].chance
    assert chance
    why_not = findings[name].left_out or _chance_verdict(chance, findings[name])
    kind = KINDS.get(name, "linear")
    for other in get_args(ModelKind):
        if why_not or other != kind:
            remove_part(bundle_folder, part_name(study.question, other, study.language, study.simulated))
    if not why_not:
        part = Bundle.open(study.cache.folder / CANDIDATES_FOLDER).part(_staged_name(study, name))

        def copy(folder: Path) -> PartFacts:
            shutil.copytree(part.folder, folder, dirs_exist_ok=True)
            return part.entry.facts

        ensure_part(
            bundle_folder,
            part_name(study.question, kind, study.language, study.simulated),
            part.entry.recipe,
            copy,
        )
    return findings | {name: structs.replace(findings[name], in_bundle=not why_not, left_out=why_not)}


def _chance_verdict(chance: ChanceTest, finding: ModelFigures) -> str:
    if not chance.beats_chance:
        return f"the cohort cannot be told from chance (p = {chance.p_value:.2g}, and it takes under 0.01)"
    return "" if finding.cv_auc > 0.5 else "its cross-validated AUC is no better than chance"


def _corrected(examples: Examples) -> list[Example]:
    return [structs.replace(one, values=one.values | one.report_values) for one in examples]


def _all_markers(study: Study, names: Sequence[str]) -> ModelFigures:
    chance = chance_test(people_of([*study.training, *study.holdout]), names)
    return structs.replace(study_trees(study, names), chance=chance)


def _baseline(study: Study, name: str, fit: Callable[[Examples], Scorer]) -> ModelFigures:
    return study.judge(study.cross_validate(name, fit), fit(study.training)(study.holdout))


def _staged_name(study: Study, name: str) -> str:
    return f"{study.language}-{study.question}-{name}"


def _candidate(study: Study, name: str, inputs: object, build: Callable[[Path], BuiltModel]) -> ModelFigures:
    """Its files wait in the cache, in a bundle of their own."""
    key, staging = study.key(name, inputs), study.cache.folder / CANDIDATES_FOLDER

    def build_part(folder: Path) -> PartFacts:
        built = build(folder)
        study.cache.keep(key, built.finding)
        return built.facts

    study.cache.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    staging.mkdir(exist_ok=True)
    if not study.cache.recall(key, ModelFigures):  # Then no report describes whatever is there.
        remove_part(staging, _staged_name(study, name))
    ensure_part(staging, _staged_name(study, name), key, build_part)
    finding = study.cache.recall(key, ModelFigures)
    assert finding
    return finding
