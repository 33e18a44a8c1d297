"""What happened in a screening. Nothing here is a score: `assess` derives those."""

from datetime import date, datetime
from typing import Literal

from msgspec import Struct, field

from ...models.messages import Message
from .corrections import Correction, Undo
from .cuts import WHOLE, Cut, Excerpt
from .estimates import ScoreEstimate
from .hearing import Hearing
from .person import Person, new_id
from .protocol import Protocol
from .quality import Quality
from .scores import Missing
from .subtests import Subtest

Source = Literal["microphone", "recordings", "simulated"]


class Moment(Struct, frozen=True):
    local: datetime
    """By the device's clock, with its time zone."""
    trusted: bool
    """That clock is synchronised, or staff confirmed it."""
    boot: str
    since_boot_s: float

    def since_s(self, earlier: "Moment") -> float | None:
        """None if the device has restarted in between and its clock cannot bridge the gap."""
        if self.boot == earlier.boot:
            return self.since_boot_s - earlier.since_boot_s
        elapsed_s = (self.local - earlier.local).total_seconds()
        return elapsed_s if self.trusted and earlier.trusted and elapsed_s >= 0 else None


class Granted(Struct, frozen=True):
    """How a browser's microphone was set when raw sound was asked of it. None is what it did not tell."""

    rate_hz: int
    echo_cancellation: bool | None
    noise_suppression: bool | None
    gain_control: bool | None

    @property
    def is_processed(self) -> bool:
        return any((self.echo_cancellation, self.noise_suppression, self.gain_control))


