import json
import zipfile

import pytest

from voxcog.export.parts import ensure_part
from voxcog.models.bundle import Bundle, PartFacts
from voxcog.tui.cli import main

DEMOS, SITES = "classifier-simulated-en-impaired-text", "classifier-en-impaired-text"


def small_bundle(folder, content):
    def build(part):
        (part / "weights").mkdir()
        (part / "weights/teacher").write_text(content * 1000)
        return PartFacts(source="a test")

    for name in ("whisper", DEMOS, SITES):
        ensure_part(folder, name, content, build)
    return Bundle.open(folder)


@pytest.fixture
def packed(tmp_path):
    small_bundle(tmp_path / "built", "new")
    assert main(["bundle", "pack", str(tmp_path / "voxcog.bundle"), f"--bundle={tmp_path / 'built'}"]) == 0
    return tmp_path / "voxcog.bundle"


def rewritten(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(members)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)


def escaping(name):
    def change(members):
        manifest = json.loads(members["manifest.json"])
        manifest["parts"]["whisper"]["sha256"] = {name: "0"}
        members["manifest.json"] = json.dumps(manifest)

    return lambda path: rewritten(path, change)


def test_a_packed_bundle_installs_without_the_demos_teacher_and_with_a_sites(packed, home):
    assert main(["bundle", "install", str(packed)]) == 0
    parts = Bundle.open(home / "bundle").parts()
    assert [(part.name, part.problems()) for part in parts] == [(SITES, []), ("whisper", [])]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-100]), "not a packed bundle, or not all of one"),
        (lambda path: rewritten(path, lambda members: members.pop("manifest.json")), "not a packed bundle"),
        (lambda path: rewritten(path, lambda members: members.popitem()), "is missing"),
        (lambda path: rewritten(path, lambda all_: all_.update({max(all_): "other"})), "is damaged"),
        (lambda path: path.unlink(), "There is no file"),
        (escaping("../../outside"), "outside the bundle"),
        (escaping("..\\outside"), "outside the bundle"),
        (escaping("C:outside"), "outside the bundle"),
    ],
)
def test_a_spoilt_file_leaves_the_working_bundle(packed, home, capsys, spoil, words):
    working = small_bundle(home / "bundle", "old")
    spoil(packed)
    assert main(["bundle", "install", str(packed)]) == 1
    assert words in capsys.readouterr().err
    assert Bundle.open(working.folder) == working
    assert len(list(working.folder.glob("*@*"))) == 3


def test_packing_overwrites_no_other_file_and_a_file_is_no_folder(packed, tmp_path, capsys):
    (notes := tmp_path / "notes.txt").write_text("mine")
    assert main(["bundle", "pack", str(notes), f"--bundle={tmp_path / 'built'}"]) == 1
    assert notes.read_text() == "mine"
    assert main(["bundle", "pack", str(packed), f"--bundle={tmp_path / 'built'}"]) == 0
    assert main(["icon", f"--bundle={packed}"]) == 1
    assert "voxcog bundle install" in capsys.readouterr().err


def test_a_folder_of_other_things_is_not_installed_into(packed, tmp_path, capsys):
    (mail := tmp_path / "Documents/ann@example.org").mkdir(parents=True)
    assert main(["bundle", "install", str(packed), f"--bundle={mail.parent}"]) == 1
    assert "no part of a bundle" in capsys.readouterr().err
    assert list(mail.parent.iterdir()) == [mail]
    assert main(["bundle", "install", str(packed), f"--bundle={packed}"]) == 1
    assert "is a file" in capsys.readouterr().err


def test_installing_mends_a_damaged_manifest_and_names_the_parts_that_it_drops(packed, home, capsys):
    folder = small_bundle(home / "bundle", "old").folder
    assert main(["bundle", "install", str(packed)]) == 0
    assert f"they are gone: {DEMOS}\n" in capsys.readouterr().err
    (folder / "manifest.json").write_text("{")
    assert main(["bundle", "install", str(packed)]) == 0
    assert SITES in Bundle.open(folder)


def test_a_sites_own_model_is_not_lost_unasked(packed, home, capsys):
    folder = small_bundle(home / "bundle", "old").folder
    ensure_part(folder, "heads-en", "own", lambda _: PartFacts(source="a test"))
    assert main(["bundle", "install", str(packed)]) == 1
    assert "heads-en" in capsys.readouterr().err
    assert "heads-en" in Bundle.open(folder)
    assert main(["bundle", "install", str(packed), "--drop-site-models"]) == 0
