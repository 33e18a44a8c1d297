"""From a site's table to a report, and to a protocol file with its own norms."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec

from .... import __version__
from ....models.errors import VoxcogError
from ...languages.wording import ENGLISH
from ...store.labels import plain_key
from ...store.store import Store
from ..labels import CONTROL
from ..template import html_template
from . import findings, plots
from .cases import Case, Cohort, Validation, read_cohort
from .findings import EVERYONE, HEALTHY, IMPAIRED, Findings, group_of, pairs_of
from .norms import NormFit, fit_norms, protocol_text

JSON_FILE, HTML_FILE = "report.json", "report.html"
NORMS_SUFFIX = "-local-norms.toml"
FEW_PEOPLE = 30
AGE_GAP_YEARS, SCHOOLING_GAP_YEARS = 5, 2
MOST_ROWS_NAMED = 20


class _Trained(msgspec.Struct):
    """As much of a training report as names its people."""

    class Model(msgspec.Struct):
        cv_logits: dict[str, float] = {}

    models: dict[str, Model]


def validate(store: Store | None, job: Validation, folder: Path) -> Findings:
    """Writes the report into `folder`. It names nobody."""
    folder = Path(folder)
    if (folder / JSON_FILE).exists() and b'"norm_files"' not in (folder / JSON_FILE).read_bytes():
        raise VoxcogError(f"{folder} holds another kind of report. Name another folder.")
    cohort = read_cohort(job, store)
    cases = cohort.cases
    norms = fit_norms([one.result for one in cases if one.label == CONTROL]) if cohort.is_stored else []
    folder.mkdir(parents=True, exist_ok=True)
    days = [at.date() for one in cases if one.result.clock_trusted and (at := one.result.started_at)]
    found = Findings(
        version=__version__,
        table=Path(job.table).name,
        rows=cohort.rows,
        people=len(cases),
        left_out=cohort.left_out,
        reviewed=job.reviewed,
        screenings=Counter(
            f"{one.protocol.name} in {one.protocol.language}, "
            f"voxcog {one.version}, models {one.bundle_fingerprint}"
            for one in (case.result for case in cases)
        ),
        period=(min(days), max(days)) if days else None,
        notes=list(_notes(job, cohort)),
        demographics=findings.demographics_of(cases),
        # One answer alone has no outcome.
        outcomes=findings.outcomes_of(cases) if cohort.is_stored else {},
        accuracy=findings.accuracy_by_group(cases) if cohort.is_stored else {},
        scores=findings.score_findings(cases),
        classifiers=findings.classifier_findings(cases),
        norms=norms,
        norm_files=list(_write_norms(cases, norms, folder)),
    )
    (folder / JSON_FILE).write_bytes(msgspec.json.format(msgspec.json.encode(found)))
    (folder / HTML_FILE).write_text(_page(found, cases), "utf-8")
    return found


def _page(found: Findings, cases: Sequence[Case]) -> str:
    drawn = {
        name: plots.bland_altman_plot(list(pairs_of(cases, name)), overall)
        for name, one in found.scores.items()
        if (overall := one.agreement.get(EVERYONE)) and overall.scored.count
    }
    template = html_template(Path(__file__).with_name("report.html.jinja"))
    return template.render(found=found, drawn=drawn, frame=plots, say=ENGLISH)


def _write_norms(cases: Sequence[Case], fits: Sequence[NormFit], folder: Path) -> Iterator[str]:
    for name, protocol in {one.result.protocol.name: one.result.protocol for one in cases}.items():
        path = folder / (re.sub(r"[^\w-]", "-", name) + NORMS_SUFFIX)
        if norms := [one.norm for one in fits if one.norm and one.protocol == name]:
            if protocol.source == str(path.resolve()):
                raise VoxcogError(
                    f"These screenings were scored with {path}. Name another folder, so that it stays."
                )
            path.write_text(protocol_text(protocol, norms, folder), "utf-8")
            yield path.name


def _notes(job: Validation, cohort: Cohort) -> Iterator[str]:
    """What a reader must know before trusting the figures."""
    cases = cohort.cases
    for reason, rows in cohort.left_out.items():
        named = ", ".join(map(str, rows[:MOST_ROWS_NAMED])) + ", …" * (len(rows) > MOST_ROWS_NAMED)
        yield f"Left out, {reason}: {len(rows)} of {cohort.rows} (row {named})."
    if cohort.unused_columns:
        yield f"Columns that name no score, and were not used: {', '.join(cohort.unused_columns)[:500]}."
    taken = [one for case in cases for one in case.result.evidence.answers if one.hearing]
    if typed := sum(one.quality is None for one in taken):
        yield f"{typed} of {len(taken)} answers were transcripts, which say nothing of how well voxcog hears."
    if corrected := sum(bool(one.result.corrections) for one in cases):
        yield f"{corrected} screenings include staff's corrections, so this is not voxcog's agreement alone."
    if any(one.result.protocol.local_norms for one in cases):
        yield "Local norms were in use. If they were fitted to these same controls, specificity is too high."
    if job.bundle and (
        shared := _trained_on(Path(job.bundle)) & {plain_key(one.result.person.code) for one in cases}
    ):
        yield f"The bundle learnt from {len(shared)} of these codes. If from these people, it is flattered."
    if job.bundle and not any(one.result.classifiers for one in cases):
        yield "The bundle has no classifier for these subtests in this language."
    if any(one.label for one in cases):
        yield from _of_groups(cases)


def _of_groups(cases: Sequence[Case]) -> Iterator[str]:
    well, ill = (
        [one.result.person for one in cases if group_of(one) == group] for group in (HEALTHY, IMPAIRED)
    )
    if min(len(well), len(ill)) < FEW_PEOPLE:
        yield f"There are only {len(well)} healthy and {len(ill)} impaired people, so go by the intervals."
    for fact, what, gap in (
        ("age_years", "age", AGE_GAP_YEARS),
        ("schooling_years", "schooling", SCHOOLING_GAP_YEARS),
    ):
        known = [
            [years for one in group if (years := getattr(one, fact)) is not None] for group in (well, ill)
        ]
        if (
            all(known)
            and (apart := abs(sum(known[0]) / len(known[0]) - sum(known[1]) / len(known[1]))) >= gap
        ):
            yield f"The groups differ in {what} by {apart:.0f} years, which alone can look like accuracy."


def _trained_on(bundle_folder: Path) -> set[str]:
    """If `train`'s report still lies beside it."""
    try:
        models = msgspec.json.decode((bundle_folder.parent / JSON_FILE).read_bytes(), type=_Trained).models
    except (OSError, msgspec.DecodeError):
        return set()
    return {plain_key(code) for one in models.values() for code in one.cv_logits}
