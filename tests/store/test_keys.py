import numpy as np
import pytest
from support.stored import PASSPHRASE, progress, result

from voxcog.device.store.errors import StoreError, WrongSecretError
from voxcog.device.store.opening import create_store, erase_everything, open_store, recover_store
from voxcog.device.store.site import Site, read_site


def test_a_forgotten_passphrase_is_replaced_with_the_recovery_key_however_it_is_typed(capfd):
    store, recovery_key = create_store(Site(mode="clinic"), PASSPHRASE)
    store.save_result(saved := result())
    store.close()
    with pytest.raises(WrongSecretError, match="not this store's passphrase"):
        open_store("a guess")
    typed = recovery_key.lower().replace("-", " ").replace("0", "o").replace("1", "l")
    recover_store(typed, 'it\'s "new" caf\u00e9').close()
    with open_store('it\'s "new" cafe\u0301') as store:
        assert store.result(saved.id) == saved
        assert not store.is_passphrase(PASSPHRASE)
        assert not store.is_passphrase("")
    assert capfd.readouterr() == ("", "")


def test_a_short_passphrase_makes_no_store():
    with pytest.raises(StoreError, match="at least 8"):
        create_store(Site(mode="field"), "1234")
    assert read_site() is None


def test_files_are_owner_only_and_show_neither_name_nor_words_even_in_mid_transaction(home):
    store, _ = create_store(Site(mode="clinic"), PASSPHRASE)
    begun = progress("Wilhelmina Quartermaine", "marmalade", keeps_audio=True)
    store.keep_audio(begun, "a", np.full(16000, 0x4141 / 32768, np.float32))
    with store.database.transaction():
        store.save_result(result(begun))
        files = [path for path in home.rglob("*") if path.is_file()]
        assert any(path.name.endswith("-journal") for path in files)
        for path in files:
            assert not path.stat().st_mode & 0o077
            assert not any(
                secret in path.read_bytes().lower() for secret in (b"wilhelmina", b"marmalade", b"a" * 9)
            )
    assert not store.folder.stat().st_mode & 0o077


def test_a_newer_store_is_refused_untouched(store):
    store.database.run("PRAGMA user_version = 99")
    before = {path: path.read_bytes() for path in store.folder.iterdir()}
    with pytest.raises(StoreError, match=r"format 99.*Update voxcog"):
        open_store()
    assert {path: path.read_bytes() for path in store.folder.iterdir()} == before


def test_a_second_set_up_never_replaces_a_store(store):
    with pytest.raises(StoreError, match="already"):
        create_store(Site(mode="home"))


def test_erasing_everything_leaves_a_first_start(store, home):
    store.save_result(result())
    erase_everything(store)
    assert read_site() is None
    assert not any(path.stat().st_size for path in home.rglob("*"))
