"""Someone who is screened."""

import uuid
from typing import Literal

from msgspec import Struct, field


def new_id() -> str:
    """Random, so that two devices never collide, whatever their clocks say."""
    return uuid.uuid4().hex


class Person(Struct, frozen=True, kw_only=True):
    id: str = field(default_factory=new_id)
    name: str = ""
    code: str = ""
    """A study's participant id."""
    age_years: int | None = None
    schooling_years: int | None = None
    sex: Literal["female", "male"] | None = None
    consented: bool = False
    keeps_audio: bool = False
    """They agreed that their recordings are kept."""
