"""The expert's total from the verbal subtests, added one at a time: a linear fit, and the fused model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.metrics import confusion_matrix

from ...device.records.protocol import Protocol
from ...device.scoring.estimates.card import COVERAGE, GROUPS, LinearFit, TotalCard, TotalScale
from ...models.heads import Floats, Inputs
from .findings import Ranking, StepFinding, TotalFinding, beats, fit_of
from .hearings import Answers, Mask, Values
from .networks import TotalHead, fit_total_head, outputs_of
from .scores import Trained
from .shorter import givable_order
from .table import LEAST_PEOPLE

Estimate = Callable[[Sequence[str]], Values]
"""A fitted model: everyone's total from the named subtests, and NaN for someone who lacks one."""


@dataclass(frozen=True)
class Compensation:
    finding: TotalFinding
    card: TotalCard
    head: TotalHead
    inputs: Inputs
    """The head's, for the whole cohort."""


@dataclass(frozen=True)
class TotalStudy:
    answers: dict[str, Answers]
    trained: dict[str, Trained]
    totals: Values
    scale: TotalScale
    folds: Sequence[Mask]

    def run(self, protocol: Protocol) -> Compensation | None:
        """None if too few people with a total have scores for the subtests that must come first."""
        models: dict[str, list[Estimate]] = {
            "linear": [partial(self._linear_estimate, fold) for fold in self.folds],
            "fused": [self._fused(at, fold) for at, fold in enumerate(self.folds)],
        }
        rankings = {name: self._ranking(estimates) for name, estimates in models.items()}
        order = givable_order(rankings["linear"].order, protocol)
        prefixes = [order[: at + 1] for at in range(len(order))]
        prefixes = [names for names in prefixes if self._complete(names).sum() >= LEAST_PEOPLE]
        if not prefixes:
            return None
        undecided, steps, findings = np.isfinite(self.totals), [], []
        for names in prefixes:
            linear, fused = (self._left_out([one(names) for one in models[key]]) for key in models)
            step, finding, clear = self._step(names, linear, fused, undecided)
            steps.append(step)
            findings.append(finding)
            undecided = undecided & ~clear
        last = fused if findings[-1].uses_fused else linear
        in_bundle = beats(last, float(np.nanmean(self.totals)), self.totals)
        head, inputs = self._fit_fused(names, [self.trained[name].outputs for name in names], ~self._rated)
        return Compensation(
            TotalFinding(scale=self.scale, rankings=rankings, steps=findings, in_bundle=in_bundle),
            TotalCard(scale=self.scale, order=tuple(names), steps=tuple(steps)),
            head,
            inputs,
        )

    def _step(
        self, names: Sequence[str], linear: Values, fused: Values, undecided: Mask
    ) -> tuple[LinearFit, StepFinding, Mask]:
        """What a device does once it has these subtests, how well, and for whom the group is then clear."""
        uses_fused = beats(fused, linear, self.totals)
        ridge = self._linear(names, ~self._rated)
        step = LinearFit(
            weights=tuple(ridge.coef_.tolist()),
            bias=float(ridge.intercept_),
            margin=self._margin(linear),
            fused_margin=self._margin(fused) if uses_fused else None,
        )
        shown, margin = fused if uses_fused else linear, step.fused_margin or step.margin
        people, clear = np.flatnonzero(self._complete(names)), np.zeros(len(shown), bool)
        for at in people.tolist():
            interval = step.interval(shown[at], margin, [self.answers[name].scores[at] for name in names])
            clear[at] = len(self.scale.groups(interval)) == 1
        true, estimated = (np.array([*map(self.scale.severity, one)]) for one in (self.totals, shown))
        finding = StepFinding(
            subtest=names[-1],
            linear=fit_of(linear, self.totals),
            fused=fit_of(fused, self.totals),
            uses_fused=uses_fused,
            margin=margin,
            confusion=confusion_matrix(true[people], estimated[people], labels=range(len(GROUPS))).tolist(),
            stopped=int((clear & undecided).sum()),
            stopped_rightly=int((clear & undecided & (true == estimated)).sum()),
        )
        return step, finding, clear

    def _ranking(self, estimates: Sequence[Estimate]) -> Ranking:
        orders = [self._best_order(one, ~fold) for one, fold in zip(estimates, self.folds, strict=True)]
        fits = []
        for count in range(1, len(self.answers) + 1):
            by_fold = [one(order[:count]) for one, order in zip(estimates, orders, strict=True)]
            fits.append(fit_of(self._left_out(by_fold), self.totals))
        return Ranking(sorted(self.answers, key=lambda name: sum(one.index(name) for one in orders)), fits)

    def _best_order(self, estimate: Estimate, among: Mask) -> list[str]:
        order: list[str] = []
        while rest := [name for name in self.answers if name not in order]:
            fits = {name: fit_of(estimate([*order, name]), self.totals, among).r or 0 for name in rest}
            order.append(max(fits, key=fits.__getitem__))
        return order

    def _linear(self, names: Sequence[str], left_out: Mask) -> Ridge:
        rows = self._complete(names) & ~left_out
        return Ridge().fit(self._rules(names)[rows], self.totals[rows])

    def _linear_estimate(self, left_out: Mask, names: Sequence[str]) -> Values:
        if not (self._complete(names) & ~left_out).any():
            return np.full(len(self.totals), np.nan)
        ridge = self._linear(names, left_out)
        return np.asarray(self._rules(names) @ ridge.coef_ + ridge.intercept_)

    def _fused(self, fold: int, left_out: Mask) -> Estimate:
        every = list(self.answers)
        outputs = [self.trained[name].fold_outputs[fold] for name in every]
        head, inputs = self._fit_fused(every, outputs, left_out)

        def estimate(names: Sequence[str]) -> Values:
            given = inputs["given"] * np.isin(every, names)
            return np.where(self._complete(names), outputs_of(head, inputs["outputs"], given)[:, 0], np.nan)

        return estimate

    def _fit_fused(
        self, names: Sequence[str], outputs: Sequence[Floats], left_out: Mask
    ) -> tuple[TotalHead, Inputs]:
        stacked, given = np.stack(outputs, axis=1), np.isfinite(self._rules(names)).astype(np.float32)
        rows = self._rated & ~left_out
        head = fit_total_head(stacked[rows], given[rows], self.totals[rows].astype(np.float32))
        return head, {"outputs": stacked, "given": given}

    def _left_out(self, by_fold: Sequence[Values]) -> Values:
        return np.select(list(self.folds), list(by_fold)).astype(float).clip(*self.scale.ends)

    def _margin(self, estimates: Values) -> float:
        return float(np.nanquantile(np.abs(estimates - self.totals), COVERAGE, method="higher"))

    def _rules(self, names: Sequence[str]) -> Values:
        return np.stack([self.answers[name].rule for name in names], axis=1)

    def _complete(self, names: Sequence[str]) -> Mask:
        return np.asarray(np.isfinite(self._rules(names)).all(axis=1) & self._rated)

    @property
    def _rated(self) -> Mask:
        return np.isfinite(self.totals)
