"""Assesses stored screenings afresh, by this voxcog's rules."""

from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from ...models.bundle import Bundle
from ..records.result import Level
from ..scoring.models import ScoringModels
from ..scoring.review import reassess
from ..store.locations import default_bundle_folder
from ..store.store import Store


class Rescored(NamedTuple):
    participant: str
    screening_id: str
    before: Level
    after: Level


def rescore(store: Store, person_id: str | None = None, bundle_folder: Path | None = None) -> list[Rescored]:
    """Everyone's, or one person's. Each whose result differs gets a new revision, and is listed."""
    models_for = cache(partial(ScoringModels, Bundle.if_any(bundle_folder or default_bundle_folder())))
    changed = []
    for entry in store.all_entries():
        if person_id in (None, entry.person.id):
            before = store.result(entry.id)
            if (after := reassess(before, models_for(before.protocol.language))) != before:
                store.save_result(after)
                levels = before.outcome.level, after.outcome.level
                if levels[0] != levels[1]:
                    store.mark_unread(entry.id)
                changed.append(Rescored(entry.person.code or entry.person.id, entry.id, *levels))
    return changed
