"""For staff only: estimated scores beside the rule scores, and the estimated total."""

from collections.abc import Iterator

from ..languages.wording import Wording
from ..records.estimates import ScoreEstimate, TotalEstimate
from ..records.result import Result
from ..scoring.estimates.card import COVERAGE
from .document import Block, Grid, Paragraph, Run
from .facts import ends, number, path_of, score_run


def estimates(result: Result, say: Wording) -> Iterator[Block]:
    rows = tuple(
        (Run(result.subtest(answer.name).label), score_run(answer.score, say), _estimated(one, say))
        for answer in result.answers
        if (one := answer.estimate) and (one.score is not None or one.withheld)
    )
    if rows:
        yield Grid((say("estimate-subtest"), say("estimate-rule"), say("estimate-corrected")), rows)
    if result.total:
        yield _total(result, result.total, say)


def _estimated(one: ScoreEstimate, say: Wording) -> Run:
    if one.score is None:
        return Run(say("estimate-withheld", reason=say(one.withheld)), "caution")
    figures = {"score": number(one.score, say), "rmse": number(one.rmse, say)}
    return Run(say("estimate-score", **figures, path=path_of(one.provenance, say)))


def _total(result: Result, total: TotalEstimate, say: Wording) -> Paragraph:
    figure = say(
        "estimate-total",
        value=number(total.value, say),
        coverage=f"{COVERAGE:.0%}",
        interval=ends(total, say),
    )
    basis = say(
        "estimate-basis",
        groups=", ".join(say(f"estimate-{group}") for group in total.groups),
        titles="; ".join(result.subtest(name).label for name in total.subtests),
        model=say(f"estimate-{total.model}", path=path_of(total.provenance, say)),
    )
    origin = say(
        "estimate-simulated" if total.simulated else "estimate-cohort", name=total.cohort, people=total.people
    )
    return Paragraph((Run(figure, "strong"), Run(basis), Run(origin)))