class Occasion(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """How and when an answer was given. Scoring goes by this, never by the present time."""

    attempt: int = 1
    restart: int = 0
    """How many forms of the subtest interruptions had spoilt before this one."""
    at: datetime | None = None
    """Local time, if it is known."""
    day_only: bool = False
    """The time of day in `at` means nothing."""
    clock_trusted: bool = False
    delay_s: float | None = None
    """From the end of the stimulus to the start of its recall, if it is known."""
    delay_lost: bool = False
    """The device restarted in between, and its clock could not bridge the gap."""
    practice_s: float = 0.0
    """How long earlier tries lasted before a pause or a fault cut them short."""
    adaptations: tuple[Message, ...] = ()
    """How it was given otherwise than usual, such as an instruction that was repeated."""
    slowed: bool = False
    """One of those cost the person time."""
    granted: Granted | None = None
    from_file: bool = False
    """Somebody else made the file, so it may be trimmed or misnamed, or hold their voice."""
    form_guessed: bool = False
    """The subtest has several forms, and nobody said which was given."""


class Reading(Struct, frozen=True):
    """How a word of a list came out when the person read it aloud, or repeated it."""

    word: str
    heard: str
    """Empty if they said nothing."""
    by_voice: bool = False


class EarlierScore(Struct, frozen=True):
    """What the same person scored at an earlier visit, at the least."""

    measure: str
    language: str
    score: float
    day: date | None = None


class Answer(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One try at one subtest, or the reason that there was none."""

    id: str = field(default_factory=new_id)
    """Its recording, if one is kept, is stored under this."""
    subtest: str
    occasion: Occasion = Occasion()
    missing: Missing | None = None
    """Why there is no hearing."""
    raw_score: float | None = None
    """From a table, where somebody else gave and scored the subtest."""
    choices: tuple[int | None, ...] = ()
    """Of a questionnaire: for each item, the index of an option."""
    readings: tuple[Reading, ...] = ()
    cue_starts_s: tuple[float, ...] = ()
    """Where in the recording the answer to each cue begins."""
    excerpt: Excerpt = WHOLE
    """Which part of its file was asked for."""
    cut: Cut | None = None
    """Which part was taken, if not all of it. All its other times count from the start of that."""
    hearing: Hearing | None = None
    second_hearing: Hearing | None = None
    """By the second recogniser or the reference path, weighed against the first."""
    quality: Quality | None = None
    starts_in_speech: bool = False
    ends_in_speech: bool = False
    edges_unknown: bool = False
    """It was stored in format 1, which kept neither of those, nor the contour."""
    pauses_cut: bool = False
    """The recorder left the silences out, so no marker may rest on timing."""
    contour: bytes = b""
    """Its loudness over time, which tells a copy of a recording from a repetition of its words."""
    voice_markers: dict[str, float | None] = {}
    estimate: ScoreEstimate | None = None
    """Like the voice's markers, it needs the sound, which is seldom kept."""
    notes: tuple[Message, ...] = ()
    """Anything else that staff should know, such as why its file could not be read."""

    @property
    def was_taken(self) -> bool:
        """Something was recorded or typed, even if it could not be used."""
        return bool(self.hearing or self.quality)


class Paperwork(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a study notes beside a screening. No score depends on it."""

    device: str = ""
    examiner: str = ""
    consent: str = ""
    """As an imported table puts it. What someone agreed to on the device is with the person."""
    columns: dict[str, str] = {}
    """That table's other columns."""


class Evidence(Struct, frozen=True, kw_only=True):
    id: str = field(default_factory=new_id)
    """The screening's. It is the same while that is unfinished, and in every revision of its result."""
    source: Source = "microphone"
    site: str = ""
    """The name that the clinic or study had given its device."""
    started_at: datetime | None = None
    day_only: bool = False
    clock_trusted: bool = False
    paperwork: Paperwork = field(default_factory=Paperwork)
    answers: tuple[Answer, ...] = ()
    """Every try, in order."""
    corrections: tuple[Correction, ...] = ()
    """Oldest first, with those that were undone."""
    earlier: tuple[EarlierScore, ...] | None = ()
    """The store keeps it up to date. None in a result of format 1, which was compared with nothing."""
    interrupted: tuple[str, ...] = ()
    """A memory task is named here once for each form of it that an interruption spoilt."""
    presented: dict[str, Moment] = {}
    """By subtest, when its stimulus last ended."""
    begun: bool = False
    """The person has met the stimulus of the subtest that is under way, so it cannot be given afresh."""
    lost_s: float = 0.0
    """How long the tries at it lasted that were cut short. One that a crash ended counts its whole limit."""

    def tries(self, subtest: str) -> list[Answer]:
        """Those at its present form. The last one counts."""
        wanted = subtest, self.interrupted.count(subtest)
        return [one for one in self.answers if (one.subtest, one.occasion.restart) == wanted]

    def standing_corrections(self, subtest: str) -> list[Correction]:
        """In the same order on every device, each after those that its maker had seen."""
        undone = {one.change.correction for one in self.corrections if isinstance(one.change, Undo)}
        own = (one for one in self.corrections if one.subtest == subtest and one.id not in undone)
        standing = (one for one in own if not isinstance(one.change, Undo))
        return sorted(standing, key=lambda one: (one.seen, one.at, one.id))

    def was_corrected_apart(self, subtest: str) -> bool:
        """Two devices corrected it, and nobody has since they were merged."""
        seen = [one.seen for one in self.corrections if one.subtest == subtest]
        return max(seen, default=-1) + 1 < len(seen)


class Screening(Struct, frozen=True, kw_only=True):
    """One person's tests on one occasion. It is all that resuming or assessing them needs."""

    protocol: Protocol
    """As it was really given: a memory task that started again is here in its other form."""
    person: Person
    """As they were on the day."""
    evidence: Evidence

    @property
    def id(self) -> str:
        return self.evidence.id

    @property
    def source(self) -> Source:
        return self.evidence.source

    @property
    def started_at(self) -> datetime | None:
        return self.evidence.started_at

    @property
    def clock_trusted(self) -> bool:
        return self.evidence.clock_trusted

    @property
    def corrections(self) -> tuple[Correction, ...]:
        return self.evidence.corrections

    @property
    def simulated(self) -> bool:
        """Such a screening is labelled wherever it is shown, and never enters a person's history."""
        return self.source == "simulated"

    @property
    def answered(self) -> int:
        """How many subtests have had a try."""
        return sum(bool(self.evidence.tries(one.name)) for one in self.protocol.subtests)

    @property
    def next_form(self) -> int:
        """The form for this person's next visit: the first that they have met nothing of."""
        spoilt = self.evidence.interrupted
        return self.protocol.form + 1 + max(map(spoilt.count, spoilt), default=0)

    def readings(self, subtest: Subtest) -> tuple[Reading, ...]:
        """Of the list that `subtest` belongs to, up to and with that trial."""
        names = [
            one.name for one in self.protocol.subtests if (one.of or one.name) == (subtest.of or subtest.name)
        ]
        tries = (one for name in names[: names.index(subtest.name) + 1] for one in self.evidence.tries(name))
        return tuple(reading for one in tries for reading in one.readings)

    def subtest(self, name: str) -> Subtest:
        return self.protocol.subtest(name)
