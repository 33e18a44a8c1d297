"""Reads the participant, subtest and visit out of a file's name."""

import re
from pathlib import PurePath

from .records import MappingError

DEFAULT_PATTERNS = ("{participant}_{subtest}_V{visit}", "{participant}_{subtest}")
MOST_WILDCARDS = 3  # Each multiplies the ways in which a name that does not match is tried.
FIELDS = {
    "participant": r"[^/]+?",
    "subtest": r"[^/]+?",
    # After a letter it must be a number, or "V{visit}" would find a visit in "verbal".
    "visit": r"\d+|(?<![a-z])[^/]+?",
    "date": r"\d{4}-?\d\d-?\d\d",
    "form": r"\d{1,3}",
}


def compile_pattern(pattern: str) -> re.Pattern[str]:
    """`pattern` is a path below the folder, without its extension. `*` stands for anything but a `/`."""
    pieces = re.split(r"(\{[^{}]*\}|\*)", re.sub(r"\.(\*|[a-zA-Z]\w\w\w?)$", "", pattern.replace("\\", "/")))
    names = [piece[1:-1].lower() for piece in pieces[1::2] if piece != "*"]
    if unknown := [name for name in names if name not in FIELDS]:
        raise MappingError(f"A pattern has no field {{{unknown[0]}}}. The fields are {', '.join(FIELDS)}.")
    if not {"participant", "subtest"} <= set(names) or len(set(names)) < len(names):
        raise MappingError("A pattern needs {participant} and {subtest}, and no field twice.")
    if pieces.count("*") > MOST_WILDCARDS:
        raise MappingError(f"A pattern may hold at most {MOST_WILDCARDS} of `*`.")
    fields = {f"{{{name}}}": f"(?P<{name}>{rule})" for name, rule in FIELDS.items()} | {"*": "[^/]*?"}
    body = "".join(fields.get(piece.lower(), re.escape(piece)) for piece in pieces)
    return re.compile(f"(?:.*/)?{body}", re.IGNORECASE)


def fields_in(path: PurePath, patterns: list[re.Pattern[str]]) -> dict[str, str] | None:
    """By the first pattern that fits."""
    name = path.with_suffix("").as_posix()
    return next((found.groupdict() for pattern in patterns if (found := pattern.fullmatch(name))), None)
