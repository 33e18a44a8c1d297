"""What a bundle says about its heads, and the arithmetic of a total that training and devices share."""

from collections.abc import Sequence
from typing import Literal, get_args

from msgspec import Struct

from ....models.bundle import Bundle
from ....models.whisper.part import PART_NAME
from ...records.estimates import Group
from ...records.scores import SubtestScore
from ...records.subtests import Subtest

StateSource = Literal["encoder", "decoder"]

GROUPS: tuple[Group, ...] = get_args(Group)
COVERAGE = 0.9
SURE_RULES_FACTOR = 2  # Overruling rules that have no doubt takes a change this many times as large.
TOTAL_HEAD = "total"


def part_name(language: str, simulated: bool) -> str:
    return f"heads-{'simulated-' * simulated}{language}"


def encoder_sha256(bundle: Bundle) -> str:
    return bundle.part(PART_NAME).entry.sha256["fast/encoder.onnx"]


def is_verbal(subtest: Subtest) -> bool:
    """One of the picture and attention tasks, from which a total is estimated."""
    return not subtest.practice and (subtest.is_timed or subtest.scale.unit == "missed")


def signature(subtest: Subtest) -> str:
    """Equal for the parallel forms of a task. A longer or shorter task of the same name has another."""
    items = next(
        (getattr(subtest, key) for key in ("pictures", "expected", "shown") if hasattr(subtest, key)), ()
    )
    return f"{subtest.kind} of {len(items)}, to {subtest.scale.most:g} {subtest.scale.unit}"


def estimated_score(score: SubtestScore, estimate: float, least_change: float) -> float:
    """The rule score moved by whole items or seconds, where the head clearly disagrees with it."""
    rule = score.score or 0
    needed = least_change * (SURE_RULES_FACTOR if score.lowest == score.highest else 1)
    change = round(estimate - rule) if abs(estimate - rule) >= needed else 0
    return round(min(max(rule + change, 0), score.scale.most), 2)


class HeadCard(Struct, frozen=True, kw_only=True):
    file: str
    source: StateSource
    least_change: float
    """A smaller one could be the head's own error."""
    rmse: float | None
    """None if the head did not beat the rules. It then only feeds the total."""


class LinearFit(Struct, frozen=True, kw_only=True):
    """The linear fit of the total on the first few subtests."""

    weights: tuple[float, ...]
    bias: float
    margin: float = 0.0
    """Half the interval, from errors on people who were left out of the fit."""
    fused_margin: float | None = None
    """The same for the fused model, where that is the better one."""

    def linear(self, scores: Sequence[SubtestScore]) -> float:
        return self.bias + sum(w * (one.score or 0) for w, one in zip(self.weights, scores, strict=True))

    def interval(self, value: float, margin: float, scores: Sequence[SubtestScore]) -> tuple[float, float]:
        """A doubtful score widens it by as much as that score could move the linear fit."""
        lowest, highest = value - margin, value + margin
        for weight, one in zip(self.weights, scores, strict=True):
            shifts = [weight * (end - (one.score or 0)) for end in (one.lowest, one.highest)]
            lowest, highest = lowest + min(shifts), highest + max(shifts)
        return lowest, highest


class TotalScale(Struct, frozen=True):
    cuts: tuple[float, float]
    """The first whole totals of MCI and of dementia. They fall where a higher total is better."""
    ends: tuple[float, float]
    """The least and the most in the cohort."""

    def clip(self, total: float) -> float:
        return min(max(total, self.ends[0]), self.ends[1])

    def severity(self, total: float) -> int:
        """An index into `GROUPS`."""
        direction = 1 if self.cuts[0] < self.cuts[1] else -1
        return sum(direction * (total - cut) >= -0.5 for cut in self.cuts)

    def groups(self, interval: tuple[float, float]) -> tuple[Group, ...]:
        mildest, worst = sorted(map(self.severity, interval))
        return GROUPS[mildest : worst + 1]


class TotalCard(Struct, frozen=True, kw_only=True):
    scale: TotalScale
    order: tuple[str, ...]
    steps: tuple[LinearFit, ...]
    """For the first subtest of `order`, the first two, and so on."""


class EstimatesCard(Struct, frozen=True, kw_only=True):
    cohort: str
    people: int
    encoder_sha256: str
    signatures: dict[str, str]
    heads: dict[str, HeadCard]
    total: TotalCard | None
