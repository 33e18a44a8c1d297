import json

import numpy as np
import pytest

from voxcog.device.hearing.audio.files import write_audio
from voxcog.export.voices import speak
from voxcog.models.speech import SAMPLE_RATE_HZ
from voxcog.tui.cli import main


def reports(capsys, *arguments):
    code = main(["score", *map(str, arguments), "--json"])
    return code, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_transcripts_need_no_bundle_and_a_bad_one_stops_nothing(tmp_path, capsys):
    contents = {"wide.txt": b"March\0\1\2", "GOOD.TXT": b"\xef\xbb\xbfMarch\r\n", "empty.txt": b""}
    for name, content in contents.items():
        (tmp_path / name).write_bytes(content)
    files = [tmp_path / name for name in (*contents, "lost.txt")]
    code, (wide, good, empty, lost) = reports(capsys, "month", *files, "--at", "2027-03-14T10:30")
    assert code == 1
    assert (wide["status"], lost["status"]) == ("error", "error")
    assert "UTF-8" in wide["message"]
    assert (good["status"], good["score"], good["heard"], good["credited"]) == ("ok", 0, ["March"], ["March"])
    assert (empty["status"], empty["score"]) == ("no_response", None)


def test_plain_text_and_a_form_that_does_not_exist(tmp_path, capsys):
    answer = tmp_path / "answer.txt"
    answer.write_text("Alice Morgan from Manchester")
    assert main(["score", "address_recall", str(answer), "--form", "2"]) == 0
    assert "errors: 2\n  heard: Alice, Morgan, Manchester" in capsys.readouterr().out
    assert main(["score", "address_recall", str(answer), "--form", "4"]) == 1
    assert "expected 1 to 3" in capsys.readouterr().err


def test_a_recording_is_heard_and_timed(bundle, tmp_path, capsys):
    subtest = tmp_path / "digits.toml"
    digits = json.dumps(list("0123456789"))
    subtest.write_text(
        f'kind = "sequence"\nvocabulary = {digits}\nexpected = ["3", "5", "7"]\nmeasure = "seconds"'
    )
    speech = speak("Three, nine, seven.")
    hiss = np.random.default_rng(0).normal(0, 1e-4, len(speech) + 4 * SAMPLE_RATE_HZ).astype(np.float32)
    write_audio(tmp_path / "answer.wav", np.pad(speech, 2 * SAMPLE_RATE_HZ) + hiss)
    _, (report,) = reports(capsys, subtest, tmp_path / "answer.wav", "--bundle", bundle.folder)
    assert (report["heard"], report["credited"]) == (["3", "9", "7"], ["3", "7"])
    assert report["score"] == pytest.approx(2 + len(speech) / SAMPLE_RATE_HZ, abs=0.3)


def test_a_date_without_a_time_is_refused(capsys):
    with pytest.raises(SystemExit):
        main(["score", "time", "answer.txt", "--at", "2027-03-14"])
    assert "expected a date and time" in capsys.readouterr().err
