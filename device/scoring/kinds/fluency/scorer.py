"""What every fluency task shares: one point for each different word that fits, said in time."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from .....models.errors import VoxcogError
from ....languages.mentions import Utterance
from ....records.hearing import Hearing
from ....records.protocol import Protocol
from ....records.result import Measure
from ....records.scores import Detail, Item, SubtestScore, item_at, scored
from ....records.subtests import Fluency
from ..scorer import Scorer, ScoringContext

INTERVAL_S = 15
OVERRUN_S = 2.0  # A recording may run on for this long and still be just the test.
MOST_WORDS = 5000
NORMED_LIMIT_S = 60
QUICK_PACE_PER_S = 0.5  # Few people keep this up, and everyone slows down.


class Named(NamedTuple):
    items: list[Item]
    heard: list[str]
    search: Callable[[Sequence[Item]], dict[str, Detail]] = lambda _: {}
    """Details of how the search went, from the items that were in time."""


class FluencyScorer(Scorer[Fluency]):
    places_cuts = True

    def mark(self, hearing: Hearing, context: ScoringContext) -> SubtestScore:
        subtest = self.subtest
        if len(hearing.words) > MOST_WORDS:
            raise VoxcogError(f"This answer has {len(hearing.words)} words, and the limit is {MOST_WORDS}.")
        items, heard, search = self.read(hearing)
        start_s = _start_s(items, hearing, subtest)
        in_time = sum(not item.span or item.span.start_s <= start_s + subtest.limit_s for item in items)
        items[in_time:] = [
            item_at(hearing, item.words, item.label, False, note="too late") for item in items[in_time:]
        ]
        items = context.settled(items)
        counted = items[:in_time]
        named = [item for item in counted if item.note not in ("aside", "intrusion")]
        credited = [item for item in items if item.credited]
        # After practice, only what a fair test would still have had time for is certain.
        fair_s = start_s + subtest.limit_s - context.practice_s
        late = [
            item for item in items if context.practice_s and (not item.span or item.span.start_s > fair_s)
        ]
        sure = {item.label for item in named if not item.doubtful and item not in late}
        certain = [item for item in credited if item.label in sure or (item.reviewed and item not in late)]
        # A doubtful intrusion or repeat, or a stretch that was not made out, may have been a new word.
        unsure = sum(item.doubtful and not item.credited for item in counted) + len(hearing.doubts)
        unsure += _unexplained(hearing, items, subtest.language)
        if context.unrecorded_s:
            pace_per_s = max(QUICK_PACE_PER_S, len(credited) / hearing.duration_s)
            unsure += ceil(pace_per_s * context.unrecorded_s)
        details: dict[str, Detail] = {
            "repeats": sum(item.note == "repeat" for item in items),
            "intrusions": sum(item.note == "intrusion" for item in items),
            **search(counted),
        }
        if hearing.timed:
            details["per_15_s"] = _per_interval(credited, start_s, subtest.limit_s)
        could_be = (len(certain), len(credited) + unsure)
        return scored(subtest, len(credited), could_be, heard=heard, items=items, details=details)

    def read(self, hearing: Hearing) -> Named:
        raise NotImplementedError

    def is_keyed(self, item: Item) -> bool:
        return False

    def at_best(self, confirmed_errors: int, hearing: Hearing) -> float:
        return min(len(hearing.words) + len(hearing.doubts), self.subtest.scale.most)

    def measures(self, protocol: Protocol, scores: Mapping[str, SubtestScore]) -> list[Measure]:
        subtest = self.subtest
        key = f"letter_{subtest.letter.casefold()}" if subtest.letter else subtest.category
        key += "" if subtest.limit_s == NORMED_LIMIT_S else f" in {subtest.limit_s:g} s"
        return [Measure(key=key, score=scores[subtest.name], parts=(subtest.name,), norms=subtest.norms)]


def _unexplained(hearing: Hearing, items: Sequence[Item], language: str) -> int:
    """Unsure words in no item may be misheard ones: each of content, or a clause of only small words."""
    utterance, of_items = Utterance(hearing.words, language), {at for item in items for at in item.words}
    strays = set(utterance.word_indexes(utterance.content())) - of_items
    for clause in set(utterance.clause_of):
        if (strays | of_items).isdisjoint(words := utterance.word_indexes(clause)):
            strays.add(max(words, key=lambda at: hearing.words[at].risk))
    spans = [hearing.words[at].span for at in strays if hearing.words[at].doubtful]
    return sum(not any(one.span.overlap_s(span) for one in hearing.doubts) for span in spans)


def _start_s(items: Sequence[Item], hearing: Hearing, subtest: Fluency) -> float:
    """A recording longer than the test may hold the instruction too, so its first word starts it."""
    first = next((item.span for item in items if item.credited), None)
    return first.start_s if first and hearing.duration_s > subtest.limit_s + OVERRUN_S else 0.0


def _per_interval(credited: Sequence[Item], start_s: float, limit_s: float) -> tuple[int, ...]:
    counts = [0] * ceil(limit_s / INTERVAL_S)
    for span in (item.span for item in credited if item.span):
        counts[min(max(int((span.start_s - start_s) // INTERVAL_S), 0), len(counts) - 1)] += 1
    return tuple(counts)
