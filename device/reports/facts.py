"""Single facts in words: a person, a date, a score, a path."""

from datetime import datetime
from pathlib import Path

from ...models.paths import Provenance
from ..phrases import Phrases
from ..screening.records import Person, Sitting
from ..screening.result import Bounded, Level
from ..screening.wording import status_text
from ..subtests.score import Item, SubtestScore
from .document import Mark, Run

LEVEL_MARKS: dict[Level, Mark] = {
    "no_concern_found": "good",
    "worth_a_follow_up": "caution",
    "see_a_clinician": "bad",
    "could_not_tell": "quiet",
}


def report_phrases(language: str) -> Phrases:
    return Phrases(Path(__file__).with_name("phrases"), language)


def name_of(person: Person, say: Phrases) -> str:
    return " · ".join(filter(None, (person.name, person.code))) or say("report.no_name")


def title_of(sitting: Sitting, subtest: str) -> str:
    return sitting.subtest(subtest).title or subtest


def when(moment: datetime | None, trusted: bool, say: Phrases, form: str = "time") -> str:
    """A question mark follows what an unconfirmed clock said."""
    return moment.strftime(say(f"date.{form}")) + ("" if trusted else "?") if moment else say("date.unknown")


def number(value: float, say: Phrases, digits: int = 1) -> str:
    return f"{round(value, digits) + 0:g}".replace(".", say("report.decimal_mark"))


def bounded(value: Bounded, say: Phrases) -> str:
    ends = dict.fromkeys(number(end, say) for end in (value.lowest, value.highest))
    return say("score.to").join(ends)


def score_run(score: SubtestScore, say: Phrases) -> Run:
    if score.score is None:
        return Run(status_text(score.status, say.language), "caution")
    unit = score.scale.unit
    form = f"one_{unit}" if score.score == 1 and unit in ("errors", "animals", "words") else unit
    text = say(f"score.{form}", score=number(score.score, say), most=number(score.scale.most, say))
    if score.status == "ok":
        return Run(text)
    ends = bounded(Bounded(score.score, score.lowest, score.highest), say)
    return Run(say("score.doubtful", score=text, ends=ends), "caution")


def item_run(item: Item, say: Phrases) -> Run:
    sign = ("✓" if item.credited else "✗") + "?" * item.doubtful
    note = f" ({say.term(item.note)})" if item.note else ""
    return Run(
        f"{sign} {item.label}{note}", "caution" if item.doubtful else "good" if item.credited else "quiet"
    )


def path_of(provenance: Provenance, say: Phrases) -> str:
    return say(f"path.{provenance.path}", reason=say.term(provenance.reason).rstrip("."))
