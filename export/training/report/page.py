"""Writes `report.json` and `report.html`, and the summary that the command prints."""

from pathlib import Path

import msgspec

from ....device.scoring.markers.catalogue import MARKERS
from ....device.study.template import html_template
from ....device.study.validation.accuracy import Interval
from ..findings import SELECTED, ModelFigures, TrainingReport
from . import plots

JSON_FILE = "report.json"
HTML_FILE = "report.html"
SIMULATED_NOTICE = "Simulated people: these figures check the machinery, and are not accuracy."
TITLES = {"impaired": "Impaired or not", "cause": "Among the impaired: Alzheimer's or not"}
NAMES = {
    SELECTED: "The selected model, nested",
    "xgboost": "XGBoost, device markers",
    "roberta": "RoBERTa",
    "linear_markers": "Linear, device markers",
    "blend": "Blend of words and markers",
    "xgboost_all_markers": "XGBoost, all markers",
    "random": "Random",
    "demographics": "Age, sex, schooling",
    "moca": "MoCA",
    "verbatim_score": "Verbatim score",
    "word_count": "Word count",
    "non_speech": "Non-speech sound",
    "bag_of_words": "Bag of words",
}


def write_report(report: TrainingReport, folder: Path) -> None:
    (folder / JSON_FILE).write_bytes(msgspec.json.format(msgspec.json.encode(report)))
    questions = {title: models for question, title in TITLES.items() if (models := _named(report, question))}
    template = html_template(Path(__file__).with_name("report.html.jinja"))
    page = template.render(
        report=report,
        questions=questions,
        plots=plots,
        auc=_auc,
        markers=MARKERS,
        names=NAMES,
        notice=SIMULATED_NOTICE,
    )
    (folder / HTML_FILE).write_text(page, "utf-8")


def summary(report: TrainingReport) -> str:
    lines = [SIMULATED_NOTICE] if report.simulated else []
    lines.append(f"{'AUC (95% interval)':28}{'cross-validated':20}hold-out")
    for name, one in report.models.items():
        figures = (
            f"{_auc(one.cv_auc, one.cv_auc_interval):20}{_auc(one.holdout_auc, one.holdout_auc_interval)}"
        )
        lines.append(f"{name:28}{figures}{'  in the bundle' if one.in_bundle else ''}")
    lines.append("")
    for name, one in report.models.items():
        if one.chosen and one.chance:
            counts = one.counts
            lines.append(f"{name} is {one.chosen}. Against shuffled labels, p = {one.chance.p_value:.2g}.")
            lines.append(
                f"Hold-out: detected {counts.detected}; cleared {counts.cleared}; withheld {counts.withheld}."
            )
    return "\n".join([*lines, "", *report.notes])


def _named(report: TrainingReport, question: str) -> dict[str, ModelFigures]:
    models = report.models.items()
    return {NAMES[name.removeprefix("cause_")]: one for name, one in models if one.question == question}


def _auc(value: float, interval: Interval) -> str:
    return f"{value:.2f} ({interval[0]:.2f}–{interval[1]:.2f})"
