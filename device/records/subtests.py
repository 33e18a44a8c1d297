"""Each kind of subtest: its keys in a TOML file, and how it is given. `scoring.kinds` marks its answers."""

import math
import zlib
from collections import Counter
from pathlib import Path
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct, field

from .classifications import Topic
from .stimuli import Exhibit, Picture, Pictures, Placed, Record, Spoken, Text, Texts

Seconds = Annotated[float, Meta(ge=0, le=3600)]
Domain = Literal["memory", "orientation", "attention"]
"""Attention includes fluency and the other tasks of speed and language."""
Unit = Literal["units", "animals", "correct", "errors", "missed", "seconds", "words"]


class Scale(Struct, frozen=True):
    """What a score counts, and the most that it can be. The least is always zero."""

    unit: Unit
    most: float

    @property
    def higher_is_better(self) -> bool:
        return self.unit not in ("errors", "missed", "seconds")

    @property
    def perfect(self) -> float:
        return self.most if self.higher_is_better else 0

    @property
    def poorest(self) -> float:
        return self.most - self.perfect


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
    recordings: dict[Literal["instruction", "question", "again", "text", "reminder"], str] = field(
        default_factory=dict
    )
    """A site's own audio files, by the key whose text they speak. The loader makes the paths absolute."""

    domain: ClassVar[Domain] = "attention"
    is_free_speech: ClassVar[bool] = False
    is_rehearsed: ClassVar[bool] = False
    """Its stimulus is played again before each try."""
    runs_whole_time: ClassVar[bool] = False
    """It lasts exactly `limit_s`, however long the silences are."""
    is_silent_work: ClassVar[bool] = False
    """Silence is part of the task, as in counting or searching, and so does not end it."""
    teaches_exhibit: ClassVar[bool] = False
    """What it shows is asked for later."""

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def label(self) -> str:
        return self.title or self.name

    @property
    def scale(self) -> Scale:
        raise NotImplementedError

    @property
    def item_count(self) -> int:
        """How many items a whole, right answer has."""
        return round(self.scale.most)

    @property
    def is_timed(self) -> bool:
        return self.scale.unit == "seconds"

    @property
    def gains_from_practice(self) -> bool:
        return self.runs_whole_time or self.is_timed

    @property
    def spoken(self) -> dict[str, Spoken]:
        """By key. `instruction`, `text` (never shown) and `question` are played in that order."""
        texts = {
            key: getattr(self, key, "") for key in ("instruction", "question", "again", "text", "reminder")
        }
        recordings = {str(key): file for key, file in self.recordings.items()}
        wanted = (key for key, text in texts.items() if text and not (key == "text" and self.of))
        return {key: Spoken(texts[key], recordings.get(key, "")) for key in wanted}

    @property
    def exhibit(self) -> Exhibit | None:
        return None

    @property
    def all_pictures(self) -> tuple[Picture, ...]:
        return (*self.exhibit.pictures, *self.exhibit.scene) if self.exhibit else ()

    @property
    def needs_sight(self) -> bool:
        return bool(self.exhibit or self.all_pictures)

    @property
    def ready_sign(self) -> str:
        """Shown while the person gets ready."""
        return ""

    @property
    def remind_after_s(self) -> float:
        return math.inf

    @property
    def second_showing_s(self) -> float:
        """How long its pictures are shown after the answer."""
        return 0.0

    @property
    def needs_sex(self) -> bool:
        """Its norm does."""
        return False

    def topic(self, delay_s: float | None = None) -> Topic | None:
        """None if it has no speech to classify."""
        return None


class Story(Task, frozen=True, kw_only=True, tag="story"):
    text: Text
    """Played once and never shown."""
    units: Texts
    limit_s: Annotated[float, Meta(gt=0, le=600)] = 120.0

    domain = "memory"
    is_free_speech = True

    @property
    def scale(self) -> Scale:
        return Scale("units", len(self.units))

    def topic(self, delay_s: float | None = None) -> Topic:
        return Topic("story", self.text, bool(self.of), delay_s)


class Fluency(Task, frozen=True, kw_only=True, tag="fluency"):
    category: Literal["animals"] = "animals"
    reminder: str = ""
    """Spoken at most once, after `reminder_after_s` of silence."""
    reminder_after_s: Seconds = 15.0
    norms: Literal["tombaugh", "uds3", "none"] = "tombaugh"

    is_free_speech = runs_whole_time = True

    @property
    def item_count(self) -> int:
        return 10  # It has no key. So many make a list that nobody would mistake for anything else.

    @property
    def remind_after_s(self) -> float:
        return self.reminder_after_s

    @property
    def needs_sex(self) -> bool:
        return self.norms == "uds3"

    @property
    def scale(self) -> Scale:
        return Scale("animals", 77)  # The top of the UDS-3 form's range.


