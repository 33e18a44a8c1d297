"""From a cohort with experts' scores to heads in a bundle, their report, and a shorter protocol."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.model_selection import StratifiedKFold

from ... import __version__
from ...device.scoring.estimates.card import (
    GROUPS,
    TOTAL_HEAD,
    EstimatesCard,
    HeadCard,
    encoder_sha256,
    part_name,
    signature,
)
from ...device.scoring.examiner import Examiner
from ...device.study.tables import refuse_problems
from ...models.bundle import Bundle, PartFacts
from ..cache import Cache, digest
from ..parts import ensure_part
from ..progress import progress
from .compensation import Compensation, TotalStudy
from .findings import HeadsReport
from .graphs import write_head
from .hearings import Answers, Mask, Values, hear_cohort
from .scores import Trained, study_subtest
from .shorter import write_shorter
from .table import FOLDS, LEAST_PEOPLE, RatedCohort

SHORTER_FILE = "shorter.toml"


def train_heads(cohort: RatedCohort, bundle: Bundle, simulated: bool, cache: Cache, out: Path) -> HeadsReport:
    heard = hear_cohort(cohort, Examiner(bundle, cohort.people[0].protocol.language), cache)
    return fit_heads(cohort, heard, bundle, simulated, out)


def fit_heads(
    cohort: RatedCohort, heard: Sequence[Answers], bundle: Bundle, simulated: bool, out: Path
) -> HeadsReport:
    """Only what beats its baseline goes into the bundle."""
    protocol, totals = cohort.people[0].protocol, np.array([one.total for one in cohort.people], float)
    folds, groups = _divide(cohort, totals)
    trained = {
        one.subtest.name: found
        for one in progress(heard, "heads", "subtest")
        if (found := study_subtest(one, totals, folds, groups))
    }
    if not trained:
        lack = f"no verbal subtest has {LEAST_PEOPLE} answers that both the rules and an expert scored"
        refuse_problems(cohort.table, [(0, lack)])
    answers = {one.subtest.name: one for one in heard if one.subtest.name in trained}
    total = TotalStudy(answers, trained, totals, cohort.scale, folds).run(protocol) if cohort.scale else None
    shipped = total if total and total.finding.in_bundle else None
    parity = _export(cohort, answers, trained, shipped, bundle, part_name(protocol.language, simulated))
    (out / SHORTER_FILE).unlink(missing_ok=True)  # An earlier run's would not match this bundle.
    if shipped:
        write_shorter(shipped.card.order, protocol, out / SHORTER_FILE)
    return HeadsReport(
        version=__version__,
        cohort=cohort.table.stem,
        simulated=simulated,
        people=len(cohort.people),
        correction={name: one.finding for name, one in trained.items() if one.finding},
        total=total.finding if total else None,
        parity=parity,
        notes=list(_notes(cohort, trained, total)),
    )


def _divide(cohort: RatedCohort, totals: Values) -> tuple[list[Mask], dict[str, Mask]]:
    """The people that each fold leaves out, and those of each severity group. Each person is one row."""
    scale, everyone = cohort.scale, np.arange(len(totals))
    severities = np.array([scale.severity(one) if scale and np.isfinite(one) else -1 for one in totals])
    strata = severities if (severities < 0).sum() >= FOLDS else severities.clip(0)
    splits = StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(everyone, strata)
    groups: dict[str, Mask] = {group: severities == at for at, group in enumerate(GROUPS) if scale}
    return [np.isin(everyone, left_out) for _, left_out in splits], groups


def _export(
    cohort: RatedCohort,
    answers: Mapping[str, Answers],
    trained: Mapping[str, Trained],
    total: Compensation | None,
    bundle: Bundle,
    part: str,
) -> dict[str, float]:
    fused = total.card.order if total and any(step.uses_fused for step in total.finding.steps) else ()
    heads: dict[str, HeadCard] = {}
    parity: dict[str, float] = {}
    with TemporaryDirectory() as draft:
        for at, (name, one) in enumerate(trained.items()):
            shown = (
                one.finding.variants["on a device"]["all"] if one.finding and one.finding.corrects else None
            )
            if shown or name in fused:
                heads[name] = HeadCard(
                    file=f"subtest{at}",
                    source=one.source,
                    least_change=one.finding.least_change if one.finding else 0,
                    rmse=shown.rmse if shown else None,
                )
                own = answers[name]
                inputs = {"states": own.states[one.source][own.scored], "rule": own.rule_inputs[own.scored]}
                parity |= write_head(one.head, inputs, Path(draft), heads[name].file, name)
        if total and fused:
            parity |= write_head(total.head, total.inputs, Path(draft), TOTAL_HEAD, "the total")
        card = EstimatesCard(
            cohort=cohort.table.stem,
            people=len(cohort.people),
            encoder_sha256=encoder_sha256(bundle),
            signatures={name: signature(one.subtest) for name, one in answers.items()},
            heads=heads,
            total=total.card if total else None,
        )

        def build(folder: Path) -> PartFacts:
            shutil.copytree(draft, folder, dirs_exist_ok=True)
            return PartFacts(source=cohort.table.name, settings=card, parity=parity)

        ensure_part(bundle.folder, part, digest(card, parity), build)
    return parity


def _notes(cohort: RatedCohort, trained: Mapping[str, Trained], total: Compensation | None) -> Iterator[str]:
    findings = {name: one.finding for name, one in trained.items() if one.finding}
    rated = dict.fromkeys(name for person in cohort.people for name in person.scores)
    if few := [name for name in rated if name not in findings]:
        yield f"Fewer than {LEAST_PEOPLE} answers have both scores, so no head corrects {', '.join(few)}."
    if kept := [name for name, finding in findings.items() if not finding.corrects]:
        yield f"No head beat the rules and tracked the experts, so the rule score stands: {', '.join(kept)}."
    if cohort.scale and not total:
        yield f"No total: fewer than {LEAST_PEOPLE} people have one and a score for the first subtest."
    elif total and not total.finding.in_bundle:
        yield "The estimate of the total did not clearly beat the cohort's mean, so devices give none."
