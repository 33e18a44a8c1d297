import json
import shutil
import subprocess

import pytest
from support.virtual_microphone import virtual_room

from voxcog.device.session.doctor.software import fingerprint
from voxcog.device.store.bundle_copy import copy_bundle
from voxcog.export.parts import ensure_part
from voxcog.export.usb.stick import write_installer
from voxcog.export.usb.systems import SYSTEMS
from voxcog.models.bundle import Bundle, BundleError, PartFacts


def small_bundle(folder, content):
    def build(part):
        (part / "model").write_text(content)
        return PartFacts(source="a test")

    for name in ("first", "second"):
        ensure_part(folder, name, content, build)
    return Bundle.open(folder)


def test_a_half_copied_bundle_never_replaces_a_working_one(tmp_path):
    working, new = small_bundle(tmp_path / "device", "old"), small_bundle(tmp_path / "stick", "new")
    cut_off = new.part("second").file("model")
    cut_off.write_text("ne")
    with pytest.raises(BundleError, match=r"Nothing .* was replaced.*second/model"):
        copy_bundle(new.folder, working.folder)
    assert Bundle.open(working.folder) == working
    assert [part.file("model").read_text() for part in working.parts()] == ["old", "old"]
    cut_off.write_text("new")
    for _ in range(2):
        assert copy_bundle(new.folder, working.folder).fingerprint == new.fingerprint
        assert [path.read_text() for path in working.folder.glob("*/model")] == ["new", "new"]


def test_the_fingerprint_follows_content_and_not_place(tmp_path):
    bundle = small_bundle(tmp_path / "bundle", "weights")
    (here := tmp_path / "here").mkdir()
    (here / "own.toml").write_text('[[subtests]]\nuse = "story"\nrecordings = { instruction = "said.wav" }\n')
    (here / "said.wav").write_text("one take")
    there = shutil.copytree(here, tmp_path / "there")
    first = fingerprint(bundle, str(here / "own.toml"), "en")
    assert fingerprint(bundle, str(there / "own.toml"), "en") == first
    assert fingerprint(small_bundle(tmp_path / "other", "other"), str(here / "own.toml"), "en") != first
    (there / "said.wav").write_text("another take")
    assert fingerprint(bundle, str(there / "own.toml"), "en") != first


def checks(voxcog, *options):
    code, out, _ = voxcog("doctor", "--json", *options)
    return code, {line["check"]: line for line in map(json.loads, out.splitlines())}


def test_the_doctor_passes_a_sound_bundle_and_hears_that_a_microphone_is_muted(bundle, voxcog):
    with virtual_room():
        _, found = checks(voxcog, "--bundle", bundle.folder, "--protocol", "brief")
    assert {found[name]["status"] for name in ("bundle", "runtime", "self-test", "protocol", "speaker")} == {
        "ok"
    }
    assert "mute switch" in found["microphone"]["message"]
    assert bundle.fingerprint in found["fingerprint"]["message"]


def test_the_doctor_names_damage_and_its_fix_and_goes_on(tmp_path, voxcog):
    small_bundle(tmp_path / "bundle", "weights").part("first").file("model").write_text("rot")
    code, found = checks(voxcog, "--bundle", tmp_path / "bundle")
    assert (code, found["bundle"]["status"]) == (1, "fail")
    assert "first/model in the bundle is damaged. Copy" in found["bundle"]["message"]
    assert {"microphone", "speaker", "clock", "disk", "memory"} <= found.keys()


def test_the_installer_stops_at_a_stick_that_is_not_whole(tmp_path):
    (wheel := tmp_path / "some.whl").write_text("whole")
    write_installer(tmp_path, SYSTEMS["trixie"])
    wheel.write_text("who")
    done = subprocess.run(["sh", tmp_path / "install.sh"], capture_output=True, text=True)
    assert (done.returncode, "nothing was changed" in done.stderr) == (1, True)
