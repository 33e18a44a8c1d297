"""SRT and WebVTT, as Whisper, Zoom and Teams write them."""

import html
import io
import re

import webvtt

from ....models.speech import Span
from .lines import Line, Transcript, TranscriptError
from .text import seconds_in, with_speakers

VOICE = re.compile(r"<v(?:\.[^\s>]*)? ([^>]{1,100})>")
STYLING = re.compile(r"</?(?:[biuvc]|font|lang|ruby|rt)(?:[. ][^>]{0,200})?>|<[\d:.]{1,20}>|\{\\[^}]{0,100}}")
SRT_FRACTION = re.compile(r"(?m)^ *(\d+:\d\d:\d\d)[,.](\d+) *--> *(\d+:\d\d:\d\d)[,.](\d+).*$")
SRT_NUMBER = re.compile(r"(?m)^ *\d+ *\n(?= *\d+:\d\d:\d\d[,.]\d+ *-->)")


def read_srt(text: str) -> Transcript:
    """It is WebVTT but for its commas, and for numbers that people forget to set apart."""
    return read_vtt("WEBVTT\n\n" + SRT_FRACTION.sub(r"\n\1.\2 --> \3.\4", SRT_NUMBER.sub("", text)))


def read_vtt(text: str) -> Transcript:
    try:
        captions = webvtt.from_buffer(io.StringIO(text.lstrip())).captions
    except webvtt.WebVTTError as error:
        raise TranscriptError(f"It cannot be read as subtitles: {error}") from error
    if lost := text.count("-->") - len(captions):
        raise TranscriptError(
            f"The times of {lost} of its subtitles cannot be read. Write them as 00:01:02.500."
        )
    lines = []
    for caption in captions:
        span = Span(seconds_in(caption.start), seconds_in(caption.end))
        pieces = ["", *VOICE.split("\n".join(caption.lines))]
        for speaker, said in zip(pieces[::2], pieces[1::2], strict=True):
            rows = html.unescape(STYLING.sub("", said)).splitlines()
            lines += [Line(row.strip(), speaker.strip(), span) for row in rows if row.strip()]
    return Transcript(with_speakers(lines))
