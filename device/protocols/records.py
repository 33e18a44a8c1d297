"""A protocol and its subtests, as the TOML files give them. Each class is one `kind`."""

import zlib
from collections import Counter
from typing import Annotated, Literal

from msgspec import Meta, Struct

Text = Annotated[str, Meta(pattern=r"\w", max_length=20_000)]
Texts = Annotated[tuple[Text, ...], Meta(min_length=1, max_length=1000)]
Seconds = Annotated[float, Meta(ge=0, le=3600)]
Fraction = Annotated[float, Meta(ge=0, le=1)]
Unit = Literal["units", "animals", "correct", "errors", "missed", "seconds", "words"]


class Record(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A misspelt key is an error, since ignoring it would change a score in silence."""


class Picture(Record, frozen=True, kw_only=True):
    emoji: Annotated[str, Meta(pattern="^([0-9A-F]{4,5}(-[0-9A-F]{4,5})*)?$")] = ""
    """A Unicode code point in hexadecimal, such as "1F511"."""
    file: str = ""
    """A site's own image. The loader makes the path absolute."""
    names: tuple[Text, ...] = ()
    """Its usual name, then every other that earns credit."""

    def __post_init__(self) -> None:
        if bool(self.emoji) == bool(self.file):
            raise ValueError("Expected either `emoji` or `file`")


class Placed(Picture, frozen=True, kw_only=True):
    """A picture in a scene: its centre as fractions of the width and height, its size of the height."""

    x: Fraction = 0.5
    y: Fraction = 0.5
    size: Fraction = 1.0


Pictures = Annotated[tuple[Picture, ...], Meta(min_length=1, max_length=200)]


class Scale(Struct, frozen=True):
    """What a score counts, and the most that it can be. The least is always zero."""

    unit: Unit
    most: float

    @property
    def higher_is_better(self) -> bool:
        return self.unit not in ("errors", "missed", "seconds")


class Task(Record, frozen=True, kw_only=True, tag_field="kind"):
    """What every kind of subtest has."""

    name: Annotated[str, Meta(pattern=r"^[\w .-]*$", max_length=100)] = ""
    """Unique in its protocol. Recordings and exported columns are named after it."""
    language: str = "en"
    title: str = ""
    """For staff and reports."""
    instruction: str = ""
    """Spoken and shown. It may be repeated."""
    question: str = ""
    """Spoken and shown after the stimulus, just before the recording starts."""
    limit_s: Annotated[float, Meta(gt=0, le=600)] = 60.0
    tries: Annotated[int, Meta(ge=1, le=5)] = 1
    again: str = ""
    """Spoken before another try, when the score says `ask_again`."""
    of: str = ""
    """The earlier subtest whose stimulus this one recalls. The loader copies it; it is not given again."""
    min_delay_s: Seconds = 0.0
    """How long after that subtest this one may start."""
    practice: bool = False
    """It shows that the person can hear or see the tasks, and counts towards nothing."""
    recordings: dict[Literal["instruction", "question", "again", "text", "reminder"], str] = {}
    """A site's own audio files, by the key whose text they speak. The loader makes the paths absolute."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def needs_sight(self) -> bool:
        return False


class Story(Task, frozen=True, kw_only=True, tag="story"):
    text: Text
    """Played once and never shown."""
    units: Texts
    limit_s: Annotated[float, Meta(gt=0, le=600)] = 120.0

    @property
    def scale(self) -> Scale:
        return Scale("units", len(self.units))


class Fluency(Task, frozen=True, kw_only=True, tag="fluency"):
    """Always recorded for the whole of `limit_s`."""

    category: Literal["animals"] = "animals"
    reminder: str = ""
    """Spoken at most once, after `reminder_after_s` of silence."""
    reminder_after_s: Seconds = 15.0
    norms: Literal["tombaugh", "uds3", "none"] = "tombaugh"

    @property
    def scale(self) -> Scale:
        return Scale("animals", 77)  # The top of the UDS-3 form's range.


class Sequence(Task, frozen=True, kw_only=True, tag="sequence"):
    """Items from a small vocabulary, in order: digits, months, letters."""

    vocabulary: Texts
    expected: Texts
    measure: Literal["correct", "errors", "seconds"] = "correct"
    max_errors: Annotated[int, Meta(ge=1)] | None = None
    may_repeat: bool = False
    """Saying an item twice, or going back to take a run at it, is no error. For series such as the months."""
    text: str = ""
    """Items to say back, which are played before each try and never shown."""
    shown: tuple[Text, ...] = ()
    """Rows of items to read from the screen, with spaces between the items."""

    def __post_init__(self) -> None:
        known = {entry.casefold() for entry in self.vocabulary}
        if unknown := [item for item in self.expected if item.casefold() not in known]:
            raise ValueError(f"Expected every item of `expected` in `vocabulary`, which lacks {unknown[0]!r}")

    @property
    def scale(self) -> Scale:
        count = len(self.expected)
        most = {"correct": count, "errors": self.max_errors or count, "seconds": self.limit_s}
        return Scale(self.measure, most[self.measure])

    @property
    def needs_sight(self) -> bool:
        return bool(self.shown)


class Counting(Task, frozen=True, kw_only=True, tag="counting"):
    shown: Annotated[tuple[str, ...], Meta(min_length=1, max_length=50)]
    """Rows of symbols, with spaces between them."""
    target: str

    def __post_init__(self) -> None:
        if not 0 < self.count < 100:
            raise ValueError("Expected `target` 1 to 99 times in `shown`, with spaces between the symbols")

    @property
    def count(self) -> int:
        return sum(row.split().count(self.target) for row in self.shown)

    @property
    def scale(self) -> Scale:
        return Scale("seconds", self.limit_s)

    @property
    def needs_sight(self) -> bool:
        return True


def _check_names(pictures: tuple[Picture, ...], keys: str) -> None:
    if not all(picture.names for picture in pictures):
        raise ValueError(f"Expected `names` for each of {keys}")
    counts = Counter(name for picture in pictures for name in {name.casefold() for name in picture.names})
    if shared := [name for name, count in counts.items() if count > 1]:
        raise ValueError(f"Expected each name to belong to just one of {keys}, but {shared[0]!r} is shared")


class PictureTask(Task, frozen=True, kw_only=True):
    pictures: Pictures

    def __post_init__(self) -> None:
        _check_names(self.pictures, "`pictures`")

    @property
    def scale(self) -> Scale:
        return Scale("missed", len(self.pictures))

    @property
    def needs_sight(self) -> bool:
        return True


class Naming(PictureTask, frozen=True, kw_only=True, tag="naming"):
    """All the pictures are on the screen at once."""

    @property
    def scale(self) -> Scale:
        return Scale("seconds", self.limit_s)


class Recall(PictureTask, frozen=True, kw_only=True, tag="recall"):
    """The pictures stay off the screen while the person answers."""

    show_after_s: Seconds = 0.0
    """How long they are shown again afterwards, to be learnt."""


class Recognition(PictureTask, frozen=True, kw_only=True, tag="recognition"):
    distractors: Pictures

    def __post_init__(self) -> None:
        _check_names((*self.pictures, *self.distractors), "`pictures` and `distractors`")

    @property
    def mixed(self) -> tuple[Picture, ...]:
        """What is on the screen: targets and distractors, shuffled the same way every time."""
        everything = (*self.pictures, *self.distractors)
        return tuple(sorted(everything, key=lambda one: zlib.crc32(f"{one.emoji}{one.names}".encode())))


class Orientation(Task, frozen=True, kw_only=True, tag="orientation"):
    asks: Literal["year", "month", "time"]

    @property
    def scale(self) -> Scale:
        return Scale("errors", 1)


class Address(Task, frozen=True, kw_only=True, tag="address"):
    text: Text
    """Played before each try at learning it, and never shown."""
    parts: Annotated[tuple[Texts, ...], Meta(min_length=1, max_length=50)]
    """Each part's usual spelling, then others that sound the same."""

    @property
    def scale(self) -> Scale:
        return Scale("errors", len(self.parts))


class Description(Task, frozen=True, kw_only=True, tag="description"):
    scene: Annotated[tuple[Placed, ...], Meta(min_length=1, max_length=200)]
    """Drawn in order on a 4:3 canvas. A site's own picture is a scene of one."""

    @property
    def scale(self) -> Scale:
        if named := sum(bool(picture.names) for picture in self.scene):
            return Scale("units", named)
        return Scale("words", 5 * self.limit_s)  # Faster than anyone speaks.

    @property
    def needs_sight(self) -> bool:
        return True


Subtest = (
    Story
    | Fluency
    | Sequence
    | Counting
    | Naming
    | Recall
    | Recognition
    | Orientation
    | Address
    | Description
)


def pictures_in(subtest: Subtest) -> tuple[Picture, ...]:
    """Every picture that the subtest may put on the screen."""
    if isinstance(subtest, Recognition):
        return subtest.mixed
    if isinstance(subtest, Description):
        return subtest.scene
    return subtest.pictures if isinstance(subtest, PictureTask) else ()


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
    stop_when_clear: bool = False
    """The picture and attention tasks at its end are left out once the estimated total is in one group."""
