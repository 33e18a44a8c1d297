"""A person, their answers, and a screening that is under way."""

import uuid
from datetime import datetime
from typing import Literal

from msgspec import Struct, field

from ...models.paths import Provenance
from ..classifiers.records import Classification
from ..estimates.records import Corrected, Total
from ..listening.hearing import Hearing
from ..noise.quality import Quality
from ..protocols.records import Protocol, Subtest
from ..subtests.score import SubtestScore
from .clock import Moment

Sense = Literal["hearing", "sight"]
Source = Literal["microphone", "recordings", "simulated"]
Handicap = Literal["", "overdue", "not_learnt", "slowed"]


def new_id() -> str:
    """Random, so that two devices never collide, whatever their clocks say."""
    return uuid.uuid4().hex


class Person(Struct, frozen=True, kw_only=True):
    id: str = field(default_factory=new_id)
    name: str = ""
    code: str = ""
    """A study's participant id."""
    age_years: int | None = None
    schooling_years: int | None = None
    sex: Literal["female", "male"] | None = None
    consented: bool = False
    keeps_audio: bool = False
    """They agreed that their recordings are kept."""


class Occasion(Struct, frozen=True, kw_only=True):
    """How and when an answer was given. Rescoring it later goes by this, never by the clock."""

    attempt: int = 1
    at: datetime | None = None
    """Local time, if it is known."""
    clock_trusted: bool = False
    age_years: int | None = None
    delay_s: float | None = None
    """From the end of the stimulus to the start of its recall, if it is known."""
    handicap: Handicap = ""
    """Why a poor score may not be the person's, and so is taken both ways: a pause made the recall late,
    nothing shows that they took its stimulus in, or an adaptation added to their time."""
    practised: bool = False
    """They had had a go at this race against the clock, so a good score is taken both ways."""
    pauses_cut: bool = False
    """The recorder left the silences out, so no marker may rest on timing."""
    adaptations: tuple[str, ...] = ()
    """How it was given otherwise than usual, such as an instruction that was repeated."""


class Answer(Struct, frozen=True, kw_only=True):
    """One try at one subtest, or the reason that there was none."""

    id: str = field(default_factory=new_id)
    """Its recording, if one is kept, is stored under this."""
    score: SubtestScore
    occasion: Occasion = Occasion()
    hearing: Hearing | None = None
    """With the path that recognised it. None if nothing was recorded, or the recording was blocked."""
    quality: Quality | None = None
    embedder: Provenance | None = None
    """Of the model that matched a story's units."""
    markers: dict[str, float | None] = {}
    classifiers: tuple[Classification, ...] = ()
    """For staff only."""
    corrected: Corrected | None = None
    """For staff only. It belongs to the pass that made this score, so any later change drops it."""
    warnings: tuple[str, ...] = ()
    """Anything else that staff should know, such as why its file could not be read."""

    @property
    def name(self) -> str:
        return self.score.name


class Sitting(Struct, frozen=True, kw_only=True):
    """What was asked and answered in one screening."""

    id: str = field(default_factory=new_id)
    """The same while it is unfinished, and in every revision of its result."""
    person: Person
    """As they were on the day."""
    protocol: Protocol
    """As it was really given: a memory task that started again is here in its other form."""
    source: Source = "microphone"
    started_at: datetime | None = None
    clock_trusted: bool = False
    answers: tuple[Answer, ...] = ()
    """The one that counts for each finished subtest, in order."""
    tries: tuple[Answer, ...] = ()
    """Earlier tries, which do not count."""
    lacking: frozenset[Sense] = frozenset()
    interrupted: tuple[str, ...] = ()
    """A memory task is named here once for each form of it that an interruption spoilt."""
    total: Total | None = None
    """For staff only. A site's heads estimate it when the screening is finished."""

    @property
    def simulated(self) -> bool:
        """Such a screening is labelled wherever it is shown, and never enters a person's history."""
        return self.source == "simulated"

    @property
    def next_form(self) -> int:
        """The form for this person's next visit: the first that they have met nothing of."""
        return self.protocol.form + 1 + max(map(self.interrupted.count, self.interrupted), default=0)

    def subtest(self, name: str) -> Subtest:
        return next(subtest for subtest in self.protocol.subtests if subtest.name == name)

    def answer(self, name: str) -> Answer:
        return next(answer for answer in self.answers if answer.name == name)


class Progress(Sitting, frozen=True, kw_only=True):
    """An unfinished screening. It is stored after every change, and is all that resuming needs."""

    recorded: bool = False
    """The answers were recorded beforehand, so every one that there is gets scored."""
    pending: tuple[Answer, ...] = ()
    """The tries so far at the next subtest."""
    begun: bool = False
    """The person has met that subtest's stimulus, so it cannot be given afresh."""
    lost_tries: int = 0
    """Goes at that subtest that a pause, a fault or a crash cut short. One under way counts as lost."""
    presented: dict[str, Moment] = field(default_factory=dict)
    """By subtest, when its stimulus last ended."""
