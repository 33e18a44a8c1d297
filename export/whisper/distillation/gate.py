"""Decides, without transcripts, whether a student hears other speakers as well as the encoder it replaces."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Levenshtein

from ....device.hearing.audio.conversion import resample
from ....device.languages.normaliser import tokenize
from ....models.speech import SAMPLE_RATE_HZ, Samples, Word
from ....models.whisper.recogniser import Recogniser
from ...parts import ParityError

SURE_FROM = 0.8
FEWEST_WORDS = 1000  # On half as many, a student that was 2 points worse has passed.
OTHER_SPEEDS = (1.05, 1.1)  # Not slower, since a piece may already fill Whisper's window.
REPEATS = "counting repeats at other speeds"


@dataclass(frozen=True)
class Tally:
    """In one language."""

    words: int
    """A word counts once for each speed at which it was heard."""
    added_errors: int

    @property
    def points_worse(self) -> float:
        return 100 * self.added_errors / self.words


def at_several_speeds(pieces: Sequence[Samples]) -> Iterator[Samples]:
    """Which close calls go wrong is largely chance, and a small folder has too few to even that out."""
    yield from pieces
    for speed in OTHER_SPEEDS:
        yield from (resample(piece, round(speed * SAMPLE_RATE_HZ)) for piece in pieces)


def tally(pieces: Iterable[Samples], language: str, undistilled: Recogniser, student: Recogniser) -> Tally:
    words = errors = 0
    for piece in pieces:
        expected = undistilled.transcribe(piece).words
        words += len(tokenize(expected, language))
        errors += added_errors(expected, student.transcribe(piece).words, language)
    return Tally(words, errors)


def pass_gate(tallies: Mapping[str, Tally], most_points_worse: float) -> dict[str, Tally]:
    """The tallies of the languages that had enough words to tell, if the student is good enough in all."""
    measured = {language: each for language, each in tallies.items() if each.words >= FEWEST_WORDS}
    faults = [
        f'In "{language}" it made about {each.added_errors} more errors than the '
        f"undistilled one in {each.words} words of held-out speakers ({REPEATS}): "
        f"{each.points_worse:.2f} points worse, "
        f"which is {each.points_worse - most_points_worse:.2f} over the gate of {most_points_worse:g}."
        for language, each in measured.items()
        if not each.points_worse <= most_points_worse
    ]
    if not measured:
        words = max((each.words for each in tallies.values()), default=0)
        faults = [f"The held-out speakers gave {words} words ({REPEATS}), and the gate needs {FEWEST_WORDS}."]
    if faults:
        advice = "Give more recordings" + (" or a lower --distill-saving." if measured else ".")
        kept = "The distilled encoder is refused, and the bundle keeps its recogniser."
        raise ParityError(" ".join([kept, *faults, advice]))
    return measured


def added_errors(expected: Sequence[Word], heard: Sequence[Word], language: str) -> int:
    """About how many more words are wrong in `heard`. Where the two differ, the one that is sure is right.

    `expected` has the last word, and only a replacement earns credit: a decoder that loops is sure too.
    """
    (texts, sure), (other_texts, other_sure) = (_read(words, language) for words in (expected, heard))
    errors, last_added_at = 0, None
    for edit in Levenshtein.editops(texts, other_texts):
        adds = edit.tag == "insert"
        # One more word may be a doubtful word cut in two. Further ones are made up.
        runs_on = adds and edit.src_pos == last_added_at
        last_added_at = edit.src_pos if adds else None
        if runs_on or not sure or sure[max(edit.src_pos - adds, 0)]:
            errors += 1
        elif edit.tag == "replace" and other_sure[edit.dest_pos]:
            errors -= 1
    return errors


def _read(words: Sequence[Word], language: str) -> tuple[list[str], list[bool]]:
    tokens = tokenize(words, language)
    sure = [all(words[index].confidence >= SURE_FROM for index in token.words) for token in tokens]
    return [token.text for token in tokens], sure
