"""What a subtest says and shows."""

from typing import Annotated

from msgspec import Meta, Struct

Text = Annotated[str, Meta(pattern=r"\w", max_length=20_000)]
Texts = Annotated[tuple[Text, ...], Meta(min_length=1, max_length=1000)]
Fraction = Annotated[float, Meta(ge=0, le=1)]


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


class Exhibit(Struct, frozen=True):
    """What is on the screen while the person answers. It has one of the three."""

    rows: tuple[str, ...] = ()
    pictures: tuple[Picture, ...] = ()
    scene: tuple[Placed, ...] = ()


class Spoken(Struct, frozen=True):
    text: str
    recording: str = ""
    """A site's own audio of it, to be played in place of a synthetic voice."""


def one_word(word: str) -> Spoken:
    """A synthetic voice swallows the end of a lone word before a full stop."""
    return Spoken(f"{word},")


class Cue(Struct, frozen=True):
    """One piece of a task, which has its own answer."""

    spoken: tuple[Spoken, ...]
    """One a second."""
    shown: str = ""
