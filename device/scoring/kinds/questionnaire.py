"""A questionnaire is answered by touch, so its score comes from its options and never from words."""

from ....models.errors import VoxcogError
from ...records.hearing import Hearing
from ...records.scores import SubtestScore
from ...records.subtests import Questionnaire
from .scorer import Scorer, ScoringContext


class QuestionnaireScorer(Scorer[Questionnaire]):
    def score(self, hearing: Hearing, context: ScoringContext) -> SubtestScore:
        raise VoxcogError(f"{self.subtest.name} is a questionnaire. No recording or transcript answers it.")
