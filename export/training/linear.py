"""Logistic regressions on words, on markers, and on both. On small cohorts they are hard to beat."""

import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import sklearn
from msgspec.structs import replace
from scipy import sparse

from ...device.scoring.classifiers.card import ClassifierInput
from ...device.scoring.markers.catalogue import PLAIN_MARKERS
from ...device.scoring.markers.measure import EXTRA
from ...models.bundle import PartFacts
from ...models.linear import WEIGHTS_FILE, LinearModel, Terms, bucket_of
from ...models.trees import Logits
from .evaluation import calibrate
from .examples import Examples, truths, with_noisy_copies
from .logistic import fit_logistic
from .study import BuiltModel, Study

WORDS_C = 10  # TF-IDF rows have length 1, so they need larger weights than standardised columns do.
MARKERS_LENGTH = 0.5  # Of a typical row of markers, beside that.
SHOWN_WORDS = 30
SELF_TEST_WORDS = 30


class Linear(msgspec.Struct, frozen=True):
    """What one reads."""

    words: bool
    markers: tuple[str, ...] = ()

    def terms(self, examples: Examples) -> Terms:
        uses = Counter(bucket for one in examples for bucket in set(map(bucket_of, one.text.split())))
        rarities = {bucket: 1 + math.log((1 + len(examples)) / (1 + uses[bucket])) for bucket in sorted(uses)}
        known = {
            name: [value for one in examples if (value := one.values.get(name)) is not None]
            for name in self.markers
        }
        spreads = {
            name: (float(np.mean(own)), float(np.std(own)))
            for name, own in known.items()
            if len(set(own)) > 1
        }
        return Terms(rarities if self.words else {}, spreads)

    def fit(self, examples: Examples) -> "Fitted":
        examples = with_noisy_copies(examples)
        terms = self.terms(examples)
        rows = rows_of(terms, examples)
        fit = fit_logistic(rows, truths(examples), WORDS_C, class_weight="balanced", max_iter=1000)
        weights = fit.coef_[0].tolist()
        of_markers = (weight * _marker_scale(terms) for weight in weights[len(terms.rarities) :])
        return Fitted(
            LinearModel(
                terms,
                dict(zip(terms.rarities, weights, strict=False)),
                dict(zip(terms.markers, of_markers, strict=False)),
                float(fit.intercept_[0]),
            )
        )


class Fitted(msgspec.Struct, frozen=True):
    model: LinearModel

    def __call__(self, examples: Examples) -> Logits:
        return self.model.logits([(one.text, one.values) for one in examples])


def linear_models(markers: Sequence[str]) -> dict[str, Linear]:
    own = tuple(markers)
    return {"bag_of_words": Linear(True), "linear_markers": Linear(False, own), "blend": Linear(True, own)}


def rows_of(terms: Terms, examples: Examples) -> Any:
    """Sparse: the words, the markers, and an empty column, so that there is always one."""
    columns = {key: at for at, key in enumerate((*terms.rarities, *terms.markers))}
    cells = [
        (row, columns[key], value * scale)
        for row, one in enumerate(examples)
        for values, scale in (
            (terms.of_words(one.text), 1),
            (terms.of_markers(one.values), _marker_scale(terms)),
        )
        for key, value in values.items()
    ]
    rows, places, values = np.array(cells).reshape(-1, 3).T
    return sparse.csr_matrix(
        (values, (rows.astype(int), places.astype(int))), (len(examples), len(columns) + 1)
    )


def build_linear(study: Study, name: str, kind: Linear, folder: Path) -> BuiltModel:
    out_of_fold, fitted = study.cross_validate(name, kind.fit), kind.fit(study.training)
    model = fitted.model
    (folder / WEIGHTS_FILE).write_bytes(msgspec.json.encode(model))
    card = study.card("linear", calibrate(out_of_fold), tuple(model.terms.markers))
    probe = ClassifierInput(" ".join(card.familiar.words[:SELF_TEST_WORDS]), dict.fromkeys(card.markers, 1))
    card = replace(card, self_test=((probe, float(model.logits([(probe.text, probe.markers)])[0])),))
    weights = {word: model.word_weights.get(bucket_of(word), 0) for word in card.familiar.words if kind.words}
    weights |= {f"[{marker}]": weight for marker, weight in model.marker_weights.items()}
    largest = dict(sorted(weights.items(), key=lambda pair: -abs(pair[1]))[:SHOWN_WORDS])
    extras = () if set(card.markers) <= set(PLAIN_MARKERS) else (EXTRA,)
    return BuiltModel(
        replace(study.judge(out_of_fold, fitted(study.holdout), card), weights=largest),
        PartFacts(source=f"scikit-learn {sklearn.__version__}", settings=card, extras=extras),
    )


def _marker_scale(terms: Terms) -> float:
    return MARKERS_LENGTH / math.sqrt(len(terms.markers) or 1)
