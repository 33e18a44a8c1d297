"""Assesses a table of raw scores, from tests that somebody else gave. Its columns are the protocol."""

import re
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from ...models.bundle import Bundle, Manifest
from ..protocols.loader import load_protocol, load_subtest
from ..records.evidence import Answer, Evidence
from ..records.protocol import Protocol
from ..records.result import Result
from ..records.subtests import Questionnaire, Subtest
from ..scoring.assess import assess
from ..scoring.models import ScoringModels
from ..scoring.norms.blessed import WEIGHTS
from .importing.visits import COLUMN_ALIASES, read_person
from .tables import MISSING_NUMBERS, Row, TableError, column_name, read_table

DETAILS = ("participant", "age", "schooling", "sex", "language")
NOT_SCORES = frozenset({"birth", "born", "visit", "study", "date", "onset", "education", "home", "postal"})
DERIVED = re.compile(r"words_(savings|intrusions)|letters|span_\w+_longest")
"""Of voxcog's own exports. They follow from other scores."""
"""With one of these, a column such as `birth_year` is not a misnamed subtest."""
LEARNING, TRIALS, MOST_LEARNT = "words_learning", ("words_1", "words_2", "words_3"), 30
LANGUAGES = {
    "english": "en",
    "german": "de",
    "deutsch": "de",
    "spanish": "es",
    "español": "es",
    "espanol": "es",
}


@dataclass(frozen=True)
class RawScores:
    rows: tuple[Row, ...]
    subtests: tuple[str, ...]
    ignored: tuple[str, ...]
    """Columns that are neither a subtest nor a detail of the person."""

    @classmethod
    def read(cls, path: Path) -> Self:
        known = [*(one.name for one in _all_subtests()), LEARNING]
        titles = {column_name(one.label): one.name for one in _all_subtests()}
        table = read_table(path, ["participant"], COLUMN_ALIASES | titles)
        ignored = tuple(name for name in table.columns if name not in (*known, *DETAILS))
        for name in ignored:
            # Leaving out a test that was failed could earn an all-clear.
            parts = (
                []
                if NOT_SCORES.intersection(name.split("_")) or DERIVED.fullmatch(name)
                else [name, *name.split("_")]
            )
            if close := [one for part in parts for one in get_close_matches(part, known, 1, 0.8)]:
                raise TableError(
                    f"{path} has a column {name}. If that is a subtest, such as {close[0]}, "
                    "give it that one's name; if not, remove it."
                )
        if LEARNING in table.columns and not set(TRIALS).isdisjoint(table.columns):
            raise TableError(f"{path} has both {LEARNING} and its single trials. Keep one or the other.")
        if not (subtests := tuple(name for name in known if name in table.columns)):
            raise TableError(f"{path} has no column that is named after a subtest: {', '.join(known)}.")
        return cls(table.rows, subtests, ignored)

    def assess(self, row: Row, default_language: str) -> Result:
        """Raises ValueError, worded for a person."""
        if row.overflows:
            raise ValueError("it has more cells than the header")
        language = row["language"].casefold()
        language = default_language if language in MISSING_NUMBERS else LANGUAGES.get(language, language)
        if not (code := re.fullmatch(r"([a-z]{2})([-_]\w+)?", language)):
            raise ValueError(f'language is "{row["language"]}". Write a two-letter code such as en')
        protocol, models = _protocol(self.subtests, code[1])
        row = _with_trials(row)
        answers = (
            Answer(subtest=one.name, raw_score=score)
            for one in protocol.subtests
            if (score := _raw_score(row, one)) is not None
        )
        return assess(
            protocol, read_person(row), Evidence(source="recordings", answers=tuple(answers)), models
        )


@cache
def _protocol(columns: tuple[str, ...], language: str) -> tuple[Protocol, ScoringModels]:
    """Every language's subtests have the same scales. Any Short Blessed item brings in the others."""
    has_rule = not WEIGHTS.keys().isdisjoint(columns)
    has_trials = not {LEARNING, *TRIALS}.isdisjoint(columns)
    full, wanted = load_protocol("full"), {*columns, *(WEIGHTS if has_rule else ()), *TRIALS * has_trials}
    subtests = (
        replace(
            one, language=language, of=one.of if one.of in wanted or one.name.startswith("words_") else ""
        )
        for one in _all_subtests()
        if one.name in wanted
    )
    protocol = replace(
        full, language=language, rule=full.rule if has_rule else "none", subtests=tuple(subtests)
    )
    return protocol, ScoringModels(Bundle(Path(), Manifest()), language)


@cache
def _all_subtests() -> tuple[Subtest, ...]:
    return (*load_protocol("full").subtests, load_subtest("vegetables"))


def _with_trials(row: Row) -> Row:
    """Only their sum counts, so it is shared out evenly."""
    if (total := row.decimal(LEARNING)) is None:
        return row
    if not 0 <= total <= MOST_LEARNT or total % 1:
        raise ValueError(f'{LEARNING} is "{row[LEARNING]}". Expected a whole number from 0 to {MOST_LEARNT}')
    shares = {name: str((int(total) + at) // len(TRIALS)) for at, name in enumerate(TRIALS)}
    return Row(row.number, {**row.cells, **shares})


def _raw_score(row: Row, subtest: Subtest) -> float | None:
    if isinstance(subtest, Questionnaire):
        return _questionnaire_score(row, subtest)
    if (score := row.decimal(subtest.name)) is None:
        return None
    scale = subtest.scale
    if score < 0 or (not subtest.is_timed and (score > scale.most or score % 1)):
        expected = (
            "seconds" if subtest.is_timed else f"a whole number from 0 to {scale.most:g} ({scale.unit})"
        )
        raise ValueError(f'{subtest.name} is "{row[subtest.name]}". Expected {expected}')
    return min(score, scale.most)


def _questionnaire_score(row: Row, subtest: Questionnaire) -> float | None:
    """A single question's answer may be written out."""
    options, cell = [one.casefold() for one in subtest.options], row[subtest.name].casefold()
    fitting = [at for at, one in enumerate(options) if cell in (one, one.partition(",")[0])]
    if len(subtest.items) == len(fitting) == 1:
        return subtest.score_of(fitting)
    least, most = subtest.score_of([0] * len(subtest.items)) or 0, subtest.scale.most
    if (score := row.decimal(subtest.name)) is not None and (
        not least <= score <= most or (score % 1 and not subtest.averaged)
    ):
        raise ValueError(f'{subtest.name} is "{row[subtest.name]}". Expected {least:g} to {most:g} points')
    return score
