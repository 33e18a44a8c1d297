"""A cohort's recordings as a device would hear them: rule scores, and Whisper's states."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import get_args

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from ...device.hearing.audio.files import AudioFileError, read_audio
from ...device.records.evidence import Occasion
from ...device.records.scores import SubtestScore, unscored
from ...device.records.subtests import Subtest
from ...device.scoring.estimates.card import StateSource, is_verbal
from ...device.scoring.estimates.estimator import rule_inputs
from ...device.scoring.examiner import Examiner
from ...device.scoring.marking import score_alone
from ...device.study.tables import refuse_problems
from ...models.bundle import file_sha256
from ...models.heads import STRETCHES, Floats, in_stretches
from ...models.whisper.part import PART_NAME
from ..cache import Cache, digest
from ..progress import progress
from .table import LEAST_PEOPLE, RatedCohort

Mask = NDArray[np.bool_]
Values = NDArray[np.float64]
"""One for each person of the cohort, and NaN for someone who has none."""


class Heard(Struct, frozen=True):
    score: SubtestScore
    states: dict[str, bytes] = {}
    """The encoder's and the decoder's, `in_stretches`. Empty if no words were found."""


@dataclass(frozen=True)
class Answers:
    """Everyone's answers to one subtest."""

    subtest: Subtest
    scores: Sequence[SubtestScore]
    scored: Mask
    states: dict[StateSource, Floats]
    """[people, stretches, width], and zero for someone who is not `scored`."""
    expert: Values

    @cached_property
    def rule_inputs(self) -> Floats:
        return np.stack([rule_inputs(score) for score in self.scores])

    @cached_property
    def rule(self) -> Values:
        """Not from `rule_inputs`, whose rounding would count as a gain for a head that changes nothing."""
        return np.where(self.scored, np.array([score.score for score in self.scores], float), np.nan)


def hear_cohort(cohort: RatedCohort, examiner: Examiner, cache: Cache) -> list[Answers]:
    """For each verbal subtest that enough people answered, in the protocol's order."""
    subtests = [one for one in cohort.people[0].protocol.subtests if is_verbal(one)]
    heard: dict[str, list[Heard]] = {one.name: [] for one in subtests}
    problems = []
    for person in progress(cohort.people, "states", "person"):
        for subtest in filter(is_verbal, person.protocol.subtests):
            try:
                heard[subtest.name].append(hear(examiner, subtest, person.files.get(subtest.name), cache))
            except AudioFileError as error:
                problems.append((person.row, f"{person.files[subtest.name]}: {error}"))
    refuse_problems(cohort.table, problems)
    return [
        _gather(one, heard[one.name], [person.scores.get(one.name) for person in cohort.people])
        for one in subtests
        if sum(map(_is_scored, heard[one.name])) >= LEAST_PEOPLE
    ]


def hear(examiner: Examiner, subtest: Subtest, path: Path | None, cache: Cache) -> Heard:
    if path is None:
        return Heard(unscored(subtest, "not_given"))

    def compute() -> Heard:
        answer, states = examiner.hear_with_states(subtest, read_audio(path), Occasion(from_file=True))
        layers = vars(states) if states else {}
        return Heard(
            score_alone(subtest, answer, examiner.models),
            {source: in_stretches(layer).tobytes() for source, layer in layers.items()},
        )

    recogniser = examiner.bundle.part(PART_NAME).entry.sha256
    return cache.remember(digest(file_sha256(path), subtest, recogniser, STRETCHES), Heard, compute)


def _is_scored(one: Heard) -> bool:
    return one.score.score is not None and bool(one.states)


def _gather(subtest: Subtest, heard: Sequence[Heard], expert: Sequence[float | None]) -> Answers:
    scored = np.array([_is_scored(one) for one in heard])
    states = {}
    for source in get_args(StateSource):
        known = [np.frombuffer(one.states[source], np.float16) for one in heard if _is_scored(one)]
        states[source] = np.zeros((len(heard), STRETCHES, len(known[0]) // STRETCHES), np.float32)
        states[source][scored] = np.reshape(known, (len(known), STRETCHES, -1))
    return Answers(subtest, [one.score for one in heard], scored, states, np.array(expert, float))
