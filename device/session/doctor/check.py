"""One line of the doctor's report."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from ....models.errors import VoxcogError, cause_of
from ....models.messages import Message
from ...languages.wording import WordedError


class Check(Struct, frozen=True):
    check: str
    status: Literal["ok", "warn", "fail"]
    message: Message
    """What was found and, unless it is ok, what to do."""


class DoubtError(WordedError):
    """Screenings can go ahead, but someone should see to this."""


def checked(name: str, look: Callable[[], Message]) -> Check:
    """`look` says what it found, or raises an error that says what to do."""
    try:
        return Check(name, "ok", look())
    except DoubtError as error:
        return Check(name, "warn", cause_of(error))
    except (VoxcogError, OSError) as error:
        return Check(name, "fail", cause_of(error))
