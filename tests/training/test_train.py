import json
import os
import shutil
from dataclasses import replace

import numpy as np
import pytest
from support.answers import spoken
from support.cohorts import STORY, TINY, retelling_rows, write_table, write_tiny_roberta

from voxcog.device.api import Validation, validate
from voxcog.device.hearing.audio.files import write_audio
from voxcog.device.hearing.listening.listener import Listener
from voxcog.device.languages.normaliser import normalise
from voxcog.device.languages.wording import ENGLISH
from voxcog.device.protocols.loader import load_protocol
from voxcog.device.records.classifications import Topic
from voxcog.device.records.evidence import Answer, Evidence
from voxcog.device.records.hearing import typed_hearing
from voxcog.device.records.person import Person
from voxcog.device.scoring.assess import assess
from voxcog.device.scoring.classifiers.card import PART_PREFIX
from voxcog.device.scoring.explain.person import explain
from voxcog.device.scoring.markers.measure import marker_tools
from voxcog.device.scoring.models import ScoringModels
from voxcog.export import build
from voxcog.export.build import bundle_to_train
from voxcog.export.cache import Cache
from voxcog.export.noise.clips import NoiseClip
from voxcog.export.parts import remove_part
from voxcog.export.training import preparation, study
from voxcog.export.training.cohort import CohortRow, read_cohort
from voxcog.export.training.preparation import Preparer, room_sound
from voxcog.export.training.report.page import write_report
from voxcog.export.training.train import TrainingRequest, train_into
from voxcog.export.voices import speak
from voxcog.models.bundle import Bundle
from voxcog.models.speech import Span

ROWS = retelling_rows({"control": 24, "ad": 24, "non_ad": 24})


def run(folder, rows, request):
    table = write_table(folder / "<b>clinic.csv", rows)
    bundle = Bundle.open(folder / "bundle")
    return train_into(bundle, read_cohort(table), replace(request, table=table), Cache(folder / "cache"))


def copy_of(folder, target):
    """Quick and safe, since a bundle's files are replaced and never changed."""
    return shutil.copytree(
        folder, target, symlinks=True, copy_function=os.symlink, ignore=shutil.ignore_patterns(".*")
    )


