import math
from datetime import datetime, timedelta, timezone

import numpy as np
import pytest
from msgspec.structs import replace
from support.stored import MARCH, answer, noted, progress, result, with_evidence

from voxcog.device.records.person import Person
from voxcog.device.store.errors import StoreError


def test_a_result_takes_the_place_of_its_unfinished_screening(store):
    store.save_unfinished(begun := progress())
    assert store.unfinished() == store.unfinished(begun.person.id) == [begun]
    assert store.unfinished("someone else") == []
    store.save_result(done := result(begun))
    assert (store.unfinished(), store.history(begun.person.id)) == ([], [done])


def test_a_time_zone_and_a_marker_that_is_infinite_come_back(store):
    local = datetime(2026, 1, 1, 0, 30, tzinfo=timezone(timedelta(hours=5, minutes=30)))
    saved = result(
        with_evidence(
            progress(), answers=(replace(answer(), contour=b"\xff\0", voice_markers={"rate": math.inf}),)
        ),
        local,
    )
    store.save_result(saved)
    assert store.result(saved.id) == saved
    assert store.result(saved.id).started_at.isoformat() == local.isoformat()


def test_a_correction_keeps_the_original_and_never_overwrites_another(store):
    store.save_result(original := result())
    store.save_result(corrected := noted(original, "Ada"))
    store.save_result(corrected)
    with pytest.raises(StoreError, match="Someone else"):
        store.save_result(noted(original, "Ben"))
    assert store.revisions(original.id) == [original, corrected]
    assert store.result(original.id) == corrected


def test_a_simulated_screening_enters_no_history(store):
    begun = with_evidence(progress(), source="simulated")
    for save, record in ((store.save_unfinished, begun), (store.save_result, result(begun))):
        with pytest.raises(StoreError, match="simulated"):
            save(record)
    assert store.people.search() == []


def test_unread_results_come_first_and_a_search_is_only_text(store):
    older, newer = result(progress("Ann 100%")), result(progress("Bob O'Neil"))
    store.save_result(older)
    store.save_result(newer)
    store.mark_read(newer.id)
    assert [(entry.id, entry.unread) for entry in store.entries()] == [(older.id, True), (newer.id, False)]
    assert store.unread_count() == 1
    assert [entry.id for entry in store.entries(search="%")] == [older.id]
    assert store.people.search("o'NEIL") == [newer.person]


def test_a_clock_that_runs_backward_does_not_reorder_a_history(store):
    first = result()
    second = result(replace(progress(), person=first.person), MARCH.replace(year=1970), clock_trusted=False)
    store.save_result(first)
    store.save_result(second)
    assert store.history(first.person.id) == [first, second]
    assert [entry.visit for entry in store.all_entries()] == [1, 2]


def test_audio_is_kept_only_with_consent(store):
    samples = np.linspace(-1, 1, 1600, dtype=np.float32)
    store.keep_audio(progress(), "refused", samples)
    store.keep_audio(progress(keeps_audio=True), "agreed", samples)
    assert store.audio("refused") is None
    np.testing.assert_allclose(store.audio("agreed"), samples, atol=1 / 32768)


def test_a_study_code_belongs_to_one_person(store):
    store.people.save(Person(code="LDS 01"))
    with pytest.raises(StoreError, match="Someone else has this code"):
        store.people.save(Person(code=" lds  01"))


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("garcia", "García"),
        ("muller", "Müller"),
        ("MUELLER", "Müller"),
        ("O’Brien", "O'Brien"),
        ("obrien", "O'Brien"),
        ("Smith, John", "John Smith"),
        ("M001", "M-001"),
        ("lukasz", "Łukasz"),
    ],
)
def test_a_search_ignores_accents_punctuation_and_word_order(store, typed, found):
    for name in ("García", "Müller", "O'Brien", "John Smith", "Łukasz"):
        store.save_result(result(progress("", name=name)))
    store.save_result(result(progress("M-001")))
    assert [one.name or one.code for one in store.people.search(typed)] == [found]
    assert len(store.entries(search=typed)) == 1


def test_a_recode_reaches_results_and_paused_screenings(store):
    store.save_result(done := result())
    store.save_unfinished(paused := replace(progress(), person=done.person))
    store.people.save(replace(done.person, code="P99"))
    store.save_unfinished(paused)
    assert {one.person.code for one in (*store.revisions(done.id), *store.unfinished())} == {"P99"}


@pytest.mark.parametrize(
    "labels",
    [
        ("2", "9", "10"),
        ("baseline", "6 months", "1 year"),
        ("pre", "post"),
        ("bl", "follow-up"),
        ("m6", "m12"),
    ],
)
def test_visits_without_dates_are_numbered_by_their_labels(store, labels):
    person = Person(code="P01")
    for label in reversed(labels):
        store.save_mended(result(replace(progress(), person=person), None, False), label)
    assert [(one.visit, one.visit_label) for one in store.all_entries()] == list(enumerate(labels, 1))
