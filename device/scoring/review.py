"""Adds staff's corrections to a result's evidence, and assesses it afresh."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...models.messages import message
from ..languages.wording import WordedError
from ..records.corrections import Correction, Credit, Ruling, Undo
from ..records.result import Result
from ..records.subtests import Scale
from .assess import assess
from .marking import UNFIT
from .models import ScoringModels


class CorrectionError(WordedError):
    """A correction does not fit the result that it is made to."""


def correct(result: Result, corrections: Sequence[Correction], models: ScoringModels) -> Result:
    """The next revision."""
    for correction in corrections:
        if not any(answer.name == correction.subtest for answer in result.answers):
            raise CorrectionError(f"This screening has no subtest called {correction.subtest!r}.")
        if isinstance(correction.change, Ruling):
            check_ruling(correction.change, result.subtest(correction.subtest).scale)
        seen = sum(one.subtest == correction.subtest for one in result.corrections)
        evidence = replace(result.evidence, corrections=(*result.corrections, replace(correction, seen=seen)))
        revised = reassess(replace(result, evidence=evidence), models)
        _check(correction, result, revised)
        result = revised
    return result


def reassess(result: Result, models: ScoringModels) -> Result:
    """Refuses models without those of the site that `result` rests on: their findings would vanish."""
    lacking = [one.name for one in result.classifiers if one.may_move_outcome and not models.has(one.name)]
    lacking += [result.total.cohort] if result.total and not models.estimator else []
    if lacking:
        raise CorrectionError(message("bundle-lacks-site-model", name=lacking[0]))
    return assess(result.protocol, result.person, result.evidence, models)


def check_ruling(ruling: Ruling, scale: Scale) -> None:
    whole = scale.unit != "seconds"
    if not isinstance(score := ruling.score, str) and (not 0 <= score <= scale.most or (whole and score % 1)):
        raise CorrectionError(
            message("correction-whole-number" if whole else "correction-number", most=scale.most)
        )


def _check(correction: Correction, before: Result, after: Result) -> None:
    name, change = correction.subtest, correction.change
    stale = after.answer(name).warnings.count(UNFIT) > before.answer(name).warnings.count(UNFIT)
    if isinstance(change, Credit):
        items = after.answer(name).score.items
        if (at := change.find(items)) is None or (items[at].reviewed, items[at].credited) != (
            True,
            change.credited,
        ):
            raise CorrectionError(message("correction-no-item", label=change.item.label))
    elif isinstance(change, Undo):
        if all(one.id != change.correction for one in before.evidence.standing_corrections(name)):
            raise CorrectionError(message("correction-nothing-to-undo"))
        if stale:
            raise CorrectionError(message("correction-built-upon"))
    elif stale:
        raise CorrectionError(message("correction-stale"))
