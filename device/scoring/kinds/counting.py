"""Scores counting symbols, aloud or in the head: the last number said is the answer."""

from msgspec.structs import replace

from ...languages.items import read_items
from ...languages.mentions import Utterance
from ...records.hearing import Hearing, Vocabulary
from ...records.scores import Detail, SubtestScore
from ...records.subtests import Counting
from .checklist import CHATTER
from .doubt import items_of
from .scorer import Scorer, ScoringContext
from .timing import FINISHED_SHARE, timed_score

COUNTS = tuple(str(number) for number in range(1, 100))


class CountingScorer(Scorer[Counting]):
    def mark(self, hearing: Hearing, context: ScoringContext) -> SubtestScore:
        subtest = self.subtest
        utterance = Utterance(hearing.words, subtest.language)
        items = items_of(utterance, read_items(utterance, COUNTS, CHATTER), hearing)
        said = [item for item in items if not item.note]
        details: dict[str, Detail] = {}
        near, doubtful = False, bool(hearing.doubts)
        if said:
            # Cut short, because a run of hundreds of digits is a number too.
            answer = int(said[-1].label[:9])
            details = {"answer": answer, "errors": abs(answer - subtest.count)}
            last = items.index(said[-1])
            items[last] = replace(said[-1], credited=answer == subtest.count)
            items = context.settled(items)
            near = abs(answer - subtest.count) <= (1 - FINISHED_SHARE) * subtest.count
            near = near or any(item.credited for item in items)
            doubtful = items[last].doubtful or (doubtful and not near)
        heard = [item.label for item in said]
        return timed_score(
            subtest, hearing, context, items, [near, near != doubtful], heard=heard, details=details
        )

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(frozenset(COUNTS))
