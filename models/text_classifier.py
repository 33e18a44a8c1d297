"""The text classifier: a distilled int8 student, with its float32 teacher as the reference."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from .sessions import open_session
from .trees import Logits

FAST_FILE = "student.onnx"
REFERENCE_FILE = "teacher.onnx"
REFERENCE_WEIGHTS_FILE = "teacher.weights"
"""Apart from the graph they are mapped, not read, and most of the word table never reaches memory."""
TOKENIZER_FILE = "tokenizer.json"
INPUT_NAME = "token_ids"


class TextModel:
    def __init__(self, model: Path, tokenizer: Path, threads: int | None = None) -> None:
        from tokenizers import Tokenizer

        self._session = open_session(model, threads)
        self._tokenizer = Tokenizer.from_file(str(tokenizer))

    def logits(self, texts: Sequence[str]) -> Logits:
        # Never in batches: int8 scales are taken over a whole batch, so its texts would change each other.
        inputs = ({INPUT_NAME: np.array([self._tokenizer.encode(text).ids], np.int64)} for text in texts)
        return np.array([self._session.run(None, one)[0].item() for one in inputs])
