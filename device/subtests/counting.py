"""Scores counting symbols, aloud or in the head: the last number said is the answer."""

from msgspec.structs import replace

from ..language.items import read_items
from ..language.mentions import Utterance
from ..listening.hearing import Hearing
from ..protocols.records import Counting
from .checklist import CHATTER
from .doubt import items_of
from .score import Detail, SubtestScore
from .timing import FINISHED_SHARE, timed_score

COUNTS = tuple(str(number) for number in range(1, 100))


def score_counting(subtest: Counting, hearing: Hearing) -> SubtestScore:
    utterance = Utterance(hearing.words, subtest.language)
    items = items_of(utterance, read_items(utterance, COUNTS, CHATTER), hearing)
    said = [item for item in items if not item.note]
    details: dict[str, Detail] = {}
    near, doubtful = False, bool(hearing.doubts)
    if said:
        # Cut short, because a run of hundreds of digits is a number too.
        answer = int(said[-1].label[:9])
        details = {"answer": answer, "errors": abs(answer - subtest.count)}
        near = abs(answer - subtest.count) <= (1 - FINISHED_SHARE) * subtest.count
        doubtful = said[-1].doubtful or (doubtful and not near)
        items = [replace(item, credited=item is said[-1] and answer == subtest.count) for item in items]
    heard = [item.label for item in said]
    return timed_score(subtest, hearing, items, [near, near != doubtful], heard=heard, details=details)
