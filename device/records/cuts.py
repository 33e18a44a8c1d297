"""The part of a longer file that holds one answer."""

from msgspec import Struct

from ...models.messages import Message, message
from ...models.speech import Span


class Excerpt(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a user says of it. Whatever is left empty is read from the file."""

    span: Span | None = None
    speaker: str = ""
    """A transcript's name for the person."""
    gem: str = ""
    """One of the tasks that a CHAT file marks."""


WHOLE = Excerpt()


class Cut(Struct, frozen=True, kw_only=True, omit_defaults=True):
    span: Span
    """In the file."""
    file_s: float = 0.0
    """How long all of that is."""
    examiner: tuple[Span, ...] = ()
    """Where within that the examiner speaks, in the file's time too. It is not heard."""
    stated: bool = False
    """A table or a TextGrid gave it, so nothing was guessed."""
    doubt: Message | None = None
    """Why it may not be this subtest's answer. It then has no score."""

    @property
    def note(self) -> Message:
        start, end = (
            f"{int(at_s // 60)}:{int(at_s % 60):02}" for at_s in (self.span.start_s, self.span.end_s)
        )
        return message("given-cut", start=start, end=end)
