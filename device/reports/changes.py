"""Who changed what in a result, and what it was before."""

from collections.abc import Iterator

from ..languages.wording import Wording
from ..records.corrections import Change, Credit, Exclusion, Insertion, Rewording, Ruling, Undo
from ..records.result import Result
from .document import Block, Grid, Run, paragraph
from .facts import number, score_run, when
from .outcome import headline


def changes(result: Result, original: Result, say: Wording) -> Iterator[Block]:
    yield paragraph(
        say("changes-original", outcome=headline(original.outcome.level, original.outcome.at_least, say)),
        "strong",
    )
    yield Grid(
        (say("summary-subtest"), say("changes-before"), say("changes-after")),
        tuple(
            (
                Run(result.subtest(name).label),
                *(score_run(one.answer(name).score, say) for one in (original, result)),
            )
            for name in dict.fromkeys(correction.subtest for correction in result.corrections)
        ),
    )
    yield Grid(
        (say("changes-when"), say("changes-who"), say("changes-what")),
        tuple(
            (
                Run(when(correction.at, True, say)),
                Run(correction.by),
                Run(
                    say(
                        "named",
                        name=result.subtest(correction.subtest).label,
                        cause=change_text(correction.change, result, say),
                    )
                ),
            )
            for correction in result.corrections
        ),
    )


def change_text(change: Change, result: Result, say: Wording) -> str:
    match change:
        case Rewording(words, text):
            before = " ".join(word.text for word in words)
            kind = "confirmed" if text == before else "reworded" if text else "deleted"
            return say(f"changes-{kind}", before=before, after=text)
        case Insertion(span, text):
            return say("changes-inserted", after=text, start=number(span.start_s, say))
        case Exclusion(span):
            return say("changes-excluded", start=number(span.start_s, say), end=number(span.end_s, say))
        case Credit(item, credited):
            return say("changes-credited" if credited else "changes-not_credited", label=item.label)
        case Ruling(score):
            ruling = say(f"status-{score}") if isinstance(score, str) else number(score, say)
            return say("changes-ruled", ruling=ruling)

        case Undo(undone):
            earlier = next(one.change for one in result.corrections if one.id == undone)
            return say("changes-undone", change=change_text(earlier, result, say))
