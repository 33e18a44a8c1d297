"""Writes `heads.json` and `heads.html`, and the summary that the command prints."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from ...device.scoring.estimates.card import COVERAGE, GROUPS, SURE_RULES_FACTOR
from ...device.study.template import html_template
from ..training.report.page import SIMULATED_NOTICE
from .findings import Fit, HeadsReport

JSON_FILE = "heads.json"
HTML_FILE = "heads.html"


def write_heads_report(report: HeadsReport, folder: Path) -> None:
    (folder / JSON_FILE).write_bytes(msgspec.json.format(msgspec.json.encode(report)))
    template = html_template(Path(__file__).with_name("report.html.jinja"))
    page = template.render(
        report=report,
        fit=fit_text,
        groups=GROUPS,
        coverage=COVERAGE,
        sure_factor=SURE_RULES_FACTOR,
        notice=SIMULATED_NOTICE,
    )
    (folder / HTML_FILE).write_text(page, "utf-8")


def heads_summary(report: HeadsReport) -> str:
    return "\n".join([*([SIMULATED_NOTICE] if report.simulated else []), *_tables(report), *report.notes])


def fit_text(fit: Fit) -> str:
    return "{} ({})".format(*("–" if value is None else f"{value:.2f}" for value in (fit.rmse, fit.r)))


def _tables(report: HeadsReport) -> Iterator[str]:
    if report.correction:
        yield f"{'Scores, RMSE (r)':28}{'rules':16}with states"
    for name, one in report.correction.items():
        rules, fused = (fit_text(one.variants[key]["all"]) for key in ("rules", f"rules+{one.source}"))
        yield f"{name:28}{rules:16}{fused:16}{one.source}{', in the bundle' * one.corrects}"
    if report.total:
        yield f"{'Total, RMSE (r)':28}{'linear':16}fused"
        for step in report.total.steps:
            chosen = f"{'fused' if step.uses_fused else 'linear'}, in the bundle" * report.total.in_bundle
            yield f"+ {step.subtest:26}{fit_text(step.linear):16}{fit_text(step.fused):16}{chosen}"
