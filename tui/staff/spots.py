"""The things in a result that staff can listen to and judge, with the doubtful first."""

from collections.abc import Iterator
from dataclasses import dataclass

from ...device.listening.hearing import Doubt, Hearing
from ...device.screening.records import Answer
from ...device.screening.result import Result
from ...device.subtests.score import Item
from ...models.speech import Span


@dataclass(frozen=True)
class Spot:
    """An item, a doubtful stretch, or with neither the whole answer."""

    subtest: str
    item: Item | None = None
    doubt: Doubt | None = None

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
    return [Spot(answer.name, item) for answer in result.answers for item in (None, *answer.score.items)]


def _doubts(answer: Answer) -> Iterator[Spot]:
    spots = [Spot(answer.name, item) for item in answer.score.items if item.doubtful]
    spots += [Spot(answer.name, doubt=doubt) for doubt in (answer.hearing.doubts if answer.hearing else ())]
    yield from spots or [Spot(answer.name)] * (answer.score.status == "needs_review")
