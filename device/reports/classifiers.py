"""For staff only: each classifier's probability, where it comes from, and what moved it."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from ...models.bundle import Bundle
from ...models.errors import VoxcogError
from ..classifiers.records import Classification, Contribution
from ..listening.hearing import Hearing
from ..phrases import Phrases
from ..screening.result import Result
from .document import Bar, Bars, Block, Bullets, Heading, Paragraph, Run, Table, paragraph
from .facts import number, path_of, title_of

Explanations = Mapping[tuple[str, str], tuple[Contribution, ...] | str]
"""By subtest and classifier: the contributions, largest first, or why there are none."""

MOST_BARS = 8
MOST_MARKED_WORDS = 12


def explain_result(bundle_folder: Path, result: Result) -> Explanations:
    """Runs the models, so call it off the screen's thread."""
    from ..explain.person import explain

    found: dict[tuple[str, str], tuple[Contribution, ...] | str] = {}
    for answer in result.answers:
        for one in answer.classifiers:
            try:
                found[answer.name, one.name] = (
                    explain(Bundle.open(bundle_folder), one, answer.hearing, answer.markers)
                    if answer.hearing
                    else ()
                )
            except VoxcogError as error:
                found[answer.name, one.name] = str(error)
    return found


def classifier_table(result: Result, say: Phrases) -> Table:
    rows = (
        (
            Run(f"{title_of(result, answer.name)}. {_name(one, say)}"),
            _verdict(one, say),
            Run(_origin(one, say)),
        )
        for answer in result.answers
        for one in answer.classifiers
    )
    header = ("classifier.column", "classifier.probability", "classifier.origin")
    return Table(tuple(map(say, header)), tuple(rows))


def classifiers(result: Result, explanations: Explanations, say: Phrases) -> Iterator[Block]:
    yield paragraph(say("classifier.key" if result.classifiers else "classifier.none"), "quiet")
    for answer in result.answers:
        for one in answer.classifiers:
            yield Heading(f"{title_of(result, answer.name)}. {_name(one, say)}")
            yield Bullets((_verdict(one, say), Run(_origin(one, say))))
            explanation = explanations.get((answer.name, one.name))
            if isinstance(explanation, str):
                yield paragraph(say.term(explanation), "caution")
            elif explanation and answer.hearing:
                yield paragraph(say(f"classifier.key_{one.model}"), "quiet")
                yield _bars(explanation, say) if one.model == "trees" else _words(answer.hearing, explanation)


def _name(one: Classification, say: Phrases) -> str:
    return say(f"classifier.{one.question}", model=say(f"classifier.{one.model}"))


def _verdict(one: Classification, say: Phrases) -> Run:
    if one.probability is None:
        return Run(say("classifier.withheld", reason=say.term(one.withheld)), "quiet")
    side = "doubtful" if one.doubtful else "over" if one.over_threshold else "under"
    text = say(f"classifier.{side}", probability=_percent(one.probability), threshold=_percent(one.threshold))
    return Run(text, "plain" if side == "under" else "caution")


def _origin(one: Classification, say: Phrases) -> str:
    cohort = one.cohort
    return say(
        "classifier.simulated" if cohort.simulated else "classifier.cohort",
        name=cohort.name,
        people=cohort.people,
        prevalence=_percent(cohort.prevalence),
        path=path_of(one.provenance, say),
    )


def _percent(share: float) -> str:
    """Never 0 or 100 by rounding, which would read as certainty."""
    return "<1%" if share < 0.01 else ">99%" if share > 0.99 else f"{share:.0%}"


def _bars(contributions: tuple[Contribution, ...], say: Phrases) -> Bars:
    largest = abs(contributions[0].weight) or 1.0
    bars = []
    for one in contributions[:MOST_BARS]:
        value = say("classifier.missing") if one.value is None else number(one.value, say, 2)
        figure = ("+" if one.weight > 0 else "") + number(one.weight, say, 2)
        bars.append(Bar(f"{say.term(one.label)}: {value}", figure, one.weight / largest))
    return Bars(tuple(bars))


def _words(hearing: Hearing, contributions: tuple[Contribution, ...]) -> Paragraph:
    runs = [Run(word.text) for word in hearing.words]
    for one in contributions[:MOST_MARKED_WORDS]:
        for index in one.word_indexes if one.weight else ():
            text = hearing.words[index].text
            runs[index] = Run(f"▲{text}", "towards") if one.weight > 0 else Run(f"▼{text}", "away")
    return Paragraph(tuple(runs))
