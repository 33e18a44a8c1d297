import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from support.stored import PASSPHRASE, new_store, noted, progress, result

from voxcog.device import api
from voxcog.device.store.backup import restore_into
from voxcog.device.store.errors import DamagedError, WrongSecretError
from voxcog.device.store.opening import recover_store
from voxcog.device.store.pages import PAGE_BYTES

COUNT = 40


@pytest.fixture
def folder(home, quick_keys):
    with new_store(home) as store, store.database.transaction():
        for number in range(COUNT):
            begun = progress(f"P{number:02}", keeps_audio=True)
            store.keep_audio(begun, f"clip{number}", np.full(3000, 0.5, np.float32))
            store.save_result(done := result(begun))
            store.save_result(noted(done))
    return store.folder


def damage(path, at, mask=1, length=1):
    content = bytearray(path.read_bytes())
    content[at : at + length] = (byte ^ mask for byte in content[at : at + length])
    path.write_bytes(content)


def rows():
    with api.open_store(PASSPHRASE) as store:
        return list(api.table_rows(store, "subtests"))


@pytest.mark.parametrize("name", ["screenings.db", "audio.db"])
@pytest.mark.parametrize("at", [3, 20, 2000, PAGE_BYTES - 5, 9 * PAGE_BYTES + 77])
def test_one_flipped_bit_is_mended_exactly(folder, name, at):
    whole = (folder / name).read_bytes()
    damage(folder / name, at, 1 << at % 8)
    assert api.salvage_store(PASSPHRASE).mended == [folder / name]
    assert (folder / name).read_bytes() == whole


@pytest.mark.parametrize("at", [100, 20 * PAGE_BYTES + 9])
def test_damaged_audio_is_named_and_blocks_only_audio(folder, at):
    before = rows()
    damage(folder / "audio.db", at)
    assert rows() == before
    with api.open_store(PASSPHRASE) as store:
        with pytest.raises(DamagedError, match=r"audio\.db"):
            [store.audio(f"clip{number}") for number in range(COUNT)]
        assert store.count() == COUNT


def test_damaged_screenings_are_named_and_never_called_a_wrong_passphrase(folder):
    damage(folder / "screenings.db", 100)
    with pytest.raises(DamagedError, match=r"screenings\.db is damaged"):
        rows()


@pytest.mark.parametrize("back", [2, 5, 9, 14])
def test_a_destroyed_page_costs_only_what_was_on_it(folder, back):
    before, path = rows(), folder / "screenings.db"
    damage(path, path.stat().st_size - back * PAGE_BYTES, 0xFF, PAGE_BYTES)
    salvaged, after = api.salvage_store(PASSPHRASE), rows()
    same = [row for row in after if row in before]
    assert (salvaged.rebuilt, len(same) >= len(before) / 2) == ([path], True)
    assert salvaged.losses or after == before
    assert {row["screening"] for row in after} <= {row["screening"] for row in before}


def test_a_backup_mends_what_salvage_cannot(folder, tmp_path):
    before, path = rows(), folder / "screenings.db"
    with api.open_store(PASSPHRASE) as store:
        api.write_transfer(store, tmp_path / "backup", PASSPHRASE)
    os.truncate(path, path.stat().st_size * 3 // 4)
    assert api.salvage_store(PASSPHRASE).losses
    with api.open_store(PASSPHRASE) as store:
        restore_into(store, tmp_path / "backup", PASSPHRASE)
    assert rows() == before


def test_a_damaged_key_file_is_not_a_wrong_passphrase(folder):
    with api.open_store(PASSPHRASE) as store:
        recovery_key = store.change_recovery_key()
    with pytest.raises(WrongSecretError):
        api.open_store("another one")
    for at in (100, PAGE_BYTES + 100):
        damage(folder / "passphrase.key", at)
        with pytest.raises(DamagedError, match=r"passphrase\.key"):
            api.open_store(PASSPHRASE)
        recover_store(recovery_key, PASSPHRASE).close()


def test_a_damaged_store_of_format_1_is_salvaged(home):
    shutil.copytree(Path(__file__).with_name("samples") / "store-1-study", home)
    path = home / "store" / "screenings.db"
    damage(path, path.stat().st_size - PAGE_BYTES, 0xFF, PAGE_BYTES)
    assert api.salvage_store(PASSPHRASE).rebuilt == [path]
    assert rows()


def test_a_restore_brings_back_a_paused_screening_unless_it_was_discarded(home, tmp_path, quick_keys):
    with new_store(tmp_path / "first") as first, new_store(home) as other:
        for begun in (kept := progress("P01"), dropped := progress("P02")):
            first.save_unfinished(begun)
        api.write_transfer(first, tmp_path / "backup", PASSPHRASE)
        first.discard(dropped.id)
        other.save_result(result(progress("P03")))
        for store in (first, other):
            restore_into(store, tmp_path / "backup", PASSPHRASE)
        assert (first.unfinished(), other.unfinished()) == ([kept], [dropped, kept])
