"""Runs a command over files: one report for each, in order, and a bad file does not stop the rest."""

import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from ...device.languages.printable import printable
from ...device.languages.wording import Wording
from ...models.errors import VoxcogError
from ...models.messages import Message

Report = dict[str, Any]


def report_each(
    files: Sequence[str],
    work: Callable[[Path], Report],
    as_text: Callable[[Report], str],
    as_json: bool,
    language: str = "en",
) -> int:
    """Print what `work` says of each file, which includes its `status`, and return the exit code."""
    failed = False
    for file in files:
        started_s = time.perf_counter()
        try:
            report = work(Path(file))
        except (VoxcogError, OSError) as error:
            report = {"status": "error", "message": str(error)}
        report = {"file": file, **report, "elapsed_s": round(time.perf_counter() - started_s, 4)}
        report = as_data(report, language)
        failed |= report["status"] == "error"
        if as_json:
            print_json(report)
        elif report["status"] == "error":
            print(printable(f"{file}: {report['message']}"), file=sys.stderr)
        else:
            print(printable(f"{file}: {as_text(report)}"), flush=True)
    return int(failed)


def print_json(record: object) -> None:
    print(msgspec.json.encode(as_data(record)).decode(), flush=True)


def as_data(value: object, language: str = "en", key: str = "") -> Any:
    """Records as plain data, with their messages in English, and the noise check's advice in `language`."""
    if isinstance(value, Message) or (value is None and key in ("reason", "path_reason", "withheld")):
        return Wording(language if key == "advice" else "en")(value)
    if isinstance(value, Struct) and (advice := getattr(value, "advice", None)):
        return as_data(asdict(value) | {"advice": advice}, language)
    if isinstance(value, Struct | dict):
        fields = value if isinstance(value, dict) else asdict(value)
        return {name: as_data(one, language, name) for name, one in fields.items()}
    return [as_data(one, language) for one in value] if isinstance(value, list | tuple) else value
