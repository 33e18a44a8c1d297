"""Downloads are pinned, and a bundle says whose work it holds."""

import re
from pathlib import Path

import numpy as np
import onnx
import pytest
from msgspec.structs import replace

import voxcog.export
from voxcog.export import sources, voices
from voxcog.export.parts import ensure_part
from voxcog.export.sources import NOTICE_FILE, PINNED, UNCHECKED, source_of
from voxcog.export.whisper.graph import Graph, Linear
from voxcog.models.bundle import PartFacts
from voxcog.models.sessions import open_session

BASE = "openai/whisper-base"


def test_nothing_is_downloaded_past_the_table():
    for path in Path(voxcog.export.__file__).parent.rglob("*.py"):
        code = re.sub(r"(Embedding|ORTQuantizer)\.from_pretrained", "", path.read_text("utf-8"))
        assert path.name == "sources.py" or not re.search(
            r"from_pretrained|_download\b.*hub|hub_download", code
        ), path
    assert all(re.fullmatch(r"[0-9a-f]{40}", one.revision) for name, one in PINNED.items() if "/" in name)


def test_each_part_records_its_revisions_and_carries_their_licences(bundle):
    notices = {part.name: part.file(NOTICE_FILE).read_text("utf-8") for part in bundle.parts()}
    assert PINNED[BASE] in bundle.part("whisper").entry.facts.sources
    assert not [name for name, text in notices.items() if UNCHECKED in text]
    for name, words in {
        "whisper": ("OpenAI", PINNED[BASE].revision, "Permission is hereby granted"),
        "embedder-en": ("MiniLM", "Version 2.0, January 2004"),
        "classifier-simulated-en-impaired-text": ("RoBERTa", "Version 2.0, January 2004"),
        "speaker-turns": ("pyannote", "Permission is hereby granted"),
        "dictionary-en": ("SUBTLEX", "Carnegie Mellon"),
        "prompts-en": ("LJ Speech",),
        "demo-person": ("LibriVox",),
    }.items():
        assert all(word in notices[name] for word in words), name
    assert "Redistributions in binary" in bundle.part("dictionary-en").file("cmudict-LICENSE.txt").read_text()


def test_a_part_is_built_again_when_its_pin_moves(tmp_path, monkeypatch):
    def revision():
        part = ensure_part(tmp_path, "model", "v1", lambda _: PartFacts(source=BASE, sources=(PINNED[BASE],)))
        return part.entry.facts.sources[0].revision

    assert revision() == PINNED[BASE].revision
    monkeypatch.setitem(PINNED, BASE, replace(PINNED[BASE], revision="f" * 40))
    assert revision() == "f" * 40


def test_a_model_with_no_row_is_held_at_the_revision_that_was_found(tmp_path, monkeypatch):
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda *_: f"snapshots/{'a' * 40}/config.json")

    class Loader:
        from_pretrained = staticmethod(lambda name, revision: revision)

    assert sources.load_pinned(Loader, "a-site/its-model") == "a" * 40
    assert sources.load_pinned(Loader, str(tmp_path)) is None
    assert source_of(str(tmp_path)).name == tmp_path.name


def test_only_voices_for_any_use_are_fetched(tmp_path, monkeypatch):
    with pytest.raises(voices.VoiceError, match="not known to allow every use"):
        voices.voice_for("de", "de_DE-thorsten-medium")
    assert voices.voice_for("de", "own/de_DE-thorsten-medium.onnx")
    (card := tmp_path / "MODEL_CARD").write_text("Finetuned from another voice")
    monkeypatch.setattr(voices, "fetch_file", lambda *_: card)
    with pytest.raises(voices.VoiceError, match="derives from another voice"):
        voices.speak("Guten Tag", voices.voice_for("de"))


def test_int8_sums_do_not_saturate():
    graph, layer = Graph(int8=True), Linear(np.ones((64, 16), np.float32), np.zeros(16, np.float32))
    model = graph.finish({"sums": graph.linear(graph.input("values", [1, 64]), layer)})
    (product,) = (node for node in onnx.load_from_string(model).graph.node if "MatMul" in node.op_type)
    assert product.input[3], "Older runtimes guard only a product that names its zero point."
    assert open_session(model).run(None, {"values": np.ones((1, 64), np.float32)})[0] == pytest.approx(64)
