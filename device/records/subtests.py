"""Each kind of subtest: its keys in a TOML file, and how it is given. `scoring.kinds` marks its answers."""

import math
import zlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, ClassVar, Literal

from msgspec import Meta, Struct, field

from .classifications import Topic
from .stimuli import Cue, Exhibit, Picture, Pictures, Placed, Record, Spoken, Text, Texts, one_word

Seconds = Annotated[float, Meta(ge=0, le=3600)]
Domain = Literal["memory", "orientation", "attention", "report"]
"""Attention includes fluency and the other tasks of speed and language. A report is a questionnaire's."""
Unit = Literal[
    "units",
    "animals",
    "correct",
    "errors",
    "missed",
    "seconds",
    "words",
    "points",
    "percent",
    "digits",
    "intrusions",
]


class Scale(Struct, frozen=True):
    """What a score counts, and the most that it can be. The least is always zero."""

    unit: Unit
    most: float

    @property
    def higher_is_better(self) -> bool:
        return self.unit not in ("errors", "missed", "seconds", "points", "intrusions")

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
    is_questionnaire: ClassVar[bool] = False
    """It is answered by touch, and may be left out at no cost."""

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
    def all_spoken(self) -> tuple[Spoken, ...]:
        cued = (one for cue in self.cues for one in cue.spoken)
        return (*self.spoken.values(), *cued, *map(one_word, self.to_read))

    @property
    def cues(self) -> tuple[Cue, ...]:
        """For a task that is asked, and answered, one piece at a time."""
        return ()

    @property
    def follows(self) -> str:
        """The subtest that must have a score over 0, or this one is not asked."""
        return ""

    @property
    def to_read(self) -> tuple[str, ...]:
        """Words that are shown one at a time and read aloud, before the answer."""
        return ()

    def sign_at(self, score: float | None) -> "Sign | None":
        """What a questionnaire's score shows."""
        return None

    def score_of(self, choices: Sequence[int | None]) -> float | None:
        """Of a questionnaire's answers, each the index of an option."""
        return None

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
    strict: tuple[Text, ...] = ()
    """Those of the units that need every one of their words of content."""
    limit_s: Annotated[float, Meta(gt=0, le=600)] = 120.0

    domain = "memory"
    is_free_speech = True

    def __post_init__(self) -> None:
        if unknown := [unit for unit in self.strict if unit not in self.units]:
            raise ValueError(f"Expected each of `strict` in `units`, which lacks {unknown[0]!r}")

    @property
    def scale(self) -> Scale:
        return Scale("units", len(self.units))

    def topic(self, delay_s: float | None = None) -> Topic:
        return Topic("story", self.text, bool(self.of), delay_s)


class Fluency(Task, frozen=True, kw_only=True, tag="fluency"):
    category: Text = "animals"
    members: Annotated[tuple[Text | Texts, ...], Meta(max_length=5000)] = ()
    """Of any other category: each a name, or its usual name and then its others."""
    letter: Annotated[str, Meta(pattern=r"^[^\W\d_]?$")] = ""
    """In place of a category: any word that starts with it."""
    not_counted: tuple[Text, ...] = ()
    """Words with that letter that are only ever names."""
    reminder: str = ""
    """Spoken at most once, after `reminder_after_s` of silence."""
    reminder_after_s: Seconds = 15.0
    norms: Literal["nhanes", "tombaugh", "uds3", "none"] = "tombaugh"

    is_free_speech = runs_whole_time = True

    def __post_init__(self) -> None:
        if self.letter and (self.members or self.category != "animals"):
            raise ValueError("Expected either `letter` or `category`")
        if bool(self.members) == (self.category == "animals"):
            raise ValueError("Expected a `category` other than animals together with its `members`")

    @property
    def is_animals(self) -> bool:
        return not (self.letter or self.members)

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
        # The tops of the UDS-3 form's ranges.
        return Scale("animals" if self.is_animals else "words", 40 if self.letter else 77)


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

    measure: Literal["seconds", "correct"] = "seconds"

    teaches_exhibit = True

    @property
    def exhibit(self) -> Exhibit:
        return Exhibit(pictures=self.pictures)

    @property
    def scale(self) -> Scale:
        return Scale(self.measure, self.limit_s if self.measure == "seconds" else len(self.pictures))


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
    asks: Literal["year", "month", "time", "weekday", "date", "place"]
    accepted: tuple[Text, ...] = ()
    """The right answers, where it asks for the place."""

    domain = "orientation"

    def __post_init__(self) -> None:
        if bool(self.accepted) != (self.asks == "place"):
            raise ValueError('Expected `accepted` together with asks = "place", and only then')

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


class ListTask(Task, frozen=True, kw_only=True):
    words: Annotated[tuple[Text, ...], Meta(min_length=2, max_length=50)]

    domain = "memory"

    def __post_init__(self) -> None:
        _check_different(self.words, "`words`")


def _check_different(words: Sequence[str], keys: str) -> None:
    if twice := [word for word, count in Counter(map(str.casefold, words)).items() if count > 1]:
        raise ValueError(f"Expected each only once in {keys}, but {twice[0]!r} is there twice")


