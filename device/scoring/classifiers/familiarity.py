"""Whether an answer is enough like a classifier's cohort for its probability to mean anything."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
from msgspec import Struct

from ....models.messages import Message, message
from ...records.classifications import Topic
from ..markers.catalogue import MARKERS, Markers

MOST_DELAY_RATIO = 2.0
MOST_LENGTH_RATIO = 2.0
MARKER_MARGIN_SD = 3.0
AGE_MARGIN_YEARS = 5.0
LEAST_SPEAKERS_OF_A_WORD = 3  # Also keeps what one person let slip out of the bundle.
KNOWN_SHARE_MARGIN = 0.8

Bounds = tuple[float, float]


class Familiar(Struct, frozen=True, kw_only=True):
    """What the cohort's answers were like, with a margin."""

    word_count: Bounds
    words: tuple[str, ...]
    least_known_share: float
    """Of an answer's different words, among `words`."""
    markers: dict[str, Bounds] = {}
    never_missing: tuple[str, ...] = ()
    age_years: Bounds | None = None


def describe_cohort(
    answers: Sequence[tuple[str, Sequence[str], Markers]],
    marker_names: Sequence[str],
    ages: Collection[float],
) -> Familiar:
    """From each answer's participant, normalised words and markers."""
    speakers = Counter(word for _, word in {(who, word) for who, words, _ in answers for word in words})
    # Each answer is judged as a stranger's would be, by what the other people said.
    shares = [
        np.mean([speakers[word] > LEAST_SPEAKERS_OF_A_WORD for word in set(words)]) for _, words, _ in answers
    ]
    lengths = [len(words) for _, words, _ in answers]
    values = {
        name: [value for *_, markers in answers if (value := markers.get(name)) is not None]
        for name in marker_names
    }
    return Familiar(
        word_count=(min(lengths) / MOST_LENGTH_RATIO, max(lengths) * MOST_LENGTH_RATIO),
        words=tuple(sorted(word for word, count in speakers.items() if count >= LEAST_SPEAKERS_OF_A_WORD)),
        least_known_share=KNOWN_SHARE_MARGIN * float(np.percentile(shares, 5)),
        markers={
            name: _widened(seen, MARKER_MARGIN_SD * float(np.std(seen)))
            for name, seen in values.items()
            if seen
        },
        never_missing=tuple(name for name, seen in values.items() if len(seen) == len(answers)),
        age_years=_widened(ages, AGE_MARGIN_YEARS) if ages else None,
    )


def is_same_subtest(trained: Topic, given: Topic) -> bool:
    """Immediate and delayed recall are different subtests."""
    return trained.kind == given.kind and trained.delayed in (None, given.delayed)


def topic_difference(trained: Topic, given: Topic) -> Message | None:
    """Why the same subtest was still not given as it was to the cohort, or nothing."""
    if trained.stimulus and trained.stimulus.split() != given.stimulus.split():
        return message(f"withheld-other-{trained.kind}")
    if trained.delayed and trained.delay_s and given.delay_s:
        shorter_s, longer_s = sorted((trained.delay_s, given.delay_s))
        if longer_s > MOST_DELAY_RATIO * shorter_s:
            return message(
                "withheld-delay", trained=round(trained.delay_s / 60), given=round(given.delay_s / 60)
            )
    return None


def answer_difference(
    familiar: Familiar, words: Sequence[str], markers: Markers, age_years: float | None
) -> Message | None:
    """Why an answer is unlike the cohort's, or nothing."""
    if not words:
        return message("withheld-no-words")
    if not _within(len(words), familiar.word_count):
        length = "shorter" if len(words) < familiar.word_count[0] else "longer"
        return message(f"withheld-{length}")
    if (share := len(set(words).intersection(familiar.words)) / len(set(words))) < familiar.least_known_share:
        return message("withheld-unusual-words", percent=round(100 * share))
    if age_years is not None and familiar.age_years and not _within(age_years, familiar.age_years):
        return message("withheld-age")
    for name, bounds in familiar.markers.items():
        value, marker = markers.get(name), message("marker", name=name, label=MARKERS[name].label)
        if value is None and name in familiar.never_missing:
            return message("withheld-marker-missing", marker=marker)
        if value is not None and not _within(value, bounds):
            return message("withheld-marker-range", marker=marker, value=f"{value:.3g}")
    return None


def _widened(values: Collection[float], margin: float) -> Bounds:
    return min(values) - margin, max(values) + margin


def _within(value: float, bounds: Bounds) -> bool:
    return bounds[0] <= value <= bounds[1]
