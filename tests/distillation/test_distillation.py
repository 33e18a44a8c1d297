"""The machinery of distilling, on a tiny Whisper with random weights, and the gate on scripted words."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from msgspec import structs
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.utils.flop_counter import FlopCounterMode
from transformers import WhisperConfig, WhisperForConditionalGeneration

from voxcog.export.parts import ParityError, ensure_part
from voxcog.export.whisper import RECIPE_VERSION, distil_whisper, export_whisper
from voxcog.export.whisper.distillation import Distillation
from voxcog.export.whisper.distillation.gate import Tally, at_several_speeds, pass_gate, tally
from voxcog.export.whisper.distillation.lessons import teach
from voxcog.export.whisper.distillation.model import EncoderModel
from voxcog.export.whisper.distillation.recordings import (
    SiteRecordingsError,
    read_recordings,
    split_by_speaker,
)
from voxcog.export.whisper.distillation.saving import merges_saving, multiply_adds, share_saved
from voxcog.export.whisper.distillation.training import tune
from voxcog.export.whisper.graphs import encoder_graph
from voxcog.export.whisper.padding import full_window, padding_memory
from voxcog.export.whisper.weights import Weights
from voxcog.models.bundle import Bundle, PartFacts
from voxcog.models.messages import message
from voxcog.models.paths import Provenance
from voxcog.models.sessions import open_session
from voxcog.models.speech import Word
from voxcog.models.whisper.part import whisper_paths
from voxcog.tui.cli import main

TOKENS = [1, 5, 9, 2]


@pytest.fixture(scope="module")
def tiny():
    torch.manual_seed(0)
    sizes = {"layers": 2, "attention_heads": 2, "ffn_dim": 512}
    config = WhisperConfig(
        d_model=128,
        vocab_size=100,
        pad_token_id=0,
        init_std=0.08,
        **{f"{side}_{name}": size for side in ("encoder", "decoder") for name, size in sizes.items()},
    )
    checkpoint = WhisperForConditionalGeneration(config).eval()
    mels = np.random.default_rng(0).random((4, 102, 80), np.float32)
    weights = Weights.of(checkpoint)
    lessons = [teach(EncoderModel.of(weights, None), mel, TOKENS) for mel in mels]
    whole = EncoderModel.of(weights, padding_memory(checkpoint, mels[0], TOKENS))
    student = replace(whole, merges={1: 0.4})
    return SimpleNamespace(checkpoint=checkpoint, mel=mels[0], lessons=lessons, whole=whole, student=student)


def test_the_teacher_is_whisper(tiny):
    teacher, window, tokens = replace(tiny.whole, memory=None), full_window(tiny.mel), torch.tensor(TOKENS)
    theirs = tiny.checkpoint.model(window, decoder_input_ids=tokens[None]).last_hidden_state[0]
    assert torch.allclose(teacher.decode(teacher.encode(window[0].T), tokens), theirs, atol=1e-3)


@pytest.mark.parametrize("share", [0, 0.4])
def test_the_multiply_adds_are_those_that_torch_counts(tiny, share):
    merges = {1: share} if share else {}
    with FlopCounterMode(display=False) as counter, sdpa_kernel(SDPBackend.MATH):
        states = replace(tiny.whole, merges=merges).encode(torch.zeros(500, 80))
    for_decoder = 4 * 128**2 * len(states.rows)
    assert multiply_adds(tiny.whole.weights, merges) == counter.get_total_flops() / 2 + for_decoder


def test_positions_merge_as_late_as_the_saving_allows(tiny):
    share = share_saved(tiny.whole.weights, {1: 0.4})
    chosen = [merges_saving(tiny.whole.weights, wanted) for wanted in (0.05, share, share + 0.01)]
    assert chosen == [{1: 0.4}, {1: 0.4}, {0: 0.4}]


@pytest.mark.parametrize(("int8", "tolerance"), [(False, 1e-3), (True, 0.3)])
def test_the_students_graph_matches_torch(tiny, int8, tolerance):
    session = open_session(encoder_graph(tiny.student.weights, int8, tiny.student.merges))
    (states,) = session.run(["states"], {"mel": tiny.mel[None], **tiny.student.memory.after(51)})
    assert np.abs(states[0] - tiny.student.encode(tiny.lessons[0].mel).rows.numpy()).max() < tolerance


def test_tuning_brings_the_student_nearer_and_leaves_the_teacher(tiny):
    before = {name: tensor.clone() for name, tensor in tiny.whole.tensors.items()}
    tuned = tune(tiny.student, tiny.lessons, steps=8)
    assert tiny.lessons[0].errors(tuned)[0] < tiny.lessons[0].errors(tiny.student)[0]
    assert all(tensor.equal(before[name]) for name, tensor in tiny.whole.tensors.items())


def saying(text):
    """A recogniser that is unsure of the words that end in a question mark."""
    words = [Word(word, 0, 1, 0.3 if word.endswith("?") else 0.95) for word in text.split()]
    return SimpleNamespace(transcribe=lambda _: SimpleNamespace(words=words))


@pytest.mark.parametrize(
    ("heard", "errors"),
    [
        ("Dora? the early fairy boat", 3),
        ("Laura missed the early ferry", -1),
        ("Nora Nora Nora Nora missed the early ferry", 2),
        ("", 4),
    ],
)
def test_where_two_transcripts_differ_the_sure_one_is_taken_to_be_right(heard, errors):
    assert tally([None], "en", saying("Nora? missed the early ferry"), saying(heard)) == Tally(5, errors)


def test_the_gate_hears_each_piece_as_it_is_and_then_faster():
    pieces = [np.zeros(length, np.float32) for length in (23_100, 46_200)]
    assert [len(each) for each in at_several_speeds(pieces)] == [
        23_100,
        46_200,
        22_000,
        44_000,
        21_000,
        42_000,
    ]


def test_the_gate_says_by_how_much_in_each_language():
    good, few = Tally(1000, 5), Tally(20, 9)
    assert pass_gate({"en": good, "de": few}, 0.5) == {"en": good}
    with pytest.raises(ParityError, match=r'"de".* 2\.00 points worse, which is 1\.50 over'):
        pass_gate({"en": good, "de": Tally(1000, 20)}, 0.5)
    with pytest.raises(ParityError, match="20 words"):
        pass_gate({"de": few}, 0.5)


def test_a_student_stays_until_a_model_is_named_and_a_refused_one_changes_nothing(tmp_path, monkeypatch):
    def writing(text):
        def build(*arguments):
            (arguments[-1] / "encoder").write_text(text)
            if text == "bad student":
                raise ParityError("refused")
            return PartFacts(source="openai/whisper-tiny")

        return build

    def encoder():
        return Bundle.open(tmp_path).part("whisper").file("encoder").read_text()

    ensure_part(tmp_path, "whisper", f"openai/whisper-tiny v{RECIPE_VERSION}", writing("whole"))
    monkeypatch.setattr("voxcog.export.whisper.build.build_whisper", writing("whole"))
    monkeypatch.setattr("voxcog.export.whisper.distillation.build.build_distilled", writing("student"))
    distil_whisper(tmp_path, Distillation([], 0.3, 0.5))
    monkeypatch.setattr("voxcog.export.whisper.distillation.build.build_distilled", writing("bad student"))
    with pytest.raises(ParityError):
        distil_whisper(tmp_path, Distillation([], 0.6, 0.5))
    export_whisper(tmp_path)
    assert encoder() == "student"
    export_whisper(tmp_path, "tiny", keep_distilled=False)
    assert encoder() == "whole"


def test_a_language_that_the_gate_did_not_measure_takes_the_reference_path(bundle):
    part = bundle.part("whisper")
    facts = structs.replace(part.entry.facts, settings=part.entry.facts.settings | {"distilled_for": ["en"]})
    provenance = whisper_paths(replace(part, entry=structs.replace(part.entry, facts=facts)), "de").provenance
    assert provenance == Provenance("reference", message("reference-unmeasured"))


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).touch()


def test_no_speaker_is_on_both_sides(tmp_path):
    touch(
        tmp_path,
        "ann/1.wav",
        "ann/2.WAV",
        "ann/._2.wav",
        "P1_a.mp3",
        "p1-b.mp3",
        "p2.flac",
        "p3.m4a",
        "a.txt",
    )
    training, held_out = split_by_speaker(read_recordings(tmp_path))
    assert [each.speaker for each in held_out] == ["ann", "ann"]
    assert sorted(each.speaker for each in training) == ["p1", "p1", "p2", "p3"]


def test_an_index_names_the_speakers(tmp_path):
    touch(tmp_path, *(f"all/{number}.wav" for number in range(5)))
    rows = "".join(f"all\\{number}.wav;{speaker}\r\n" for number, speaker in enumerate("aAbcd"))
    (tmp_path / "index.csv").write_text(f"Our recordings\r\n\r\nFile;Participant\r\n{rows}", "utf-8-sig")
    recordings = read_recordings(tmp_path)
    assert [each.speaker for each in recordings] == list("aabcd")
    with pytest.raises(SiteRecordingsError, match=r"0\.wav: The file is empty"):
        recordings[0].pieces()


def test_too_few_speakers_are_refused_before_any_work(tmp_path, capsys):
    touch(tmp_path, "p1_a.wav", "p1_b.wav")
    assert main(["export", "--bundle", str(tmp_path / "bundle"), "--distill-audio", str(tmp_path)]) == 1
    assert "needs 4 speakers" in capsys.readouterr().err
    assert not (tmp_path / "bundle").exists()
