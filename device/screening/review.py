"""Scores a result again with the corrections of staff. The result that they started from is not changed."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...models.speech import Span, Word
from ..listening.hearing import Hearing
from ..protocols.records import Subtest
from .corrections import Change, Correction, CorrectionError, Credit, Exclusion, Insertion, Rewording, Ruling
from .examiner import Examiner
from .outcome import conclude
from .records import Answer
from .result import Result
from .rulings import with_credit, with_ruling


def rescore(result: Result, corrections: Sequence[Correction], examiner: Examiner) -> Result:
    """The next revision. Credits and rulings outlast any later change to an answer's words."""
    answers, made = {answer.name: answer for answer in result.answers}, result.corrections
    for correction in corrections:
        if (name := correction.subtest) not in answers:
            raise CorrectionError(f"This screening has no subtest called {name!r}.")
        earlier = [one.change for one in made if one.subtest == name]
        answers[name] = _corrected(result.subtest(name), answers[name], correction.change, earlier, examiner)
        made += (correction,)
    revised = examiner.with_total(replace(result, answers=tuple(answers.values())))
    return conclude(revised, result.bundle_fingerprint, made)


def _corrected(
    subtest: Subtest, answer: Answer, change: Change, earlier: Sequence[Change], examiner: Examiner
) -> Answer:
    if isinstance(change, Credit):
        if not (score := with_credit(subtest, answer.score, change)):
            raise CorrectionError(
                f"“{change.item.label}” is not an item that counts. Correct the word instead."
            )
    elif isinstance(change, Ruling):
        score = with_ruling(subtest, answer.score, change)
    else:
        hearing = _edited(answer.hearing or Hearing(words=()), change)
        answer = examiner.analyse(subtest, examiner.score(subtest, replace(answer, hearing=hearing)))
        score = answer.score
        for judged in earlier:
            if isinstance(judged, Credit):
                score = with_credit(subtest, score, judged) or score
            elif isinstance(judged, Ruling):
                score = with_ruling(subtest, score, judged)
    if score.score is None:
        return replace(answer, score=score, markers={}, classifiers=(), corrected=None)
    return replace(answer, score=score, corrected=None)


def _edited(hearing: Hearing, change: Rewording | Insertion | Exclusion) -> Hearing:
    words = hearing.words
    if isinstance(change, Exclusion):
        span = change.span
        words = tuple(word for word in words if not span.start_s <= _middle_s(word.span) <= span.end_s)
        speech = tuple(rest for spoken in hearing.speech for rest in _without(spoken, span))
        hearing = replace(hearing, speech=speech)
    elif isinstance(change, Insertion):
        span = change.span
        at = sum(_middle_s(word.span) <= _middle_s(span) for word in words)
        words = words[:at] + _spread(change.text, span) + words[at:]
    else:
        at = _position(change.words, words)
        span = Span(change.words[0].start_s, change.words[-1].end_s)
        words = words[:at] + _spread(change.text, span) + words[at + len(change.words) :]
    # Staff have listened to this stretch, so it is in doubt no longer.
    doubts = tuple(
        replace(doubt, span=rest) for doubt in hearing.doubts for rest in _without(doubt.span, span)
    )
    return replace(hearing, words=words, doubts=doubts)


def _position(wanted: tuple[Word, ...], words: tuple[Word, ...]) -> int:
    for at in range(len(words)):
        if wanted and words[at : at + len(wanted)] == wanted:
            return at
    raise CorrectionError("Those words have been corrected already. Open the result again.")


def _spread(text: str, span: Span) -> tuple[Word, ...]:
    texts = text.split()
    edges_s = [span.start_s + span.duration_s * at / len(texts) for at in range(len(texts))] + [span.end_s]
    return tuple(Word(text, edges_s[at], edges_s[at + 1]) for at, text in enumerate(texts))


def _without(span: Span, cut: Span) -> list[Span]:
    if not span.overlap_s(cut):
        return [span]
    return [
        rest for rest in (Span(span.start_s, cut.start_s), Span(cut.end_s, span.end_s)) if rest.duration_s > 0
    ]


def _middle_s(span: Span) -> float:
    return (span.start_s + span.end_s) / 2
