"""Decides each unit: by the weight of evidence, unless the very words settle it one way or the other."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from .claims import Claim
from .gist import WEIGHTS, Gist, weigh
from .lexicon import StoryLexicon
from .matching import SYNONYM_MATCH, Matches
from .reading import Term

CREDIT_PROBABILITY = 0.45
DOUBT_MARGIN = 0.1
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


def judge(matches: Matches, known: StoryLexicon, weights: Mapping[str, float] = WEIGHTS) -> list[UnitVerdict]:
    gist = weigh(matches)
    claims = list(_claims(matches, gist.windows, known))
    verdicts, muddled = [], []
    for unit, (claim, probability) in enumerate(
        zip(claims, gist.probabilities(weights).tolist(), strict=True)
    ):
        verdict = UnitVerdict(_by_wording(claim, probability))
        if verdict.possible:
            verdict = replace(verdict, terms=_telling_terms(matches, unit, claim))
            if objection := claim.objection():
                most = 0.0 if objection.fatal else CREDIT_PROBABILITY
                verdict = UnitVerdict(min(verdict.probability, most), verdict.terms, objection.note)
                muddled += [claim.window] if objection.miscast else []
        verdicts.append(verdict)
    for unit, claim in enumerate(claims):
        if claim.window in muddled and not (verdicts[unit].note or claim.word_for_word):
            verdicts[unit] = UnitVerdict(0.0)

    credited = [unit for unit, verdict in enumerate(verdicts) if verdict.credited]
    if len(credited) == 1 and not _stands_alone(matches, gist, unit := credited[0], claims[unit]):
        verdicts[unit] = replace(verdicts[unit], probability=POSSIBLE_PROBABILITY)
    return verdicts


def _by_wording(claim: Claim, probability: float) -> float:
    # Said word for word, a unit is certain, unless it is so short that it may have come by chance.
    if claim.word_for_word and probability >= LEAST_IF_WORD_FOR_WORD.get(len(claim.strong_terms), 0):
        return 1.0
    if claim.names == claim.strong_terms:  # Vectors know little of names.
        if claim.has_name and len(claim.names) > 1:
            return max(probability, CREDIT_PROBABILITY)
        if claim.name_may_be_misheard:
            return CREDIT_PROBABILITY - DOUBT_MARGIN / 2
    return probability


def _claims(matches: Matches, windows: Sequence[slice], known: StoryLexicon) -> Iterator[Claim]:
    stems = [frozenset(term.stem for term in unit.terms) for unit in matches.units]
    story_stems = frozenset().union(*stems)
    doer_stems = frozenset(unit.terms[0].stem for unit in matches.units if unit.terms)
    for index, (unit, window) in enumerate(zip(matches.units, windows, strict=True)):
        nearby = frozenset().union(*stems[max(index - 1, 0) : index + 2])
        yield Claim(unit, matches.retelling, window, story_stems, doer_stems, nearby, known)


def _likeness(matches: Matches, unit: int, claim: Claim) -> dict[Term, float]:
    """For each term of the claim, how near it comes to any term of the unit."""
    best = matches.terms[matches.unit_of_term == unit].max(axis=0, initial=0)
    said = set(claim.said)
    return {term: value for term, value in zip(matches.retelling.terms, best, strict=True) if term in said}


def _telling_terms(matches: Matches, unit: int, claim: Claim) -> tuple[Term, ...]:
    """From the first term that matches the unit to the last. A loose paraphrase keeps them all."""
    found = np.flatnonzero([value >= SYNONYM_MATCH for value in _likeness(matches, unit, claim).values()])
    return tuple(claim.said[found[0] : found[-1] + 1] if len(found) else claim.said)


def _stands_alone(matches: Matches, gist: Gist, unit: int, claim: Claim) -> bool:
    """Any talk may share one word with a story, so a unit that is all that was recalled needs more."""
    like = [term for term, value in _likeness(matches, unit, claim).items() if value >= SYNONYM_MATCH / 2]
    enough = len({term.stem for term in like}) > 1 or claim.has_name
    return enough and bool(gist.evidence["clash"][unit] <= MOST_LONE_CLASH)
