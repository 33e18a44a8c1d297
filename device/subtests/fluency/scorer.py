"""Scores animal fluency: one point for each different animal, and how the search went."""

from collections.abc import Iterator, Sequence
from math import ceil

from ....models.errors import VoxcogError
from ...listening.hearing import Hearing
from ...protocols.records import Fluency
from ..score import Detail, Item, SubtestScore, item_at, scored
from .answer import Answer
from .lexicon import Animal
from .mentions import Mention, find_mentions

INTERVAL_S = 15
OVERRUN_S = 2.0  # A recording may run on for this long and still be just the test.
MOST_WORDS = 5000


def score_fluency(subtest: Fluency, hearing: Hearing, language: str) -> SubtestScore:
    if len(hearing.words) > MOST_WORDS:
        raise VoxcogError(f"This answer has {len(hearing.words)} words, and the limit is {MOST_WORDS}.")
    answer = Answer(hearing.words, language)
    mentions = find_mentions(answer)
    items = list(_items(mentions, answer, hearing))
    start_s = _start_s(items, hearing, subtest)
    in_time = sum(not item.span or item.span.start_s <= start_s + subtest.limit_s for item in items)
    items[in_time:] = [
        item_at(hearing, item.words, item.label, False, note="too late") for item in items[in_time:]
    ]
    counted = list(zip(mentions, items[:in_time], strict=False))
    named = [(mention.animal, item) for mention, item in counted if mention.animal and item.note != "aside"]

    credited = [item for _, item in named if item.credited]
    certain = {animal for animal, item in named if not item.doubtful}
    # A doubtful intrusion or repeat, or a stretch that was not made out, may have been a new animal.
    unsure = sum(item.doubtful and not item.credited for _, item in counted) + len(hearing.doubts)
    details: dict[str, Detail] = {
        "repeats": sum(item.note == "repeat" for item in items),
        "intrusions": sum(item.note == "intrusion" for item in items),
        **clustering([animal for animal, item in named if item.note != "recalled"]),
    }
    if hearing.timed:
        details["per_15_s"] = _per_interval(credited, start_s, subtest.limit_s)
    heard = (" ".join(map(answer.text_at, mention.positions)) for mention in mentions)
    could_be = (len(certain), len(credited) + unsure)
    return scored(subtest, len(credited), could_be, heard=heard, items=items, details=details)


def clustering(animals: Sequence[Animal]) -> dict[str, Detail]:
    """After Troyer: a run shares one group, its size counts from its second animal, and repeats take part."""
    runs: list[int] = []
    shared: frozenset[str] = frozenset()
    for animal in animals:
        if shared := shared & animal.groups:
            runs[-1] += 1
        else:
            shared = animal.groups
            runs.append(0)
    return {
        "clusters": sum(size > 0 for size in runs),
        "mean_cluster_size": round(sum(runs) / max(len(runs), 1), 2),
        "switches": max(len(runs) - 1, 0),
    }


def _items(mentions: Sequence[Mention], answer: Answer, hearing: Hearing) -> Iterator[Item]:
    seen: set[Animal] = set()
    for mention in mentions:
        words = answer.word_indexes(mention.positions)
        if not (animal := mention.animal):
            # People seldom name a non-animal, so in speech it is as likely an animal misheard.
            label = answer.text_at(mention.positions.start)
            yield item_at(hearing, words, label, False, hearing.timed, "intrusion")
        elif mention.aside:
            yield item_at(hearing, words, animal.name, False, True, "aside")
        elif animal in seen:
            yield item_at(
                hearing, words, animal.name, False, note="recalled" if mention.looks_back else "repeat"
            )
        else:
            seen.add(animal)
            yield item_at(
                hearing, words, animal.name, True, hearing.timed and bool(mention.guess), mention.guess
            )


def _start_s(items: Sequence[Item], hearing: Hearing, subtest: Fluency) -> float:
    """A recording longer than the test may hold the instruction too, so its first animal starts it."""
    first = next((item.span for item in items if item.credited), None)
    return first.start_s if first and hearing.duration_s > subtest.limit_s + OVERRUN_S else 0.0


def _per_interval(credited: Sequence[Item], start_s: float, limit_s: float) -> tuple[int, ...]:
    counts = [0] * ceil(limit_s / INTERVAL_S)
    for span in (item.span for item in credited if item.span):
        counts[min(int((span.start_s - start_s) // INTERVAL_S), len(counts) - 1)] += 1
    return tuple(counts)
