"""For staff only: corrected scores beside the rule scores, and the estimated total."""

from collections.abc import Iterator

from ..estimates.card import COVERAGE
from ..estimates.records import Corrected, Total
from ..phrases import Phrases
from ..screening.result import Bounded, Result
from .document import Block, Paragraph, Run, Table
from .facts import bounded, number, path_of, score_run, title_of


def estimates(result: Result, say: Phrases) -> Iterator[Block]:
    rows = tuple(
        (Run(title_of(result, answer.name)), score_run(answer.score, say), _corrected(one, say))
        for answer in result.answers
        if (one := answer.corrected) and (one.score is not None or one.withheld)
    )
    if rows:
        yield Table((say("estimate.subtest"), say("estimate.rule"), say("estimate.corrected")), rows)
    if result.total:
        yield _total(result, result.total, say)


def _corrected(one: Corrected, say: Phrases) -> Run:
    if one.score is None:
        return Run(say("estimate.withheld", reason=say.term(one.withheld)), "caution")
    figures = {"score": number(one.score, say), "rmse": number(one.rmse, say)}
    return Run(say("estimate.score", **figures, path=path_of(one.provenance, say)))


def _total(result: Result, total: Total, say: Phrases) -> Paragraph:
    figure = say(
        "estimate.total",
        value=number(total.value, say),
        coverage=f"{COVERAGE:.0%}",
        interval=bounded(Bounded(total.value, total.lowest, total.highest), say),
    )
    basis = say(
        "estimate.basis",
        groups=", ".join(say(f"estimate.{group}") for group in total.groups),
        titles="; ".join(title_of(result, name) for name in total.subtests),
        model=say(f"estimate.{total.model}", path=path_of(total.provenance, say)),
    )
    origin = say(
        "estimate.simulated" if total.simulated else "estimate.cohort", name=total.cohort, people=total.people
    )
    return Paragraph((Run(figure, "strong"), Run(basis), Run(origin)))
