"""The things in a result that staff can listen to and judge, with the doubtful first."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...device.records.hearing import Doubt, Hearing
from ...device.records.result import Result, ScoredAnswer
from ...device.records.scores import Item
from ...models.messages import message
from ...models.speech import Span


@dataclass(frozen=True)
class Spot:
    """An item, a doubtful stretch, or with neither the whole answer."""

    subtest: str
    item: Item | None = None
    doubt: Doubt | None = None
    at: int = 0
    """The item's place among its answer's."""

    @property
    def span(self) -> Span | None:
        return self.doubt.span if self.doubt else self.item.span if self.item else None

    def words_in(self, hearing: Hearing) -> range:
        indexes = list(self.item.words) if self.item else []
        if self.doubt:
            indexes = [at for at, word in enumerate(hearing.words) if word.span.overlap_s(self.doubt.span)]
        return range(min(indexes), max(indexes) + 1) if indexes else range(0)


def doubtful_spots(result: Result) -> list[Spot]:
    """Those on which the outcome turns come first, then those that could move a score."""
    answers = sorted(
        result.answers,
        key=lambda answer: (
            answer.name not in result.outcome.undecided,
            answer.score.status != "needs_review",
        ),
    )
    return [spot for answer in answers for spot in _doubts(answer)]


def all_spots(result: Result) -> list[Spot]:
    return [
        spot
        for answer in (result.answer(one.name) for one in result.protocol.spoken_subtests)
        for spot in (Spot(answer.name), *_items(answer))
    ]


def _items(answer: ScoredAnswer) -> list[Spot]:
    return [Spot(answer.name, item, at=at) for at, item in enumerate(answer.score.items)]


def _doubts(answer: ScoredAnswer) -> Iterator[Spot]:
    spots = [spot for spot in _items(answer) if spot.item and spot.item.doubtful]
    spots += [Spot(answer.name, doubt=doubt) for doubt in (answer.hearing.doubts if answer.hearing else ())]
    if answer.hearing and answer.score.status == "needs_review":
        listed = {at for spot in spots for at in spot.words_in(answer.hearing)}
        listed |= {at for item in answer.score.items for at in item.words}
        unsure = (word for at, word in enumerate(answer.hearing.words) if word.doubtful and at not in listed)
        spots += [
            Spot(answer.name, doubt=Doubt(one.span, message("doubt-unsure-word", word=one.text)))
            for one in unsure
        ]
    yield from spots or [Spot(answer.name)] * (answer.score.status == "needs_review")
