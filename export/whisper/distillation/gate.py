"""Decides, without transcripts, whether a student hears other speakers as well as the encoder it replaces."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from ....device.language.normaliser import tokenize
from ....models.speech import Samples, Word
from ....models.whisper.recogniser import Recogniser
from ...parts import ParityError

SURE_FROM = 0.8  # A change to a less certain word is often no loss: it was wrong already.
FEWEST_SURE_WORDS = 100


@dataclass(frozen=True)
class Tally:
    """In one language, against the words of which the float32 model is sure."""

    sure_words: int
    undistilled_errors: int
    student_errors: int

    @property
    def points_worse(self) -> float:
        return 100 * (self.student_errors - self.undistilled_errors) / self.sure_words


def tally(
    pieces: Iterable[Samples], language: str, judge: Recogniser, undistilled: Recogniser, student: Recogniser
) -> Tally:
    sure_words = undistilled_errors = student_errors = 0
    for piece in pieces:
        expected = judge.transcribe(piece).words
        sure_words += sum(_sureness(expected, language))
        undistilled_errors += _errors(expected, undistilled.transcribe(piece).words, language)
        student_errors += _errors(expected, student.transcribe(piece).words, language)
    return Tally(sure_words, undistilled_errors, student_errors)


def pass_gate(tallies: Mapping[str, Tally], most_points_worse: float) -> dict[str, Tally]:
    """The tallies of the languages that had enough words to tell, if the student is good enough in all."""
    measured = {language: each for language, each in tallies.items() if each.sure_words >= FEWEST_SURE_WORDS}
    faults = [
        f'In "{language}" it made {each.student_errors} errors in {each.sure_words} words of held-out '
        f"speakers, and the undistilled one made {each.undistilled_errors}: {each.points_worse:.2f} "
        f"points worse, which is {each.points_worse - most_points_worse:.2f} over the gate of "
        f"{most_points_worse:g}."
        for language, each in measured.items()
        if not each.points_worse <= most_points_worse
    ]
    if not measured:
        words = max((each.sure_words for each in tallies.values()), default=0)
        faults = [f"The held-out speakers said {words} clear words, and the gate needs {FEWEST_SURE_WORDS}."]
    if faults:
        advice = "Give more recordings" + (" or a lower --distill-saving." if measured else ".")
        kept = "The distilled encoder is refused, and the bundle keeps its recogniser."
        raise ParityError(" ".join([kept, *faults, advice]))
    return measured


def _sureness(words: Sequence[Word], language: str) -> list[bool]:
    return [
        all(words[index].confidence >= SURE_FROM for index in token.words)
        for token in tokenize(words, language)
    ]


def _errors(expected: Sequence[Word], heard: Sequence[Word], language: str) -> int:
    """Sure words that are changed or missing, and words added after them."""
    sure = _sureness(expected, language) or [True]
    texts = ([token.text for token in tokenize(words, language)] for words in (expected, heard))
    return sum(sure[max(edit.src_pos - (edit.tag == "insert"), 0)] for edit in Levenshtein.editops(*texts))
