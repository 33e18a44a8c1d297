"""A protocol, as its TOML file gives it."""

from typing import Annotated, Literal

from msgspec import Meta

from .stimuli import Record, Spoken
from .subtests import Subtest

BLESSED_ERRORS = {"year": 1, "month": 1, "time": 1, "countdown": 2, "months_backward": 2, "address_recall": 5}
"""The subtests that the rule `short_blessed` needs, and the most errors that each counts."""


class NormRow(Record, frozen=True, kw_only=True):
    """A site's points for one subtest in one group of people. Both ends of each range count."""

    subtest: str
    ages: tuple[int, int] | None = None
    schooling_years: tuple[int, int] | None = None
    cuts: Annotated[tuple[float, ...], Meta(min_length=1)]
    """One point for each of these raw scores that the person's is as bad as, or worse."""

    def __post_init__(self) -> None:
        if any(limits and limits[0] > limits[1] for limits in (self.ages, self.schooling_years)):
            raise ValueError("Expected `ages` and `schooling_years` as [lowest, highest]")


class LocalNorm(Record, frozen=True, kw_only=True):
    """What a site's own healthy people score, as `voxcog validate` fits it. It outranks a published norm."""

    score: str
    """The name of a subtest, or of a score that is made of several."""
    language: str
    people: int
    ages: tuple[int, int] | None = None
    schooling_years: tuple[int, int] | None = None
    """Nobody outside these is compared with it."""
    intercept: float
    per_year: float = 0.0
    per_school_year: float = 0.0
    female: float = 0.0
    sd: Annotated[float, Meta(gt=0)]


class Protocol(Record, frozen=True, kw_only=True):
    name: str
    source: str = ""
    """What `load_protocol` takes to load another form: a built-in name, or an absolute path."""
    language: str
    form: int
    """Which of the parallel forms this is, from 1."""
    form_count: int
    rule: Literal["short_blessed", "none"] = "none"
    subtests: tuple[Subtest, ...]
    norms: tuple[NormRow, ...] = ()
    local_norms: tuple[LocalNorm, ...] = ()
    consent: str = ""
    """A study's own wording, which is shown and spoken in place of ours."""
    stop_when_clear: bool = False
    """The picture and attention tasks at its end are left out once the estimated total is in one group."""

    @property
    def spoken(self) -> tuple[Spoken, ...]:
        """Everything that this form says aloud, each once."""
        spoken = [one for subtest in self.subtests for one in subtest.all_spoken]
        return tuple(dict.fromkeys(spoken + [Spoken(self.consent)] * bool(self.consent)))

    @property
    def spoken_subtests(self) -> tuple[Subtest, ...]:
        """Those that a recording can answer."""
        return tuple(one for one in self.subtests if not one.is_questionnaire)

    def subtest(self, name: str) -> Subtest:
        return next(subtest for subtest in self.subtests if subtest.name == name)
