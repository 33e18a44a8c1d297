"""Compares the int8 recogniser with its two references, on speech that it was not calibrated on."""

from pathlib import Path

import numpy as np
from rapidfuzz.distance import Levenshtein

from ...device.languages.normaliser import normalise
from ...models.whisper.part import STOCK_FOLDER
from ...models.whisper.recogniser import GraphRecogniser, States, Transcript
from ...models.whisper.reference import ReferenceRecogniser
from ..parts import ParityError
from ..voices import speak

TEXTS = (
    "I think she went to the market.",
    "The old man opened the garden gate, and then he walked slowly down the hill to see his daughter.",
    "We had soup and fresh bread for lunch. After that it began to rain, so everyone stayed inside, "
    "and the children played cards until it was time to go home.",
)
MOST_WORDS_CHANGED = 0.08
LEAST_STATE_COSINE = 0.97


def check_parity(fast: GraphRecogniser, exact: GraphRecogniser, folder: Path) -> dict[str, float]:
    stock = ReferenceRecogniser(lambda: folder / STOCK_FOLDER, lambda: exact, "en")
    changed = words = 0
    cosines = []
    for samples in map(speak, TEXTS):
        transcript = fast.transcribe(samples)
        expected = _words(stock.transcribe(samples))
        changed += Levenshtein.distance(_words(transcript), expected)
        words += len(expected)
        cosines.append(_cosine(transcript.states, exact.transcribe(samples).states))
    share_changed, cosine = changed / max(words, 1), float(min(cosines))
    if not (words and share_changed <= MOST_WORDS_CHANGED and cosine >= LEAST_STATE_COSINE):
        raise ParityError(
            f"The int8 recogniser does not match its reference: {share_changed:.0%} of {words} words differ "
            f"(at most {MOST_WORDS_CHANGED:.0%} may), and its states have cosine {cosine:.3f} "
            f"(at least {LEAST_STATE_COSINE})."
        )
    return {"words_compared": words, "share_of_words_changed": share_changed, "encoder_state_cosine": cosine}


def check_hearing(fast: GraphRecogniser) -> dict[str, float]:
    said = [normalise(text, "en") for text in TEXTS]
    heard = (_words(fast.transcribe(speak(text))) for text in TEXTS)
    share_wrong = sum(map(Levenshtein.distance, heard, said)) / sum(map(len, said))
    if share_wrong > MOST_WORDS_CHANGED:
        raise ParityError(f"The second recogniser mishears {share_wrong:.0%} of the words of clear speech.")
    return {"share_of_words_misheard": share_wrong}


def _cosine(ours: States | None, theirs: States | None) -> float:
    if not (ours and theirs):
        return 0.0
    return float(
        np.vdot(ours.encoder, theirs.encoder) / np.linalg.norm(ours.encoder) / np.linalg.norm(theirs.encoder)
    )


def _words(transcript: Transcript) -> tuple[str, ...]:
    return normalise(" ".join(word.text for word in transcript.words), "en")
