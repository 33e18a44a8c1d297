"""Who changed what in a result, and what it was before."""

from collections.abc import Iterator

from ..phrases import Phrases
from ..screening.corrections import Change, Credit, Exclusion, Insertion, Rewording, Ruling
from ..screening.result import Result
from ..screening.wording import headline, status_text
from .document import Block, Run, Table, paragraph
from .facts import number, score_run, title_of, when


def changes(result: Result, original: Result, say: Phrases) -> Iterator[Block]:
    yield paragraph(say("changes.original", outcome=headline(original.outcome.level, say.language)), "strong")
    yield Table(
        (say("summary.subtest"), say("changes.before"), say("changes.after")),
        tuple(
            (
                Run(title_of(result, name)),
                *(score_run(one.answer(name).score, say) for one in (original, result)),
            )
            for name in dict.fromkeys(correction.subtest for correction in result.corrections)
        ),
    )
    yield Table(
        (say("changes.when"), say("changes.who"), say("changes.what")),
        tuple(
            (
                Run(when(correction.at, True, say)),
                Run(correction.by),
                Run(f"{title_of(result, correction.subtest)}: {change_text(correction.change, say)}"),
            )
            for correction in result.corrections
        ),
    )


def change_text(change: Change, say: Phrases) -> str:
    match change:
        case Rewording(words, text):
            before = " ".join(word.text for word in words)
            kind = "confirmed" if text == before else "reworded" if text else "deleted"
            return say(f"changes.{kind}", before=before, after=text)
        case Insertion(span, text):
            return say("changes.inserted", after=text, start=number(span.start_s, say))
        case Exclusion(span):
            return say("changes.excluded", start=number(span.start_s, say), end=number(span.end_s, say))
        case Credit(item, credited):
            return say("changes.credited" if credited else "changes.not_credited", label=item.label)
        case Ruling(score):
            ruling = status_text(score, say.language) if isinstance(score, str) else number(score, say)
            return say("changes.ruled", ruling=ruling)
