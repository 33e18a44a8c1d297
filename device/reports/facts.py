"""Single facts in words: a person, a date, a score, a path."""

from datetime import datetime

from ...models.paths import Provenance
from ..languages.wording import Wording
from ..records.estimates import TotalEstimate
from ..records.evidence import Screening
from ..records.person import Person
from ..records.result import Bounded, Level, Points, Result
from ..records.scores import Item, SubtestScore
from .document import Mark, Run

LEVEL_MARKS: dict[Level, Mark] = {
    "no_concern_found": "good",
    "worth_a_follow_up": "caution",
    "see_a_clinician": "bad",
    "could_not_tell": "quiet",
}


def name_of(person: Person, say: Wording) -> str:
    return " · ".join(filter(None, (person.name, person.code))) or say("report-no-name")


def title_of(result: Result, name: str, say: Wording) -> str:
    """Of a subtest, or of a score that is derived from some."""
    if own := next((one for one in result.protocol.subtests if one.name == name), None):
        return own.label
    stems = (one.label for one in result.protocol.subtests if one.name == name.rpartition("_")[0])
    return derived_title(name, say, next(stems, ""))


def derived_title(name: str, say: Wording, title: str = "") -> str:
    stem, _, kind = name.rpartition("_")
    return say(f"derived-{kind}", title=title or stem)


def number(value: float, say: Wording, digits: int = 1) -> str:
    return f"{round(value, digits) + 0:g}".replace(".", say("report-decimal-mark"))


def when(moment: datetime | None, trusted: bool, say: Wording, day_only: bool = False) -> str:
    """A question mark follows what an unconfirmed clock said."""
    if not moment:
        return say("date-unknown")
    return moment.strftime(say("date-short" if day_only else "date-time")) + ("" if trusted else "?")


def started(screening: Screening, say: Wording) -> str:
    return when(screening.started_at, screening.clock_trusted, say, screening.evidence.day_only)


def ends(value: Bounded | SubtestScore | Points | TotalEstimate, say: Wording) -> str:
    lowest, highest = number(value.lowest, say), number(value.highest, say)
    return lowest if lowest == highest else say("score-range", lowest=lowest, highest=highest)


def score_run(score: SubtestScore, say: Wording) -> Run:
    if score.score is None:
        return Run(say(f"status-{score.status}"), "caution")
    figures = {"score": number(score.score, say), "most": number(score.scale.most, say)}
    text = say(f"score-{score.scale.unit}", count=score.score, **figures)
    if score.status == "ok":
        return Run(text)
    return Run(say("score-doubtful", score=text, ends=ends(score, say)), "caution")


def note_of(item: Item, say: Wording) -> str:
    notes = (item.note, "reviewed" * item.reviewed)
    return ", ".join(say(f"note-{note}", word=item.heard_as) for note in notes if note)


def item_run(item: Item, say: Wording) -> Run:
    sign, note = ("✓" if item.credited else "✗") + "?" * item.doubtful, note_of(item, say)
    mark: Mark = "caution" if item.doubtful else "good" if item.credited else "quiet"
    return Run(f"{sign} {item.label} ({note})" if note else f"{sign} {item.label}", mark)


def path_of(provenance: Provenance, say: Wording) -> str:
    path = "careful" if provenance.careful and provenance.path == "fast" else provenance.path
    return say(f"path-{path}", reason=say(provenance.reason).rstrip("."))
