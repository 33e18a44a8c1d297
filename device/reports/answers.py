"""What was said in each answer, and what earned credit."""

from collections.abc import Iterator

from ..languages.wording import Wording
from ..records.hearing import Hearing
from ..records.result import Result, ScoredAnswer
from ..records.scores import Detail, Item
from .document import Block, Grid, Heading, Paragraph, Run, paragraph
from .facts import item_run, number, path_of, score_run


def answers(result: Result, say: Wording) -> Iterator[Block]:
    """Stories come first: theirs are the credits that take judgement."""
    yield paragraph(say("answers-key"), "quiet")
    spoken = (result.answer(one.name) for one in result.protocol.spoken_subtests)
    for answer in sorted(spoken, key=lambda answer: answer.embedder is None):
        hearing, items = answer.hearing, answer.score.items
        yield Heading(f"{result.subtest(answer.name).label} – {score_run(answer.score, say).text}")
        if not (hearing and hearing.words):
            continue
        yield Paragraph(tuple(_bracketed(hearing, items)))
        notable = tuple(item_run(item, say) for item in items if item.doubtful or not item.credited)
        if answer.embedder:
            yield _units(items, hearing, say)
        elif notable:
            yield Paragraph(notable)
        yield paragraph(" · ".join(_remarks(answer, hearing, say)), "quiet")


def marked_words(hearing: Hearing, items: tuple[Item, ...]) -> list[Run]:
    credited = _credited_words(items)
    return [
        Run(f"{word.text}(?)", "doubtful")
        if word.doubtful
        else Run(word.text, "credited" if at in credited else "plain")
        for at, word in enumerate(hearing.words)
    ]


def _credited_words(items: tuple[Item, ...]) -> set[int]:
    return {at for item in items if item.credited for at in item.words}


def _bracketed(hearing: Hearing, items: tuple[Item, ...]) -> Iterator[Run]:
    credited = _credited_words(items)
    for at, run in enumerate(marked_words(hearing, items)):
        opens, closes = (at in credited and neighbour not in credited for neighbour in (at - 1, at + 1))
        yield Run("[" * opens + run.text + "]" * closes, run.mark)


def _units(items: tuple[Item, ...], hearing: Hearing, say: Wording) -> Grid:
    rows = (
        (item_run(item, say), Run(" ".join(hearing.words[at].text for at in item.words))) for item in items
    )
    return Grid((say("answers-unit"), say("answers-said")), tuple(rows))


def _remarks(answer: ScoredAnswer, hearing: Hearing, say: Wording) -> Iterator[str]:
    yield say("answers-heard", path=path_of(hearing.provenance, say))
    if answer.embedder:
        yield say("answers-matched", path=path_of(answer.embedder, say))
    for name, detail in answer.score.details.items():
        if detail != ():
            yield f"{say(f'detail-{name}')}: {_detail(detail, say)}"


def _detail(detail: Detail, say: Wording) -> str:
    parts = detail if isinstance(detail, tuple) else (detail,)
    return ", ".join(part if isinstance(part, str) else number(part, say, 2) for part in parts)