class Series(Task, frozen=True, kw_only=True, tag="sequence"):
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

    is_rehearsed = True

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
    def item_count(self) -> int:
        return len(self.expected)

    @property
    def exhibit(self) -> Exhibit | None:
        return Exhibit(rows=self.shown) if self.shown else None


class Counting(Task, frozen=True, kw_only=True, tag="counting"):
    shown: Annotated[tuple[str, ...], Meta(min_length=1, max_length=50)]
    """Rows of symbols, with spaces between them."""
    target: str

    is_silent_work = True

    def __post_init__(self) -> None:
        if not 0 < self.count < 100:
            raise ValueError("Expected `target` 1 to 99 times in `shown`, with spaces between the symbols")

    @property
    def count(self) -> int:
        return sum(row.split().count(self.target) for row in self.shown)

    @property
    def item_count(self) -> int:
        return 1

    @property
    def exhibit(self) -> Exhibit:
        return Exhibit(rows=self.shown)

    @property
    def ready_sign(self) -> str:
        return self.target

    @property
    def scale(self) -> Scale:
        return Scale("seconds", self.limit_s)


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
    def item_count(self) -> int:
        return len(self.pictures)


class PictureNaming(PictureTask, frozen=True, kw_only=True, tag="naming"):
    """All the pictures are on the screen at once."""

    teaches_exhibit = True

    @property
    def exhibit(self) -> Exhibit:
        return Exhibit(pictures=self.pictures)

    @property
    def scale(self) -> Scale:
        return Scale("seconds", self.limit_s)


class Recall(PictureTask, frozen=True, kw_only=True, tag="recall"):
    """The pictures stay off the screen while the person answers."""

    show_after_s: Seconds = 0.0
    """How long they are shown again afterwards, to be learnt."""

    domain = "memory"

    @property
    def all_pictures(self) -> tuple[Picture, ...]:
        return self.pictures

    @property
    def second_showing_s(self) -> float:
        return self.show_after_s


class Recognition(PictureTask, frozen=True, kw_only=True, tag="recognition"):
    distractors: Pictures

    domain = "memory"
    is_silent_work = True

    @property
    def exhibit(self) -> Exhibit:
        return Exhibit(pictures=self.mixed)

    def __post_init__(self) -> None:
        _check_names((*self.pictures, *self.distractors), "`pictures` and `distractors`")

    @property
    def mixed(self) -> tuple[Picture, ...]:
        """What is on the screen: targets and distractors, shuffled the same way every time."""
        everything = (*self.pictures, *self.distractors)
        return tuple(sorted(everything, key=lambda one: zlib.crc32(f"{one.emoji}{one.names}".encode())))


class Orientation(Task, frozen=True, kw_only=True, tag="orientation"):
    asks: Literal["year", "month", "time"]

    domain = "orientation"

    @property
    def scale(self) -> Scale:
        return Scale("errors", 1)


class Address(Task, frozen=True, kw_only=True, tag="address"):
    text: Text
    """Played before each try at learning it, and never shown."""
    parts: Annotated[tuple[Texts, ...], Meta(min_length=1, max_length=50)]
    """Each part's usual spelling, then others that sound the same."""

    domain = "memory"
    is_rehearsed = True

    @property
    def scale(self) -> Scale:
        return Scale("errors", len(self.parts))


class Description(Task, frozen=True, kw_only=True, tag="description"):
    scene: Annotated[tuple[Placed, ...], Meta(min_length=1, max_length=200)]
    """Drawn in order on a 4:3 canvas. A site's own picture is a scene of one."""

    is_free_speech = True

    @property
    def exhibit(self) -> Exhibit:
        return Exhibit(scene=self.scene)

    def topic(self, delay_s: float | None = None) -> Topic:
        return Topic("picture", " ".join(one.emoji or Path(one.file).name for one in self.scene))

    @property
    def scale(self) -> Scale:
        if named := sum(bool(picture.names) for picture in self.scene):
            return Scale("units", named)
        return Scale("words", 5 * self.limit_s)  # Faster than anyone speaks.


Subtest = (
    Story
    | Fluency
    | Series
    | Counting
    | PictureNaming
    | Recall
    | Recognition
    | Orientation
    | Address
    | Description
)
