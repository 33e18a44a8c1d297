"""Every format that voxcog has written must stay readable. `samples/write_sample.py` adds one."""

import shutil
from pathlib import Path

import pytest
from support.stored import PASSPHRASE, new_store

from voxcog.device.api import merge_transfer, open_store
from voxcog.device.records.person import Person
from voxcog.device.scoring.classifiers.card import PART_PREFIX, ClassifierCard
from voxcog.device.session.demo import DemoPerson
from voxcog.device.store.schema import SCHEMA_VERSION
from voxcog.models.bundle import FORMAT_VERSION, Bundle
from voxcog.models.embedder import EmbedderSettings
from voxcog.models.whisper.part import WhisperSettings

SAMPLES = Path(__file__).with_name("samples")


@pytest.mark.parametrize("version", range(1, SCHEMA_VERSION + 1))
def test_a_stored_sample_opens_and_merges(version, home, tmp_path):
    shutil.copytree(SAMPLES / f"store-{version}", home)
    with open_store(PASSPHRASE) as sample, new_store(tmp_path / "other") as other:
        merge_transfer(other, home / "packed.voxcog", PASSPHRASE)
        assert [one.evidence.answers[-1].subtest for one in sample.unfinished()] == ["time"]
        for store in (sample, other):
            (entry,) = store.entries()
            original, corrected = store.revisions(entry.id)
            assert (entry.person.code, original.outcome.level) == ("A001", "no_concern_found")
            assert original.classifiers[0].probability == 0.37
            assert (corrected.answer("story").score.score, len(corrected.corrections)) == (5, 5)
            assert len(store.audio(corrected.answer("story").id)) == 160
            assert store.people.has_withdrawn(Person(code="A003"))


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_stored_manifest_opens(version):
    bundle = Bundle.open(SAMPLES / f"bundle-{version}")
    assert "de" in bundle.part("whisper").settings(WhisperSettings).languages
    assert len(bundle.part("embedder-en").settings(EmbedderSettings).self_test_vector) == 384
    assert {part.settings(ClassifierCard).model for part in bundle.parts(PART_PREFIX)} == {"text", "trees"}
    assert bundle.part("demo-person").settings(DemoPerson).person.age_years == 78
