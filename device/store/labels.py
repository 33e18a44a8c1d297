"""Compares what people type: names, codes and the labels of visits."""

import hashlib
import re
import unicodedata

UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "a", "œ": "o", "ð": "d", "þ": "th"})
PHASES = ("screen|enrol", r"base|bl\b|pre|init|first|erst|vor", "post|nach")
"""How the labels of a study's first visits begin, in their order."""
DAYS_IN = {"d": 1, "w": 7, "m": 30, "y": 365, "j": 365}


def plain_key(text: str) -> str:
    """Equal for two ways of typing one name or code: letter case, accents' encoding and spacing aside."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def mark_of(*parts: str) -> str:
    """Enough to know something again, without keeping it."""
    return hashlib.sha256("\n".join(parts).encode(errors="surrogateescape")).hexdigest()


def code_mark(code: str) -> str:
    return mark_of(key) if (key := plain_key(code)) else ""


def bare_words(text: str) -> list[str]:
    """Without accents or punctuation. "Müller", "Mueller" and "Muller" are one word."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(UNACCENTED)
    bare = "".join(char for char in letters if not unicodedata.combining(char) and char != "ʼ")
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[aou])e", "", bare))


def search_key(name: str, code: str) -> str:
    return f"{''.join(bare_words(name))} {''.join(bare_words(code))} {plain_key(f'{name} {code}')}"


def search_terms(typed: str) -> list[str]:
    """Each is in the search key of whoever is meant."""
    return bare_words(typed) or plain_key(typed).split()


def is_first_visit(label: str) -> bool:
    return label in ("0", "1") or _phase(label) < len(PHASES) - 1


def label_order(label: str) -> tuple[int, int, str]:
    """Baseline before the rest, "6 months" before "1 year", and 9 before 10."""
    unit = re.search(
        r"(?<![a-z])(?:(d)(?:ays?)?|(w)(?:eeks?|ochen?|k)?|(m)(?:o|on\w+)?|(y)(?:ears?|r)?|(j)ahre?)(?![a-z])",
        label,
    )
    number = re.search(r"\d{1,6}", label)
    days = int(number[0]) * DAYS_IN[unit[0][0]] if unit and number else 0
    return _phase(label), days, re.sub(r"\d+", lambda digits: digits[0].zfill(9), label)


def _phase(label: str) -> int:
    return next((at for at, start in enumerate(PHASES) if re.match(start, label)), len(PHASES))
