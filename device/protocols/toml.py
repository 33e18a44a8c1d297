"""TOML tables from a file, and records from tables, with messages that a site's staff can act on."""

import re
import tomllib
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args, get_origin

import msgspec

from ...models.errors import VoxcogError

LARGEST_FILE_BYTES = 1_000_000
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
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise ProtocolError(f"{path}: expected text saved as UTF-8") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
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
