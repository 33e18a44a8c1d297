"""Assesses stored screenings afresh, by this voxcog's rules and perhaps by a mended protocol."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from ...models.errors import VoxcogError
from ..hearing.hear import with_edges
from ..protocols.loader import load_protocol
from ..records.evidence import Answer
from ..records.result import Level, Result
from ..scoring.review import reassess
from ..store.combining import guessed_in, with_key
from ..store.store import Store
from ..store.uniting import models_in


class Rescored(NamedTuple):
    participant: str
    screening_id: str
    before: Level
    after: Level


def rescore(
    store: Store,
    person_id: str | None = None,
    bundle_folder: Path | None = None,
    protocol: str | Path | None = None,
) -> list[Rescored]:
    """Everyone's, or one person's. Each whose result differs gets a new revision, and is listed.

    With a `protocol`, only the screenings of a protocol of its name are rescored, by its keys and norms.
    """
    models_for, load, changed = models_in(bundle_folder), cache(load_protocol), []
    entries = store.entries_of(person_id) if person_id else list(store.all_entries())
    if protocol:
        name = load(protocol, store.site.language).name
        if not (named := [one for one in entries if one.summary.protocol == name]):
            others = ", ".join(sorted({one.summary.protocol for one in entries}))
            raise VoxcogError(f"No screening has a protocol named {name}. They have: {others or 'none'}.")
        entries = named
    for entry in entries:
        with store.database.transaction():
            before = store.result(entry.id)
            after, own = _with_edges(before, store), before.protocol
            if protocol:
                # A memory task that started again was given in another form, and keeps that form's key.
                keys, spoilt = load(protocol, own.language, own.form), before.evidence.interrupted
                subtests = (
                    own.subtest(one.name) if (one.of or one.name) in spoilt else one for one in keys.subtests
                )
                after = with_key(after, replace(keys, subtests=tuple(subtests)), guessed_in(before))
            if (after := reassess(after, models_for(own.language))) != before:
                store.save_mended(after)
                after = store.result(entry.id)
                if before.outcome.level != after.outcome.level:
                    store.mark_unread(entry.id)
                changed.append(
                    Rescored(entry.participant, entry.id, before.outcome.level, after.outcome.level)
                )
    return changed


def _with_edges(result: Result, store: Store) -> Result:
    """Format 1 kept nothing of a recording's ends or its contour, so its file is looked at again."""

    def looked_at(answer: Answer) -> Answer:
        if answer.edges_unknown and answer.hearing and (samples := store.audio(answer.id)) is not None:
            return replace(with_edges(result.subtest(answer.subtest), answer, samples), edges_unknown=False)
        return answer

    return replace(
        result, evidence=replace(result.evidence, answers=tuple(map(looked_at, result.evidence.answers)))
    )
