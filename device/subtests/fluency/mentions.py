"""Finds the animals in an answer, and tells a listed one from a word in passing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

import msgspec

from ....models.speech import Word
from ...language.discourse import find_phrases
from ...language.lexicon import fold
from ...language.mentions import Utterance
from ...language.normaliser import Token
from .lexicon import Animal, AnimalLexicon, animals_of, key_of

LONGEST_NAME_TOKENS = 4
SHORTEST_GAP_BETWEEN_ITEMS_S = 0.25
LEAST_PUNCTUATED_SHARE = 0.5  # With marks after this share of the words, a missing comma means something.
LEAST_ALTERNATIVE = 0.2
REMARK_REACH_TOKENS = 6
# An animal is in a remark if its clause is longer than this, in an answer with more other words than this.
LONGEST_PLAIN_CLAUSE, MOST_PLAIN_CHATTER = 4, 3


@dataclass(frozen=True)
class Mention:
    positions: range
    """Among the tokens."""
    animal: Animal | None
    """None for an intrusion."""
    guess: Literal["", "misspelt", "sounds alike", "not in the lexicon"] = ""
    in_remark: bool = False
    """It is part of a sentence, such as "my son has a hamster"."""
    looks_back: bool = False


class Answer:
    def __init__(self, words: Sequence[Word], language: str) -> None:
        self.words = words
        self.utterance = utterance = Utterance(_with_pauses_marked(words), language)
        self.tokens = tokens = utterance.tokens
        self.animals: AnimalLexicon = animals_of(language)
        unpunctuated = [replace(token, ends_clause=False) for token in tokens]  # "Oh, dear" is one phrase.
        idioms = find_phrases(unpunctuated, set(map(fold, self.animals.lists.idioms)))
        self._idioms = {position for positions, _ in idioms for position in positions}
        self._content = set(utterance.content()) - self._idioms
        marks = sum(token.ends_clause for token in tokens[:-1])
        self._punctuated = marks >= max(1, LEAST_PUNCTUATED_SHARE * len(self._content))

    def mentions(self) -> list[Mention]:
        """Animals and intrusions, in order."""
        names = list(self._names())
        spoken_for = self._idioms | _positions(names)
        found = [mention for mention in names if not self._is_other_sense(mention)]
        if found:  # With no sign of a list, nothing is worth a guess.
            found += self._guesses(spoken_for, _positions(found))
        taken = _positions(found)
        weighed = (self._in_context(mention, taken) for mention in found)
        animals = [mention for mention in weighed if not (mention.guess and mention.in_remark)]
        intrusions = self._intrusions(self._content - spoken_for - taken, taken)
        return sorted((*animals, *intrusions), key=lambda mention: mention.positions.start)

    @property
    def content_words(self) -> int:
        return len(self._content)

    def _names(self) -> Iterator[Mention]:
        start = 0
        while start < len(self.tokens):
            stops = range(min(start + LONGEST_NAME_TOKENS, len(self.tokens)), start, -1)
            found = next((mention for stop in stops if (mention := self._name_at(range(start, stop)))), None)
            if found:
                yield found
            start = found.positions.stop if found else start + 1

    def _name_at(self, positions: range) -> Mention | None:
        tokens = self.tokens[positions.start : positions.stop]
        meaningful = [token for token in tokens if token.text not in self.utterance.lexicon.function_words]
        # "Does" is no plural of doe, and "do do" is no dodo.
        if len(meaningful) < min(2, len(tokens)) or not self._idioms.isdisjoint(positions):
            return None
        key = key_of("".join(token.text for token in tokens))
        if animal := self.animals.find(key):
            return Mention(positions, animal) if len(tokens) == 1 or self._is_one_name(tokens) else None
        unbroken_pair = len(tokens) == 2 and not tokens[0].ends_clause
        if unbroken_pair and (animal := self.animals.find_misspelt(key)) and " " in animal.name:
            # "Guina pig", but not "black boar" for "black bear".
            others = (token.text for token in tokens if token.text not in animal.name.split())
            return None if any(map(self.animals.find, others)) else Mention(positions, animal, "misspelt")
        return None

    def _is_one_name(self, tokens: Sequence[Token]) -> bool:
        """Whether "tiger shark" is one animal or two: by the commas and pauses, or else by what is usual."""
        usual = " ".join(token.text for token in tokens).removesuffix("s") in self.animals.everyday_names
        if any(token.ends_clause for token in tokens[:-1]):
            return usual and not self.animals.find(tokens[0].text)  # "Guinea ... pig"
        one_word = tokens[0].words == tokens[-1].words
        return (
            usual
            or one_word
            or self._punctuated
            or not all(self.animals.find(token.text) for token in tokens)
        )

    def _is_other_sense(self, mention: Mention) -> bool:
        """As in "I can't bear it", and "I don't know what that bird is called"."""
        assert mention.animal
        start, lists = mention.positions.start, self.animals.lists
        before = self._text_before(start)
        if mention.animal.name in self.animals.verbs and before in lists.verb_cues:
            return True
        reach = range(max(start - REMARK_REACH_TOKENS, self.utterance.clause_of[start].start), start)
        return before in lists.definite and not self.utterance.giving_up.isdisjoint(reach)

    def _guesses(self, spoken_for: set[int], taken: set[int]) -> list[Mention]:
        rest = (at for at in range(len(self.tokens)) if at not in spoken_for)
        guesses = [mention for at in rest if (mention := self._guess(at, taken))]
        explained = spoken_for | _positions(guesses)
        clauses = {self.utterance.clause_of[at] for at in self._content}
        misheard = (self._misheard(clause) for clause in clauses if explained.isdisjoint(clause))
        return [*guesses, *filter(None, misheard)]

    def _guess(self, at: int, taken: set[int]) -> Mention | None:
        token, here = self.tokens[at], range(at, at + 1)
        if animal := self.animals.homophones.get(token.text):
            joined = self.animals.lists.list_words | self.animals.homophones.keys()
            stands_alone = all(near in taken or self.tokens[near].text in joined for near in self._beside(at))
            among_animals = any(near in taken for near in range(at - 2, at + 3))
            return Mention(here, animal, "sounds alike") if stands_alone and among_animals else None
        if at not in self._content:
            return None
        if animal := self.animals.find_misspelt(token.text):
            return Mention(here, animal, "misspelt")
        animal = self.animals.find_compound(token.text, self.words[token.words[0]].text)
        return Mention(here, animal, "not in the lexicon") if animal else None

    def _misheard(self, clause: range) -> Mention | None:
        """A burst in the midst of a list that was nearly heard as an animal, or that sounds like one."""
        words = [self.words[index] for index in sorted(set(self.utterance.word_indexes(clause)))]
        if len(words) > 1:
            animal = self.animals.find_by_ear(key_of("".join(word.text for word in words)))
        else:
            likely = (other.text for other in words[0].alternatives if other.confidence >= LEAST_ALTERNATIVE)
            animal = next(filter(None, map(self.animals.find, map(key_of, likely))), None)
        return Mention(clause, animal, "sounds alike") if animal else None

    def _in_context(self, mention: Mention, taken: set[int]) -> Mention:
        start, stop = mention.positions.start, mention.positions.stop
        clause = self.utterance.clause_of[start]
        around = range(
            max(start - REMARK_REACH_TOKENS, clause.start), min(stop + REMARK_REACH_TOKENS, clause.stop)
        )
        chatter = len(self._content.intersection(around) - taken)
        in_run = any(at in taken and at in clause for at in (start - 1, stop))
        after_small_word = self._text_before(start) in self.utterance.lexicon.function_words
        in_sentence = (
            len(clause) > LONGEST_PLAIN_CLAUSE and len(self._content) - len(taken) > MOST_PLAIN_CHATTER
        )
        in_remark = not in_run and (in_sentence or (after_small_word and chatter > 0))
        cues = {self.tokens[at].text for at in (start - 2, start - 1, stop) if at in clause}
        return replace(
            mention, in_remark=in_remark, looks_back=not cues.isdisjoint(self.animals.lists.looking_back)
        )

    def _intrusions(self, others: set[int], taken: set[int]) -> Iterator[Mention]:
        """Words that are offered as the animals are: alone, or in a run with no small words around it."""
        for start in (at for at in others if at - 1 not in others or at - 1 not in self._beside(at)):
            clause = self.utterance.clause_of[start]
            run = range(
                start, next((at for at in range(start, clause.stop) if at not in others), clause.stop)
            )
            edges = [at for at in (run.start - 1, run.stop) if at in clause]
            # With commas, a word that shares its clause with an animal describes it: "big dog".
            by_animal = not taken.isdisjoint(edges)
            listed = (len(run) == 1 and not by_animal) if self._punctuated else (len(run) == 1 or by_animal)
            if listed and all(
                at in taken or self.tokens[at].text in self.animals.lists.list_words for at in edges
            ):
                yield from (
                    Mention(range(at, at + 1), None) for at in run if not self.tokens[at].text.isdigit()
                )

    def _beside(self, at: int) -> list[int]:
        return [near for near in (at - 1, at + 1) if near in self.utterance.clause_of[at]]

    def _text_before(self, at: int) -> str:
        return self.tokens[at - 1].text if at - 1 in self.utterance.clause_of[at] else ""


def _positions(mentions: Sequence[Mention]) -> set[int]:
    return {position for mention in mentions for position in mention.positions}


def _with_pauses_marked(words: Sequence[Word]) -> list[Word]:
    """A recogniser does not always write a comma where the speaker paused."""
    marked = [
        msgspec.structs.replace(word, text=f"{word.text},")
        if after.start_s - word.end_s > SHORTEST_GAP_BETWEEN_ITEMS_S
        else word
        for word, after in pairwise(words)
    ]
    return [*marked, *words[-1:]]