@pytest.fixture(scope="module")
def trained(bundle, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    copy_of(bundle.folder, folder / "bundle")
    model = write_tiny_roberta(
        folder / "model", {word for row in ROWS for word in normalise(row["text"], "en")}
    )
    request = TrainingRequest(table=folder, language="en", topic=STORY.topic(), effort=TINY, text_model=model)
    return folder, request, run(folder, ROWS, request)


def classified(models, text):
    answer = Answer(subtest=STORY.name, hearing=typed_hearing(text))
    return assess(load_protocol("standard"), Person(), Evidence(answers=(answer,)), models).classifiers


@pytest.mark.parametrize("shipped", ["xgboost", "roberta", "blend", ""])
def test_a_screening_gives_the_reports_probabilities(trained, shipped):
    folder, request, _ = trained
    report, bundle = run(folder, ROWS, replace(request, ship=shipped)), Bundle.open(folder / "bundle")
    models, texts = ScoringModels(bundle, "en"), {row["participant"]: row["text"] for row in ROWS}
    expected, found = {}, {}
    for name, finding in report.models.items():
        for one in finding.holdout[::3] if finding.in_bundle else ():
            results = classified(models, texts[one.participant])
            (result,) = (result for result in results if result.question == finding.question)
            if "no classifier found impairment" not in ENGLISH(result.withheld):
                expected[name, one.participant] = None if one.withheld else one.probability
                found[name, one.participant] = result.probability
    assert (shipped or report.models["selected"].chosen) in {name for name, _ in found}
    assert found == pytest.approx(expected, abs=1e-6)


def test_a_linear_models_explanation_sums_to_its_log_odds(trained):
    folder, request, _ = trained
    run(folder, ROWS, replace(request, ship="blend"))
    bundle, offsets = Bundle.open(folder / "bundle"), []
    for row in (ROWS[0], ROWS[30]):
        answer = Answer(subtest=STORY.name, hearing=typed_hearing(row["text"]))
        result = assess(
            load_protocol("story"), Person(), Evidence(answers=(answer,)), ScoringModels(bundle, "en")
        )
        one, story = result.classifiers[0], result.answers[0]
        parts = explain(bundle, one, story.hearing, story.markers)
        offsets.append(np.log(one.probability / (1 - one.probability)) - sum(part.weight for part in parts))
    assert offsets[0] == pytest.approx(offsets[1])
    assert "suitcase" not in bundle.part(one.name).file("linear.json").read_text()


def test_someone_unimpaired_gets_no_likely_cause(trained):
    models = ScoringModels(Bundle.open(trained[0] / "bundle"), "en")
    causes = [one for one in classified(models, STORY.text) if one.question == "cause"]
    assert {one.probability for one in causes} == {None}


def test_the_report_has_every_model_and_keeps_text_as_text(trained):
    folder, _, report = trained
    write_report(report, folder)
    models = json.loads((folder / "report.json").read_text("utf-8"))["models"]
    assert {"random", "demographics", "verbatim_score", "word_count", "bag_of_words"} < models.keys()
    assert min(models["xgboost"]["cv_auc"], models["roberta"]["holdout_auc"]) > 0.8
    assert {"women", "men"} < models["xgboost"]["groups"].keys()
    page = (folder / "report.html").read_text("utf-8")
    assert "&lt;b&gt;clinic" in page
    assert "<b>" not in page


def test_a_trained_bundle_starts_from_the_sites_own_models(bundle, tmp_path, monkeypatch):
    monkeypatch.setattr(build, "build_bundle", lambda folder, _: Bundle.open(folder))
    names = ("pictures", "demo-person", bundle.parts(PART_PREFIX)[-1].name)
    start = copy_of(bundle.folder, tmp_path / "start")
    for name in bundle.manifest.parts.keys() - names:
        remove_part(start, name)
    (pictures,) = bundle_to_train(tmp_path, start, "en", None).parts()
    assert pictures.entry.sha256 == bundle.part("pictures").entry.sha256


def test_the_bundle_names_no_participant(trained):
    manifest = (trained[0] / "bundle" / "manifest.json").read_text("utf-8")
    assert not [row for row in ROWS if row["participant"] in manifest]


def test_a_second_run_repeats_no_work_whatever_the_order_of_the_rows(trained, monkeypatch):
    folder, request, report = trained
    monkeypatch.setattr(preparation, "compute_markers", None)
    monkeypatch.setattr(study, "evaluate", None)
    assert run(folder, ROWS[::-1], request) == report


def test_shuffled_labels_stay_at_chance_and_empty_the_bundle(trained, tmp_path):
    folder, request, _ = trained
    copy_of(folder / "bundle", tmp_path / "bundle")
    labels = np.random.default_rng(0).permutation(["control", "impaired"] * (len(ROWS) // 2))
    rows = [row | {"label": label} for row, label in zip(ROWS, labels, strict=True)]
    report = run(tmp_path, rows, replace(request, topic=Topic()))
    assert not any(finding.in_bundle for finding in report.models.values())
    assert any("cannot be told from chance" in note for note in report.notes)
    assert not Bundle.open(tmp_path / "bundle").parts(f"{PART_PREFIX}en")


def test_who_has_audio_is_not_a_marker(trained, tmp_path):
    folder, request, _ = trained
    copy_of(folder / "bundle", tmp_path / "bundle")
    entries = [
        CohortRow(at, f"p{at}", "control", {}, typed_hearing("She left it."))
        if at % 2
        else CohortRow(at, f"p{at}", "mci", {}, spoken("She left it."), recognised=True)
        for at in range(20)
    ]
    report = train_into(Bundle.open(tmp_path / "bundle"), entries, request, Cache(tmp_path / "cache"))
    assert report.models["xgboost_all_markers"].chance.beats_chance
    assert not report.models["selected"].chance.beats_chance
    assert any("10 of 20 answers have audio" in note for note in report.notes)


def test_a_recording_is_read_by_the_devices_own_recogniser(bundle, tmp_path):
    write_audio(tmp_path / "answer.wav", np.pad(speak("She left her green suitcase under the seat."), 8000))
    write_audio(tmp_path / "hum.wav", np.sin(np.arange(32_000) / 20).astype(np.float32) / 10)
    tools, noise = marker_tools(bundle, "en", None), [NoiseClip(tmp_path / "hum.wav", "hum")]
    entry = CohortRow(2, "one", "ad", {"age": 70}, typed_hearing("She left it."), tmp_path / "answer.wav")
    example = Preparer(bundle, tools, "", Cache(tmp_path), noise=noise).example(entry)
    assert "green suitcase" in example.text
    assert (example.values["word_count"], example.report_values["word_count"]) == (8, 3)
    assert 2 < example.values["speech_rate"] < 5
    assert [(copy.participant, copy.label) for copy in example.noisy_copies] == [("one", "ad")]


def test_the_rooms_sound_leaves_the_speech_out():
    room = np.random.default_rng(0).normal(0, 0.001, 48_000).astype(np.float32)
    with_speech = room.copy()
    with_speech[8000:40_000] += 0.5 * np.sin(np.arange(32_000) / 5)
    speech = [Span(0.5, 2.5)]
    assert room_sound(with_speech, speech) == room_sound(room, speech)
    assert room_sound(10 * room, speech)["room_3"] == pytest.approx(room_sound(room, speech)["room_3"] + 20)
    assert room_sound(room, [Span(0, 3)]) == {}


def test_a_recording_that_a_device_would_block_teaches_nothing(bundle, tmp_path):
    distorted = np.clip(200 * np.pad(speak("She left her green suitcase under the seat."), 8000), -1, 1)
    write_audio(tmp_path / "answer.wav", distorted)
    assert Listener(bundle).listen(distorted).words
    entry = CohortRow(2, "one", "ad", {}, None, tmp_path / "answer.wav")
    assert not Preparer(bundle, marker_tools(bundle, "en", None), "", Cache(tmp_path)).example(entry).text


def test_a_trained_bundle_is_tested_on_a_second_cohort(trained, tmp_path):
    folder, request, _ = trained
    write_report(run(folder, ROWS, request), folder)
    rows = retelling_rows({"control": 6, "ad": 6}, seed=1)
    rows = [row | {"participant": f"new {at}"} for at, row in enumerate(rows)] + [
        ROWS[1] | {"text": "Nothing."}
    ]
    job = Validation(table=write_table(tmp_path / "second.csv", rows), bundle=folder / "bundle")
    found = validate(None, job, tmp_path / "out")
    (impaired,) = (one for one in found.classifiers if one.question == "impaired")
    assert (impaired.detected.total, impaired.cleared.total, impaired.withheld.count >= 1) == (6, 7, True)
    assert impaired.auc.value > 0.9
    assert any("learnt from 1 of these codes" in note for note in found.notes)
