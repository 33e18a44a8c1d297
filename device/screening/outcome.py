"""The rules that turn scores into an outcome. No model runs here."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ... import __version__
from ..norms.blessed import WEIGHTS, band, blessed_total
from ..norms.fluency import Norm, fluency_norm
from ..norms.points import site_points
from ..protocols.records import Fluency, Story
from ..subtests.score import unscored
from .corrections import Correction
from .records import Answer, Sitting
from .result import Bounded, Comparison, Finding, Level, Outcome, Result

LOW_Z = -1.5
LEVELS: dict[str, Level] = {
    "normal": "no_concern_found",
    "questionable": "worth_a_follow_up",
    "impaired": "see_a_clinician",
}


def conclude(sitting: Sitting, bundle_fingerprint: str, corrections: tuple[Correction, ...] = ()) -> Result:
    """The result of whichever answers there are. The protocol's other subtests count as not given."""
    given = {answer.name: answer for answer in sitting.answers}
    answers = tuple(
        given.get(subtest.name) or Answer(score=unscored(subtest, "not_given"))
        for subtest in sitting.protocol.subtests
    )
    sitting, person = replace(sitting, answers=answers), sitting.person
    comparisons, no_norm = _compare(sitting)
    points = site_points(
        sitting.protocol, [answer.score for answer in answers], person.age_years, person.schooling_years
    )
    return Result(
        **{name: getattr(sitting, name) for name in Sitting.__struct_fields__},
        outcome=_decide(sitting, comparisons),
        comparisons=comparisons,
        no_norm=no_norm,
        points=points,
        corrections=corrections,
        version=__version__,
        bundle_fingerprint=bundle_fingerprint,
    )


def _compare(sitting: Sitting) -> tuple[tuple[Comparison, ...], dict[str, str]]:
    person, comparisons = sitting.person, []
    no_norm: dict[str, str] = {}
    female = None if person.sex is None else person.sex == "female"
    for subtest, answer in zip(sitting.protocol.subtests, sitting.answers, strict=True):
        if not isinstance(subtest, Fluency) or subtest.practice:
            continue
        norm, score = fluency_norm(subtest, person.age_years, person.schooling_years, female), answer.score
        if not isinstance(norm, Norm):
            no_norm[subtest.name] = norm.reason
            continue
        z = Bounded(
            None if score.score is None else norm.z(score.score), norm.z(score.lowest), norm.z(score.highest)
        )
        comparisons.append(
            Comparison(subtest=subtest.name, source=norm.source, mean=norm.mean, sd=norm.sd, z=z)
        )
    return tuple(comparisons), no_norm


def _decide(sitting: Sitting, comparisons: Sequence[Comparison]) -> Outcome:
    scores = [answer.score for answer in sitting.answers]
    findings = tuple(_findings(sitting, comparisons))
    by_classifier = any(_site_verdicts(answer) for answer in sitting.answers)
    blessed, items = None, []
    if sitting.protocol.rule == "short_blessed":
        total = blessed_total(scores)
        blessed = Bounded(total.total, total.lowest, total.highest)
        best_band, worst_band = LEVELS[band(total.lowest)], LEVELS[band(total.highest)]
        items = [score for score in scores if score.name in WEIGHTS]
    else:
        best_band = worst_band = "no_concern_found" if by_classifier else "could_not_tell"
    best = _raised(best_band) if any(finding.certain for finding in findings) else best_band
    worst = _raised(worst_band) if findings else worst_band

    undecided = [score.name for score in items if score.lowest < score.highest and best_band != worst_band]
    undecided += [finding.subtest for finding in findings if best != _raised(best)]
    against = [score.name for score in items if score.highest and worst_band != "no_concern_found"]
    return Outcome(
        level=best if best == worst else "could_not_tell",
        best=best,
        worst=worst,
        blessed=blessed,
        by_classifier=by_classifier,
        findings=findings,
        undecided=() if best == worst else tuple(dict.fromkeys(undecided)),
        against=tuple(dict.fromkeys(against + [finding.subtest for finding in findings])),
    )


def _raised(level: Level) -> Level:
    return level if level == "see_a_clinician" else "worth_a_follow_up"


def _findings(sitting: Sitting, comparisons: Sequence[Comparison]) -> Iterator[Finding]:
    for comparison in comparisons:
        if comparison.z.lowest <= LOW_Z:
            yield Finding("below_norm", comparison.subtest, certain=comparison.z.highest <= LOW_Z)
    if sitting.total and sitting.total.raises_outcome:
        yield Finding("estimated_total", sitting.total.subtests[-1], certain=True)
    for subtest, answer in zip(sitting.protocol.subtests, sitting.answers, strict=True):
        if subtest.practice:
            continue
        # A story that was not heard has no score, so it could have been anything and is never certain.
        if isinstance(subtest, Story) and answer.score.lowest == 0:
            yield Finding("nothing_recalled", subtest.name, certain=answer.score.highest == 0)
        verdicts = _site_verdicts(answer)
        if any(over or doubtful for over, doubtful in verdicts):
            yield Finding("classifier", subtest.name, certain=(True, False) in verdicts)


def _site_verdicts(answer: Answer) -> list[tuple[bool, bool]]:
    """For each classifier that may move an outcome: is it over its threshold, and is that doubtful?"""
    return [
        (one.over_threshold, one.doubtful or (one.over_threshold and bool(answer.occasion.handicap)))
        for one in answer.classifiers
        if one.question == "impaired" and one.probability is not None and not one.cohort.simulated
    ]
