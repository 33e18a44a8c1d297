"""Scores an answer to any kind of subtest."""

from ..listening.hearing import Hearing, Vocabulary
from ..protocols.records import Fluency, Sequence, Story, Subtest
from .score import ScoringContext, SubtestScore, unscored


def score_subtest(subtest: Subtest, hearing: Hearing, context: ScoringContext) -> SubtestScore:
    if not hearing.words:
        return unscored(subtest, "no_response")
    if isinstance(subtest, Story):
        from .story.scorer import score_story

        if context.embedder is None:
            raise ValueError("Scoring a story needs an embedder in the context")
        return score_story(subtest, hearing, subtest.language, context.embedder)
    if isinstance(subtest, Fluency):
        from .fluency.scorer import score_fluency

        return score_fluency(subtest, hearing, subtest.language)
    return unscored(subtest, "not_given")


def vocabulary_for(subtest: Subtest) -> Vocabulary | None:
    """What the recogniser may know of the task. It is the same whatever the key."""
    if isinstance(subtest, Fluency):
        from .fluency.lexicon import animal_vocabulary

        return animal_vocabulary(subtest.language)
    return Vocabulary(frozenset(subtest.vocabulary)) if isinstance(subtest, Sequence) else None


def needs_embedder(subtest: Subtest) -> bool:
    return isinstance(subtest, Story)
