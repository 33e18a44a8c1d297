"""Scores a retelling: its units by gist, and its words verbatim."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from ....models.embedder import Embedder
from ....models.errors import VoxcogError
from ...listening.hearing import Hearing, typed_hearing
from ...protocols.records import Story
from ..score import Detail, Item, SubtestScore, item_at, scored
from .claims import Claim
from .gist import weigh
from .matching import SYNONYM_MATCH, Matches, is_same_word, match
from .reading import Reading, Term, lapses_in, read
from .wording import wording_of

CREDIT_PROBABILITY = 0.45
DOUBT_MARGIN = 0.12
WORD_FOR_WORD_TERMS = 2  # This many of a unit's terms, if they are all that it has, are not said by chance.
ON_TOPIC_PROBABILITY = 0.15
MOST_DOUBTFUL_SHARE = 0.25  # Human raters differ on about this many units at worst.
MOST_WORDS = 5000  # Over half an hour of speech.


@dataclass(frozen=True)
class Verdict:
    probability: float
    terms: tuple[Term, ...] = ()
    """Of the retelling: what the verdict rests on."""
    note: str = ""

    @property
    def credited(self) -> bool:
        return self.probability >= CREDIT_PROBABILITY


def score_story(story: Story, hearing: Hearing, language: str, embedder: Embedder) -> SubtestScore:
    """The score is the number of units. The verbatim count is in the details."""
    if len(hearing.words) > MOST_WORDS:
        raise VoxcogError(f"This retelling has {len(hearing.words)} words, and the limit is {MOST_WORDS}.")
    units, retelling = read_both(story, hearing, language)
    if retelling.terms:
        matches = match(units, retelling, wording_of(language), embedder)
        verdicts = judge(matches, language)
    else:
        verdicts = [Verdict(0.0)] * len(units)
    items = [_item(*pair, retelling, hearing) for pair in zip(story.units, verdicts, strict=True)]
    credited = [index for index, item in enumerate(items) if item.credited]
    lowest = sum(item.credited and not item.doubtful for item in items)
    # Each stretch that could not be made out may have held a unit.
    highest = sum(item.credited or item.doubtful for item in items) + len(hearing.doubts)
    score = scored(
        story,
        len(credited),
        (lowest, highest),
        heard=(token.text for token in retelling.tokens),
        items=items,
        credited=credited,
        details=_verbatim(story, retelling, verdicts, language),
    )
    # Gist is a matter of degree, so a few borderline units call for no review, unless recall itself is in doubt.
    usual_doubt = lowest > 0 and score.highest - lowest <= MOST_DOUBTFUL_SHARE * len(units)
    return replace(score, status="ok") if usual_doubt else score


def read_both(story: Story, hearing: Hearing, language: str) -> tuple[list[Reading], Reading]:
    units = [read(typed_hearing(unit).words, language) for unit in story.units]
    return units, read(hearing.words, language, lapses_in(units, language))


def judge(matches: Matches, language: str) -> list[Verdict]:
    """For each unit: the weight of evidence, unless the very words settle it one way or the other."""
    gist = weigh(matches)
    stems = [frozenset(term.stem for term in unit.terms) for unit in matches.units]
    story_stems = frozenset().union(*stems)
    verdicts = []
    for index, (unit, window, probability) in enumerate(
        zip(matches.units, gist.windows, gist.probabilities, strict=True)
    ):
        nearby = frozenset().union(*stems[max(index - 1, 0) : index + 2])
        claim = Claim(unit, matches.retelling, window, story_stems, nearby, wording_of(language))
        not_by_chance = len(claim.strong_terms) >= WORD_FOR_WORD_TERMS or probability >= ON_TOPIC_PROBABILITY
        if claim.word_for_word and not_by_chance:
            probability = 1.0
        if probability < ON_TOPIC_PROBABILITY:
            verdicts.append(Verdict(float(probability)))
            continue
        if objection := claim.objection():
            probability = 0.0 if objection.fatal else min(probability, CREDIT_PROBABILITY)
        note = objection.note if objection else ""
        verdicts.append(Verdict(float(probability), _telling_terms(matches, index, claim.said), note))
    return verdicts


def _telling_terms(matches: Matches, unit: int, said: list[Term]) -> tuple[Term, ...]:
    """From the first term that matches the unit to the last. A loose paraphrase keeps them all."""
    best = matches.terms[matches.unit_of_term == unit].max(axis=0, initial=0)
    like = {term for term, value in zip(matches.retelling.terms, best, strict=True) if value >= SYNONYM_MATCH}
    found = [at for at, term in enumerate(said) if term in like]
    return tuple(said[found[0] : found[-1] + 1] if found else said)


def _item(label: str, verdict: Verdict, retelling: Reading, hearing: Hearing) -> Item:
    borderline = abs(verdict.probability - CREDIT_PROBABILITY) < DOUBT_MARGIN
    if not (verdict.terms and (verdict.credited or borderline or verdict.note)):
        return Item(label=label, credited=verdict.credited, doubtful=borderline)
    first, last = (retelling.tokens[verdict.terms[end].position].words for end in (0, -1))
    note = verdict.note or ("borderline" if borderline else "")
    return item_at(hearing, range(first.start, last.stop), label, verdict.credited, borderline, note)


def _verbatim(
    story: Story, retelling: Reading, verdicts: Sequence[Verdict], language: str
) -> dict[str, Detail]:
    """The story's content words that were said, in any order or form, in a phrase that is about the story."""
    text = read(typed_hearing(story.text).words, language)
    wanted = {term.stem: term for term in reversed(text.terms) if term.weight == 1}
    on_topic = {term.phrase for verdict in verdicts if verdict.probability for term in verdict.terms}
    said = [term for term in retelling.terms if term.phrase in on_topic]
    stems = {term.stem for term in said}
    words = [
        term.text
        for term in sorted(wanted.values(), key=lambda term: term.position)
        if term.stem in stems or (term.is_name and any(is_same_word(term, other) for other in said))
    ]
    return {"verbatim": len(words), "verbatim_most": len(wanted), "verbatim_words": tuple(words)}
