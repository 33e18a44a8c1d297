import io
import re
from datetime import datetime

from support.stored import PASSPHRASE, new_store, progress, result

from voxcog.device.api import open_store, write_transfer


def test_set_up_shows_a_recovery_key_that_replaces_a_forgotten_passphrase(voxcog, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("the first one\n"))
    recovery_key = re.search(r"key: (\S+)", voxcog("data", "setup")[1])[1]
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{recovery_key}\nthe second one\n"))
    assert voxcog("data", "passphrase", "--forgotten")[0] == 0
    with open_store("the second one") as store:
        assert store.site.mode == "field"


def test_erasing_and_retention_ask_first(store, voxcog, monkeypatch):
    for code in ("P1", "P2"):
        store.save_result(result(progress(code)))
    retain = ("data", "retain", "--days", 1, "--today", datetime.now().astimezone().date())
    monkeypatch.setattr("sys.stdin", io.StringIO("no\n\nyes\n"))
    assert (voxcog("data", "erase", "p1")[0], voxcog(*retain)[0], store.count()) == (1, 1, 2)
    assert (voxcog("data", "erase", "p1")[0], store.count()) == (0, 1)
    assert (voxcog(*retain, "--yes")[0], store.count()) == (0, 0)


def test_a_bad_file_does_not_stop_a_merge_and_another_passphrase_is_asked_for(
    store, voxcog, tmp_path, monkeypatch
):
    with new_store(tmp_path / "other") as other:
        other.save_result(result())
        write_transfer(other, tmp_path / "theirs", f"not {PASSPHRASE}")
    monkeypatch.setattr("sys.stdin", io.StringIO(f"not {PASSPHRASE}\n"))
    code, out, err = voxcog("data", "merge", tmp_path / "missing", tmp_path / "theirs")
    assert (code, "1 added" in out, "no file" in err) == (1, True, True)
    assert voxcog("data", "pack", tmp_path / "ours")[0] == 0
    assert "1 already here" in voxcog("data", "merge", tmp_path / "ours")[1]
