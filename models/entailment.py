"""Whether one English sentence follows from another, or goes against it."""

from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from .bundle import Part
from .messages import Message
from .paths import SelfTestError, TwoPaths
from .sessions import open_session

FAST_FILE = "fast.onnx"
REFERENCE_FILE = "reference.onnx"
TOKENIZER_FILE = "tokenizer.json"
SELF_TEST = ("She fell asleep on the train.", "She dozed off.")
SELF_TEST_TOLERANCE = 0.1
MOST_KEPT_VERDICTS = 1024


class Verdict(NamedTuple):
    """Two of three probabilities. The rest is that the first sentence leaves the second open."""

    follows: float
    contradicts: float


class EntailmentSettings(Struct, frozen=True):
    self_test_follows: float


def entailment_part_name(language: str) -> str:
    return f"entailment-{language}"


class EntailmentModel:
    def __init__(self, model: Path, tokenizer: Path) -> None:
        from tokenizers import Tokenizer

        self._session = open_session(model)
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self.judge = lru_cache(MOST_KEPT_VERDICTS)(self._judge)

    def _judge(self, premise: str, claim: str) -> Verdict:
        ids = np.array(self._tokenizer.encode(premise, claim).ids, np.int64)
        return Verdict(*self._session.run(None, {"ids": ids})[0].tolist())


def entailment_paths(part: Part, reference_reason: Message | None = None) -> TwoPaths[EntailmentModel]:
    return TwoPaths(partial(_load_fast, part), partial(_load, part, REFERENCE_FILE), reference_reason)


def _load(part: Part, model_file: str) -> EntailmentModel:
    return EntailmentModel(part.file(model_file), part.file(TOKENIZER_FILE))


def _load_fast(part: Part) -> EntailmentModel:
    model = _load(part, FAST_FILE)
    error = abs(model.judge(*SELF_TEST).follows - part.settings(EntailmentSettings).self_test_follows)
    if not error <= SELF_TEST_TOLERANCE:
        raise SelfTestError(part.name, f"off by {error:.2f}")
    return model
