"""Which scorer marks which kind of subtest."""

from collections.abc import Callable
from typing import Any

from ...records.hearing import Hearing, Vocabulary
from ...records.scores import SubtestScore
from ...records.subtests import (
    Address,
    Counting,
    Description,
    Fluency,
    NumberSpan,
    Orientation,
    PictureNaming,
    Questionnaire,
    Recall,
    Recognition,
    Series,
    Story,
    Subtest,
    WordList,
    WordRecognition,
)
from .address import AddressScorer
from .counting import CountingScorer
from .fluency.animals import AnimalScorer
from .fluency.other import CategoryScorer, LetterScorer
from .orientation import OrientationScorer
from .pictures import DescriptionScorer, NamingScorer, RecallScorer, RecognitionScorer
from .questionnaire import QuestionnaireScorer
from .scorer import Scorer, ScoringContext
from .series import SeriesScorer
from .span import SpanScorer
from .story.scorer import StoryScorer
from .word_recognition import WordRecognitionScorer
from .words import WordListScorer


def fluency_scorer(subtest: Fluency) -> Scorer[Fluency]:
    return (LetterScorer if subtest.letter else CategoryScorer if subtest.members else AnimalScorer)(subtest)


SCORERS: dict[type[Subtest], Callable[[Any], Scorer[Any]]] = {
    Address: AddressScorer,
    Counting: CountingScorer,
    Description: DescriptionScorer,
    Fluency: fluency_scorer,
    Orientation: OrientationScorer,
    PictureNaming: NamingScorer,
    Recall: RecallScorer,
    Recognition: RecognitionScorer,
    Series: SeriesScorer,
    Story: StoryScorer,
    NumberSpan: SpanScorer,
    Questionnaire: QuestionnaireScorer,
    WordList: WordListScorer,
    WordRecognition: WordRecognitionScorer,
}


def scorer_for(subtest: Subtest) -> Scorer[Subtest]:
    return SCORERS[type(subtest)](subtest)


def score_subtest(subtest: Subtest, hearing: Hearing, context: ScoringContext) -> SubtestScore:
    return scorer_for(subtest).score(hearing, context)


def vocabulary_for(subtest: Subtest) -> Vocabulary | None:
    return scorer_for(subtest).vocabulary
