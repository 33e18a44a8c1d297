"""What `report.json` holds."""

from msgspec import Struct

from ...device.records.classifications import Question, Topic
from ...device.study.validation.accuracy import Interval, Share
from ...device.study.validation.people import Demographics

SELECTED = "selected"
MOST_P_VALUE = 0.01


class Prediction(Struct, frozen=True):
    participant: str
    positive: bool
    probability: float
    withheld: str = ""
    """Why a device would not show it. It is then neither detected nor cleared."""


class Counts(Struct, frozen=True):
    """Of the hold-out's people, as a device would treat them."""

    detected: Share
    """Of all who have the label."""
    cleared: Share
    """Of all who do not."""
    withheld: Share
    """Of everyone."""


class ChanceTest(Struct, frozen=True, kw_only=True):
    people: int
    shuffles: int
    auc: float
    """The best cross-validated AUC that the test's own models reach under the true labels."""
    chance_auc: float
    """One shuffle in a hundred reaches this."""
    p_value: float

    @property
    def beats_chance(self) -> bool:
        return self.p_value < MOST_P_VALUE


class GroupFigures(Struct, frozen=True):
    people: int
    auc: float
    auc_interval: Interval
    sensitivity: float
    specificity: float


class MarkerFinding(Struct, frozen=True):
    selected_in: float
    """The share of the folds that chose it too."""
    values: list[float | None]
    shap: list[float]
    """In log-odds, for each training answer."""


class StudentFigures(Struct, frozen=True, kw_only=True):
    """AUCs are the hold-out's. Unseen texts are its answers and variants of them."""

    teacher_auc: float
    student_auc: float
    int8_auc: float
    teacher_mb: float
    int8_mb: float
    teacher_ms: float
    int8_ms: float
    """Processor time for one answer, on one thread."""
    unseen_texts: int
    same_decision: float
    """The int8 student alone, against its teacher."""
    same_decision_on_device: float
    """With the teacher taking over near the threshold."""
    handed_over: float
    error_logit: float


class ModelFigures(Struct, frozen=True, kw_only=True):
    """One model on one question. The figures at the threshold are the hold-out's."""

    question: Question = "impaired"
    cv_auc: float
    cv_auc_interval: Interval
    holdout_auc: float
    holdout_auc_interval: Interval
    threshold: float
    precision: float
    recall: float
    f1: float
    sensitivity: float
    specificity: float
    counts: Counts
    cv_logits: dict[str, float]
    """By participant, from a model that never saw them."""
    groups: dict[str, GroupFigures]
    """By sex and age, from cross-validation: the hold-out is too small to divide."""
    holdout: list[Prediction]
    setting: dict[str, float] = {}
    markers: dict[str, MarkerFinding] = {}
    words: dict[str, float] = {}
    """Mean LIME weights."""
    weights: dict[str, float] = {}
    """A linear model's largest, with markers in brackets."""
    chosen: str = ""
    """Of `selected`: the model that it stands for."""
    chosen_in: dict[str, int] = {}
    """How many folds chose each."""
    chance: ChanceTest | None = None
    distillation: StudentFigures | None = None
    in_bundle: bool = False
    left_out: str = ""
    """Why a model that was meant for the device is not in the bundle."""


class TrainingReport(Struct, frozen=True, kw_only=True):
    version: str
    cohort: str
    simulated: bool
    language: str
    topic: Topic
    quick: bool
    text_model: str
    people: dict[str, int]
    """By label."""
    holdout_people: dict[str, int]
    demographics: dict[str, Demographics]
    """By label."""
    ages: Interval | None
    """The youngest and the oldest."""
    missing_markers: list[str]
    """Those that could be computed for nobody."""
    notes: list[str]
    models: dict[str, ModelFigures]
    """The names of those for the question of cause start with `cause_`."""
