"""Writes a sample of today's store, packed file and bundle manifest. Run it once for each new format:

    PYTHONPATH=tests python tests/store/samples/write_sample.py BUNDLE

Samples of released formats are never written again: they are what a migration must read.
"""

import shutil
import sys
from pathlib import Path

import msgspec
import numpy as np
from support.results import TREES, screened
from support.screenings import Room, SiteModels, TypedExaminer
from support.stored import PASSPHRASE, new_store

from voxcog.device.api import write_transfer
from voxcog.device.records import corrections
from voxcog.device.records.person import Person
from voxcog.device.scoring.review import correct
from voxcog.device.store.schema import SCHEMA_VERSION
from voxcog.models.bundle import FORMAT_VERSION, MANIFEST_NAME, Bundle, Manifest
from voxcog.models.speech import Span


def write_store(folder, bundle):
    examiner = TypedExaminer(bundle, "en")
    person = Person(name="Ada", code="A001", age_years=72, schooling_years=11, keeps_audio=True)
    with new_store(folder, retention_days=3650) as store:
        store.save_result(original := screened(bundle, person, classifiers=(TREES,)))
        story = original.answer("story")
        changes = (
            corrections.Credit(story.score.items[1], credited=True),
            corrections.Rewording(story.hearing.words[:1], "Ellen"),
            corrections.Insertion(Span(8, 9), "Tuesday"),
            corrections.Exclusion(Span(2, 2.5)),
            corrections.Ruling(5),
        )
        made = [corrections.Correction(subtest="story", change=change, by="Ben") for change in changes]
        store.save_result(correct(original, made, SiteModels(examiner.models, TREES)))
        store.keep_audio(original, story.id, np.linspace(-1, 1, 160, dtype=np.float32))
        Room(examiner, person=Person(code="A002"), store=store).go_on(until="countdown")
        store.people.save(leaver := Person(code="A003"))
        store.erase_person(leaver.id)
        write_transfer(store, folder / "packed.voxcog", PASSPHRASE, with_audio=True)
    (folder / ".store.lock").unlink(missing_ok=True)


def write_manifest(folder, bundle):
    """Of the parts that have settings. None of their files is kept."""
    kept = ("whisper", "embedder-en", "classifier-", "demo-person")
    parts = {name: entry for name, entry in bundle.manifest.parts.items() if name.startswith(kept)}
    (folder / MANIFEST_NAME).write_bytes(msgspec.json.encode(Manifest(parts=parts)) + b"\n")


if __name__ == "__main__":
    for name, write in (
        (f"store-{SCHEMA_VERSION}", write_store),
        (f"bundle-{FORMAT_VERSION}", write_manifest),
    ):
        shutil.rmtree(folder := Path(__file__).with_name(name), ignore_errors=True)
        folder.mkdir()
        write(folder, Bundle.open(Path(sys.argv[1])))
