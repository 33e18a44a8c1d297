"""Decides each unit: by the weight of evidence, unless the very words settle it one way or the other."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from .claims import Claim
from .gist import WEIGHTS, weigh
from .matching import SYNONYM_MATCH, Matches
from .reading import Term
from .wording import Wording

CREDIT_PROBABILITY = 0.45
DOUBT_MARGIN = 0.1
POSSIBLE_PROBABILITY = 0.15
TERMS_BEYOND_CHANCE = 2  # A unit of this many terms is not said word for word by chance.


@dataclass(frozen=True)
class Verdict:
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


def judge(matches: Matches, wording: Wording, weights: Mapping[str, float] = WEIGHTS) -> Iterator[Verdict]:
    gist = weigh(matches)
    stems = [frozenset(term.stem for term in unit.terms) for unit in matches.units]
    story_stems = frozenset().union(*stems)
    doer_stems = frozenset(unit.terms[0].stem for unit in matches.units if unit.terms)
    for index, probability in enumerate(gist.probabilities(weights).tolist()):
        nearby = frozenset().union(*stems[max(index - 1, 0) : index + 2])
        claim = Claim(
            matches.units[index],
            matches.retelling,
            gist.windows[index],
            story_stems,
            doer_stems,
            nearby,
            wording,
        )
        possible = probability >= POSSIBLE_PROBABILITY
        if claim.word_for_word and (possible or len(claim.strong_terms) >= TERMS_BEYOND_CHANCE):
            probability = 1.0
        elif not possible:
            yield Verdict(probability)
            continue
        if objection := claim.objection():
            probability = 0.0 if objection.fatal else min(probability, CREDIT_PROBABILITY)
        yield Verdict(
            probability, _telling_terms(matches, index, claim.said), objection.note if objection else ""
        )


def _telling_terms(matches: Matches, unit: int, said: list[Term]) -> tuple[Term, ...]:
    """From the first term that matches the unit to the last. A loose paraphrase keeps them all."""
    best = matches.terms[matches.unit_of_term == unit].max(axis=0, initial=0)
    like = {term for term, value in zip(matches.retelling.terms, best, strict=True) if value >= SYNONYM_MATCH}
    found = [at for at, term in enumerate(said) if term in like]
    return tuple(said[found[0] : found[-1] + 1] if found else said)
