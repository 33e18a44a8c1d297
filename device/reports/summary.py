"""The outcome, its basis, each subtest against its norm, and what bears on validity."""

from collections.abc import Iterator

from ..languages.wording import Wording
from ..records.result import Result, ScoredAnswer
from ..scoring.kinds.registry import scorer_for
from ..scoring.norms.blessed import WEIGHTS
from .classifiers import classifier_table
from .document import Banner, Block, Bullets, Grid, Heading, Paragraph, Run, paragraph
from .estimates import estimates
from .facts import LEVEL_MARKS, ends, number, score_run
from .outcome import word_outcome


def summary(result: Result, say: Wording, for_staff: bool) -> Iterator[Block]:
    wording = word_outcome(result, say)
    yield Banner(Run(wording.headline, LEVEL_MARKS[result.outcome.level]))
    yield Bullets(tuple(map(Run, wording.basis)))
    yield Paragraph((Run(say("summary-next-step"), "strong"), Run(wording.next_step)))
    if result.corrections:
        people = ", ".join(dict.fromkeys(correction.by for correction in result.corrections))
        yield paragraph(say("summary-reviewed", people=people))
    yield Grid(
        (say("summary-subtest"), say("summary-score"), say("summary-compared")),
        tuple(_row(result, answer, say) for answer in result.answers),
    )
    if points := result.points:
        yield paragraph(say("summary-total", points=ends(points, say)), "strong")
    if wording.warnings:
        yield Heading(say("summary-validity"))
        yield Bullets(tuple(map(Run, wording.warnings)))
    if for_staff:
        yield from estimates(result, say)
    if for_staff and result.classifiers:
        yield classifier_table(result, say)
    yield Heading(say("summary-cautions"))
    yield paragraph(" ".join(wording.cautions))


def _row(result: Result, answer: ScoredAnswer, say: Wording) -> tuple[Run, ...]:
    title = result.subtest(answer.name).label
    if result.subtest(answer.name).of and answer.occasion.delay_s is not None:
        minutes, seconds = divmod(round(answer.occasion.delay_s), 60)
        title = say("summary-delay", title=title, minutes=minutes, seconds=f"{seconds:02}")
    comparisons = "; ".join(_comparisons(result, answer.name, say))
    compared = Run(comparisons) if comparisons else Run(say("summary-no-norm"), "quiet")
    return Run(title), score_run(answer.score, say), compared


def _comparisons(result: Result, name: str, say: Wording) -> Iterator[str]:
    if result.subtest(name).practice:
        yield say("summary-practice")
    if result.outcome.blessed and name in WEIGHTS:
        yield say("summary-blessed", weight=WEIGHTS[name])
    for norm in result.comparisons:
        if norm.subtest == name:
            yield say(
                "summary-norm", mean=number(norm.mean, say), sd=number(norm.sd, say), source=norm.source
            )
            if norm.z.value is not None:
                yield f"z = {ends(norm.z, say)}"
    subtest, score = result.subtest(name), result.answer(name).score
    if not subtest.practice and scorer_for(subtest).breaches(score, None):
        yield say("summary-floor")
    if name in result.no_norm:
        yield say(f"no-norm-{result.no_norm[name]}")
    if result.points and (points := result.points.by_subtest.get(name)) is not None:
        yield say("summary-points", points=points)
