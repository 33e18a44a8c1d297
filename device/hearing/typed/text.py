"""Text as typists and recognisers write it: with time marks, speakers' names and headings."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from msgspec.structs import replace

from ....models.speech import Span
from .lines import Line, Transcript, TranscriptError, marks, plain, role_of

CLOCK = r"\d{1,3}(?::\d\d?){1,2}(?:[.,]\d{1,3})?"
SECONDS = r"\d{1,5}[.,]\d{1,6} ?s?"
ARROW = r"\s{0,3}(?:-{1,2}>|[-–→])\s{0,3}"
NAME = r"[^\W\d][\w.'’-]{0,30}(?: [\w.'’-]{1,30}){0,2}(?: \([^\W\d][\w ]{0,30}\))?"
MARKED = (
    rf"[\[(](?P<start>{CLOCK}|{SECONDS})(?:{ARROW}(?P<end>{CLOCK}|{SECONDS}))?[\])]:?",
    rf"(?P<start>{CLOCK}|{SECONDS})(?: ?-{{1,2}}> ?|\t)(?P<end>{CLOCK}|{SECONDS})",
)
TIME_MARKS = tuple(map(re.compile, MARKED))
BARE_TIME = re.compile(rf"(?P<start>{CLOCK})(?:{ARROW}(?P<end>{CLOCK}))?(?:\s+[-–|]\s|:?\s|$)")
TIME_OF_DAY = re.compile(r"([01]?[1-9]|10|2[0-3]):\d\d")
F4_MARK = re.compile(r"#\d\d:\d\d:\d\d-\d#")
NAME_AND_TIME = re.compile(rf"(?P<name>{NAME}?)\s+[\[(]?(?P<start>{CLOCK})[\])]?(?P<colon>:\s|:$)?")
SPEAKER = re.compile(
    rf"[*>\[]{{0,2}} ?(?P<name>{NAME})[*\]]{{0,2}} ?(?P<sign>:(?!\d\d\b)|\t| [-–] |(?<=]) |$)\**"
)
TURN_WITHIN = re.compile(r"(?<=(\S)) (?=([^\W\d]\w{0,30}): )")
ASIDE = r"\([^()]{1,60}\)|\[[^][]{1,60}]"
DRESSED_NAME = re.compile(rf"(?:[-–•·]\s+|\d{{1,4}}[.)]?\s+)?(?P<name>{NAME}?) ?(?P<aside>{ASIDE})? ?:(?=\s)")
LOST_COLON = re.compile(r"(?P<name>[^\W\d_]{1,30})(?P<sign>;|[.,]?\s)")
BULLET = re.compile(r"^[-–•*·]\s+")
NUMBERED = re.compile(r"(\d{1,3})[.)]\s+(?=[^\W\d])")


def read_text(text: str) -> Transcript:
    rows = [row.strip() for row in F4_MARK.sub("", text).splitlines() if row.strip()]
    lines = with_speakers(list(_timed(_unnumbered(rows))))
    _refuse_a_swallowed_answer(lines)
    return Transcript(lines)


def with_speakers(lines: Sequence[Line]) -> tuple[Line, ...]:
    """A turn lasts until the next speaker's name. Names count only where one is plainly that, or recurs."""
    lines = [part for line in lines for part in _turns_in(replace(line, text=_undressed(line.text)))]
    named = [_named(line.text) for line in lines]
    if labels := {name for name, _ in named if name and _is_label(name)}:
        named = [(name, rest) if name else _loosely_named(rest, labels) for name, rest in named]
    names = [name for name, _ in named if name and not _is_heading(name)]
    has_turns = len(names) > 1 or any(map(_is_label, names))
    spellings: dict[str, str] = {}
    speaker, spoken = "", []
    for line, (name, rest) in zip(lines, named, strict=True):
        if name and _is_heading(name):
            continue
        name, rest = (name, rest) if has_turns else ("", line.text)
        if name := line.speaker or name:
            speaker = spellings.setdefault(plain(name), name)
        if rest := BULLET.sub("", rest.strip()):
            spoken.append(replace(line, text=rest, speaker=speaker))
    return tuple(spoken)


def seconds_in(clock: str) -> float:
    parts = clock.rstrip("s ").replace(",", ".").split(":")
    return sum(float(part) * 60.0**at for at, part in enumerate(reversed(parts)))


def _unnumbered(rows: list[str]) -> list[str]:
    """A list's numbers were not spoken."""
    numbers = [int(found[1]) for row in rows if (found := NUMBERED.match(row))]
    if len(numbers) < 3 or numbers != list(range(1, len(numbers) + 1)):
        return rows
    return [row[found.end() :] if (found := NUMBERED.match(row)) else row for row in rows]


def _timed(rows: list[str]) -> Iterator[Line]:
    """A mark holds until the next. "10:30" alone is an answer, unless other lines show it to be a mark."""
    bare = [found["start"] for row in rows if (found := BARE_TIME.match(row))]
    has_bare_marks = not all(map(TIME_OF_DAY.fullmatch, bare)) or len(bare) > 2
    marked = [_marked(row, has_bare_marks) for row in rows]
    starts_s = [span.start_s for span, _ in marked if span]
    ends_s = dict(pairwise([*dict.fromkeys(starts_s), math.inf]))
    span = None
    for own, text in marked:
        if own:
            span = own if own.end_s < math.inf else Span(own.start_s, ends_s[own.start_s])
        yield Line(text, span=span)


