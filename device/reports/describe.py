"""Which parts of a result go into which report."""

from collections.abc import Iterator, Sequence

from ..languages.wording import Wording
from ..records.result import Result
from .answers import answers
from .changes import changes
from .classifiers import Explanations, classifiers
from .document import Report, Section, paragraph
from .facts import name_of, started
from .summary import summary
from .trend import trend, visits_until

SHORT_ID = 8


def full_report(
    result: Result,
    language: str,
    history: Sequence[Result] = (),
    original: Result | None = None,
    explanations: Explanations | None = None,
) -> Report:
    """Everything, for staff. `original` is the revision that nobody had corrected."""
    say = Wording(language)
    no_trend = "trend-nothing-shared" if visits_until(result, history)[:-1] else "trend-none"
    parts = {
        "summary": summary(result, say, for_staff=True),
        "answers": answers(result, say),
        "classifiers": classifiers(result, explanations or {}, say),
        "trend": tuple(trend(visits_until(result, history), say)) or [paragraph(say(no_trend), "quiet")],
    }
    if original and (result.corrections or original.outcome.level != result.outcome.level):
        parts["changes"] = changes(result, original, say)
    sections = (Section(key, say(f"section-{key}"), tuple(blocks)) for key, blocks in parts.items())
    return _report(result, tuple(sections), say)


def one_page(result: Result, language: str, history: Sequence[Result], for_staff: bool) -> Report:
    """The page to print. One that a person takes home has no probabilities."""
    say = Wording(language)
    blocks = (*summary(result, say, for_staff), *trend(visits_until(result, history), say, in_brief=True))
    return _report(result, (Section("summary", say("section-summary"), blocks),), say)


def _report(result: Result, sections: tuple[Section, ...], say: Wording) -> Report:
    return Report(
        language=say.language,
        title=say("report-simulated" if result.simulated else "report-title"),
        name=name_of(result.person, say),
        facts=" · ".join(_facts(result, say)),
        sections=sections,
        footer=say(
            "report-footer",
            id=result.id[:SHORT_ID],
            version=result.version,
            bundle=result.bundle_fingerprint[:SHORT_ID],
        ),
    )


def _facts(result: Result, say: Wording) -> Iterator[str]:
    person, protocol = result.person, result.protocol
    if result.evidence.site:
        yield result.evidence.site
    if result.started_at:
        yield started(result, say)
    if person.age_years is not None:
        yield say("report-age", years=person.age_years)
    if person.schooling_years is not None:
        yield say("report-schooling", years=person.schooling_years)
    yield say("report-protocol", name=protocol.name, form=protocol.form, language=protocol.language)
    if result.source == "recordings":
        yield say("report-recordings")
