"""Each score against its norm, area by area, in words that need no key."""

from collections.abc import Iterator
from statistics import NormalDist
from typing import get_args

from ..languages.wording import Wording
from ..records.result import Bounded, Comparison, Floor, Result
from ..records.scores import SubtestScore
from ..records.subtests import Domain, Orientation, Subtest
from ..scoring.comparing import LOW_Z_AMONG_SEVERAL, WHOLE_LIST
from ..scoring.kinds.orientation import true_answer
from ..scoring.kinds.registry import scorer_for
from ..scoring.measures import derived_measures
from ..scoring.norms.blessed import WEIGHTS
from .document import Grid, Mark, Run
from .facts import ends, number, score_run, title_of

# The labels of the American Academy of Clinical Neuropsychology (Guilmette et al. 2020), by percentile.
BANDS = ((2, "exceptionally-low"), (9, "below-average"), (25, "low-average"), (75, "average"), (101, "high"))
LONGEST_QUOTE = 70

Row = tuple[Run, Run, Run]


def score_table(result: Result, say: Wording) -> Grid:
    rows: list[tuple[Run, ...]] = []
    for domain in get_args(Domain):
        own = sorted(_rows(result, domain, say), key=lambda pair: pair[0])
        area = Run(say(f"domain-{domain}"), "strong") if own else Run("")
        rows += [(Run("") if at else area, *row) for at, (_, row) in enumerate(own)]
    return Grid(
        tuple(say(f"summary-{name}") for name in ("domain", "subtest", "score", "compared")), tuple(rows)
    )


def standing(comparison: Comparison, say: Wording) -> str:
    """Where the score stands among people of the same age and schooling."""
    if (z := comparison.z.value) is None:
        return ""
    percentile = 100 * NormalDist().cdf(z)
    band = say(f"band-{next(name for under, name in BANDS if percentile < under)}")
    return say("standing-rare" if percentile < 1 else "standing", band=band, count=min(int(percentile), 99))


def _rows(result: Result, domain: Domain, say: Wording) -> Iterator[tuple[int, Row]]:
    """Each with its rank: what has a norm comes first, and a word list stays together."""
    derived = derived_measures(result.protocol, result.answers)
    trials = {name for one in derived if "_learning" in one.key for name in one.parts}
    normed = {name for one in result.comparisons for name in one.subtests}
    for subtest in result.protocol.spoken_subtests:
        if subtest.domain != domain or subtest.practice:
            continue
        rank = int(subtest.name not in normed and subtest.of not in normed)
        if any(one.subtest == WHOLE_LIST and one.parts[0] == subtest.name for one in result.comparisons):
            yield rank, (Run(title_of(result, WHOLE_LIST, say)), Run(""), _compared(result, WHOLE_LIST, say))
        if subtest.name not in trials:
            yield rank, _row(result, subtest, say)
        for one in (
            one
            for one in derived
            if one.parts[-1] == subtest.name and (one.score.score is not None or "_learning" in one.key)
        ):
            score = score_run(one.score, say)
            if "_learning" in one.key and one.score.score is not None:
                each = ", ".join(number(result.answer(name).score.score or 0, say) for name in one.parts)
                score = Run(
                    f"{score.text}: {each}" if result.answer(one.parts[0]).hearing else score.text, score.mark
                )
            yield (
                rank,
                (Run(title_of(result, one.score.name, say)), score, _compared(result, one.score.name, say)),
            )


def _row(result: Result, subtest: Subtest, say: Wording) -> Row:
    answer, title = result.answer(subtest.name), subtest.label
    if subtest.of and answer.occasion.delay_s is not None:
        title = say("summary-delay", title=title, minutes=max(1, round(answer.occasion.delay_s / 60)))
    score = _said(result, subtest, say) if isinstance(subtest, Orientation) else None
    score = score or score_run(answer.score, say)
    if count := answer.score.details.get("false_alarms"):
        score = Run(say("summary-false-alarms", score=score.text, count=count), score.mark)
    return Run(title), score, _compared(result, subtest.name, say)


def _said(result: Result, subtest: Orientation, say: Wording) -> Run | None:
    answer = result.answer(subtest.name)
    if not (answer.hearing and answer.hearing.words):
        return None
    text, score, at = answer.hearing.text, answer.score, answer.occasion.at
    quote = text if len(text) <= LONGEST_QUOTE else f"{text[:LONGEST_QUOTE]}…"
    if score.is_open:
        return Run(say("said-uncertain", quote=quote), "caution")
    if (
        score.score
        and at
        and answer.occasion.clock_trusted
        and not (answer.occasion.day_only and subtest.asks == "time")
    ):
        return Run(say("said-wrong-truth", quote=quote, truth=true_answer(subtest, at)), "caution")
    return (
        Run(say("said-wrong", quote=quote), "caution") if score.score else Run(say("said-right", quote=quote))
    )


def _compared(result: Result, name: str, say: Wording) -> Run:
    own = [one for one in result.comparisons if one.subtest == name]
    parts, is_low = (
        [standing(one, say) for one in own],
        any(one.is_low or one.z.highest <= LOW_Z_AMONG_SEVERAL for one in own),
    )
    parts += [say("standing-mean", mean=number(one.mean, say, 0)) for one in own if name != WHOLE_LIST]
    if any(one.name == name and one.has_fallen for one in result.changes):
        parts, is_low = [*parts, say("summary-fallen")], True
    if name in result.no_norm:
        parts.append(say(f"no-norm-{result.no_norm[name]}"))
    if answer := next((one for one in result.answers if one.name == name), None):
        floors = [
            one
            for one in result.outcome.findings
            if one.subtest == name and one.certain and one.kind in get_args(Floor)
        ]
        parts += _own_rules(result, answer.score, bool(floors), any(parts), say)
        is_low = is_low or bool(floors)
    text = "; ".join(filter(None, parts))
    mark: Mark = "caution" if is_low else "plain" if text else "quiet"
    return Run(text[:1].upper() + text[1:] or say("summary-no-norm"), mark)


def _own_rules(
    result: Result, score: SubtestScore, is_under: bool, has_norm: bool, say: Wording
) -> Iterator[str]:
    if result.outcome.blessed and score.name in WEIGHTS:
        errors = Bounded(None, WEIGHTS[score.name] * score.lowest, WEIGHTS[score.name] * score.highest)
        yield say("summary-blessed", points=ends(errors, say))
    elif score.score is not None and not (is_under or has_norm):
        breaches = scorer_for(result.subtest(score.name)).breaches(score, None)
        if breaches and not any(one.at_worst for one in breaches):
            yield say("summary-over-floor")
    if is_under:
        yield say("summary-under-floor")
    if result.points and (points := result.points.by_subtest.get(score.name)) is not None:
        yield say("summary-points", points=points)
