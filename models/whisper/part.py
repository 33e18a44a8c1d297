"""Whisper's part of a bundle: its files, its self-test, and how each path loads from it."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

import numpy as np
from msgspec import Struct

from ..bundle import Part
from ..memory import return_free_memory
from ..messages import Message, message
from ..paths import SelfTestError, TwoPaths
from .network import Network
from .recogniser import GraphRecogniser, Recogniser
from .reference import ReferenceRecogniser
from .tokens import LanguageError, Tokens

PART_NAME = "whisper"
SECOND_PART_NAME = "whisper-second"
"""A stronger recogniser, in int8 alone."""
GRAPH_FILES = ("encoder.onnx", "decoder.onnx", "padding.npz", "mel_filters.npy")
TOKENIZER_FILE = "tokenizer.json"
SELF_TEST_FILE = "fast/self_test.npy"
STOCK_FOLDER = "reference/faster_whisper"

SECOND_ROOM = 3  # Times its weights: loading them takes two.
SELF_TEST_TOLERANCE_NATS = 0.25  # Other CPUs round differently; a saturating kernel is off by several.


class WhisperSettings(Struct, frozen=True):
    languages: tuple[str, ...]
    self_test_text: str
    self_test_log_probs: tuple[float, ...]
    distilled_for: tuple[str, ...] = ()
    """The languages in which a distilled fast encoder was measured. Empty if it is not distilled."""


def whisper_paths(part: Part, language: str, reference_reason: Message | None = None) -> TwoPaths[Recogniser]:
    settings = part.settings(WhisperSettings)
    if language not in settings.languages:
        known = "only English" if len(settings.languages) == 1 else 'two-letter codes such as "en" and "de"'
        raise LanguageError(
            f"The bundle's recogniser ({part.entry.facts.source}) does not know the language "
            f'"{language}". It takes {known}.'
        )
    multilingual = len(settings.languages) > 1
    if settings.distilled_for and language not in settings.distilled_for:
        reference_reason = reference_reason or message("reference-unmeasured")

    def load_fast() -> Recogniser:
        recogniser = load_graphs(part.file, "fast", language, multilingual)
        _self_test(recogniser, part, settings)
        return recogniser

    def stock_folder() -> Path:
        for name in part.entry.sha256:
            if name.startswith(STOCK_FOLDER):
                part.file(name)
        return part.folder / STOCK_FOLDER

    def load_reference() -> Recogniser:
        return ReferenceRecogniser(
            stock_folder, lambda: load_graphs(part.file, "reference", language, multilingual), language
        )

    return TwoPaths(load_fast, load_reference, reference_reason)


def load_second(part: Part, language: str) -> Recogniser | None:
    """None if the part is empty, lacks the language, or would leave the device short of memory."""
    import psutil

    if not (weights_bytes := sum(path.stat().st_size for path in part.folder.glob("fast/*.onnx"))):
        return None
    settings = part.settings(WhisperSettings)
    if language not in settings.languages or psutil.virtual_memory().available < SECOND_ROOM * weights_bytes:
        return None
    recogniser = load_graphs(part.file, "fast", language, len(settings.languages) > 1)
    _self_test(recogniser, part, settings)
    return_free_memory()
    return recogniser


def load_graphs(
    file: Callable[[str], Path], path: Literal["fast", "reference"], language: str, multilingual: bool
) -> GraphRecogniser:
    """Each path has its own copy of every file, so that no damage can reach both."""
    tokens = Tokens(file(f"{path}/{TOKENIZER_FILE}"), language, multilingual)
    return GraphRecogniser(Network(*(file(f"{path}/{name}") for name in GRAPH_FILES)), tokens)


def _self_test(recogniser: GraphRecogniser, part: Part, settings: WhisperSettings) -> None:
    found = recogniser.english_log_probs(np.load(part.file(SELF_TEST_FILE)), settings.self_test_text)
    error_nats = np.abs(np.subtract(found, settings.self_test_log_probs)).mean()
    if not error_nats <= SELF_TEST_TOLERANCE_NATS:
        raise SelfTestError(part.name, f"off by {error_nats:.2f} nats")
