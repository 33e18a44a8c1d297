"""TOML tables from a file, and records from tables, with messages that a site's staff can act on."""

import re
import tomllib
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin

import msgspec

from ...models.errors import VoxcogError

LARGEST_FILE_BYTES = 1_000_000
MOST_KEY_PARTS = 16  # tomllib's memory grows with the square of a dotted key's length.
_KEY_PART = r"""\.[ \t]*+(?:[A-Za-z0-9_-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(f"(?:{_KEY_PART}){{{MOST_KEY_PARTS}}}(?:{_KEY_PART})*+")
_PLAIN_WORDS = {
    r"`str` matching regex '\\\\w'": "text with a word in it",
    r"`str` matching regex '[^']*A-F[^']*'": 'a code point such as "1F511"',
    r"`str` matching regex .*": "only letters, digits, spaces, dots and dashes",
    "`str`": "text",
    "`float`": "a number",
    "`int`": "a whole number",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a table",
    "^Object ": "",
    "^Expected": "expected",
}

Table = dict[str, Any]
Loaded = TypeVar("Loaded", bound=msgspec.Struct)


class ProtocolError(VoxcogError):
    """A protocol or subtest that cannot be used. The message has the file, the key and what is expected."""


def read_table(path: Path) -> Table:
    if path.stat().st_size > LARGEST_FILE_BYTES:
        raise ProtocolError(f"{path}: expected a TOML file of at most {LARGEST_FILE_BYTES:,} bytes")
    try:
        text = path.read_text(encoding="utf-8-sig")
        for dotted in _LONG_KEY.finditer(text):
            # "One. Two. Three." in a story looks the same, but it is short or no key's end follows it.
            if text.startswith(("=", "]"), dotted.end()) or dotted[0].count(".") > MOST_KEY_PARTS**2:
                line = text.count("\n", 0, dotted.start()) + 1
                raise ProtocolError(f"{path}: line {line}: expected a key of at most {MOST_KEY_PARTS} parts")
        return tomllib.loads(text)
    except UnicodeDecodeError:
        raise ProtocolError(f"{path}: expected text saved as UTF-8") from None
    except (ValueError, RecursionError) as error:  # TOML's own error is one, and so is an endless number.
        raise ProtocolError(f"{path}: not valid TOML: {error}") from None


def convert(table: Table, record: type[Loaded], source: str) -> Loaded:
    try:
        return msgspec.convert(table, record)
    except msgspec.ValidationError as error:
        raise ProtocolError(f"{source}: {_explained(str(error), record)}") from None


def _explained(message: str, record: type[msgspec.Struct]) -> str:
    """msgspec's message with the key first, in TOML's terms, and with the choices that it leaves out."""
    problem, _, place = message.partition(" - at ")
    key = place.replace("$.", "")
    fields = {f"`{field.name}`": field.type for field in msgspec.structs.fields(record)}
    if not key and "unknown field" in problem:
        return f"unknown key {problem.rpartition('field ')[2]}: expected one of {', '.join(fields)}"
    if get_origin(choice := fields.get(key)) is Literal and "enum value" in problem:
        problem = f"expected one of {', '.join(get_args(choice))}, got {problem.partition('value ')[2]}"
    for pattern, words in _PLAIN_WORDS.items():
        problem = re.sub(pattern, words, problem)
    return f"{key}: {problem}" if key else problem
