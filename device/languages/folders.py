"""Where a language keeps its wording, word lists and stimuli."""

import re
from pathlib import Path

FOLDER = Path(__file__).parent
SUBTESTS = "subtests"


def language_file(language: str, name: str) -> Path | None:
    """None if the language has no such file or folder."""
    path = FOLDER / language / name
    return path if re.fullmatch(r"\w+", language) and path.exists() else None


def language_text(language: str, name: str) -> str:
    """Empty if the language has no such file."""
    return path.read_text("utf-8") if (path := language_file(language, name)) else ""


def builtin_languages() -> tuple[str, ...]:
    """Those in which a whole screening can be given."""
    return tuple(sorted(path.parent.name for path in FOLDER.glob(f"*/{SUBTESTS}")))
