import csv
import random

import numpy as np
import pytest
from support.sounds import at_dbfs, fan, noise_folder, times

from voxcog.device.hearing.audio.files import write_audio
from voxcog.device.records.classifications import Classification, Cohort
from voxcog.export.noise.clips import read_noise_clips
from voxcog.export.noise.mixing import add_noise
from voxcog.export.noise_study import statistics
from voxcog.export.noise_study.conditions import CLEAN, CohortRecording, by_person
from voxcog.export.noise_study.own_models import NoisyVerdict, damage_figures
from voxcog.export.noise_study.statistics import CrossValidation, mcnemar_p, shifted_share
from voxcog.tui.cli import main


def test_mixing_is_seeded_and_leaves_the_global_generator_alone(tmp_path):
    clips, speech, state = read_noise_clips(noise_folder(tmp_path)), fan(12, seed=50), random.getstate()
    first, again, other = (add_noise(speech, clips, "short", seed) for seed in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
    assert 0 < np.mean(first != speech) < 0.7
    assert random.getstate() == state


def test_the_statistics():
    clean = np.random.default_rng(0).normal(size=(30, 4))
    assert shifted_share(clean, clean + np.array([3, 0, 0, 0])) == 0.25
    better, worse = (CrossValidation(CLEAN, "", "", 0, 0, np.arange(20) < right) for right in (16, 10))
    assert (mcnemar_p(better, worse), mcnemar_p(better, better)) == (pytest.approx(2 / 2**6), 1)


def test_a_person_with_two_recordings_counts_once(tmp_path):
    recordings = [CohortRecording(name, False, tmp_path) for name in "bab"]
    assert by_person(recordings, [[1], [5], [3]]).tolist() == [[5], [2]]


def test_the_study_finds_what_was_put_in(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(statistics, "FOLDS", 2)
    lines = ["participant,label,audio"]
    for number in range(16):
        hum = np.sin(2 * np.pi * (120 + 100 * (number % 2) + number) * times(0.6)) * np.hanning(9600)
        write_audio(tmp_path / f"{number}.wav", at_dbfs(hum, -26))
        lines.append(f"p{number},{'ad' if number % 2 else 'control'},{number}.wav")
    (tmp_path / "cohort.csv").write_text("\n".join(lines))
    command = ["noise-study", str(tmp_path / "cohort.csv"), f"--noise={noise_folder(tmp_path / 'noise')}"]
    command += [f"--out={tmp_path / 'out'}", "--features=conventional"]

    assert main(command) == 1
    assert "choose from: alarm, fan" in capsys.readouterr().err
    assert main([*command, "--noises=Fan"]) == 0

    (shifts,), (by_noise,), by_model = (
        list(csv.DictReader((tmp_path / "out" / f"table{number}.csv").read_text().splitlines()))
        for number in "123"
    )
    assert float(shifts["background"]) > 0.5 > float(shifts["short"])
    assert (by_noise["runs"], by_noise["clean_max_f1"]) == ("24", "1.000")
    assert len(by_model) == 3 * 4
    assert {path.stem for path in (tmp_path / "out").glob("*.png")} == {"shifts", "by_features", "by_model"}


def test_our_own_models_flips_are_counted_apart_from_what_was_withheld(tmp_path):
    def outcomes(*pairs):
        facts = {
            "name": "",
            "question": "impaired",
            "model": "trees",
            "threshold": 0.5,
            "cohort": Cohort("", 4, 0.5),
        }
        return [
            NoisyVerdict(verdict, (Classification(probability=value, **facts),)) for value, verdict in pairs
        ]

    recordings = [CohortRecording(name, name in "cd", tmp_path) for name in "abcd"]
    clean = outcomes((0.1, "ok"), (0.4, "ok"), (0.6, "ok"), (0.9, "ok"))
    noisy = outcomes((0.1, "ok"), (0.7, "warn"), (0.3, "ok"), (None, "block"))
    figures = damage_figures(recordings, clean, noisy, 0)
    assert [figures[name] for name in ("flips", "unwarned_flips", "withheld", "auc")] == [2, 1, 1, 0.5]
    assert figures["mean_probability_change"] == pytest.approx(0.2)