class WordList(ListTask, frozen=True, kw_only=True, tag="words"):
    """One learning trial of a list, or its recall after a delay."""

    order: tuple[int, ...] = ()
    """With `of`, it makes a further trial: the words' places, from 1, as they are shown this time."""
    norms: Literal["nhanes", "none"] = "none"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.order and sorted(self.order) != list(range(1, len(self.words) + 1)):
            raise ValueError(f"Expected each number from 1 to {len(self.words)} once in `order`")

    @property
    def to_read(self) -> tuple[str, ...]:
        return tuple(self.words[place - 1] for place in self.order) or (() if self.of else self.words)

    @property
    def needs_sex(self) -> bool:
        return self.norms == "nhanes"

    @property
    def scale(self) -> Scale:
        return Scale("correct", len(self.words))


class WordRecognition(ListTask, frozen=True, kw_only=True, tag="word_recognition"):
    """Yes or no to each word of a list, and to as many others."""

    foils: Annotated[tuple[Text, ...], Meta(min_length=1, max_length=50)]

    def __post_init__(self) -> None:
        _check_different((*self.words, *self.foils), "`words` and `foils`")

    @property
    def mixed(self) -> tuple[str, ...]:
        """Shuffled the same way every time."""
        return tuple(sorted((*self.words, *self.foils), key=lambda word: zlib.crc32(word.encode())))

    @property
    def cues(self) -> tuple[Cue, ...]:
        return tuple(Cue((one_word(word),), shown=word) for word in self.mixed)

    @property
    def gains_from_practice(self) -> bool:
        return True

    @property
    def scale(self) -> Scale:
        return Scale("correct", len(self.words) + len(self.foils))


class NumberSpan(Task, frozen=True, kw_only=True, tag="span"):
    """It ends once every trial of one length has been failed."""

    trials: Annotated[
        tuple[Annotated[str, Meta(pattern=r"^[0-9]( [0-9]){0,19}$")], ...], Meta(min_length=1, max_length=50)
    ]
    """Each is digits with spaces between them, and none is shorter than the one before."""
    backward: bool = False
    norms: Literal["uds3", "none"] = "none"

    def __post_init__(self) -> None:
        if list(map(len, self.trials)) != sorted(map(len, self.trials)):
            raise ValueError("Expected `trials` from the shortest to the longest")
        _check_different(self.trials, "`trials`")

    @property
    def cues(self) -> tuple[Cue, ...]:
        return tuple(Cue(tuple(map(one_word, trial.split()))) for trial in self.trials)

    @property
    def needs_sex(self) -> bool:
        return self.norms == "uds3"

    @property
    def scale(self) -> Scale:
        return Scale("correct", len(self.trials))


Sign = Literal["sudden_onset", "low_mood", "other_language", "poor_hearing", "decline"]


class Questionnaire(Task, frozen=True, kw_only=True, tag="questionnaire"):
    items: Annotated[tuple[Text, ...], Meta(min_length=1, max_length=50)]
    options: Annotated[tuple[Text, ...], Meta(min_length=2, max_length=9)]
    """Each is worth a point more than the one before."""
    first_points: Annotated[int, Meta(ge=0)] = 0
    averaged: bool = False
    stem: str = ""
    """It goes before each item."""
    only_if: str = ""
    """The earlier questionnaire that must have a score over 0."""
    offer: str = ""
    """It is for a relative, and this asks whether one is there. Its items are shown, and not spoken."""
    shows: Sign | None = None
    shows_from: float = 0.0
    credit: str = ""

    domain = "report"
    is_questionnaire = True

    def __post_init__(self) -> None:
        if self.shows and self.shows_from <= self.first_points * (1 if self.averaged else len(self.items)):
            raise ValueError("Expected `shows_from` with `shows`, and above the least score")

    @property
    def follows(self) -> str:
        return self.only_if

    @property
    def questions(self) -> tuple[str, ...]:
        return tuple(f"{self.stem} {item}".strip() for item in self.items)

    @property
    def all_spoken(self) -> tuple[Spoken, ...]:
        return (*self.spoken.values(), *map(Spoken, (self.offer,) if self.offer else self.questions))

    @property
    def needs_sight(self) -> bool:
        return True

    @property
    def scale(self) -> Scale:
        most = self.first_points + len(self.options) - 1
        return Scale("points", most if self.averaged else most * len(self.items))

    def sign_at(self, score: float | None) -> Sign | None:
        return self.shows if score is not None and score >= self.shows_from else None

    def score_of(self, choices: Sequence[int | None]) -> float | None:
        """A mean may lack an item in eight. A sum that lacks any counts only if it already shows its sign."""
        points = [self.first_points + choice for choice in choices if choice is not None]
        if self.averaged:
            return round(sum(points) / len(points), 2) if 8 * len(points) >= 7 * len(self.items) else None
        is_enough = len(points) == len(self.items) or (self.shows and sum(points) >= self.shows_from)
        return sum(points) if is_enough else None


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
    | WordList
    | WordRecognition
    | NumberSpan
    | Questionnaire
)
