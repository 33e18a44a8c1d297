"""The app's wording for the person. It lives here so that export can render it as speech."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from ..phrases import wording_file

DATA = Path(__file__).parent


class Card(Struct, frozen=True, forbid_unknown_fields=True):
    """One screen."""

    headline: str
    text: str
    """Spoken and shown."""
    options: dict[str, str] = {}
    """Button labels by key. The space bar presses the first."""


class Guidance(Struct, frozen=True, forbid_unknown_fields=True):
    cards: dict[str, Card]
    labels: dict[str, str]
    """Shown, never spoken."""


@cache
def guidance(language: str) -> Guidance:
    return msgspec.toml.decode(wording_file(DATA, language).read_bytes(), type=Guidance)


def spoken_lines(language: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(card.text for card in guidance(language).cards.values()))
