"""`samples/store-1-study` is from the release of format 1: an import, a review and a paused screening."""

import shutil
from pathlib import Path

import pytest
from support.screenings import Room, TypedExaminer, corrected, ends
from support.stored import PASSPHRASE, new_store

from voxcog.device import api
from voxcog.device.languages.wording import Wording
from voxcog.device.records.corrections import Undo
from voxcog.device.reports.describe import full_report
from voxcog.device.reports.outcome import word_outcome
from voxcog.device.scoring.models import ScoringModels
from voxcog.device.store import migration

SAMPLE = Path(__file__).with_name("samples") / "store-1-study"


@pytest.fixture
def store(home):
    shutil.copytree(SAMPLE, home)
    with api.open_store(PASSPHRASE) as store:
        yield store


def result_of(store, code):
    return store.history(store.people.with_code(code).id)[0]


def test_a_result_keeps_its_outcome_until_it_is_rescored(store, bundle):
    assert (result_of(store, "B002").outcome.level, ends(result_of(store, "B002"), "address_recall")) == (
        "could_not_tell",
        (0, 1),
    )
    api.rescore(store, bundle_folder=bundle.folder)
    rescored = result_of(store, "B002")
    assert (rescored.outcome.level, ends(rescored, "address_recall")) == ("see_a_clinician", (0, 0))
    assert rescored.answer("address_recall").hearing.text == "Gorge Wilson, 58 Garden Road, Boston yes"
    assert [len(one.corrections) for one in store.revisions(rescored.id)] == [0, 1, 2, 3, 3]
    assert api.rescore(store, bundle_folder=bundle.folder) == []


def test_an_old_correction_can_be_undone(store, bundle):
    result = result_of(store, "B002")
    undone = corrected(result, ScoringModels(bundle, "en"), "address_recall", Undo(result.corrections[1].id))
    assert undone.answer("address_recall").hearing.text == "Gorge Wilson, 58 Garden Road, Austin yes"


def test_an_import_keeps_its_flags_and_shows_no_midnight(store):
    result = result_of(store, "B001")
    report = full_report(result, "de")
    assert report.facts.startswith("10.03.2026 · 78")
    warnings = " ".join(word_outcome(result, Wording("de")).warnings)
    assert ("Testleitung" in warnings, "This is not audio" in warnings) == (True, True)


def test_a_paused_screening_goes_on_where_it_was(store, bundle):
    room = Room(TypedExaminer(bundle, "en"), store=store)
    room.resume()
    assert room.administration.step.subtest.name == "animals"
    result = room.finish(story_delayed="Peter Dawson was painting his kitchen. The ladder slipped.")
    assert result.answer("story").score.score == result.answer("story_delayed").score.score == 3
    assert (result.answer("animals").occasion.practice_s, result.next_form) == (60, 3)


def test_the_packed_file_adds_nothing_to_its_own_store_and_all_to_another(store, home, tmp_path):
    assert api.merge_transfer(store, home / "packed.voxcog", PASSPHRASE).unchanged == 2
    with new_store(tmp_path / "other") as other:
        api.merge_transfer(other, home / "packed.voxcog", PASSPHRASE)
        assert list(api.table_rows(other, "subtests")) == list(api.table_rows(store, "subtests"))


def test_a_migration_that_fails_changes_nothing(home, monkeypatch):
    shutil.copytree(SAMPLE, home)
    with monkeypatch.context() as patched, pytest.raises(ZeroDivisionError):  # noqa: PT012
        patched.setattr(migration, "settle", lambda *_: 1 / 0)
        api.open_store(PASSPHRASE)
    with api.open_store(PASSPHRASE) as store:
        assert (store.count(), len(store.unfinished())) == (2, 1)


@pytest.mark.parametrize("order", ["a b b-recoded c b", "b-recoded c a b a"])
def test_old_files_that_gave_two_people_one_id_merge_apart(home, order):
    """Sites a and c imported the same P01, a woman. Site b imported another, a man, and recoded him."""
    with new_store(home) as store:
        for site in order.split():
            merged = api.merge_transfer(
                store, SAMPLE.with_name("packed-1") / f"site-{site}.voxcog", PASSPHRASE
            )
        answered = [
            (row["participant"], row["subtest"])
            for row in api.table_rows(store, "subtests")
            if row["status"] != "not_given"
        ]
    assert answered == [("P01", "year"), ("P01", "address_recall"), ("P99", "year"), ("P99", "countdown")]
    assert (merged.added, merged.conflicts) == (0, ())
