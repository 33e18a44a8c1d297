import json

import pytest

from voxcog.export.parts import ensure_part
from voxcog.models.bundle import Bundle, BundleError, PartFacts
from voxcog.models.paths import TwoPaths


def writing(text):
    def build(folder):
        (folder / "weights").write_text(text)
        return PartFacts(source="a test")

    return build


def interrupted(folder):
    (folder / "weights").write_text("half")
    raise KeyboardInterrupt


def stored(folder):
    return Bundle.open(folder).part("model").file("weights").read_text()


def test_a_sound_part_is_kept_and_a_new_recipe_replaces_it(tmp_path):
    ensure_part(tmp_path, "model", "v1", writing("first"))
    ensure_part(tmp_path, "model", "v1", writing("second"))
    assert stored(tmp_path) == "first"
    ensure_part(tmp_path, "model", "v2", writing("third"))
    assert stored(tmp_path) == "third"
    assert len(list(tmp_path.glob("model@*"))) == 1


def test_an_interrupted_build_leaves_the_working_part(tmp_path):
    ensure_part(tmp_path, "model", "v1", writing("first"))
    with pytest.raises(KeyboardInterrupt):
        ensure_part(tmp_path, "model", "v2", interrupted)
    assert stored(tmp_path) == "first"


def test_what_a_killed_build_left_is_cleared(tmp_path):
    (tmp_path / "model@killed").mkdir()
    ensure_part(tmp_path, "model", "v1", writing("first"))
    assert not (tmp_path / "model@killed").exists()


def test_a_damaged_file_is_refused_and_then_rebuilt(tmp_path):
    ensure_part(tmp_path, "model", "v1", writing("first")).file("weights").write_text("flipped")
    with pytest.raises(BundleError, match="damaged"):
        stored(tmp_path)
    ensure_part(tmp_path, "model", "v1", writing("first"))
    assert stored(tmp_path) == "first"


def test_a_newer_bundle_is_refused_untouched(tmp_path):
    content = json.dumps({"format_version": 99, "parts": []})
    (tmp_path / "manifest.json").write_text(content)
    with pytest.raises(BundleError, match="Update voxcog"):
        ensure_part(tmp_path, "model", "v1", writing("first"))
    assert (tmp_path / "manifest.json").read_text() == content


def test_the_reference_loads_only_for_a_second_look():
    loads = []
    paths = TwoPaths(lambda: 0.49, lambda: loads.append(1) or 0.52)
    assert (paths.run(float).provenance.path, loads) == ("fast", [])
    run = paths.run(float, lambda _: "near the threshold")
    assert (run.value, run.fast_value, run.provenance.reason) == (0.52, 0.49, "near the threshold")
    assert paths.run(float).value == 0.49
