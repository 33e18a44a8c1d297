import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from support.stored import new_store

from voxcog.device.hearing.audio.files import write_audio
from voxcog.device.records.corrections import Correction, Ruling
from voxcog.device.scoring.models import ScoringModels
from voxcog.device.scoring.review import correct
from voxcog.export.voices import speak

PROTOCOL = "".join(
    f"""[[subtests]]
    name = "{name}"
    kind = "sequence"
    instruction = "Please say the numbers back to me."
    vocabulary = {list("0123456789")}
    expected = {list(key)}
    """
    for name, key in (("first", "357"), ("second", "49"))
)
SAID = {"right": "Three, five, seven.", "short": "Three, seven.", "second": "Four, nine."}
SAID["examiner"] = "Please say the numbers back to me. Three, five, seven."


@pytest.fixture(scope="module")
def clips(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clips")
    for name, text in SAID.items():
        samples = np.pad(speak(text), 8000)
        write_audio(folder / name, samples + np.random.default_rng(0).normal(0, 3e-4, len(samples)))
    return folder


@pytest.fixture
def study(tmp_path, clips, bundle, voxcog):
    """Adds files to a folder, imports it, and gives the exit code and each file's row."""
    (folder := tmp_path / "study").mkdir()
    (protocol := tmp_path / "numbers.toml").write_text(PROTOCOL)

    def run(files, *options):
        for name, content in files.items():
            (folder / name).write_bytes(
                content if isinstance(content, bytes) else (clips / content).read_bytes()
            )
        options = ("--protocol", protocol, "--bundle", bundle.folder, "--json", "--workers", 1, *options)
        code, out, _ = voxcog("import", folder, *options)
        return code, {Path(row["file"]).name: row for row in map(json.loads, out.splitlines())}

    run.folder = folder
    return run


def statuses(rows):
    return {name: row["status"] for name, row in rows.items()}


def test_every_file_gets_its_row_and_a_second_run_adds_nothing(study, store, clips):
    files = {
        "P1_first.wav": "right",
        "P1_second.wav": b"\x03ds2" + bytes(600),
        "P2_first.wav": "short",
        "P3_first.wav": "short",
        "P4_first.wav": (clips / "right").read_bytes()[:9000],
        "P5_first.wav": b"",
        "P6_first.wav": "examiner",
    }
    assert statuses(study(files, "--dry-run")[1])["P1_first.wav"] == "planned"
    assert store.count() == 0
    before = {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in study.folder.iterdir()}
    code, rows = study({}, "--workers", 2)
    assert (code, len(rows)) == (1, len(files))
    assert (rows["P1_first.wav"]["score"], rows["P2_first.wav"]["score"]) == (3, 2)
    causes = {
        "P1_second.wav": "Convert it to WAV",
        "P2_first.wav": "under another name",
        "P3_first.wav": "same recording as",
        "P4_first.wav": "cut off",
        "P5_first.wav": "empty",
        "P6_first.wav": "like the examiner",
    }
    for name, cause in causes.items():
        assert cause in rows[name]["message"]
    assert store.entries("worst_first")[0].person.code == "P6"
    again = statuses(study({})[1])
    assert [name[:2] for name in sorted(again) if again[name] == "already_imported"] == ["P1", "P2", "P6"]
    assert [len(store.revisions(entry.id)) for entry in store.entries()] == [1, 1, 1]
    assert {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in study.folder.iterdir()} == before


def test_a_mended_file_joins_its_visit_and_earlier_corrections_stay(study, store, bundle):
    study({"P1_first.wav": "right", "P1_second.wav": b"not audio"})
    (entry,) = store.entries()
    assert store.result(entry.id).answer("second").score.status == "equipment_fault"
    ruling = Correction(subtest="first", change=Ruling(1), by="Ada")
    store.save_result(correct(store.result(entry.id), [ruling], ScoringModels(bundle, "en")))
    shutil.move(study.folder / "P1_first.wav", study.folder / "p1_First_V1.wav")
    code, _ = study({"P1_second.wav": "second"})
    result = store.result(entry.id)
    assert (code, store.count(), result.corrections) == (0, 1, (ruling,))
    assert [answer.score.score for answer in result.answers] == [1, 2]
    assert len(store.audio(result.answer("first").id)) > 16000
    store.erase_person(entry.person.id)
    assert set(statuses(study({})[1]).values()) == {"withdrawn"}


def test_an_answer_to_a_guessed_form_is_never_a_certain_zero(study, store, voxcog):
    _, rows = study({"P1_story.wav": "examiner"}, "--protocol", "story")
    assert (rows["P1_story.wav"]["status"], "--form" in rows["P1_story.wav"]["message"]) == (
        "needs_review",
        True,
    )
    assert store.entries()[0].summary.level == "could_not_tell"
    assert (voxcog("data", "unimport", study.folder, "--yes")[0], store.count()) == (0, 0)
    _, rows = study({}, "--protocol", "story", "--form", 2)
    assert (rows["P1_story.wav"]["status"], store.entries()[0].summary.form) == ("ok", 2)


def test_a_study_is_never_imported_into_a_home_store(study, home, voxcog):
    new_store(home, "home").close()
    code, _, err = voxcog("import", study.folder)
    assert code == 1
    assert "voxcog data setup" in err
