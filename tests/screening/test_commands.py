import json
import os
import re
import shutil
from datetime import datetime

import numpy as np
import pytest
from support.stored import new_store

from voxcog.device.hearing.audio.files import write_audio
from voxcog.device.protocols.loader import load_subtest
from voxcog.device.session.demo import PART
from voxcog.export.simulation.speech import recording
from voxcog.export.voices import speak
from voxcog.models.whisper.part import PART_NAME
from voxcog.tui.cli import main


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "visit").mkdir()
    return tmp_path / "visit"


@pytest.fixture
def screen(bundle, folder, capsys):
    def screen(*options, bundle_folder=bundle.folder):
        code = main(["screen", "--from", str(folder), "--bundle", str(bundle_folder), "--json", *options])
        printed = capsys.readouterr()
        result = json.loads(printed.out or "{}")
        return code, result, {one["name"]: one for one in result.get("subtests", ())}, printed.err

    return screen


def copy_answer(bundle, name, path):
    shutil.copy(bundle.part(PART).file(f"{name}.wav"), path)


def test_the_demo_hears_the_simulated_persons_errors_and_stores_nothing(bundle, capsys, home):
    assert main(["demo", "--bundle", str(bundle.folder), "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    scores = {one["name"]: one["score"] for one in result["subtests"]}
    assert (result["outcome"], result["blessed"]["value"], result["simulated"]) == (
        "worth_a_follow_up",
        7,
        True,
    )
    assert (scores["months_backward"], scores["address_recall"], scores["time"]) == (1, 1, 1)
    assert abs(scores["animals"] - 13) <= 1
    assert {one["model"] for one in result["classifiers"] if one["probability"] is not None} == {
        "trees",
        "text",
    }
    assert not home.exists()


def test_files_are_found_however_they_are_named_and_a_bad_one_stops_nothing(bundle, folder, screen):
    copy_answer(bundle, "months_backward", folder / "07 - Months Backward.WAV")
    copy_answer(bundle, "year", folder / "holiday.wav")
    for name in ("months_backward.txt", "._months_backward.wav", "YEAR.mp3"):
        (folder / name).touch()
    code, result, subtests, messages = screen()
    assert subtests["months_backward"]["score"] == 1
    assert (subtests["year"]["status"], subtests["year"]["score"]) == ("equipment_fault", None)
    assert (subtests["story"]["status"], result["outcome"], code) == ("not_given", "could_not_tell", 1)
    assert "YEAR.mp3: The file is empty." in messages
    assert "holiday.wav" in messages


def test_an_unclear_folder_is_refused(folder, screen):
    assert "Expected practice, year" in screen()[3]
    (folder / "story.wav").touch()
    (folder / "Story.flac").touch()
    assert "Both Story.flac and story.wav" in screen()[3]


def test_a_date_is_wrong_only_by_a_time_that_someone_gave(bundle, folder, screen):
    copy_answer(bundle, "month", folder / "month.wav")
    copied_s = datetime(2030, 8, 1).astimezone().timestamp()
    os.utime(folder / "month.wav", (copied_s, copied_s))
    for options, ends in (
        ((), (0, 1)),
        (("--at", "2026-03-10 10:00"), (0, 0)),
        (("--at", "2026-05-10T10:00"), (1, 1)),
    ):
        month = screen(*options)[2]["month"]
        assert (month["lowest"], month["highest"]) == ends
    with pytest.raises(SystemExit):
        screen("--at", "2026-03-10")


def test_simulated_classifiers_run_only_when_asked_for(bundle, folder, screen):
    copy_answer(bundle, "story", folder / "story.wav")
    real, simulated = screen("--protocol", "story")[1], screen("--protocol", "story", "--simulated")[1]
    assert (real["classifiers"], real["simulated"]) == ([], False)
    assert simulated["classifiers"]
    assert simulated["warnings"][0].startswith("SIMULATED")
    assert real["outcome"] == simulated["outcome"] == "could_not_tell"


def test_with_a_damaged_fast_model_the_reference_path_finishes_and_says_so(bundle, folder, screen, tmp_path):
    damaged = shutil.copytree(bundle.folder, tmp_path / "bundle", copy_function=os.symlink)
    for path in (damaged / bundle.part(PART_NAME).folder.name).glob("fast/*.onnx"):
        path.unlink()
        path.write_bytes(b"damaged")
    copy_answer(bundle, "month", folder / "month.wav")
    code, result, subtests, _ = screen("--at", "2026-03-10 10:00", bundle_folder=damaged)
    assert (code, subtests["month"]["score"], subtests["month"]["path"]) == (0, 0, "reference")
    assert any("full-precision" in warning and "damaged" in warning for warning in result["warnings"])


def test_german_recordings_get_a_german_result_in_plain_text(bundle, folder, capsys):
    said = [speak("Dezember. November. Oktober.", "espeak-ng:de", 1.1)]
    samples = recording(load_subtest("months_backward", "de"), said, 0.5, np.random.default_rng(0))
    write_audio(folder / "months_backward.wav", samples)
    options = ["--language", "de", "--protocol", "brief", "--at", "2026-10-10 10:00"]
    assert main(["screen", "--from", str(folder), "--bundle", str(bundle.folder), *options]) == 0
    text = capsys.readouterr().out
    assert "keine aussage möglich" in text.lower()
    assert re.search(r"\[Dezember.*November.*Oktober.*\]", text)


def test_a_code_stores_the_result_in_that_persons_history(bundle, folder, screen, home):
    copy_answer(bundle, "month", folder / "month.wav")
    with new_store(home, "home") as store:
        ids = [
            screen(*options)[1]["id"] for options in (("--code", "P01", "--age", "70"), (), ("--code", "p01"))
        ]
        history = store.history(store.people.with_code("P01").id)
    assert [(result.id, result.person.age_years) for result in history] == [(ids[0], 70), (ids[2], 70)]
    assert "never enters" in screen("--code", "P01", "--simulated")[3]


def test_answers_to_another_form_are_not_scored_as_forgotten(folder, screen):
    write_audio(folder / "address_recall.wav", speak(load_subtest("address_recall", form=2).text))
    assert "fit form 2" in screen()[3]
    for options in ((), ("--simulated",)):
        assert screen("--form", "2", *options)[2]["address_recall"]["score"] == 0
