"""One question put to one cohort: what every model is trained on, and how it is judged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from ...device.languages.wording import ENGLISH
from ...device.records.classifications import Cohort, ModelKind, Question, Topic
from ...device.scoring.classifiers.card import Calibration, ClassifierCard
from ...device.scoring.classifiers.familiarity import answer_difference, describe_cohort
from ...models.bundle import PartFacts
from ...models.trees import Logits
from ..cache import Cache, digest
from ..progress import progress
from .effort import Effort
from .evaluation import Predictions, calibrate, evaluate
from .examples import Example, Examples, Scorer, folds
from .findings import ModelFigures


@dataclass(frozen=True)
class BuiltModel:
    """A model whose files are written, and which may go in the bundle."""

    finding: ModelFigures
    facts: PartFacts


@dataclass(frozen=True)
class Study:
    question: Question
    training: list[Example]
    holdout: list[Example]
    """Read only by `judge`, and to measure a finished student against its teacher."""
    language: str
    topic: Topic
    cohort_name: str
    simulated: bool
    effort: Effort
    cache: Cache

    def key(self, *more: object) -> str:
        described = (self.question, self.language, self.topic, self.cohort_name, self.simulated, self.effort)
        return digest(self.training, self.holdout, described, more)

    def cross_validate(self, name: str, fit: Callable[[Examples], Scorer]) -> Predictions:
        """Each training answer's log-odds from a model that never saw its participant."""
        splits = progress(folds(self.training, self.effort.tree_folds), f"{self.question}: {name}", "fold")
        return Predictions.out_of_fold(splits, fit)

    def judge(
        self, out_of_fold: Predictions, holdout_logits: Logits, card: ClassifierCard | None = None
    ) -> ModelFigures:
        """With a `card`, those whose probability a device would not show count as withheld."""
        withheld = [
            ENGLISH(answer_difference(card.familiar, one.text.split(), one.values, one.values.get("age")))
            if card
            else ""
            for one in self.holdout
        ]
        finding = evaluate(out_of_fold, calibrate(out_of_fold), self.holdout, holdout_logits, withheld)
        return replace(finding, question=self.question)

    def card(self, model: ModelKind, calibration: Calibration, markers: Sequence[str] = ()) -> ClassifierCard:
        people = {one.participant: one.positive for one in self.training}
        answers = [(one.participant, one.text.split(), one.values) for one in self.training]
        ages = [age for one in self.training if (age := one.values.get("age")) is not None]
        return ClassifierCard(
            question=self.question,
            model=model,
            language=self.language,
            topic=self.topic,
            cohort=Cohort(self.cohort_name, len(people), sum(people.values()) / len(people), self.simulated),
            calibration=calibration,
            familiar=describe_cohort(answers, markers, ages),
            markers=tuple(markers),
        )
