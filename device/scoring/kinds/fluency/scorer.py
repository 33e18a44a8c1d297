"""Scores animal fluency: one point for each different animal, and how the search went."""

from collections.abc import Iterator, Sequence
from math import ceil

from .....models.errors import VoxcogError
from ....records.hearing import Hearing, Vocabulary
from ....records.person import Person
from ....records.scores import Detail, Item, SubtestScore, item_at, scored
from ....records.subtests import Fluency
from ...norms.fluency import NORMED_LIMIT_S, NoNorm, Norm, fluency_norm
from ..scorer import Breach, Scorer, ScoringContext
from .animal_list import AnimalList
from .lexicon import Animal, animal_vocabulary
from .mentions import AnimalMention, find_mentions

INTERVAL_S = 15
OVERRUN_S = 2.0  # A recording may run on for this long and still be just the test.
MOST_WORDS = 5000
FEW_ANIMALS = 7
QUICK_PACE_PER_S = 0.5  # Few people keep this up, and everyone slows down.


class FluencyScorer(Scorer[Fluency]):
    places_cuts = True

    def mark(self, hearing: Hearing, context: ScoringContext) -> SubtestScore:
        subtest = self.subtest
        if len(hearing.words) > MOST_WORDS:
            raise VoxcogError(f"This answer has {len(hearing.words)} words, and the limit is {MOST_WORDS}.")
        answer = AnimalList(hearing.words, subtest.language)
        mentions = find_mentions(answer)
        items = list(_items(mentions, answer, hearing))
        start_s = _start_s(items, hearing, subtest)
        in_time = sum(not item.span or item.span.start_s <= start_s + subtest.limit_s for item in items)
        items[in_time:] = [
            item_at(hearing, item.words, item.label, False, note="too late") for item in items[in_time:]
        ]
        items = context.settled(items)
        counted = list(zip(mentions, items[:in_time], strict=False))
        named = [
            (mention.animal, item) for mention, item in counted if mention.animal and item.note != "aside"
        ]

        credited = [item for item in items if item.credited]
        # After practice, only what a fair test would still have had time for is certain.
        fair_s = start_s + subtest.limit_s - context.practice_s
        late = [
            item for item in items if context.practice_s and (not item.span or item.span.start_s > fair_s)
        ]
        sure = {item.label for _, item in named if not item.doubtful and item not in late}
        certain = [item for item in credited if item.label in sure or (item.reviewed and item not in late)]
        # A doubtful intrusion or repeat, or a stretch that was not made out, may have been a new animal.
        unsure = sum(item.doubtful and not item.credited for _, item in counted) + len(hearing.doubts)
        if context.unrecorded_s:
            pace_per_s = max(QUICK_PACE_PER_S, len(credited) / hearing.duration_s)
            unsure += ceil(pace_per_s * context.unrecorded_s)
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

    @property
    def vocabulary(self) -> Vocabulary:
        return animal_vocabulary(self.subtest.language)

    def is_keyed(self, item: Item) -> bool:
        return False

    def at_best(self, confirmed_errors: int, hearing: Hearing) -> float:
        return min(len(hearing.words) + len(hearing.doubts), self.subtest.scale.most)

    def breaches(self, score: SubtestScore, first: SubtestScore | None) -> list[Breach]:
        if self.subtest.limit_s < NORMED_LIMIT_S:
            return []
        return [Breach("few_animals", score.best <= FEW_ANIMALS, score.worst <= FEW_ANIMALS)]

    def norm(self, person: Person) -> Norm | NoNorm:
        female = None if person.sex is None else person.sex == "female"
        return fluency_norm(self.subtest, person.age_years, person.schooling_years, female)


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


def _items(mentions: Sequence[AnimalMention], answer: AnimalList, hearing: Hearing) -> Iterator[Item]:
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
        counts[min(max(int((span.start_s - start_s) // INTERVAL_S), 0), len(counts) - 1)] += 1
    return tuple(counts)
