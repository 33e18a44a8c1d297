"""Finds right words in a wrong claim, which vectors cannot tell from a right one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from rapidfuzz.distance import JaroWinkler

from .lexicon import StoryLexicon
from .matching import are_rivals, is_same_word
from .reading import Reading, Term

MOST_WRONG_SHARE = 0.4  # Of a unit's terms. Below it, a wrong number or colour leaves the gist standing.
LEAST_MISHEARD_SIMILARITY = 0.65
MOST_TERMS_IN_ONE_CLAIM = 6  # A longer unit makes several claims, and one wrong one does not sink it.


@dataclass(frozen=True)
class Objection:
    note: str
    fatal: bool = True
    """If not, the unit is only doubtful."""
    miscast: bool = False
    """The phrase mixes up who did what, so the people in it are no evidence of other units either."""


@dataclass(frozen=True)
class Claim:
    """A unit, and the phrases of the retelling that come closest to it."""

    unit: Reading
    retelling: Reading
    window: slice
    story_stems: frozenset[str]
    doer_stems: frozenset[str]
    """Of the term that opens each unit."""
    nearby_stems: frozenset[str]
    """Of this unit and those on either side, whose words may well share its window."""
    stems_before: frozenset[str]
    """Of the unit before, which holds the doer of one that starts with its deed."""
    known: StoryLexicon

    @cached_property
    def said(self) -> list[Term]:
        return [term for term in self.retelling.terms if self.window.start <= term.phrase < self.window.stop]

    @cached_property
    def strong_terms(self) -> list[Term]:
        return [term for term in self.unit.terms if term.weight == 1]

    @cached_property
    def missing(self) -> list[Term]:
        return [term for term in self.strong_terms if not _sayings(term, self.said)]

    @property
    def word_for_word(self) -> bool:
        """Every term of the unit was said, and in its order."""
        rest = iter(self.said)
        return bool(self.strong_terms) and all(
            any(is_same_word(term, other) for other in rest) for term in self.unit.terms
        )

    @cached_property
    def names(self) -> list[Term]:
        """A day or a month is none."""
        return [term for term in self.strong_terms if term.is_name and term.stem not in self.known.same_kind]

    @property
    def has_name(self) -> bool:
        return any(name not in self.missing for name in self.names)

    @property
    def name_may_be_misheard(self) -> bool:
        """In its place is one that a recogniser could confuse with it: Kotter for Carter."""
        return any(
            JaroWinkler.similarity(name.text, other.text) >= LEAST_MISHEARD_SIMILARITY
            for name in self.names
            for other in self.said
            if name in self.missing and other.is_name and other.stem not in self.story_stems
        )

    def objection(self) -> Objection | None:
        if self.name_may_be_misheard:
            return self._negated() or Objection("name may be misheard", fatal=False)
        found = self._negated() or self._taken_back() or self._replaced() or self._miscast()
        if found and len(self.strong_terms) > MOST_TERMS_IN_ONE_CLAIM:
            return Objection(found.note, fatal=False)
        return found

    def _negated(self) -> Objection | None:
        said_negative = any(phrase.negative for phrase in self.retelling.phrases[self.window])
        unit_negative = any(phrase.negative for phrase in self.unit.phrases)
        if said_negative == unit_negative:
            return None
        for term in self.strong_terms or self.unit.terms:
            sayings = _sayings(term, self.said)
            if sayings and all(saying.negated != term.negated for saying in sayings):
                return Objection("denied" if said_negative else "negation left out")
        return None

    def _taken_back(self) -> Objection | None:
        """As in "on Tuesday, no, Friday"."""
        for first, second in pairwise(term for term in self.retelling.terms if term.weight == 1):
            ours = first.corrected and first in self.said and _sayings(first, self.strong_terms)
            if ours and (are_rivals(first, second, self.known) or (first.is_name and second.is_name)):
                return Objection("taken back")
        return None

    def _replaced(self) -> Objection | None:
        """Another day, number, name or relative, or the opposite."""
        others = [term for term in self.said if term.stem not in self.nearby_stems]
        missing = [term for term in self.missing if not _sayings(term, self.retelling.terms)]
        wrong = [term for term in missing if any(self._replaces(other, term) for other in others)]
        if any(term.stem in self.known.opposites for term in wrong):
            return Objection("the opposite")
        if wrong:
            return Objection("wrong detail", fatal=len(wrong) > MOST_WRONG_SHARE * len(self.strong_terms))
        if len(missing) == len(self.strong_terms) == 2 and any(term.is_number for term in missing):
            return Objection("too vague")  # "Some money" for "20 dollars"
        if (
            missing
            and missing == self.strong_terms
            and all(term.is_name or term.is_number for term in missing)
        ):
            return Objection("")  # Nothing can stand in for a name or a number.
        return None

    def _replaces(self, said: Term, term: Term) -> bool:
        if term.is_name and said.is_name:
            return not self.has_name and said.stem not in self.story_stems
        return are_rivals(term, said, self.known) and said.negated == term.negated

    def _miscast(self) -> Objection | None:
        """The deed is right and its doer is not. The doer is the first term, if two more follow."""
        for first, second in pairwise(
            self.said if self.strong_terms and not self.strong_terms[0].position else ()
        ):
            # "She telephoned the student"
            is_doer = second.stem in self.stems_before and not _sayings(second, self.unit.terms)
            if (
                first.stem == self.strong_terms[0].stem
                and not first.is_name
                and is_doer
                and self._is_object(second, of=first)
            ):
                return Objection("roles reversed", miscast=True)
        if len(self.strong_terms) < 3 or not _adjacent(*self.strong_terms[:2]):
            return None
        doer, deed = self.strong_terms[:2]
        for first, second in pairwise(self.said):
            # "The baker missed the ferry"
            other_doer = first.weight == 1 and first.stem in self.doer_stems and doer in self.missing
            if other_doer and second.stem == deed.stem and _adjacent(first, second):
                return Objection("said of someone else", miscast=True)
            # "She gave the baker a lift"
            if (first.stem, second.stem) == (deed.stem, doer.stem) and self._is_object(second, of=first):
                return Objection("roles reversed", miscast=True)
        return None

    def _is_object(self, term: Term, of: Term) -> bool:
        articles, gap = self.known.lists.articles, term.position - of.position
        after_article = gap == 2 and self.retelling.tokens[term.position - 1].text in articles
        return term.phrase == of.phrase and (after_article or (gap == 1 and term.is_name and bool(articles)))


def _sayings(term: Term, said: Sequence[Term]) -> list[Term]:
    return [other for other in said if is_same_word(term, other)]


def _adjacent(first: Term, second: Term) -> bool:
    return second.position == first.position + 1 and first.phrase == second.phrase
