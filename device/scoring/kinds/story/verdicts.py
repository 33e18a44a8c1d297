"""Decides each unit: by the weight of evidence, unless the very words settle it one way or the other."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from .....models.entailment import EntailmentModel
from . import entailing
from .claims import Claim
from .gist import WEIGHTS, Gist, probabilities, weigh
from .lexicon import StoryLexicon
from .matching import SYNONYM_MATCH, Array, Matches
from .reading import Reading, Term

CREDIT_PROBABILITY = 0.45
DOUBT_MARGIN = 0.1
UNSURE_PROBABILITY = CREDIT_PROBABILITY - DOUBT_MARGIN / 2
POSSIBLE_PROBABILITY = 0.15
LEAST_IF_WORD_FOR_WORD = {1: 0.3, 2: 0.1}  # By the number of terms.
MOST_LONE_CLASH = 0.3


@dataclass(frozen=True)
class UnitVerdict:
    probability: float
    terms: tuple[Term, ...] = ()
    """What it rests on in the retelling. Empty if nothing there comes near the unit."""
    note: str = ""

    @property
    def credited(self) -> bool:
        return self.probability >= CREDIT_PROBABILITY

    @property
    def borderline(self) -> bool:
        return abs(self.probability - CREDIT_PROBABILITY) < DOUBT_MARGIN

    @property
    def possible(self) -> bool:
        return self.probability >= POSSIBLE_PROBABILITY


@dataclass(frozen=True)
class Judging:
    """One retelling against one story. Without an entailment model, the gist and the words decide alone."""

    matches: Matches
    story: Reading
    known: StoryLexicon
    entailment: EntailmentModel | None = None
    strict: Collection[int] = ()
    gist_weights: Mapping[str, float] = field(default_factory=lambda: WEIGHTS)

    @cached_property
    def gist(self) -> Gist:
        return weigh(self.matches)

    @cached_property
    def claims(self) -> list[Claim]:
        return list(_claims(self.matches, self.gist.windows, self.known))

    @cached_property
    def by_wording(self) -> Array:
        return np.array(
            list(map(_by_wording, self.claims, probabilities(self.gist.evidence, self.gist_weights)))
        )

    @cached_property
    def entailed(self) -> dict[str, Array] | None:
        if self.entailment is None:
            return None
        return entailing.weigh_entailment(
            self.matches, self.gist.windows, self.by_wording, self.story, self.known, self.entailment
        )

    def verdicts(self, weights: Mapping[str, float] = entailing.WEIGHTS) -> list[UnitVerdict]:
        chances = probabilities(self.entailed, weights) if self.entailed else self.by_wording
        verdicts = [self._verdict(unit, chance) for unit, chance in enumerate(chances.tolist())]
        objections = (
            (claim, claim.objection()) for claim, one in zip(self.claims, verdicts, strict=True) if one.note
        )
        muddled = [claim.window for claim, objection in objections if objection and objection.miscast]
        for unit, claim in enumerate(self.claims):
            if claim.window in muddled and not (verdicts[unit].note or claim.word_for_word):
                verdicts[unit] = UnitVerdict(0.0)
        credited = [unit for unit, verdict in enumerate(verdicts) if verdict.credited]
        if len(credited) == 1 and not self._stands_alone(unit := credited[0]):
            verdicts[unit] = replace(verdicts[unit], probability=POSSIBLE_PROBABILITY)
        return verdicts

    def _verdict(self, unit: int, probability: float) -> UnitVerdict:
        claim = self.claims[unit]
        if self._shows("follows", unit):  # It is true, if perhaps too vague.
            probability = max(probability, UNSURE_PROBABILITY)
        if max(probability, self.by_wording[unit]) < POSSIBLE_PROBABILITY:
            return UnitVerdict(probability)
        terms = _telling_terms(self.matches, unit, claim)
        if objection := claim.objection():
            return UnitVerdict(
                min(probability, 0.0 if objection.fatal else CREDIT_PROBABILITY), terms, objection.note
            )
        if unit in self.strict and claim.missing:
            return UnitVerdict(0.0, terms, "too vague")
        if terms and not self.story.is_first_person and all(term.of_own_life for term in terms):
            return UnitVerdict(min(probability, UNSURE_PROBABILITY), terms, "own life")
        is_lost = self._shows("contradicts", unit) and probability < CREDIT_PROBABILITY
        if (is_lost or self._shows("miscast", unit)) and self.by_wording[unit] >= CREDIT_PROBABILITY:
            # A recogniser may have written "he" for "she".
            return UnitVerdict(UNSURE_PROBABILITY, terms, "contradicted")
        return UnitVerdict(probability, terms)

    def _shows(self, name: str, unit: int) -> bool:
        return bool(self.entailed and self.entailed[name][unit] > 0.5)

    def _stands_alone(self, unit: int) -> bool:
        """Any talk may share one word with a story, so a unit that is all that was recalled needs more."""
        claim = self.claims[unit]
        like = [
            term for term, value in _likeness(self.matches, unit, claim).items() if value >= SYNONYM_MATCH / 2
        ]
        enough = len({term.stem for term in like}) > 1 or claim.has_name
        return self._shows("follows", unit) or (
            enough and bool(self.gist.evidence["clash"][unit] <= MOST_LONE_CLASH)
        )


def _by_wording(claim: Claim, probability: float) -> float:
    # Said word for word, a unit is certain, unless it is so short that it may have come by chance.
    if claim.word_for_word and probability >= LEAST_IF_WORD_FOR_WORD.get(len(claim.strong_terms), 0):
        return 1.0
    if claim.names == claim.strong_terms:  # Vectors know little of names.
        if claim.has_name and len(claim.names) > 1:
            return max(probability, CREDIT_PROBABILITY)
        if claim.name_may_be_misheard:
            return UNSURE_PROBABILITY
    return probability


def _claims(matches: Matches, windows: Sequence[slice], known: StoryLexicon) -> Iterator[Claim]:
    stems = [frozenset(term.stem for term in unit.terms) for unit in matches.units]
    story_stems = frozenset().union(*stems)
    doer_stems = frozenset(unit.terms[0].stem for unit in matches.units if unit.terms)
    for index, (unit, window) in enumerate(zip(matches.units, windows, strict=True)):
        nearby = frozenset().union(*stems[max(index - 1, 0) : index + 2])
        before = stems[index - 1] if index else frozenset()
        yield Claim(unit, matches.retelling, window, story_stems, doer_stems, nearby, before, known)


def _likeness(matches: Matches, unit: int, claim: Claim) -> dict[Term, float]:
    """For each term of the claim, how near it comes to any term of the unit."""
    best = matches.terms[matches.unit_of_term == unit].max(axis=0, initial=0)
    said = set(claim.said)
    return {term: value for term, value in zip(matches.retelling.terms, best, strict=True) if term in said}


def _telling_terms(matches: Matches, unit: int, claim: Claim) -> tuple[Term, ...]:
    """From the first term that matches the unit to the last. A loose paraphrase keeps them all."""
    found = np.flatnonzero([value >= SYNONYM_MATCH for value in _likeness(matches, unit, claim).values()])
    return tuple(claim.said[found[0] : found[-1] + 1] if len(found) else claim.said)
