"""Whisper at full precision."""

from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from ..sessions import thread_count
from ..speech import SAMPLE_RATE_HZ, Samples, Word
from .loops import end_of_first_round, token_limit
from .phrasebook import Phrasebook
from .recogniser import Recogniser, Transcript


class ReferenceRecogniser:
    """faster-whisper with the whole window for free speech, and our float32 graphs for vocabularies."""

    def __init__(
        self, checked_folder: Callable[[], Path], graphs: Callable[[], Recogniser], language: str
    ) -> None:
        self._checked_folder = checked_folder
        self._load_graphs = graphs
        self._language = language

    @cached_property
    def _graphs(self) -> Recogniser:
        return self._load_graphs()

    @cached_property
    def _stock(self) -> Any:
        from faster_whisper import WhisperModel

        # By path, with its tokenizer checked: given anything less, it would reach for the network.
        folder = str(self._checked_folder())
        return WhisperModel(folder, device="cpu", compute_type="float32", cpu_threads=thread_count())

    def weigh(self, samples: Samples, given: str, endings: Sequence[str]) -> list[float]:
        return self._graphs.weigh(samples, given, endings)

    def transcribe(self, samples: Samples, phrasebook: Phrasebook | None = None) -> Transcript:
        if phrasebook:
            return self._graphs.transcribe(samples, phrasebook)
        stream, _ = self._stock.transcribe(
            samples,
            language=self._language,
            beam_size=1,
            temperature=0,  # Its retries by sampling would give other words on each run.
            condition_on_previous_text=False,
            word_timestamps=True,
            max_new_tokens=token_limit(len(samples) / SAMPLE_RATE_HZ),
        )
        segments = list(stream)
        words = [
            Word(word.word.strip(), float(word.start), float(word.end), float(word.probability))
            for segment in segments
            for word in segment.words
            if any(char.isalnum() for char in word.word)
        ]
        no_speech = segments[0].no_speech_prob if segments else 1.0
        kept = tuple(words[: end_of_first_round(tuple(word.text for word in words))])
        return Transcript(kept, len(kept) == len(words), no_speech)
