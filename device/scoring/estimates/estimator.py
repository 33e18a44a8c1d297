"""Runs a bundle's heads: on each answer's states, and on the answers so far."""

from collections.abc import Sequence
from itertools import takewhile

import numpy as np
from msgspec.structs import replace

from ....models.bundle import Bundle, BundleError, Part
from ....models.errors import cause_of
from ....models.heads import Floats, Inputs, head_paths, in_stretches, run_head
from ....models.messages import Message, message
from ....models.paths import PathValue, Provenance
from ....models.whisper.recogniser import States
from ...records.estimates import ScoreEstimate, TotalEstimate
from ...records.protocol import Protocol
from ...records.result import ScoredAnswer
from ...records.scores import SubtestScore
from ...records.subtests import Subtest
from .card import (
    TOTAL_HEAD,
    EstimatesCard,
    LinearFit,
    TotalCard,
    encoder_sha256,
    estimated_score,
    part_name,
    signature,
)

OTHER_ENCODER = message("withheld-encoder")


def load_estimator(
    bundle: Bundle, language: str, simulated: bool, reference_reason: Message | None
) -> "Estimator | None":
    """Heads that were fitted to simulated people run only if `simulated`, and a site's only if not."""
    name = part_name(language, simulated)
    if name not in bundle:
        return None
    return Estimator(bundle.part(name), encoder_sha256(bundle), simulated, reference_reason)


class Estimator:
    def __init__(self, part: Part, encoder: str, simulated: bool, reference_reason: Message | None) -> None:
        self._part = part
        self._card = card = part.settings(EstimatesCard)
        self._fits_encoder = card.encoder_sha256 == encoder
        self._simulated = simulated
        self._fuses = bool(card.total and any(step.fused_margin is not None for step in card.total.steps))
        files = [head.file for head in card.heads.values()] + [TOTAL_HEAD] * self._fuses
        self._paths = {file: head_paths(part, file, reference_reason) for file in files}

    def load(self) -> None:
        for paths in self._paths.values():
            paths.load()

    def has_head(self, subtest: Subtest) -> bool:
        return subtest.name in self._card.heads and self._knows(subtest)

    def estimate(self, score: SubtestScore, states: States | None) -> ScoreEstimate | None:
        """For a subtest that `has_head`. A missing score stays missing."""
        if score.score is None or states is None:
            return None
        if not self._fits_encoder:
            return ScoreEstimate(withheld=OTHER_ENCODER, rule_score=score.score)
        head = self._card.heads[score.name]
        layer = in_stretches(getattr(states, head.source)).astype(np.float32)
        try:
            run = self._run(head.file, {"states": layer, "rule": rule_inputs(score)})
        except BundleError as error:  # The rule score stands without it.
            return ScoreEstimate(withheld=cause_of(error), rule_score=score.score)
        moved = estimated_score(score, float(run.value[0]), head.least_change)
        return ScoreEstimate(
            score=None if head.rmse is None else moved,
            rule_score=score.score,
            rmse=head.rmse or 0.0,
            provenance=run.provenance,
            head=self._fingerprint(score.name),
            outputs=tuple(round(value, 4) for value in run.value.tolist()) if self._fuses else (),
        )

    def total(self, protocol: Protocol, given: Sequence[ScoredAnswer]) -> TotalEstimate | None:
        """From the subtests of the trained order, as far as the first that has no score."""
        if not (card := self._card.total):
            return None
        scored = {
            one.name: one
            for one in given
            if one.score.score is not None and self._knows(protocol.subtest(one.name))
        }
        if not (answers := [scored[name] for name in takewhile(scored.__contains__, card.order)]):
            return None
        step, scores = card.steps[len(answers) - 1], [_fair_score(one) for one in answers]
        fused = self._fused(card, step, answers)
        value = card.scale.clip(float(fused.value[0]) if fused else step.linear(scores))
        interval = step.interval(value, (fused and step.fused_margin) or step.margin, scores)
        lowest, highest = (round(card.scale.clip(end), 1) for end in interval)
        return TotalEstimate(
            value=round(value, 1),
            lowest=lowest,
            highest=highest,
            groups=card.scale.groups(interval),
            subtests=card.order[: len(answers)],
            model="fused" if fused else "linear",
            provenance=fused.provenance if fused else Provenance(),
            cohort=self._card.cohort,
            people=self._card.people,
            simulated=self._simulated,
        )

    def _fused(
        self, card: TotalCard, step: LinearFit, answers: Sequence[ScoredAnswer]
    ) -> PathValue[Floats] | None:
        """None where the linear fit serves: it is as good, or an answer lacks this bundle's head."""
        outputs = [
            one.estimate.outputs
            for one in answers
            if one.estimate and one.estimate.outputs and one.estimate.head == self._fingerprint(one.name)
        ]
        if step.fused_margin is None or len(outputs) < len(answers):
            return None
        padded = np.pad(np.array(outputs, np.float32), ((0, len(card.order) - len(outputs)), (0, 0)))
        given = (np.arange(len(card.order)) < len(outputs)).astype(np.float32)
        try:
            return self._run(TOTAL_HEAD, {"outputs": padded, "given": given})
        except BundleError:
            return None

    def _run(self, file: str, inputs: Inputs) -> PathValue[Floats]:
        return self._paths[file].run(lambda session: run_head(session, inputs))

    def _knows(self, subtest: Subtest) -> bool:
        return self._card.signatures.get(subtest.name) == signature(subtest)

    def _fingerprint(self, name: str) -> str:
        head = self._card.heads.get(name)
        return self._part.entry.sha256[f"reference/{head.file}.onnx"][:16] if head else ""


def _fair_score(answer: ScoredAnswer) -> SubtestScore:
    """Time that an adaptation may have added, such as turning pages, is not held against the person."""
    adapted = answer.occasion.adaptations and answer.score.scale.unit == "seconds"
    return replace(answer.score, lowest=0) if adapted else answer.score


def rule_inputs(score: SubtestScore) -> Floats:
    """The rule score, and how far below and above it the doubtful items reach."""
    value = score.score or 0
    return np.array([value, value - score.lowest, score.highest - value], np.float32)
