"""Something to tell a person, kept as a code so that it can be worded in any language when it is shown."""

from msgspec import Struct


class Message(Struct, frozen=True, omit_defaults=True):
    code: str
    arguments: "tuple[tuple[str, Argument], ...]" = ()


Argument = str | int | float | Message | tuple[Message, ...]


def message(code: str, /, **arguments: Argument) -> Message:
    return Message(code, tuple(arguments.items()))


def verbatim(text: str) -> Message:
    """Text that has no translation, such as the operating system's."""
    return message("verbatim", text=text)
