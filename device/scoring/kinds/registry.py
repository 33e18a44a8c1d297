"""Which scorer marks which kind of subtest."""

from typing import Any

from ...records.hearing import Hearing, Vocabulary
from ...records.scores import SubtestScore
from ...records.subtests import (
    Address,
    Counting,
    Description,
    Fluency,
    Orientation,
    PictureNaming,
    Recall,
    Recognition,
    Series,
    Story,
    Subtest,
)
from .address import AddressScorer
from .counting import CountingScorer
from .fluency.scorer import FluencyScorer
from .orientation import OrientationScorer
from .pictures import DescriptionScorer, NamingScorer, RecallScorer, RecognitionScorer
from .scorer import Scorer, ScoringContext
from .series import SeriesScorer
from .story.scorer import StoryScorer

SCORERS: dict[type[Subtest], type[Scorer[Any]]] = {
    Address: AddressScorer,
    Counting: CountingScorer,
    Description: DescriptionScorer,
    Fluency: FluencyScorer,
    Orientation: OrientationScorer,
    PictureNaming: NamingScorer,
    Recall: RecallScorer,
    Recognition: RecognitionScorer,
    Series: SeriesScorer,
    Story: StoryScorer,
}


def scorer_for(subtest: Subtest) -> Scorer[Subtest]:
    return SCORERS[type(subtest)](subtest)


def score_subtest(subtest: Subtest, hearing: Hearing, context: ScoringContext) -> SubtestScore:
    return scorer_for(subtest).score(hearing, context)


def vocabulary_for(subtest: Subtest) -> Vocabulary | None:
    return scorer_for(subtest).vocabulary
