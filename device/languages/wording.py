"""Words messages from a language's Fluent files. A language that has none gets English."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from msgspec import Struct

from ...models.errors import VoxcogError
from ...models.messages import Argument, Message
from .folders import language_file, language_text

if TYPE_CHECKING:
    from fluent.runtime import FluentBundle

FILES = (
    "person.ftl",
    "page.ftl",
    "outcome.ftl",
    "messages.ftl",
    "reports.ftl",
    "staff.ftl",
    "platform.ftl",
    "study.ftl",
)
"""Each is parsed only when those before it lack a code, which keeps the first screen quick."""
LONGEST_ARGUMENT = 2400  # Fluent refuses one of over 2,500 characters.


class Card(Struct, frozen=True):
    """One of the person's screens."""

    headline: str
    text: str
    """Spoken and shown."""
    options: dict[str, str]
    """Button labels by key."""


class Wording:
    """`say("code", name=...)` or `say(message)`. In a code, spaces and underscores stand for dashes."""

    def __init__(self, language: str) -> None:
        self.language = language if language_file(language, FILES[0]) else "en"

    def __call__(self, what: str | Message | None, /, **arguments: object) -> str:
        if what is None:
            return ""
        code, given = (what, arguments) if isinstance(what, str) else (what.code, dict(what.arguments))
        return _format(self.language, code, **{name: self._argument(value) for name, value in given.items()})[
            ""
        ]

    def card(self, name: str, by_hand: bool = False) -> Card:
        """Someone who answers `by_hand`, with a finger or a mouse, is not told of the space bar."""
        parts = dict(_format(self.language, f"card-{name}", by="hand" if by_hand else "space"))
        return Card(parts.pop("headline", ""), parts.pop(""), parts)

    def spoken_lines(self) -> tuple[str, ...]:
        """The text of every card, for export to render as speech."""
        lines = language_text(self.language, FILES[0]).splitlines()
        codes = (line.split()[0] for line in lines if line.startswith("card-"))
        return tuple(dict.fromkeys(self(code, by=by) for code in codes for by in ("space", "hand")))

    def _argument(self, value: Argument | object) -> object:
        if isinstance(value, Message):
            return self(value)
        if isinstance(value, tuple):
            return " ".join(map(self, value))
        if isinstance(value, int | float):
            return value
        text = str(value)
        return text if len(text) <= LONGEST_ARGUMENT else f"{text[:LONGEST_ARGUMENT]}…"


ENGLISH = Wording("en")


class WordedError(VoxcogError):
    """An error that a screen can show in its own language. Elsewhere it reads in English."""

    def __init__(self, what: Message | str) -> None:
        code = what if isinstance(what, Message) else None
        super().__init__(code.code if code else str(what), code)

    def __str__(self) -> str:
        return ENGLISH(self.code) if self.code else super().__str__()


@cache
def _bundle(language: str, name: str) -> "FluentBundle":
    from fluent.runtime import FluentBundle, FluentResource

    bundle = FluentBundle([language], use_isolating=False)
    bundle.add_resource(FluentResource(language_text(language, name)))
    return bundle


@lru_cache(maxsize=1000, typed=True)
def _format(own_language: str, code: str, /, **arguments: object) -> dict[str, str]:
    """The message's attributes, and its text under the empty key."""
    code = code.replace("_", "-").replace(" ", "-")
    for bundle in (_bundle(language, name) for language in (own_language, "en") for name in FILES):
        if bundle.has_message(code):
            found = bundle.get_message(code)
            parts = {"": found.value, **found.attributes}
            return {key: str(bundle.format_pattern(one, arguments)[0]) for key, one in parts.items() if one}
    raise LookupError(f"No language has the message {code}")
