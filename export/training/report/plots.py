"""The report's plots, each as an image that the page carries inside itself."""

import base64
import io
from collections.abc import Mapping

import matplotlib
import numpy as np
from matplotlib.figure import Figure
from scipy.stats import rankdata
from sklearn.calibration import calibration_curve
from sklearn.metrics import roc_curve

from ....device.scoring.markers.catalogue import MARKERS
from ..findings import ModelFigures

YES, NO, GREY = "#c8501e", "#1f6fb2", "#888888"
PEOPLE_PER_BIN = 10


def roc_plot(models: Mapping[str, ModelFigures]) -> str:
    figure = Figure((4.6, 4.4), layout="constrained")
    axes = figure.subplots()
    for name, finding in models.items():
        false_rates, true_rates, _ = roc_curve(*_outcomes(finding))
        axes.plot(false_rates, true_rates, label=name)
    axes.plot([0, 1], [0, 1], ":", color=GREY)
    axes.set(xlabel="1 − specificity", ylabel="Sensitivity", title="ROC, hold-out")
    axes.legend(loc="lower right", fontsize="small")
    return _data_uri(figure)


def calibration_plot(models: Mapping[str, ModelFigures]) -> str:
    figure = Figure((4.6, 4.4), layout="constrained")
    axes = figure.subplots()
    for name, finding in models.items():
        bins = int(np.clip(len(finding.holdout) // PEOPLE_PER_BIN, 2, 10))
        observed, predicted = calibration_curve(*_outcomes(finding), n_bins=bins, strategy="quantile")
        axes.plot(predicted, observed, "o-", label=name)
    axes.plot([0, 1], [0, 1], ":", color=GREY)
    axes.set(xlabel="Probability given", ylabel="Share with the label", title="Calibration, hold-out")
    return _data_uri(figure)


def shap_plot(finding: ModelFigures) -> str:
    """One dot for each training answer, coloured by the rank of its value."""
    markers = sorted(finding.markers.items(), key=lambda pair: np.abs(pair[1].shap).mean())
    figure = Figure((9.2, 1.2 + 0.5 * len(markers)), layout="constrained")
    axes = figure.subplots()
    colours = matplotlib.colormaps["coolwarm"].with_extremes(bad=GREY)
    rng = np.random.default_rng(0)
    for row, (_, marker) in enumerate(markers):
        ranks = rankdata(np.array(marker.values, float), nan_policy="omit")
        heights = row + rng.uniform(-0.25, 0.25, len(ranks))
        axes.scatter(marker.shap, heights, 14, colours(ranks / np.nanmax(ranks, initial=1)))
    labels = [
        f"{MARKERS[name].label if name in MARKERS else name} ({marker.selected_in:.0%} of folds)"
        for name, marker in markers
    ]
    axes.set_yticks(range(len(markers)), labels)
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.set(xlabel="SHAP value in log-odds. Red: a high value; blue: low; grey: missing")
    return _data_uri(figure)


def weight_plot(by_word: Mapping[str, float], unit: str) -> str:
    words, weights = zip(*sorted(by_word.items(), key=lambda pair: pair[1]), strict=True)
    figure = Figure((9.2, 1 + 0.19 * len(words)), layout="constrained")
    axes = figure.subplots()
    axes.barh(words, weights, color=[YES if weight > 0 else NO for weight in weights])
    axes.set(xlabel=f"{unit}. To the right: towards the label", ymargin=0.01)
    return _data_uri(figure)


def _outcomes(finding: ModelFigures) -> tuple[list[bool], list[float]]:
    """Also of those that a device would withhold, as the hold-out's AUC is."""
    return [one.positive for one in finding.holdout], [one.probability for one in finding.holdout]


def _data_uri(figure: Figure) -> str:
    image = io.BytesIO()
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "voxcog"}):
        figure.savefig(image, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}"
