"""Scores a retelling: its units by gist, and its words verbatim."""

from collections.abc import Sequence

from msgspec.structs import replace

from .....models.errors import VoxcogError
from ....records.hearing import Hearing, typed_hearing
from ....records.scores import Detail, Item, SubtestScore, item_at, scored
from ....records.subtests import Story
from ..scorer import Breach, Scorer, ScoringContext
from .lexicon import story_lexicon
from .matching import is_same_word, match
from .reading import Reading, lapses_in, read
from .verdicts import Judging, UnitVerdict

MOST_DOUBTFUL_SHARE = 0.25
LITTLE_ONE_IN = 7
FEWEST_UNITS_LOST = 3
WORDS_BEYOND_CHANCE = 3  # With no unit recalled, fewer of the story's words than this are not counted.
MOST_WORDS = 5000  # Over half an hour of speech.


class StoryScorer(Scorer[Story]):
    """The score is the number of units. The verbatim count is in the details."""

    needs_embedder = True

    def mark(self, hearing: Hearing, context: ScoringContext) -> SubtestScore:
        story, language, embedder = self.subtest, self.subtest.language, context.embedder
        if embedder is None:
            raise ValueError("Scoring a story needs an embedder in the context")
        if len(hearing.words) > MOST_WORDS:
            raise VoxcogError(
                f"This retelling has {len(hearing.words)} words, and the limit is {MOST_WORDS}."
            )
        units, retelling = read_both(story, hearing, language)
        known, told = story_lexicon(language), read(typed_hearing(story.text).words, language)
        if retelling.terms:
            strict = [story.units.index(unit) for unit in story.strict]
            verdicts = Judging(
                match(units, retelling, known, embedder), told, known, context.entailment, strict
            ).verdicts()
        else:
            verdicts = [UnitVerdict(0.0)] * len(units)
        any_credit = any(verdict.credited for verdict in verdicts)
        items = context.settled(
            # "Nothing recalled" raises the outcome, so it is certain only if nothing comes near.
            _item(unit, verdict, verdict.borderline if any_credit else verdict.possible, retelling, hearing)
            for unit, verdict in zip(story.units, verdicts, strict=True)
        )
        credited = [index for index, item in enumerate(items) if item.credited]
        lowest = sum(item.credited and not item.doubtful for item in items)
        # Each stretch that could not be made out may have held a unit.
        open_units = sum(not (item.credited or item.doubtful or item.reviewed) for item in items)
        highest = sum(item.credited or item.doubtful for item in items) + min(len(hearing.doubts), open_units)
        score = scored(
            story,
            len(credited),
            (lowest, highest),
            heard=(token.text for token in retelling.tokens),
            items=items,
            credited=credited,
            details=_verbatim(told, retelling, verdicts),
        )
        # Raters differ on gist too, so a few borderline units widen the range without calling for review.
        usual_doubt = lowest > 0 and score.highest - lowest <= MOST_DOUBTFUL_SHARE * len(units)
        return replace(score, status="ok") if usual_doubt else score

    def breaches(self, score: SubtestScore, first: SubtestScore | None) -> list[Breach]:
        little = len(self.subtest.units) / LITTLE_ONE_IN
        breaches = [Breach("little_recalled", score.best <= little, score.worst <= little)]
        if first:
            breaches.append(
                Breach("story_lost", _is_lost(first.worst, score.best), _is_lost(first.best, score.worst))
            )
        return breaches


def _is_lost(first: float, delayed: float) -> bool:
    return first - delayed > first / 2 and first - delayed >= FEWEST_UNITS_LOST


def read_both(story: Story, hearing: Hearing, language: str) -> tuple[list[Reading], Reading]:
    """The story's units, and the retelling."""
    units = [read(typed_hearing(unit).words, language) for unit in story.units]
    return units, read(hearing.words, language, lapses_in(units, language))


def _item(unit: str, verdict: UnitVerdict, doubtful: bool, retelling: Reading, hearing: Hearing) -> Item:
    if not (verdict.terms and (verdict.credited or doubtful or verdict.note)):
        return Item(label=unit, credited=verdict.credited, doubtful=doubtful)
    first, last = (retelling.tokens[verdict.terms[end].position].words for end in (0, -1))
    note = verdict.note or ("borderline" if doubtful else "")
    return item_at(hearing, range(first.start, last.stop), unit, verdict.credited, doubtful, note)


def _verbatim(story: Reading, retelling: Reading, verdicts: Sequence[UnitVerdict]) -> dict[str, Detail]:
    """The story's content words that were said, in any order or form, in a phrase that is about the story."""
    wanted = {term.stem: term for term in story.terms if term.weight == 1}
    on_topic = {term.phrase for verdict in verdicts for term in verdict.terms}
    said = {term.stem: term for term in retelling.terms if term.phrase in on_topic}
    words = tuple(
        term.text
        for term in wanted.values()
        if term.stem in said or (term.is_name and any(is_same_word(term, other) for other in said.values()))
    )
    if len(words) < WORDS_BEYOND_CHANCE and not any(verdict.credited for verdict in verdicts):
        words = ()
    return {"verbatim": len(words), "verbatim_most": len(wanted), "verbatim_words": words}
