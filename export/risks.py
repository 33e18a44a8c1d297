"""Fits the chance that a word was misheard, on answers in synthetic voices and four rooms.

python -m voxcog.export.risks BUNDLE    # rewrites the device's risks.json
"""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import msgspec
from rapidfuzz.distance import Levenshtein
from sklearn.linear_model import LogisticRegression

from ..device.hearing.audio.spans import find_speech
from ..device.hearing.listening import risk
from ..device.hearing.listening.comparing import comparable, paired
from ..device.hearing.listening.listener import hear_passages
from ..device.hearing.listening.passages import Memo, Passage
from ..device.hearing.listening.pieces import whole_answer
from ..device.records.hearing import Vocabulary, typed_hearing
from ..device.scoring.kinds.registry import vocabulary_for
from ..models.bundle import Bundle
from ..models.speech import Word
from ..models.whisper.part import PART_NAME, SECOND_PART_NAME, load_graphs
from .simulation.phrases import TUNING_VOICES
from .simulation.spoken_answers import spoken_answers

ANSWERS = 156
VOICES = (*TUNING_VOICES, TUNING_VOICES[0])  # Three, so that each meets every room.
LANGUAGE = "en"

Example = tuple[risk.Case, Sequence[float], bool]


class Heard(NamedTuple):
    said: str
    vocabulary: Vocabulary | None
    first: list[Passage]
    second: list[Passage]


def misheard(words: Sequence[Word], said: str, vocabulary: Vocabulary | None) -> list[bool]:
    heard, true = (comparable(one, vocabulary, LANGUAGE) for one in (words, typed_hearing(said).words))
    slips = Levenshtein.editops([one.text for one in heard], [one.text for one in true])
    wrong = {index for slip in slips if slip.tag != "insert" for index in heard[slip.src_pos].words}
    return [index in wrong for index in range(len(words))]


def fit_risks(answers: Sequence[Heard]) -> None:
    """The weights for two hearings rest on those for one."""
    weights = _fitted(one for answer in answers for one in _alone(answer))
    _write(weights)
    _write(weights | _fitted(one for answer in answers for one in _together(answer)))


def _alone(answer: Heard) -> Iterator[Example]:
    for is_second, passages in enumerate((answer.first, answer.second)):
        words = [(word, one) for one in passages for word in one.words]
        wrongs = misheard([word for word, _ in words], answer.said, answer.vocabulary)
        for (word, passage), wrong in zip(words, wrongs, strict=True):
            signs = risk.signs_of(word, passage, answer.vocabulary, LANGUAGE)
            yield risk.case_of(answer.vocabulary, bool(is_second)), signs, wrong


def _together(answer: Heard) -> Iterator[Example]:
    first, second = (
        [
            word
            for one in passages
            for word in risk.with_risks(one, answer.vocabulary, LANGUAGE, bool(is_second))
        ]
        for is_second, passages in enumerate((answer.first, answer.second))
    )
    wrong = {
        id(word): is_wrong
        for words in (first, second)
        for word, is_wrong in zip(words, misheard(words, answer.said, answer.vocabulary), strict=True)
    }
    for pairing in paired(second, first, answer.vocabulary, LANGUAGE):
        sides: dict[risk.Case, Sequence[Word]] = {"agreed": pairing.second}
        if not pairing.agreed:
            sides = {"disputed, second": pairing.second, "disputed, first": pairing.first}
        for case, words in sides.items():
            yield from ((case, pairing.signs, wrong[id(word)]) for word in words)


def _fitted(examples: Iterable[Example]) -> dict[risk.Case, list[float]]:
    by_case = defaultdict(list)
    for case, signs, wrong in examples:
        by_case[case].append((signs, wrong))
    models = {case: LogisticRegression().fit(*zip(*own, strict=True)) for case, own in by_case.items()}
    return {
        case: [round(float(one), 2) for one in (*model.coef_[0], *model.intercept_)]
        for case, model in models.items()
    }


def _write(weights: dict[risk.Case, list[float]]) -> None:
    risk.WEIGHTS_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(weights)) + b"\n")
    risk.fitted_weights.cache_clear()


def _heard(bundle: Bundle) -> Iterator[Heard]:
    both = [
        load_graphs(bundle.part(name).file, "fast", LANGUAGE, True) for name in (PART_NAME, SECOND_PART_NAME)
    ]
    for answer in spoken_answers(ANSWERS, VOICES):
        samples, vocabulary = answer.samples, vocabulary_for(answer.subtest)
        piece = whole_answer(samples, find_speech(samples))
        first, second = (hear_passages(one, samples, piece, vocabulary, LANGUAGE, Memo()) for one in both)
        yield Heard(answer.text, vocabulary, first, second)


if __name__ == "__main__":
    fit_risks(list(_heard(Bundle.open(Path(sys.argv[1])))))
