"""Wording kept as data: a folder with one TOML file for each language."""

import tomllib
from functools import cache
from pathlib import Path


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
        """A note or label that is stored in English, from the table `terms` if it is there."""
        return self._tables["terms"].get(english, english.replace("_", " "))


@cache
def _tables(path: Path) -> dict[str, dict[str, str]]:
    return tomllib.loads(path.read_text("utf-8"))
