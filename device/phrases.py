"""Wording kept as data: a folder with one TOML file for each language."""

import re
import tomllib
from functools import cache
from pathlib import Path

TRANSLATIONS = Path(__file__).with_name("translations")
BLANK = "{}"
_SENTENCE_END = re.compile(r"(\.(?: |$))")


def wording_file(folder: Path, language: str) -> Path:
    """A language that has no file gets English."""
    path = folder / f"{language}.toml"
    return path if path.is_file() else folder / "en.toml"


class Phrases:
    """`say("table.key", name=...)`"""

    def __init__(self, folder: Path, language: str) -> None:
        path = wording_file(folder, language)
        self.language = path.stem
        self._tables = _tables(path)

    def __call__(self, key: str, /, **values: object) -> str:
        table, name = key.split(".")
        return self._tables[table][name].format(**values)

    def term(self, english: str) -> str:
        return translated(english, self.language)


def translated(english: str, language: str) -> str:
    """Reasons, notes and errors are made and stored in English. A sentence with no translation stays so."""
    if not (known := _translations(language)):
        return english
    return "".join(_sentence(piece, known) for piece in _SENTENCE_END.split(english))


def _sentence(english: str, known: dict[str, str]) -> str:
    if english in known:
        return known[english]
    # Those that begin with words come first, since a leading blank would swallow an outer sentence.
    for key in sorted((key for key in known if BLANK in key), key=lambda key: key.startswith(BLANK)):
        if match := re.fullmatch("(.+?)".join(map(re.escape, key.split(BLANK))), english):
            return known[key].format(*(_sentence(value, known) for value in match.groups()))
    return english


@cache
def _translations(language: str) -> dict[str, str]:
    path = TRANSLATIONS / f"{language}.toml"
    return tomllib.loads(path.read_text("utf-8")) if path.is_file() else {}


@cache
def _tables(path: Path) -> dict[str, dict[str, str]]:
    return tomllib.loads(path.read_text("utf-8"))
