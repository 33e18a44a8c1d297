"""Runs a command over files: one report for each, in order, and a bad file does not stop the rest."""

import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import msgspec

from ...device.printable import printable
from ...models.errors import VoxcogError

Report = dict[str, Any]


def report_each(
    files: Sequence[str], work: Callable[[Path], Report], as_text: Callable[[Report], str], as_json: bool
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
        failed |= report["status"] == "error"
        if as_json:
            print_json(report)
        elif report["status"] == "error":
            print(printable(f"{file}: {report['message']}"), file=sys.stderr)
        else:
            print(printable(f"{file}: {as_text(report)}"), flush=True)
    return int(failed)


def print_json(record: object) -> None:
    print(msgspec.json.encode(record).decode(), flush=True)
