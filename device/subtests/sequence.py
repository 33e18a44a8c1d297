"""Scores items said in order: digits, a countdown, the months backward, swapped letters."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import ceil, inf
from statistics import median

from msgspec.structs import replace
from rapidfuzz.distance import Indel, Levenshtein

from ...models.speech import Span
from ..language.items import label_of, read_items
from ..language.mentions import Utterance
from ..listening.hearing import Hearing
from ..protocols.records import Sequence
from .doubt import SHORTEST_ITEM_S, items_of, room_for_lost_items
from .score import Detail, Item, ScoringContext, SubtestScore, scored
from .timing import FINISHED_SHARE, timed_score

WRONG_WAY_STEPS = 3
"""So many steps in a row through the series the wrong way are "losing the task", which is one error."""
EDGE_S = 0.2  # Word times are this loose, so a doubt beside a gap may belong in it.
STARTED_FROM = 3
"""With fewer items right, the person has not got going, and an examiner gives the cue."""


@dataclass(frozen=True)
class _Marking:
    items: list[Item]
    errors: int
    excusable: int
    """How many of the errors may be the machine's."""


def score_sequence(subtest: Sequence, hearing: Hearing, context: ScoringContext) -> SubtestScore:
    utterance = Utterance(hearing.words, subtest.language)
    mentions = read_items(utterance, subtest.vocabulary)
    heard = [mention.label for mention in mentions if mention.standing == "offered"]
    labels = {entry.casefold(): label_of(entry, subtest.language) for entry in subtest.vocabulary}
    expected = [labels[entry.casefold()] for entry in subtest.expected]
    marking = _mark(subtest, expected, hearing, items_of(utterance, mentions, hearing))
    right = [item for item in marking.items if item.credited]
    lost_task = subtest.may_repeat and _goes_the_wrong_way(heard, expected)
    counted = marking.errors + (lost_task or (context.attempt > 1 and subtest.measure == "errors"))
    # As heard, at least, and at most.
    errors = [counted, counted - marking.excusable, counted + sum(item.doubtful for item in right)]
    details: dict[str, Detail] = {"errors": counted, "correct": len(right)}
    if subtest.measure == "seconds":
        done = 2 * counted <= len(expected) and _was_attempted(subtest, heard, expected)
        least = errors[1] - _room_in_strays(hearing, marking.items)
        finished = [done, done or least <= (1 - FINISHED_SHARE) * len(expected)]
        return timed_score(subtest, hearing, marking.items, finished, heard=heard, details=details)
    scores = errors if subtest.measure == "errors" else [len(expected) - count for count in errors]
    stuck = len(right) + marking.excusable < min(STARTED_FROM, len(expected))
    ask_again = subtest.tries > 1 and (marking.errors > 0 if subtest.practice else stuck)
    return scored(
        subtest, scores[0], scores, heard=heard, items=marking.items, details=details, ask_again=ask_again
    )


def _was_attempted(subtest: Sequence, heard: list[str], expected: list[str]) -> bool:
    """Stopping early is quick, and so is reading the letters as they stand, but neither is the task."""
    shown = [label_of(entry, subtest.language) for row in subtest.shown for entry in row.split()]
    copied = bool(shown) and Levenshtein.distance(heard, shown) < Levenshtein.distance(heard, expected)
    return len(heard) >= FINISHED_SHARE * len(expected) and not copied


def _mark(subtest: Sequence, expected: list[str], hearing: Hearing, said: list[Item]) -> _Marking:
    """Each omitted, added or replaced item is one error."""
    # In a series, "fourteen, sorry, thirteen" is an apology, so an item that fits is never taken back.
    live = [
        at
        for at, item in enumerate(said)
        if not item.note or (subtest.may_repeat and item.note == "taken back")
    ]
    align = Indel if subtest.may_repeat else Levenshtein
    blocks = align.opcodes(expected, [said[at].label for at in live]).as_matching_blocks()
    pairs = [(block.a + step, live[block.b + step]) for block in blocks for step in range(block.size)]
    items: list[Item] = []
    errors = excusable = 0
    for (key_before, before), (key_after, after) in pairwise([(-1, -1), *pairs, (len(expected), len(said))]):
        omitted, between = expected[key_before + 1 : key_after], said[before + 1 : after]
        extras = list(_extras(between, set(expected) if subtest.may_repeat else set()))
        wrong = [item for item in extras if item.note == "wrong"]
        lost = _could_be_lost(hearing, said, before, after) if omitted else 0
        lost += sum(item.doubtful or (item.note == "aside" and item.label in omitted) for item in extras)
        count = max(len(omitted), len(wrong))
        least = max(len(omitted) - lost, sum(not item.doubtful for item in wrong))
        errors, excusable = errors + count, excusable + count - least
        items += extras
        items += [
            Item(label=label, credited=False, doubtful=least < count, note="omitted") for label in omitted
        ]
        items += [replace(item, credited=True, note="") for item in said[after : after + 1]]
    return _Marking(items, errors, excusable)


def _extras(between: list[Item], harmless: set[str]) -> Iterator[Item]:
    for item in between:
        yield item if item.note else replace(item, note="repeat" if item.label in harmless else "wrong")


def _could_be_lost(hearing: Hearing, said: list[Item], before: int, after: int) -> int:
    """How many items may have been said between two right ones, and misheard or not heard."""
    first = said[before].words[-1] + 1 if before >= 0 else 0
    stop = said[after].words[0] if after < len(said) else len(hearing.words)
    start_s = hearing.words[first - 1].end_s if first else 0.0
    end_s = hearing.words[stop].start_s if stop < len(hearing.words) else inf
    items = {index for item in said[before + 1 : after] for index in item.words}
    unexplained = sum(hearing.words[index].doubtful for index in range(first, stop) if index not in items)
    return unexplained + room_for_lost_items(hearing, Span(start_s - EDGE_S, end_s + EDGE_S))


def _room_in_strays(hearing: Hearing, items: list[Item]) -> int:
    """Quick items run together, as "A B" into "baby". A run of such words is weighed at the items' pace."""
    lengths_s = [item.span.duration_s for item in items if item.span]
    item_s = min(SHORTEST_ITEM_S, median(lengths_s or [inf])) or SHORTEST_ITEM_S
    of_items = {index for item in items for index in item.words}
    runs = groupby(enumerate(hearing.words), lambda pair: pair[0] in of_items)
    strays = ([word for _, word in run] for is_item, run in runs if not is_item)
    unsure = (word for run in strays if any(word.doubtful for word in run) for word in run)
    return sum(ceil(word.span.duration_s / item_s) for word in unsure)


def _goes_the_wrong_way(heard: list[str], expected: list[str]) -> bool:
    backward = {(later, earlier) for earlier, later in pairwise(expected)}
    runs = groupby(step in backward for step in pairwise(heard))
    return any(wrong_way and len(list(steps)) >= WRONG_WAY_STEPS for wrong_way, steps in runs)
