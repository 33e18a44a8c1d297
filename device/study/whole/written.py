"""A transcript of a whole visit, whose speakers are named."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from ....models.speech import Span, Word
from ...hearing.typed.lines import Line, Transcript, TranscriptError, plain
from ...hearing.typed.words import without_notes
from .requests import REQUEST_WORDS, Requests
from .turns import Phrase, sentences_in, text_of

REQUEST_COSINE = 0.6
CLEARLY_MORE = 2


def has_times(transcript: Transcript) -> bool:
    starts_s = [line.span.start_s for line in transcript.lines if line.span]
    return len(starts_s) == len(transcript.lines) and starts_s == sorted(starts_s)


def with_places(transcript: Transcript) -> Transcript:
    """Each line with a span of its own. Where there are no times, a line lasts a second."""
    lines = transcript.lines
    if not has_times(transcript):
        placed = [replace(line, span=Span(at, at + 1)) for at, line in enumerate(lines)]
        return replace(transcript, lines=tuple(placed), by_word=False, duration_s=len(lines))
    placed = []
    for at, line in enumerate(lines):
        assert line.span
        first = last = at
        while first and lines[first - 1].span == line.span:
            first -= 1
        while last + 1 < len(lines) and lines[last + 1].span == line.span:
            last += 1
        share_s = (line.span.duration_s if line.span.end_s < math.inf else 1) / (last - first + 1)
        start_s = line.span.start_s + share_s * (at - first)
        placed.append(replace(line, span=Span(start_s, start_s + share_s)))
    ends_s = (line.span.end_s for line in placed if line.span)
    return replace(transcript, lines=tuple(placed), duration_s=max(transcript.duration_s, *ends_s, 0))


def persons_names(transcript: Transcript, chosen: str, requests: Requests) -> set[str]:
    """Where no name tells, the examiner is the one who asks for the tasks."""
    unknown = [name for name in transcript.speakers if name and transcript.role(name) == "unknown"]
    if not chosen and len(unknown) > 1:
        asked = {name: _requests_by(name, transcript, requests) for name in unknown}
        most, second, *_ = sorted(asked, key=asked.__getitem__, reverse=True)
        if asked[most] >= CLEARLY_MORE * max(asked[second], 1):
            transcript = replace(transcript, roles=transcript.roles | {most: "examiner"})
    names = transcript.persons_names(chosen)
    if names >= set(transcript.speakers) and not any(line.gem for line in transcript.lines):
        raise TranscriptError(
            'It does not say who speaks. Start the turns with "Examiner:" and "Participant:".'
        )
    return names


def phrases_of(lines: Sequence[Line], persons: set[str]) -> list[Phrase]:
    return [Phrase(line.span, _words(line), line.speaker not in persons) for line in lines if line.span]


def gem_span(transcript: Transcript, *names: str) -> Span | None:
    spans = [
        one.span for one in transcript.lines if one.span and one.gem and plain(one.gem) in map(plain, names)
    ]
    return Span(spans[0].start_s, spans[-1].end_s) if spans else None


def _words(line: Line) -> tuple[Word, ...]:
    assert line.span
    texts = without_notes(line.text).split()
    step_s = line.span.duration_s / (len(texts) or 1)
    starts_s = (line.span.start_s + at * step_s for at in range(len(texts)))
    return tuple(
        Word(text, start_s, start_s + min(step_s, 1)) for text, start_s in zip(texts, starts_s, strict=True)
    )


def _requests_by(name: str, transcript: Transcript, requests: Requests) -> int:
    words = [word for line in transcript.lines if line.speaker == name for word in _words(line)]
    sentences = [text_of(one) for one in sentences_in(words) if len(one) >= REQUEST_WORDS]
    return int((requests.likeness(sentences) > REQUEST_COSINE).sum()) if sentences else 0
