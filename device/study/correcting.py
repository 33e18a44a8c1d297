"""Makes a table of corrections, all of them or none."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, cast, get_args

from ...models.speech import Span, Word
from ..hearing.typed.lines import marks, plain
from ..hearing.typed.words import without_notes
from ..records.corrections import Change, Correction, Credit, Exclusion, Insertion, Rewording, Ruling, Undo
from ..records.result import Level, Result, ScoredAnswer
from ..records.scores import Missing
from ..scoring.review import CorrectionError, correct
from ..store.store import Store
from ..store.uniting import models_in
from .importing.visits import COLUMN_ALIASES, read_excerpt
from .naming import cell_text, entry_for
from .tables import Row, column_name, read_table, refuse_problems

ALIASES = COLUMN_ALIASES | dict.fromkeys(("reviewer", "corrected_by", "rater"), "by")
FLAGS = {
    **dict.fromkeys(("1", "yes", "y", "true", "ja", "wahr"), True),
    **dict.fromkeys(("0", "no", "n", "false", "nein", "falsch"), False),
}


class Corrected(NamedTuple):
    participant: str
    screening_id: str
    corrections: int
    before: Level
    after: Level


def load_corrections(
    store: Store, table: Path, by: str = "", bundle_folder: Path | None = None, dry_run: bool = False
) -> list[Corrected]:
    """Each screening that changes gets one new revision. A row that has been made already is passed over."""
    models_for, problems = models_in(bundle_folder), []
    rows = read_table(table, ["subtest"], ALIASES).rows
    changed: dict[str, tuple[str, Result, Result]] = {}
    with store.database.transaction():
        for row in rows:
            try:
                if not (entry := entry_for(row, store)):
                    raise ValueError("the store has no such screening")
                before, result = (
                    changed[entry.id][1:] if entry.id in changed else [store.result(entry.id)] * 2
                )
                if correction := _correction(row, result, by):
                    after = correct(result, [correction], models_for(result.protocol.language))
                    changed[entry.id] = entry.participant, before, after
            except (ValueError, CorrectionError) as error:
                problems.append((row.number, str(error).rstrip(".")))
        refuse_problems(table, problems)
        for _, _, after in () if dry_run else changed.values():
            store.save_result(after)
    return [
        Corrected(
            who,
            id_,
            len(after.corrections) - len(before.corrections),
            before.outcome.level,
            after.outcome.level,
        )
        for id_, (who, before, after) in changed.items()
    ]


def _correction(row: Row, result: Result, by: str) -> Correction | None:
    """Raises ValueError, worded for a person."""
    if row.overflows:
        raise ValueError("it has more cells than the header")
    if any(one.id == row["correction"] for one in result.corrections):  # It is from the exported log.
        return None
    if not (
        answer := next(
            (one for one in result.answers if column_name(one.name) == column_name(row["subtest"])), None
        )
    ):
        raise ValueError(f'its screening has no subtest "{row["subtest"]}"')
    standing = [one.change for one in result.evidence.standing_corrections(answer.name)]
    if not (change := _change(row, answer, standing, result)):
        return None
    if not (by := cell_text(row["by"]) or by):
        raise ValueError("nobody is named for it. Add a by column, or give --by")
    return Correction(subtest=answer.name, change=change, by=by)


def _change(row: Row, answer: ScoredAnswer, standing: Sequence[Change], result: Result) -> Change | None:
    span, said = read_excerpt(row).span, cell_text(row["said"])
    kinds = [name for name in ("score", "item", "heard", "undoes") if row[name]]
    if len(kinds) > 1 or not (kinds or span or said):
        raise ValueError(
            "it needs just one of: score; item and credited; heard and said; start and end; undoes"
        )
    if without_notes(said).split() != said.split() or said.casefold() in marks("blank"):
        raise ValueError(
            f'said is "{said[:60]}". Write only spoken words, or set a score such as could_not_hear'
        )
    change: Change
    if row["score"]:
        is_status = column_name(row["score"]) in get_args(Missing)
        if not is_status and row.decimal("score") is None:
            raise ValueError(
                f'score is "{row["score"]}". Write a number, or one of {", ".join(get_args(Missing))}'
            )
        change = Ruling(cast(Missing, column_name(row["score"])) if is_status else row.decimal("score") or 0)
        return None if [one for one in standing if isinstance(one, Ruling)][-1:] == [change] else change
    if row["item"]:
        return _credit(row, answer)
    if row["heard"]:
        return _rewording(cell_text(row["heard"]), said, span, answer, standing)
    if row["undoes"]:
        change = Undo(row["undoes"])
        return None if any(one.change == change for one in result.corrections) else change
    if span and not (answer.hearing and answer.hearing.timed):
        raise ValueError("its answer has no times, so start and end mean nothing in it")
    if span and answer.hearing and span.start_s >= answer.hearing.duration_s:
        raise ValueError(
            f"its answer lasts {answer.hearing.duration_s:.1f} s. Times count from the answer's own start"
        )
    if span and answer.hearing:
        span = Span(span.start_s, min(span.end_s, answer.hearing.duration_s))
        change = Insertion(span, said) if said else Exclusion(span)
        return None if change in standing else change
    return _rewording(answer.hearing.text if answer.hearing else "", said, None, answer, standing)


def _credit(row: Row, answer: ScoredAnswer) -> Credit | None:
    items, label = answer.score.items, cell_text(row["item"])
    if (credited := FLAGS.get(row["credited"].casefold())) is None:
        raise ValueError(f'credited is "{row["credited"]}". Write 1 or 0')
    places = [at for at, item in enumerate(items) if plain(item.label) == plain(label)]
    if position := row.decimal("position"):
        places = [at for at in places if at + 1 == position]
    if len(places) != 1:
        problem = (
            "is there more than once. Give its position, as in items.csv"
            if places
            else "is not among its items"
        )
        raise ValueError(f'"{label}" {problem}')
    item = items[places[0]]
    return None if item.reviewed and item.credited == credited else Credit.of(items, places[0], credited)


def _rewording(
    heard: str, said: str, span: Span | None, answer: ScoredAnswer, standing: Sequence[Change]
) -> Change | None:
    def spelt(words: Sequence[Word]) -> list[str]:
        return [plain(word.text) for word in words]

    words, wanted = answer.hearing.words if answer.hearing else (), [plain(word) for word in heard.split()]
    made = (one for one in standing if isinstance(one, Rewording | Insertion) and one.text == said)
    if any(
        wanted in (spelt(getattr(one, "words", ())), [plain(word) for word in said.split()]) for one in made
    ):
        return None
    if not wanted:
        return Insertion(
            Span(0, answer.hearing.duration_s if answer.hearing and answer.hearing.timed else 1), said
        )
    runs = (words[at : at + len(wanted)] for at in range(len(words)))
    found = [run for run in runs if spelt(run) == wanted and (not span or span.overlap_s(run[0].span))]
    if len(found) != 1:
        problem = (
            "more than once. Add the words beside it, or its start and end"
            if found
            else "nowhere in its answer"
        )
        raise ValueError(f'"{heard[:60]}" was heard {problem}')
    return Rewording(found[0], said)
