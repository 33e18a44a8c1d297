"""What was said in each answer, and what earned credit."""

from collections.abc import Iterator
from itertools import groupby

from ...models.speech import Word
from ..listening.hearing import Hearing
from ..phrases import Phrases
from ..protocols.records import Story
from ..screening.records import Answer
from ..screening.result import Result
from ..subtests.score import Detail, Item
from .document import Block, Heading, Paragraph, Run, Table, paragraph
from .facts import item_run, number, path_of, score_run, title_of


def answers(result: Result, say: Phrases) -> Iterator[Block]:
    yield paragraph(say("answers.key"), "quiet")
    for answer in result.answers:
        yield Heading(f"{title_of(result, answer.name)}: {score_run(answer.score, say).text}")
        if answer.hearing and answer.hearing.words:
            yield Paragraph(tuple(_transcript(answer.hearing, answer.score.items)))
            yield paragraph(" · ".join(_remarks(answer, answer.hearing, say)), "quiet")
            yield _items(
                answer.score.items, answer.hearing, say, isinstance(result.subtest(answer.name), Story)
            )


def word_run(word: Word, credited: bool) -> Run:
    if word.doubtful:
        return Run(f"{word.text}(?)", "doubtful")
    return Run(word.text, "credited" if credited else "plain")


def _transcript(hearing: Hearing, items: tuple[Item, ...]) -> Iterator[Run]:
    credited = {index for item in items if item.credited for index in item.words}
    for earned, group in groupby(enumerate(hearing.words), lambda pair: pair[0] in credited):
        runs = [word_run(word, earned) for _, word in group]
        if earned:
            runs[0] = Run(f"[{runs[0].text}", runs[0].mark)
            runs[-1] = Run(f"{runs[-1].text}]", runs[-1].mark)
        yield from runs


def _items(items: tuple[Item, ...], hearing: Hearing, say: Phrases, are_units: bool) -> Block:
    if not are_units:
        return Paragraph(tuple(item_run(item, say) for item in items))
    rows = (
        (item_run(item, say), Run(" ".join(hearing.words[index].text for index in item.words)))
        for item in items
    )
    return Table((say("answers.unit"), say("answers.said")), tuple(rows))


def _remarks(answer: Answer, hearing: Hearing, say: Phrases) -> Iterator[str]:
    yield say("answers.heard", path=path_of(hearing.provenance, say))
    if answer.embedder:
        yield say("answers.matched", path=path_of(answer.embedder, say))
    for name, detail in answer.score.details.items():
        if detail != ():
            yield f"{say.term(name)}: {_detail(detail, say)}"


def _detail(detail: Detail, say: Phrases) -> str:
    parts = detail if isinstance(detail, tuple) else (detail,)
    return ", ".join(part if isinstance(part, str) else number(part, say, 2) for part in parts)
