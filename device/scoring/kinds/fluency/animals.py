"""Scores animal fluency: one point for each different animal, and how the search went."""

from collections.abc import Iterator, Sequence

from ....records.hearing import Hearing, Vocabulary
from ....records.scores import Detail, Item, SubtestScore, item_at
from ..scorer import Breach
from .animal_list import AnimalList
from .lexicon import Animal, animal_vocabulary
from .mentions import AnimalMention, find_mentions
from .scorer import NORMED_LIMIT_S, FluencyScorer, Named

FEW_ANIMALS = 7


class AnimalScorer(FluencyScorer):
    @property
    def vocabulary(self) -> Vocabulary:
        return animal_vocabulary(self.subtest.language)

    def read(self, hearing: Hearing) -> Named:
        answer = AnimalList(hearing.words, self.subtest.language)
        mentions = find_mentions(answer)
        items = list(_items(mentions, answer, hearing))

        def search(counted: Sequence[Item]) -> dict[str, Detail]:
            pairs = zip(mentions, counted, strict=False)
            return clustering(
                [one.animal for one, item in pairs if one.animal and item.note not in ("aside", "recalled")]
            )

        return Named(items, [" ".join(map(answer.text_at, one.positions)) for one in mentions], search)

    def breaches(self, score: SubtestScore, first: SubtestScore | None) -> list[Breach]:
        if self.subtest.limit_s < NORMED_LIMIT_S:
            return []
        return [Breach("few_animals", score.best <= FEW_ANIMALS, score.worst <= FEW_ANIMALS)]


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
            is_unknown = hearing.timed or not answer.animals.knows_rare_ones
            yield item_at(hearing, words, label, False, is_unknown, "intrusion")
        elif mention.aside:
            yield item_at(hearing, words, animal.name, False, animal not in seen, "aside")
        elif animal in seen:
            yield item_at(
                hearing, words, animal.name, False, note="recalled" if mention.looks_back else "repeat"
            )
        else:
            seen.add(animal)
            yield item_at(
                hearing,
                words,
                animal.name,
                True,
                mention.may_be_saying or (hearing.timed and bool(mention.guess)),
                mention.guess,
            )
