"""An answer to the fluency task, ready to be searched for animals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

import msgspec

from .....models.speech import Word
from ....languages.discourse import find_phrases
from ....languages.lexicon import fold
from ....languages.mentions import Utterance
from .lexicon import Animal, animals_of

SHORTEST_GAP_BETWEEN_ITEMS_S = 0.25
LEAST_PUNCTUATED_SHARE = 0.3  # With marks after this share of the words, a missing comma means something.


@dataclass(frozen=True)
class AnimalName:
    positions: range
    """Among the tokens."""
    animal: Animal
    guess: Literal["", "misspelt", "sounds alike", "not in the lexicon"] = ""


class AnimalList(Utterance):
    def __init__(self, words: Sequence[Word], language: str) -> None:
        super().__init__(_with_pauses_marked(words), language)
        self.words = words
        self.animals = animals_of(language)
        self.lists = self.animals.lists
        unpunctuated = [
            replace(token, ends_clause=False) for token in self.tokens
        ]  # "Oh, dear" is one phrase.
        sayings = find_phrases(unpunctuated, set(map(fold, self.lists.idioms)))
        self.sayings = {position for positions, _ in sayings for position in positions}
        self.meaningful = set(self.content()) - self.sayings
        marks = sum(token.ends_clause for token in self.tokens[:-1])
        self.punctuated = marks >= max(1, LEAST_PUNCTUATED_SHARE * len(self.meaningful))

    def text_at(self, position: int) -> str:
        return self.tokens[position].text

    def text_before(self, position: int) -> str:
        """Empty at the start of a clause."""
        return self.text_at(position - 1) if position - 1 in self.clause_of[position] else ""

    def around(self, positions: range, reach: int = 1) -> set[int]:
        """The positions on either side, within the clause."""
        first, last = self.clause_of[positions[0]], self.clause_of[positions[-1]]
        before = range(max(positions.start - reach, first.start), positions.start)
        return {*before, *range(positions.stop, min(positions.stop + reach, last.stop))}

    def stands_in_list(self, positions: range, items: set[int]) -> bool:
        """Only other `items`, or words such as "and", touch it."""
        return all(self.text_at(at) in self.lists.list_words for at in self.around(positions) - items)


def positions_of(namings: Iterable[AnimalName]) -> set[int]:
    return {position for naming in namings for position in naming.positions}


def _with_pauses_marked(words: Sequence[Word]) -> list[Word]:
    """A recogniser does not always write a comma where the speaker paused."""
    marked = list(words)
    for index, (word, after) in enumerate(pairwise(words)):
        if after.start_s - word.end_s > SHORTEST_GAP_BETWEEN_ITEMS_S:
            marked[index] = msgspec.structs.replace(word, text=f"{word.text},")
    return marked
