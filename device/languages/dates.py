"""Years and times of day as people say them."""

import re
from dataclasses import replace
from itertools import pairwise

from .discourse import find_phrases
from .lexicon import lexicon_of
from .mentions import Mention, Utterance
from .numbers import value_of

MINUTES_A_DAY = 24 * 60
NOON = 12 * 60
MOST_DAYS, MONTHS = 31, 12
EITHER_HALF = " am or pm"
"""Ends the label of a time that could be in either half of the day."""

_YEAR = re.compile(
    r"(?<!\S)(?:(?:19|20)00 (?:and )?[1-9]\d?|"
    r"(?:1[89]|2\d)\d\d|(?:1[89]|2[01]) (?:\d\d|0 \d)|[12] \d \d \d)(?!\S)"
)
_SHORT_YEAR = re.compile(r"(?<!\S)\d\d(?!\S)")
_HOUR = r"(?P<hour>2[0-4]|[01]?\d|noon|midnight)"
_TIME = re.compile(
    r"(?<!\S)(?:(?P<offset>[1-5]?\d|quarter|half)(?: minutes)? (?P<way>past|to) )?"
    rf"(?:(?P<part>half|quarter|three_quarters) )*{_HOUR}(?: hour)*"
    r"(?: ?(?P<minute>[0-5]\d|0 \d|(?<=hour )\d)(?! past| to \d| minutes (?:past|to)))?(?: hour)*(?!\S)"
)
_HALVES = frozenset({"morning", "afternoon", "night", "noon", "midnight"})
_HALF_REACH = 3  # Tokens: "in the afternoon".
_MINUTES = {"quarter": 15, "half": 30, "three_quarters": 45}


def month_names(language: str) -> list[str]:
    return [names[0] for names in lexicon_of(language).months]


def read_days(utterance: Utterance) -> list[Mention]:
    """Days of the month: "the twenty-first", "21st", "March 3"."""
    years = {at for one in read_years(utterance) if len(one.label) == len("2000") for at in one.positions}
    days: list[Mention] = []
    for at, token in enumerate(utterance.tokens):
        ordinal = _ordinal(token.text, utterance.language)
        if ordinal and days and days[-1].positions.stop == at and days[-1].label in ("20", "30"):
            days[-1] = Mention(str(int(days[-1].label) + ordinal), range(at - 1, at + 1))
        elif at not in years and (day := ordinal or (token.text.isdecimal() and int(token.text[:9]))):
            has_ending = at + 1 < len(utterance.tokens) and utterance.tokens[at + 1].words == token.words
            days.append(
                Mention(
                    str(day), range(at, at + 1 + (has_ending and utterance.tokens[at + 1].text.isalpha()))
                )
            )
    # Of "14.3." and "der vierzehnte Dritte", one is the month.
    pairs = [
        (one, other)
        for one, other in pairwise(days)
        if one.positions.stop == other.positions.start and _are_joined(utterance, one, other)
    ]
    months = {one if int(other.label) > MONTHS else other for one, other in pairs}
    return [one for one in days if int(one.label) <= MOST_DAYS and one not in months]


def _are_joined(utterance: Utterance, one: Mention, other: Mention) -> bool:
    last, first = utterance.tokens[one.positions[-1]], utterance.tokens[other.positions[0]]
    return min(int(one.label), int(other.label)) <= MONTHS and (
        last.words == first.words or not last.ends_clause
    )


def _ordinal(text: str, language: str) -> int | None:
    lexicon = lexicon_of(language)
    stems = [text.removesuffix(ending) for ending in lexicon.ordinal_endings if text.endswith(ending)]
    values = (value_of(stem, language) for stem in stems)
    return lexicon.ordinals.get(text) or next(filter(None, values), None)


