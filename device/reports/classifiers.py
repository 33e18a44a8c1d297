"""For staff only: each classifier's probability, where it comes from, and what moved it."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from ...models.bundle import Bundle
from ...models.errors import VoxcogError, cause_of
from ...models.messages import Message
from ..languages.wording import Wording
from ..records.classifications import Classification, Contribution
from ..records.hearing import Hearing
from ..records.result import Result
from .document import Bar, Bars, Block, Bullets, Grid, Heading, Paragraph, Run, paragraph
from .facts import number, path_of

Explanations = Mapping[tuple[str, str], tuple[Contribution, ...] | Message]
"""By subtest and classifier: the contributions, largest first, or why there are none."""

MOST_BARS = 8
MOST_MARKED_WORDS = 12


def explain_result(bundle_folder: Path, result: Result) -> Explanations:
    """Runs the models, so call it off the screen's thread."""
    from ..scoring.explain.person import explain

    found: dict[tuple[str, str], tuple[Contribution, ...] | Message] = {}
    for answer in result.answers:
        for one in answer.classifiers:
            try:
                found[answer.name, one.name] = (
                    explain(Bundle.open(bundle_folder), one, answer.hearing, answer.markers)
                    if answer.hearing
                    else ()
                )
            except VoxcogError as error:
                found[answer.name, one.name] = cause_of(error)
    return found


def classifier_table(result: Result, say: Wording) -> Grid:
    rows = (
        (
            Run(f"{result.subtest(answer.name).label}. {_name(one, say)}"),
            _verdict(one, say),
            Run(_origin(one, say)),
        )
        for answer in result.answers
        for one in answer.classifiers
    )
    header = ("classifier-column", "classifier-probability", "classifier-origin")
    return Grid(tuple(map(say, header)), tuple(rows))


def classifiers(result: Result, explanations: Explanations, say: Wording) -> Iterator[Block]:
    yield paragraph(say("classifier-key" if result.classifiers else "classifier-none"), "quiet")
    for answer in result.answers:
        for one in answer.classifiers:
            yield Heading(f"{result.subtest(answer.name).label}. {_name(one, say)}")
            yield Bullets((_verdict(one, say), Run(_origin(one, say))))
            explanation = explanations.get((answer.name, one.name))
            if isinstance(explanation, Message):
                yield paragraph(say(explanation), "caution")
            elif explanation and answer.hearing:
                yield paragraph(say(f"classifier-key-{one.model}"), "quiet")
                yield _words(answer.hearing, explanation) if one.model == "text" else _bars(explanation, say)


def _name(one: Classification, say: Wording) -> str:
    return say(f"classifier-{one.question}", model=say(f"classifier-{one.model}"))


def _verdict(one: Classification, say: Wording) -> Run:
    if one.probability is None:
        return Run(say("classifier-withheld", reason=say(one.withheld)), "quiet")
    side = "doubtful" if one.doubtful else "over" if one.over_threshold else "under"
    text = say(f"classifier-{side}", probability=_percent(one.probability), threshold=_percent(one.threshold))
    return Run(text, "plain" if side == "under" else "caution")


def _origin(one: Classification, say: Wording) -> str:
    cohort = one.cohort
    return say(
        "classifier-simulated" if cohort.simulated else "classifier-cohort",
        name=cohort.name,
        people=cohort.people,
        prevalence=_percent(cohort.prevalence),
        path=path_of(one.provenance, say),
    )


def _percent(share: float) -> str:
    """Never 0 or 100 by rounding, which would read as certainty."""
    return "<1%" if share < 0.01 else ">99%" if share > 0.99 else f"{share:.0%}"


def _bars(contributions: tuple[Contribution, ...], say: Wording) -> Bars:
    largest = abs(contributions[0].weight) or 1.0
    bars = []
    for one in contributions[:MOST_BARS]:
        value = say("classifier-missing") if one.value is None else number(one.value, say, 2)
        figure = ("+" if one.weight > 0 else "") + number(one.weight, say, 2)
        label = f"{say('marker', name=one.marker, label=one.label)}: {value}" if one.marker else one.label
        bars.append(Bar(label, figure, one.weight / largest))
    return Bars(tuple(bars))


def _words(hearing: Hearing, contributions: tuple[Contribution, ...]) -> Paragraph:
    runs = [Run(word.text) for word in hearing.words]
    for one in contributions[:MOST_MARKED_WORDS]:
        for index in one.word_indexes if one.weight else ():
            text = hearing.words[index].text
            runs[index] = Run(f"▲{text}", "towards") if one.weight > 0 else Run(f"▼{text}", "away")
    return Paragraph(tuple(runs))
