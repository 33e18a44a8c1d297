"""Builds Whisper's part of a bundle: the int8 graphs, the float32 ones and faster-whisper's model."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.converters import TransformersConverter
from msgspec.structs import replace
from transformers import AutoProcessor, WhisperForConditionalGeneration

from ...models.bundle import PartFacts
from ...models.errors import VoxcogError
from ...models.speech import SAMPLE_RATE_HZ
from ...models.whisper.part import (
    GRAPH_FILES,
    SELF_TEST_FILE,
    STOCK_FOLDER,
    TOKENIZER_FILE,
    WhisperSettings,
    load_graphs,
)
from ...models.whisper.recogniser import GraphRecogniser
from ...models.whisper.spectrogram import log_mel
from ...models.whisper.tokens import Tokens
from ..sources import load_pinned, source_of
from ..voices import speak, voice_sources
from .graphs import decoder_graph, encoder_graph
from .merging import default_merges
from .padding import padding_memory
from .parity import check_hearing, check_parity
from .weights import Weights

PADDING_SPEECH = "On Tuesday, Nora missed the early ferry."
SELF_TEST_SPEECH = "Seven brown hens."
# Not quite what is said: likely tokens would keep a log probability near 0 through much damage.
SELF_TEST_TEXT = "Seven round pens."


def build_whisper(source: str, folder: Path) -> PartFacts:
    model, processor = load_checkpoint(source)
    converter = TransformersConverter(source, revision=source_of(source).revision or None)
    converter.convert(str(folder / STOCK_FOLDER), quantization=_storage_type(model))
    processor.tokenizer.backend_tokenizer.save(str(folder / STOCK_FOLDER / TOKENIZER_FILE), pretty=False)
    processor.feature_extractor.save_pretrained(folder / STOCK_FOLDER)
    fast, facts = _write_graphs(source, model, processor, folder, ["fast", "reference"])
    exact = load_graphs(folder.joinpath, "reference", "en", len(_languages(model)) > 1)
    return replace(facts, parity=check_parity(fast, exact, folder))


def build_second(source: str, folder: Path) -> PartFacts:
    """Only the int8 graphs. They are checked against what was said, since they have no reference."""
    model, processor = load_checkpoint(source)
    fast, facts = _write_graphs(source, model, processor, folder, ["fast"])
    return replace(facts, parity=check_hearing(fast))


def load_checkpoint(source: str) -> tuple[Any, Any]:
    try:
        model = load_pinned(WhisperForConditionalGeneration, source).float().eval()
        return model, load_pinned(AutoProcessor, source)
    except (OSError, ValueError) as error:
        raise VoxcogError(f"Could not load the Whisper model {source}: {error}") from error


def _storage_type(model: Any) -> str:
    """Half precision where it loses nothing, as for the released models. They still run in float32."""
    return (
        "float16" if all(weight.half().float().equal(weight) for weight in model.parameters()) else "float32"
    )


def _languages(model: Any) -> tuple[str, ...]:
    return tuple(sorted(name.strip("<|>") for name in getattr(model.generation_config, "lang_to_id", ["en"])))


def _write_graphs(
    source: str, model: Any, processor: Any, folder: Path, paths: Sequence[str]
) -> tuple[GraphRecogniser, PartFacts]:
    """With the fast path's self-test."""
    for path in paths:
        (folder / path).mkdir(exist_ok=True)
        processor.tokenizer.backend_tokenizer.save(str(folder / path / TOKENIZER_FILE), pretty=False)
    filters, languages = processor.feature_extractor.mel_filters.astype(np.float32), _languages(model)
    tokens = Tokens(folder / "fast" / TOKENIZER_FILE, "en", len(languages) > 1)
    memory = padding_memory(model, log_mel(speak(PADDING_SPEECH)[:SAMPLE_RATE_HZ], filters), tokens.start)
    weights = Weights.of(model)
    # Brackets, music signs and the like. The steering tokens stay, since one of them says "no speech".
    suppressed = [token for token in model.generation_config.suppress_tokens or () if token < tokens.end]
    heads = getattr(model.generation_config, "alignment_heads", None) or _upper_heads(weights)
    for path in paths:
        int8 = path == "fast"
        encoder, decoder, padding, mel_filters = (folder / path / name for name in GRAPH_FILES)
        encoder.write_bytes(encoder_graph(weights, int8, default_merges(weights) if int8 else {}))
        decoder.write_bytes(decoder_graph(weights, int8, heads, suppressed, tokens.start[-1] + 1))
        np.savez(padding, **asdict(memory))
        np.save(mel_filters, filters)
    fast = load_graphs(folder.joinpath, "fast", "en", len(languages) > 1)
    np.save(folder / SELF_TEST_FILE, clip := speak(SELF_TEST_SPEECH))
    settings = WhisperSettings(languages, SELF_TEST_TEXT, tuple(fast.english_log_probs(clip, SELF_TEST_TEXT)))
    return fast, PartFacts(
        source=source_of(source).name, sources=(source_of(source), *voice_sources()), settings=settings
    )


def _upper_heads(weights: Weights) -> list[tuple[int, int]]:
    """Whisper's own default for a checkpoint that does not say which heads follow the speech."""
    layers = len(weights.layers("decoder"))
    return [(layer, head) for layer in range(layers // 2, layers) for head in range(weights.heads)]
