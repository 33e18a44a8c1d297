"""Our spectrogram and graphs against the originals, and the hand-over to the reference path."""

import json
import shutil

import numpy as np
import pytest
import torch
from transformers import WhisperFeatureExtractor, WhisperForConditionalGeneration

from voxcog.device.hearing.audio.files import write_audio
from voxcog.export.parts import ParityError
from voxcog.export.voices import speak
from voxcog.export.whisper.padding import full_window
from voxcog.export.whisper.parity import check_parity
from voxcog.models.whisper.part import load_graphs
from voxcog.models.whisper.recogniser import Transcript
from voxcog.models.whisper.spectrogram import log_mel
from voxcog.tui.cli import main

TEXT = "She went to the market."


def test_the_spectrogram_is_whispers_but_for_its_level():
    extractor, samples = WhisperFeatureExtractor(), np.pad(speak(TEXT), (400, 0))
    ours = log_mel(samples, extractor.mel_filters.astype(np.float32))
    theirs = extractor(samples, sampling_rate=16_000).input_features[0].T[: len(ours)]
    assert np.abs((ours - ours.max()) - (theirs - theirs.max())).max() < 1e-3


def test_the_padding_memory_stands_in_for_the_whole_window(bundle):
    part, samples = bundle.part("whisper"), speak(TEXT)
    ours = load_graphs(part.file, "reference", "en", True).transcribe(samples).states.encoder
    encoder = WhisperForConditionalGeneration.from_pretrained(part.entry.facts.source).model.encoder
    mel = log_mel(samples, np.load(part.file("reference/mel_filters.npy")))
    with torch.inference_mode():
        theirs = encoder(full_window(mel)).last_hidden_state[0, : len(ours)].numpy()
    assert np.vdot(ours, theirs) / np.linalg.norm(ours) / np.linalg.norm(theirs) > 0.97


def test_export_refuses_a_recogniser_that_does_not_match(bundle, monkeypatch):
    class Deaf:
        def transcribe(self, samples):
            return Transcript((), True, 0.0)

    monkeypatch.setattr("voxcog.export.whisper.parity.TEXTS", (TEXT,))
    with pytest.raises(ParityError, match="100% of 5 words differ"):
        check_parity(Deaf(), Deaf(), bundle.part("whisper").folder)


@pytest.fixture
def copied(bundle, tmp_path):
    """A bundle whose files are links, so that one can be swapped at no cost."""
    folder, part = tmp_path / "bundle", bundle.part("whisper")
    shutil.copytree(
        part.folder, folder / part.folder.name, copy_function=lambda a, b: type(folder)(b).symlink_to(a)
    )
    shutil.copy(bundle.folder / "manifest.json", folder)
    write_audio(tmp_path / "said.wav", speak(TEXT))
    return folder


def transcribe(folder, capsys, *extra):
    code = main(["transcribe", "--json", "--bundle", str(folder), *extra, str(folder.parent / "said.wav")])
    return code, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_a_damaged_fast_model_hands_over_and_says_so(copied, capsys):
    decoder = next(copied.glob("whisper@*/fast/decoder.onnx"))
    decoder.unlink()
    decoder.write_bytes(b"not a model")
    code, (report,) = transcribe(copied, capsys)
    assert (code, report["text"], report["path"]) == (0, TEXT, "reference")
    assert "decoder.onnx in the bundle is damaged" in report["path_reason"]


def test_a_failed_self_test_hands_over(copied, capsys):
    manifest = json.loads((copied / "manifest.json").read_text())
    manifest["parts"]["whisper"]["facts"]["settings"]["self_test_log_probs"][1] += 4
    (copied / "manifest.json").write_text(json.dumps(manifest))
    _, (report,) = transcribe(copied, capsys)
    assert (report["text"], report["path"]) == (TEXT, "reference")
    assert "self-test" in report["path_reason"]


def test_a_bad_file_does_not_stop_the_rest(copied, capsys):
    (empty := copied.parent / "empty.wav").touch()
    code, reports = transcribe(copied, capsys, str(empty))
    assert (code, [report["status"] for report in reports]) == (1, ["error", "ok"])
    assert "empty" in reports[0]["message"]
    assert {"text", "start_s", "end_s"} <= reports[1]["words"][0].keys()


def test_an_unknown_language_is_named(copied, capsys):
    assert main(["transcribe", "--bundle", str(copied), "--language", "english", "x.wav"]) == 1
    assert 'does not know the language "english"' in capsys.readouterr().err


def test_bench_reports_on_the_bundles_own_speech(bundle, capsys, monkeypatch):
    monkeypatch.setattr("voxcog.device.session.doctor.bench.MOST_RUNS", 1)
    assert main(["bench", "--json", "--bundle", str(bundle.folder)]) == 0
    figures = json.loads(capsys.readouterr().out)
    short, connected = figures["timings"]
    assert short["audio_s"] < 5 < 30 <= connected["audio_s"]
    assert (figures["path"], figures["model"]) == ("fast", "openai/whisper-base")
