"""The outcome, its basis, each subtest against its norm, and what bears on validity."""

from collections.abc import Iterator

from ..languages.wording import Wording
from ..records.result import Result
from .classifiers import classifier_table
from .document import Banner, Block, Bullets, Heading, Paragraph, Run, paragraph
from .estimates import estimates
from .facts import LEVEL_MARKS, ends
from .outcome import word_outcome
from .reported import credits_in, reported
from .scores import score_table


def summary(result: Result, say: Wording, for_staff: bool) -> Iterator[Block]:
    wording = word_outcome(result, say, for_staff)
    yield Banner(Run(wording.headline, LEVEL_MARKS[result.outcome.level]))
    yield Paragraph((Run(say("summary-next-step"), "strong"), Run(wording.next_step)))
    yield score_table(result, say)
    if sources := dict.fromkeys(say(f"source-{one.source.split()[0].lower()}") for one in result.comparisons):
        yield paragraph(" ".join(sources), "quiet")
    if answers := tuple(reported(result, say)):
        yield Heading(say("summary-reported"))
        yield Bullets(answers)
    yield Heading(say("summary-basis"))
    yield Bullets(tuple(map(Run, wording.basis)))
    if result.corrections:
        people = ", ".join(dict.fromkeys(correction.by for correction in result.corrections))
        yield paragraph(say("summary-reviewed", people=people))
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
    if credited := credits_in(result):
        yield paragraph(" ".join(credited), "quiet")