def read_years(utterance: Utterance) -> list[Mention]:
    """As four digits: "twenty twenty-seven", "nineteen oh five". As two if no year is said in full."""
    texts = ["and" if text == utterance.lexicon.number_joiner else text for text in _digits(utterance)]
    found = _matches(texts, _YEAR) or _matches(texts, _SHORT_YEAR)
    return [Mention(_year_of(match[0].split()), positions) for positions, match in found]


def read_times(utterance: Utterance) -> list[Mention]:
    """As "14:30", or as "2:30" with `EITHER_HALF`."""
    texts = _clock_words(utterance)
    mentions = []
    for positions, match in _matches(texts, _TIME):
        minute = _minute_of_day(match, utterance.lexicon.half_is_before)
        halves = _HALVES.intersection(texts[positions.start : positions.stop + _HALF_REACH])
        if halves <= {"morning", "afternoon"} and match["way"] == "to" and match["hour"] == "12":
            halves = frozenset()  # The "p.m." of "ten to twelve p.m." may belong to the twelve or the whole.
        if "afternoon" in halves or ("night" in halves and minute % NOON >= NOON // 2):
            minute = minute % NOON + NOON
        elif halves & {"morning", "night"}:
            minute %= NOON
        certain = minute >= NOON + 60 or bool(halves)
        label = f"{minute // 60}:{minute % 60:02}{'' if certain else EITHER_HALF}"
        mentions.append(Mention(label, positions))
    return mentions


def _year_of(numerals: list[str]) -> str:
    """Whisper may write "two thousand and twenty-seven" as "2000 and 27"."""
    if len(numerals) > 1 and len(numerals[0]) == len("2000"):
        return str(int(numerals[0]) + int(numerals[-1]))
    return "".join(numerals)


def _clock_words(utterance: Utterance) -> list[str]:
    """The tokens' texts, with each word for telling the time replaced by its role."""
    texts = _digits(utterance)
    roles = {phrase: role for role, phrases in utterance.lexicon.clock.items() for phrase in phrases}
    plain = [replace(token, ends_clause=False) for token in utterance.tokens]  # "A.m." is one phrase.
    for positions, phrase in find_phrases(plain, roles):
        ambiguous = phrase in utterance.lexicon.function_words and roles[phrase] in _HALVES
        if not ambiguous or texts[max(positions.start - 1, 0)].isdigit():  # "Ten am", but not "I am".
            texts[positions.start : positions.stop] = [roles[phrase]] * len(positions)
    return texts


def _digits(utterance: Utterance) -> list[str]:
    """The tokens' texts, with the "oh" of "ten oh five" and the "ein" of "ein Uhr" as numbers."""
    texts = [token.text for token in utterance.tokens]
    lexicon = utterance.lexicon
    for position, (before, text, after) in enumerate(zip(["", *texts], texts, texts[1:], strict=False)):
        sound = lexicon.sounds_like.get(text, text)
        if (sound == "0" and before.isdigit() and after.isdigit()) or after in lexicon.clock.get("hour", ()):
            texts[position] = sound
    return texts


def _matches(texts: list[str], pattern: re.Pattern[str]) -> list[tuple[range, re.Match[str]]]:
    line = " ".join(texts)
    found = []
    position = counted_to = 0
    for match in pattern.finditer(line):
        position += line.count(" ", counted_to, match.start())
        counted_to = match.start()
        found.append((range(position, position + match[0].count(" ") + 1), match))
    return found


def _minute_of_day(match: re.Match[str], half_is_before: bool) -> int:
    hour = {"noon": 12, "midnight": 0}.get(match["hour"])
    minute = 60 * (int(match["hour"]) if hour is None else hour)
    minute += int((match["minute"] or "0").replace(" ", ""))
    if match["part"]:
        minute += _MINUTES[match["part"]] - 60 * half_is_before
    if match["offset"]:
        offset = _MINUTES.get(match["offset"]) or int(match["offset"])
        minute += offset if match["way"] == "past" else -offset
    return minute % MINUTES_A_DAY
