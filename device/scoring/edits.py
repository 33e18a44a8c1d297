"""An answer's words as staff have corrected them."""

from msgspec.structs import replace

from ...models.speech import Span, Word
from ..records.corrections import Edit, Exclusion, Insertion
from ..records.hearing import Hearing


def edited(hearing: Hearing, edit: Edit) -> Hearing | None:
    """None if the words that it changes are no longer there."""
    words = hearing.words
    if isinstance(edit, Exclusion):
        span = edit.span
        words = tuple(word for word in words if not span.start_s <= _middle_s(word.span) <= span.end_s)
        speech = tuple(rest for spoken in hearing.speech for rest in _without(spoken, span))
        hearing = replace(hearing, speech=speech)
    elif isinstance(edit, Insertion):
        span = edit.span
        at = sum(_middle_s(word.span) <= _middle_s(span) for word in words)
        words = words[:at] + _spread(edit.text, span) + words[at:]
    elif (start := _position(edit.words, words)) is None:
        return None
    else:
        span, stop = Span(edit.words[0].start_s, edit.words[-1].end_s), start + len(edit.words)
        confirmed = tuple(Word(word.text, word.start_s, word.end_s) for word in edit.words)
        is_same = edit.text.split() == " ".join(word.text for word in confirmed).split()
        words = words[:start] + (confirmed if is_same else _spread(edit.text, span)) + words[stop:]
    # Staff have listened to this stretch, so it is in doubt no longer.
    doubts = tuple(
        replace(doubt, span=rest) for doubt in hearing.doubts for rest in _without(doubt.span, span)
    )
    return replace(hearing, words=words, doubts=doubts)


def _position(wanted: tuple[Word, ...], words: tuple[Word, ...]) -> int | None:
    known, sought = ([(word.text, word.span) for word in some] for some in (words, wanted))
    return next((at for at in range(len(known)) if sought and known[at : at + len(sought)] == sought), None)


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
