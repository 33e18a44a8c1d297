"""TalkBank's CHAT. Its own readers give the words that were meant, and a score needs those that were said."""

import re

from ....models.speech import Span
from .lines import Line, Role, Transcript, TranscriptError

ROLES: dict[str, Role] = {
    **dict.fromkeys(("participant", "patient", "subject", "target_adult"), "participant"),
    **dict.fromkeys(("investigator", "clinician", "therapist", "doctor", "nurse"), "examiner"),
}
MOST_REPEATS = 50

ENTRY = re.compile(r"^([*@%])([^:\n]{1,50}):?(.*(?:\n[\t ].*)*)", re.MULTILINE)
BULLET = re.compile(r"[\x15•·][^\x15•·]{0,200}?(\d+)_(\d+)[\x15•·]")
REPEAT = re.compile(r"(<[^<>]{0,500}>|[^\s\]]{1,100})((?: \[[^\]]{0,200}\]){0,5}?) ?\[[x×] ?(\d{1,3})\]")
STUTTER = re.compile(r"↫[^↫]{0,100}↫")
# Codes in brackets, pauses, fillers and fragments, omitted words, linkers, and a word's suffixes.
CODES = re.compile(
    r"\[[^\]]{0,500}\]|\([\d:.]{1,12}\)|(?<![^\s<])(?:[&0][^\s>]*|www|\+[^\s.?!]*)|[@$][\w:$&+]+|(?<=[⌈⌉⌊⌋])\d"
)
UNCLEAR = re.compile(r"\b(?:xxx?|yyy)\b")
NOT_SPOKEN = re.compile(r"[^\w\s'’.?!,+\u0300-\u036f-]|[ˈˌː]")


def read_chat(text: str) -> Transcript:
    lines, gem, roles = [], "", dict[str, Role]()
    for sign, name, content in ENTRY.findall(text):
        content = " ".join(content.split())
        if sign == "*":
            times = [int(ms) / 1000 for bullet in BULLET.findall(content) for ms in bullet]
            span = Span(times[0], times[-1]) if times else None
            lines.append(Line(_spoken(BULLET.sub(" ", content)), name.strip(), span, gem))
        elif sign == "@" and name in ("G", "Bg", "Eg"):
            gem = "" if name == "Eg" else content
        elif sign == "@" and name == "Participants":
            for code, *_, role in (one.split() for one in content.split(",") if len(one.split()) > 1):
                roles[code] = ROLES.get(role.casefold(), "unknown")
    if not lines:
        raise TranscriptError("It has no line that starts with a speaker, such as *PAR:.")
    if roles.get("PAR") == "participant":  # Others in that role are companions.
        roles = {
            code: "unknown" if role == "participant" and code != "PAR" else role
            for code, role in roles.items()
        }
    return Transcript(tuple(line for line in lines if line.text.strip(" .?!")), roles)


def _spoken(utterance: str) -> str:
    """With repeats and revisions, since a recogniser hears those too."""
    repeated = REPEAT.sub(lambda found: " ".join([found[1]] * min(int(found[3]), MOST_REPEATS)), utterance)
    words = CODES.sub(" ", STUTTER.sub("", re.sub("[‡„;]", ",", repeated)))
    words = UNCLEAR.sub("xxx", re.sub(r"[+_]", " ", NOT_SPOKEN.sub("", words)))
    return re.sub(r"(?<!xxx) ([.?!,])", r"\1", " ".join(words.split()))
