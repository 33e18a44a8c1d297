"""Builds a copy of Whisper's part whose fast encoder is a student that has passed the gate."""

import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Self

import numpy as np
from msgspec import structs

from ....device.languages.folders import builtin_languages
from ....models.bundle import Part, PartFacts
from ....models.speech import Samples
from ....models.whisper.network import Network, PaddingMemory
from ....models.whisper.part import GRAPH_FILES, SELF_TEST_FILE, TOKENIZER_FILE, WhisperSettings
from ....models.whisper.recogniser import GraphRecogniser
from ....models.whisper.spectrogram import log_mel
from ....models.whisper.tokens import Tokens
from ...noise.clips import NoiseClip
from ...noise.mixing import add_random_noise
from ...progress import progress
from ..build import load_checkpoint
from ..graphs import encoder_graph
from ..merging import default_merges
from ..weights import Weights
from . import Distillation
from .gate import Tally, at_several_speeds, pass_gate, tally
from .lessons import Lesson, teach
from .model import EncoderModel
from .recordings import speech_pieces, split_by_speaker
from .saving import merges_saving, share_saved
from .training import tune

ENCODER_FILE, _, PADDING_FILE, FILTERS_FILE = GRAPH_FILES
# These bound the time and the memory that a run takes, however large the folder.
MOST_TRAINING_PIECES = 250
MOST_HELD_OUT_PIECES = 150
PASSES = 2
NOISY_ONE_IN = 4
HISS_BELOW_SPEECH_DB = (10, 30)
LONGEST_LESSON_TOKENS = 224  # Half of the decoder's positions, as in Whisper's own decoding.


@dataclass(frozen=True)
class _Polyglot:
    """One pair of graphs as a recogniser for each language."""

    network: Network
    recognisers: dict[str, GraphRecogniser]

    @classmethod
    def load(cls, folder: Path, tokens: dict[str, Tokens]) -> Self:
        network = Network(*(folder / name for name in GRAPH_FILES))
        return cls(network, {language: GraphRecogniser(network, own) for language, own in tokens.items()})

    def language_of(self, piece: Samples) -> str:
        starts = {language: each.tokens.start for language, each in self.recognisers.items()}
        opening, view = next(iter(starts.values()))[:1], np.zeros((1, 1), np.float32)
        step = self.network.decode(self.network.encode(piece), opening, [0], view, self.network.empty_cache)
        return max(starts, key=lambda language: step.log_probs[0, starts[language][1]])


def build_distilled(part: Part, source: str, request: Distillation, folder: Path) -> PartFacts:
    shutil.copytree(part.folder, folder, dirs_exist_ok=True)
    settings, fast = part.settings(WhisperSettings), folder / "fast"
    tokens = {
        language: Tokens(fast / TOKENIZER_FILE, language, len(settings.languages) > 1)
        for language in sorted({request.language, *builtin_languages()} & {*settings.languages})
    }
    weights = Weights.of(load_checkpoint(source)[0])
    # The part may hold an earlier student, which is no measure for this one.
    (fast / ENCODER_FILE).write_bytes(encoder_graph(weights, True, default_merges(weights)))
    undistilled = _Polyglot.load(fast, tokens)
    training, held_out = split_by_speaker(request.recordings)
    trial = islice(at_several_speeds(speech_pieces(held_out, MOST_HELD_OUT_PIECES)), MOST_HELD_OUT_PIECES)
    pieces = speech_pieces(training, MOST_TRAINING_PIECES)
    teacher = EncoderModel.of(weights, None)
    lessons = list(_lessons(pieces, request.noise, teacher, undistilled, fast))
    merges = merges_saving(weights, request.saving)
    untuned = replace(teacher, memory=PaddingMemory.load(fast / PADDING_FILE), merges=merges)
    student = tune(untuned, lessons, PASSES * len(lessons)).weights
    (fast / ENCODER_FILE).write_bytes(encoder_graph(student, True, merges))
    distilled = _Polyglot.load(fast, tokens)
    measured = pass_gate(_tallies(trial, undistilled, distilled), request.gate_points)
    parity = {"share_of_multiply_adds_saved": share_saved(weights, merges)}
    for language, each in measured.items():
        parity |= {
            f"words_with_repeats_{language}": each.words,
            f"points_worse_{language}": each.points_worse,
        }
    self_test = distilled.recognisers["en"].english_log_probs(
        np.load(folder / SELF_TEST_FILE), settings.self_test_text
    )
    settings = structs.replace(settings, self_test_log_probs=tuple(self_test), distilled_for=tuple(measured))
    return structs.replace(part.entry.facts, settings=settings, parity=parity)


def _lessons(
    pieces: Sequence[Samples],
    noise: Sequence[NoiseClip],
    teacher: EncoderModel,
    scribe: _Polyglot,
    fast: Path,
) -> Iterator[Lesson]:
    filters = np.load(fast / FILTERS_FILE)
    for index, piece in enumerate(progress(pieces, "Running the teacher", "piece")):
        recogniser = scribe.recognisers[scribe.language_of(piece)]
        text = " ".join(word.text for word in recogniser.transcribe(piece).words)
        tokens = recogniser.tokens.start + recogniser.tokens.encode(text)[:LONGEST_LESSON_TOKENS]
        heard = piece if index % NOISY_ONE_IN else _noisy(piece, noise, seed=index)
        yield teach(teacher, log_mel(heard, filters), tokens)


def _noisy(piece: Samples, noise: Sequence[NoiseClip], seed: int) -> Samples:
    if noise:
        return add_random_noise(piece, noise, seed)
    rng = np.random.default_rng(seed)
    level = piece.std() * 10 ** (-rng.uniform(*HISS_BELOW_SPEECH_DB) / 20)
    return piece + rng.normal(0, level, len(piece)).astype(np.float32)


def _tallies(pieces: Iterable[Samples], undistilled: _Polyglot, student: _Polyglot) -> dict[str, Tally]:
    by_language = defaultdict(list)
    for piece in pieces:
        by_language[undistilled.language_of(piece)].append(piece)
    return {
        language: tally(
            progress(own, f"Checking the student ({language})", "piece"),
            language,
            undistilled.recognisers[language],
            student.recognisers[language],
        )
        for language, own in sorted(by_language.items())
    }
