"""Scores items said in order: digits, a countdown, the months backward, swapped letters."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from math import ceil, inf
from statistics import median
from typing import NamedTuple

from msgspec.structs import replace
from rapidfuzz.distance import Indel, Levenshtein

from ....models.speech import Span
from ...languages.items import label_of, read_items
from ...languages.mentions import Mention, Utterance
from ...records.hearing import Hearing, Vocabulary
from ...records.scores import Detail, Item, SubtestScore, scored
from ...records.subtests import Series
from .doubt import SHORTEST_ITEM_S, items_of, room_for_lost_items
from .scorer import Scorer, ScoringContext
from .timing import FINISHED_SHARE, timed_score

WRONG_WAY_STEPS = 3
"""So many steps the wrong way are "losing the task", which is one error. A single one is a run-up."""
EDGE_S = 0.2  # Word times are this loose, so a doubt beside a gap may belong in it.
STARTED_FROM = 3
"""With fewer items right, the person has not got going, and an examiner gives the cue."""


class _Gap(NamedTuple):
    """What lies between two right items, or beyond the first or the last."""

    items: slice
    lost: int
    """How many items may have been said there and not heard."""
    is_cut: bool


class SeriesScorer(Scorer[Series]):
    has_natural_end = places_cuts = True

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(frozenset(self.subtest.vocabulary))

    def mark(self, hearing: Hearing, context: ScoringContext) -> SubtestScore:
        subtest, utterance = self.subtest, Utterance(hearing.words, self.subtest.language)
        mentions = _without_overrun(read_items(utterance, subtest.vocabulary), subtest)
        heard = [mention.label for mention in mentions if mention.standing == "offered"]
        labels = {entry.casefold(): label_of(entry, subtest.language) for entry in subtest.vocabulary}
        expected = [labels[entry.casefold()] for entry in subtest.expected]
        items, gaps = _aligned(subtest, expected, hearing, items_of(utterance, mentions, hearing), context)
        items = context.settled(items, lambda item: item.note in ("", "omitted", "wrong"))
        slips = sum(not item.note and not item.credited for item in items)
        excusable = 0
        for gap in gaps:
            count, least = _errors_in(items[gap.items], gap)
            slips, excusable = slips + count, excusable + count - least
            items[gap.items] = [
                replace(item, doubtful=least < count)
                if item.note == "omitted" and not item.reviewed
                else item
                for item in items[gap.items]
            ]
        right = [item for item in items if item.credited and self.is_keyed(item)]
        lost_task = subtest.may_repeat and _goes_the_wrong_way(heard, expected)
        counted = slips + (lost_task or (context.attempt > 1 and subtest.measure == "errors"))
        # As heard, at least, and at most.
        errors = [counted, counted - excusable, counted + sum(item.doubtful for item in right)]
        details: dict[str, Detail] = {"errors": counted, "correct": len(right)}
        if subtest.is_timed:
            # Stopping early is quick, and so is reading the letters as they stand, but neither is the task.
            shown = [label_of(entry, subtest.language) for row in subtest.shown for entry in row.split()]
            copied = bool(shown) and Levenshtein.distance(heard, shown) < Levenshtein.distance(
                heard, expected
            )
            got_through = max(len(heard), len(right)) >= FINISHED_SHARE * len(expected)
            done = 2 * counted <= len(expected) and got_through and not copied
            may_be_done = errors[1] - _room_in_strays(hearing, items) <= (1 - FINISHED_SHARE) * len(expected)
            # Whoever reads them all as they stand may not have understood what to do.
            finished = [done, done or may_be_done or (copied and got_through)]
            return timed_score(subtest, hearing, context, items, finished, heard=heard, details=details)
        scores = errors if subtest.measure == "errors" else [len(expected) - count for count in errors]
        stuck = len(right) + excusable < min(STARTED_FROM, len(expected))
        ask_again = subtest.tries > 1 and (slips > 0 if subtest.practice else stuck)
        return scored(
            subtest, scores[0], scores, heard=heard, items=items, details=details, ask_again=ask_again
        )

    def sounds_whole(self, score: SubtestScore) -> bool:
        return len(score.heard) >= len(self.subtest.expected) and not score.ask_again

    def is_keyed(self, item: Item) -> bool:
        return item.note in ("", "omitted")


def _without_overrun(mentions: list[Mention], subtest: Series) -> list[Mention]:
    """A countdown may end on zero."""
    offered = [one for one in mentions if one.standing == "offered"][-2:]
    overruns = (
        subtest.may_repeat and subtest.expected[-1] == "1" and [one.label for one in offered] == ["1", "0"]
    )
    return [one for one in mentions if not (overruns and one is offered[-1])]


def _aligned(
    subtest: Series, expected: list[str], hearing: Hearing, said: list[Item], context: ScoringContext
) -> tuple[list[Item], list[_Gap]]:
    # In a series, "fourteen, sorry, thirteen" is an apology, so an item that fits is never taken back.
    live = [
        at
        for at, item in enumerate(said)
        if not item.note or (subtest.may_repeat and item.note == "taken back")
    ]
    align = Indel if subtest.may_repeat else Levenshtein
    blocks = align.opcodes(expected, [said[at].label for at in live]).as_matching_blocks()
    pairs = [(block.a + step, live[block.b + step]) for block in blocks for step in range(block.size)]
    opens_early, closes_late = _open_ends(hearing, said, context)
    items: list[Item] = []
    gaps = []
    for (key_before, before), (key_after, after) in pairwise([(-1, -1), *pairs, (len(expected), len(said))]):
        start, omitted = len(items), expected[key_before + 1 : key_after]
        items += _extras(said[before + 1 : after], set(expected) if subtest.may_repeat else set())
        items += [Item(label=label, credited=False, note="omitted") for label in omitted]
        lost = _could_be_lost(hearing, said, before, after) if omitted else 0
        # Half of "eighteen" is "eight", so the item at a cut may itself be out of place.
        is_cut = (opens_early and before < context.cut_start) or (
            closes_late and after >= len(said) - context.cut_end
        )
        gaps.append(_Gap(slice(start, len(items)), lost, is_cut))
        items += [replace(item, credited=True, note="") for item in said[after : after + 1]]
    return items, gaps


def _open_ends(hearing: Hearing, said: list[Item], context: ScoringContext) -> tuple[bool, bool]:
    """Whether the series may go on beyond the recording's start, and beyond its end.

    A cut can fall between two items. The silence at that end is then no longer than those between others.
    """
    if not (context.trimmed and said and hearing.pauses and hearing.duration_s):
        return context.cut_start, context.cut_end
    pause_s = max(pause.duration_s for pause in hearing.pauses)
    starts = said[0].words[0] == 0 and hearing.speech[0].start_s < pause_s
    stops = (
        said[-1].words[-1] == len(hearing.words) - 1
        and hearing.duration_s - hearing.speech[-1].end_s < pause_s
    )
    return context.cut_start or starts, context.cut_end or stops


def _errors_in(items: list[Item], gap: _Gap) -> tuple[int, int]:
    """As heard, and at least. Each omitted, added or replaced item is one error."""
    omitted = [item for item in items if item.note == "omitted"]
    missed = [item for item in omitted if not item.credited]
    wrong = [item for item in items if item.note == "wrong" and not item.credited]
    # An omitted item that staff credit was said, and a wrong one beside it is its mishearing.
    misheard, labels = len(omitted) - len(missed), {item.label for item in missed}
    lost = gap.lost + sum(
        item.doubtful or (item.note == "aside" and item.label in labels and not item.reviewed)
        for item in items
    )
    surely_missed = max(sum(item.reviewed for item in missed), 0 if gap.is_cut else len(missed) - lost)
    surely_wrong = sum(item.reviewed or not (item.doubtful or (gap.is_cut and missed)) for item in wrong)
    return max(len(missed), len(wrong) - misheard), max(surely_missed, surely_wrong - misheard)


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
    lengths = [len(list(steps)) for wrong_way, steps in runs if wrong_way]
    return sum(length for length in lengths if length > 1) >= WRONG_WAY_STEPS
