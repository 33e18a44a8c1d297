"""Finds the animals in an answer, and tells a listed one from a word in passing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from ....models.speech import Word
from ...language.discourse import find_phrases
from ...language.lexicon import fold
from ...language.mentions import Utterance
from ...language.normaliser import Token
from .lexicon import Animal, AnimalLexicon, animals_of, key_of

LONGEST_NAME_TOKENS = 4
LONGEST_GAP_IN_NAME_S = 0.25
LEAST_PUNCTUATED_SHARE = 0.5  # With marks after this share of the words, a missing comma means something.
REMARK_REACH_TOKENS = 6
REMARK_CONTENT_WORDS = 3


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
        self.utterance = utterance = Utterance(words, language)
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
        named = [mention for mention in self._names() if not self._is_other_sense(mention)]
        taken = {position for mention in named for position in mention.positions}
        rest = [at for at in range(len(self.tokens)) if at not in taken and at not in self._idioms]
        guessed = [mention for at in rest if (mention := self._guess(at, taken))]
        taken |= {mention.positions.start for mention in guessed}
        animals = [self._in_context(mention, taken) for mention in (*named, *guessed)]
        listed = [at for at in rest if at not in taken and self._is_intrusion(at, taken)]
        intrusions = [Mention(range(at, at + 1), None) for at in listed]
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
        if any(token.ends_clause for token in tokens[:-1]) or not self._idioms.isdisjoint(positions):
            return None
        key = key_of("".join(token.text for token in tokens))
        if len(tokens) > 1 and len(self._content.intersection(positions)) < 2:
            return None  # "Do do" is no dodo.
        if animal := self.animals.find(key):
            return Mention(positions, animal) if len(tokens) == 1 or self._is_one_name(tokens) else None
        if len(tokens) == 2 and (animal := self.animals.find_misspelt(key)) and " " in animal.name:
            # "Guina pig", but not "black boar" for "black bear".
            others = (token.text for token in tokens if token.text not in animal.name.split())
            return None if any(map(self.animals.find, others)) else Mention(positions, animal, "misspelt")
        return None

    def _is_one_name(self, tokens: Sequence[Token]) -> bool:
        """Whether "tiger shark" is one animal or two: by the commas, the timing, or else by what is usual."""
        if not all(self.animals.find(token.text) for token in tokens):
            return True
        first, last = (self.words[token.words[0]] for token in (tokens[0], tokens[-1]))
        if last.start_s - first.end_s > LONGEST_GAP_IN_NAME_S:
            return False
        spaced = " ".join(token.text for token in tokens)
        return self._punctuated or first is last or spaced.removesuffix("s") in self.animals.everyday_names

    def _is_other_sense(self, mention: Mention) -> bool:
        """As in "I can't bear it", and "I don't know what that bird is called"."""
        assert mention.animal
        start, lists = mention.positions.start, self.animals.lists
        before = self._text_before(start)
        if mention.animal.name in self.animals.verbs and before in lists.verb_cues:
            return True
        reach = range(max(start - REMARK_REACH_TOKENS, self.utterance.clause_of[start].start), start)
        return before in lists.definite and not self.utterance.giving_up.isdisjoint(reach)

    def _guess(self, at: int, taken: set[int]) -> Mention | None:
        token, here = self.tokens[at], range(at, at + 1)
        if animal := self.animals.by_sound.get(token.text):
            joined = self.animals.lists.list_words
            stands_alone = all(near in taken or self.tokens[near].text in joined for near in self._beside(at))
            among_animals = any(near in taken for near in range(at - 2, at + 3))
            return Mention(here, animal, "sounds alike") if stands_alone and among_animals else None
        if at not in self._content:
            return None
        if animal := self.animals.find_misspelt(token.text):
            return Mention(here, animal, "misspelt")
        animal = self.animals.find_compound(token.text, self.words[token.words[0]].text)
        return Mention(here, animal, "not in the lexicon") if animal else None

    def _in_context(self, mention: Mention, taken: set[int]) -> Mention:
        start, stop = mention.positions.start, mention.positions.stop
        clause = self.utterance.clause_of[start]
        around = range(
            max(start - REMARK_REACH_TOKENS, clause.start), min(stop + REMARK_REACH_TOKENS, clause.stop)
        )
        chatter = len(self._content.intersection(around) - taken)
        in_run = any(at in taken and at in clause for at in (start - 1, stop))
        after_small_word = self._text_before(start) in self.utterance.lexicon.function_words
        in_remark = not in_run and chatter >= (1 if after_small_word else REMARK_CONTENT_WORDS)
        cues = {self.tokens[at].text for at in (start - 2, start - 1, stop) if at in clause}
        return replace(
            mention, in_remark=in_remark, looks_back=not cues.isdisjoint(self.animals.lists.looking_back)
        )

    def _is_intrusion(self, at: int, taken: set[int]) -> bool:
        """A word that is offered as the animals are: alone, or with no small words around it."""
        if at not in self._content or not taken:
            return False
        beside = self._beside(at)
        if self._punctuated and at + 1 in beside and at + 1 in taken:
            return False  # It describes the animal: "big dog".
        joined = self.animals.lists.list_words
        if not all(near in self._content or self.tokens[near].text in joined for near in beside):
            return False
        # Of several words that make a clause with no animal in it, none is an answer.
        clause = self.utterance.clause_of[at]
        nearby = range(max(at - 2, clause.start), min(at + 3, clause.stop))
        return len(self._content.intersection(nearby)) == 1 or not taken.isdisjoint(nearby)

    def _beside(self, at: int) -> list[int]:
        return [near for near in (at - 1, at + 1) if near in self.utterance.clause_of[at]]

    def _text_before(self, at: int) -> str:
        return self.tokens[at - 1].text if at - 1 in self.utterance.clause_of[at] else ""