def _marked(row: str, has_bare_marks: bool) -> tuple[Span | None, str]:
    found = next(filter(None, (mark.match(row) for mark in TIME_MARKS)), None)
    if not found and (bare := BARE_TIME.match(row)):
        rest = row[bare.end() :].strip()
        # Where there are marks, "10:30" with nothing after it is still the time if no mark is like it.
        is_answer = not rest and TIME_OF_DAY.fullmatch(bare["start"]) and not has_bare_marks
        found = bare if (has_bare_marks or _named(rest)[0]) and not is_answer else None
    if found:
        end_s = seconds_in(found["end"]) if found["end"] else math.inf
        return Span(seconds_in(found["start"]), end_s), row[found.end() :].strip()
    if (head := NAME_AND_TIME.match(row)) and (head["colon"] or head.end() == len(row)):
        name, start = head["name"], head["start"]
        if head["colon"] or _is_label(name) or (_is_name(name) and not TIME_OF_DAY.fullmatch(start)):
            return Span(seconds_in(start), math.inf), f"{name}: {row[head.end() :]}"
    return None, row


def _turns_in(line: Line) -> list[Line]:
    starts = [found.end() for found in TURN_WITHIN.finditer(line.text) if _starts_a_turn(found)]
    return [replace(line, text=line.text[start:end]) for start, end in pairwise([0, *starts, None])]


def _starts_a_turn(found: re.Match[str]) -> bool:
    """Not within a name, as in "Dr. P:" and "Second Examiner:"."""
    before, name = found.string[: found.start()] if found.start() < 40 else "", found[2]
    if role_of(name) == "unknown" or (plain(before) in marks("examiner") and ":" not in before):
        return False
    if found[1] in ".?!…)]":
        return True
    is_one_name = re.fullmatch(NAME, before) and before[0].isupper()
    return name[0].isupper() and plain(name) in marks("alone") and not is_one_name


def _undressed(text: str) -> str:
    """Without a bullet or a line's number before a role, or an aside after it: "Examiner (to her son):"."""
    if (found := DRESSED_NAME.match(text)) and _is_label(found["name"]):
        aside = (found["aside"] or "")[1:-1]
        if role_of(found["name"]) != "unknown" and not _is_label(aside.title() * (" " not in aside)):
            return f"{found['name']}:{text[found.end() :]}"
        return text[found.start("name") :]
    return text


def _loosely_named(text: str, labels: set[str]) -> tuple[str, str]:
    """Among plain turns, "Study nurse:" starts one too, and so does a role that has lost its colon."""
    if (found := SPEAKER.match(text)) and found["sign"] == ":" and text[0].isupper():
        last = plain(found["name"].split()[-1])
        if last in marks("companion") or (len(last) > 1 and last in marks("examiner")):
            return found["name"], text[found.end() :]
    found = LOST_COLON.match(text)
    if found and found["name"] in labels and (found["sign"] == ";" or plain(found["name"]) in marks("alone")):
        return found["name"], text[found.end() :]
    return "", text


def _refuse_a_swallowed_answer(lines: Sequence[Line]) -> None:
    """Under a heading such as "Examiner: Jo Smith", an answer with no name of its own would be hers."""
    turns = [list(own) for _, own in groupby(lines, lambda line: line.speaker)]
    hers = [turn for turn in turns if role_of(turn[0].speaker) == "examiner"]
    if len(hers) == 1 and hers[0] is turns[-1] and len(turn := hers[0]) > 1:
        is_heading = re.fullmatch(NAME, turn[0].text) and _is_name(turn[0].text) and turn[0].text[-1] != "."
        if is_heading or len(turns) == 1:
            raise TranscriptError(
                f'All that follows "{turn[0].speaker}:" would be the examiner\'s. '
                'Start the answer with "Participant:".'
            )


def _named(text: str) -> tuple[str, str]:
    """The name that starts it, if any, and the rest. Without a colon, it must be plainly a speaker's."""
    if found := SPEAKER.match(text):
        name = found["name"]
        is_role = bool(re.fullmatch(r"\D+ ?\d+", name)) or plain(name) in marks("alone")
        if (_is_name(name) or _is_label(name)) if found["sign"] == ":" else (_is_label(name) and is_role):
            return name, text[found.end() :]
        if found["sign"] == "\t" and role_of(name) != "unknown":
            return name, text[found.end() :]
    return "", text


def _is_name(name: str) -> bool:
    """Which "She said" is not."""
    return not any(word[0].islower() for word in name.split()[1:])


def _is_label(name: str) -> bool:
    numbered = re.fullmatch(r"(speaker|sprecher|spk|s)\w?\d*", plain(name))
    return bool(numbered) or (_is_name(name) and role_of(name) != "unknown")


def _is_heading(name: str) -> bool:
    return plain(name) in marks("heading")
