from itertools import count

import numpy as np
import pytest
from msgspec.structs import replace
from support.field_study import run_sequence
from support.stored import MARCH, MODELS, PASSPHRASE, new_store, progress, result

from voxcog.device.api import VoxcogError, merge_transfer, write_transfer
from voxcog.device.records.corrections import Correction, Rewording, Ruling
from voxcog.device.scoring import review
from voxcog.models.messages import message


@pytest.fixture
def other(tmp_path):
    with new_store(tmp_path / "other") as opened:
        yield opened


@pytest.fixture
def carry(tmp_path, bundle):
    numbers = count()

    def merge(source, target, with_audio=False, erase=False):
        write_transfer(source, path := tmp_path / f"{next(numbers)}.voxcog", PASSPHRASE, with_audio)
        return merge_transfer(target, path, PASSPHRASE, bundle.folder, erase)

    return merge


@pytest.fixture
def correct():
    def make(store, screening_id, subtest, change):
        correction = Correction(subtest=subtest, change=change, by="Ada")
        store.save_result(review.correct(store.result(screening_id), [correction], MODELS))

    return make


def test_one_code_is_one_person_and_merging_twice_adds_nothing(store, other, carry):
    store.save_result(first := result(progress("P01")))
    other.keep_audio(begun := progress("p01", keeps_audio=True), "clip", np.ones(9, np.float32))
    other.save_result(second := result(begun, MARCH.replace(year=1970), clock_trusted=False))
    assert carry(other, store).added == 1
    assert store.audio("clip") is None
    again = carry(other, store, with_audio=True)
    assert (again.added, again.updated, again.unchanged, len(store.audio("clip"))) == (0, 0, 1, 9)
    assert [one.id for one in store.history(first.person.id)] == [first.id, second.id]
    assert len(store.revisions(second.id)) == len(store.people.search()) == 1


def test_corrections_from_both_devices_survive_merges_both_ways(store, other, carry, correct):
    other.save_result(saved := result(progress(said="3 9 8")))
    carry(other, store)
    words = saved.answer("digits").hearing.words
    correct(store, saved.id, "digits", Rewording(words[1:2], "5"))
    assert carry(other, store).unchanged == 1
    correct(other, saved.id, "digits", Rewording(words[2:], "7"))
    correct(other, saved.id, "backward", Ruling(1))
    assert (carry(other, store).updated, carry(store, other).updated, carry(other, store).updated) == (
        1,
        1,
        0,
    )
    for merged in (store.result(saved.id), other.result(saved.id)):
        assert [answer.score.score for answer in merged.answers] == [3, 1]
        assert len(merged.corrections) == 3
    assert store.revisions(saved.id)[0] == saved


def test_two_corrections_of_one_word_are_both_kept_and_go_to_review(store, other, carry, correct):
    other.save_result(saved := result())
    carry(other, store)
    word = saved.answer("digits").hearing.words[:1]
    correct(store, saved.id, "digits", Rewording(word, "1"))
    correct(other, saved.id, "digits", Rewording(word, "2"))
    carry(other, store)
    assert message("review-conflict") in store.result(saved.id).answer("digits").warnings
    assert {one.answer("digits").hearing.text for one in store.revisions(saved.id)} == {
        "3 5 7",
        "1 5 7",
        "2 5 7",
    }
    assert store.entries()[0].doubt


def test_a_withdrawal_holds_against_an_old_file_and_spreads_to_other_devices(store, other, carry):
    store.save_result(here := result(progress("P01")))
    other.save_result(result(progress("P01")))
    store.erase_person(here.person.id)
    assert (carry(other, store).withheld, store.count()) == (1, 0)
    assert ([one.fit for one in carry(store, other).conflicts], other.count()) == (["likely"], 1)
    assert (carry(store, other, erase=True).erased_people, other.count()) == (1, 0)


def test_two_people_with_one_code_are_not_made_one(store, other, carry):
    store.save_result(result(progress("001", sex="female")))
    other.save_result(clash := result(progress("001", sex="male")))
    assert (carry(other, store).clashes, store.count()) == (("001",), 2)
    other.people.save(replace(clash.person, code="B001"))
    assert carry(other, store).conflicts == ()
    assert [one.participant for one in store.all_entries()] == ["001", "B001"]


def test_a_file_shows_nothing_and_a_damaged_one_merges_nothing(store, other, tmp_path):
    for number in range(30):
        other.save_result(result(progress(f"Quartermaine{number}")))
    write_transfer(other, path := tmp_path / "a.voxcog", PASSPHRASE)
    assert b"uartermaine" not in path.read_bytes()
    with pytest.raises(VoxcogError, match="exists already"):
        write_transfer(store, path, PASSPHRASE)
    with pytest.raises(VoxcogError, match="does not open"):
        merge_transfer(store, path, "another passphrase")
    for content in (path.read_bytes()[:-8192], b""):
        path.write_bytes(content)
        with pytest.raises(VoxcogError, match=r"damaged|malformed"):
            merge_transfer(store, path, PASSPHRASE)
    assert store.count() == 0


@pytest.mark.parametrize("seed", range(30))
def test_no_order_of_work_and_merges_mixes_loses_or_brings_back_a_record(seed):
    assert run_sequence(seed)["merge"] >= 6
