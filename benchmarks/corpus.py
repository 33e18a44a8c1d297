"""Reads the benchmarks' data folders, each of which has an index.csv, and counts errors."""

import csv
import os
from argparse import ArgumentParser
from dataclasses import dataclass
from pathlib import Path

os.environ["ORT_DISABLE_TELEMETRY"] = "1"

from voxcog.device.hearing.audio.files import read_audio
from voxcog.models.speech import Samples
from voxcog.tui.commands.options import add_bundle


@dataclass(frozen=True)
class Clip:
    path: Path
    speaker: str
    transcript: str
    seconds: float
    row: dict[str, str]

    def samples(self) -> Samples:
        return read_audio(self.path)


def clips(folder: Path, corpus: str = "", kind: str = "") -> list[Clip]:
    """The clips under `folder/corpus`, of one `kind` if that is given."""
    with (folder / "index.csv").open(encoding="utf-8", newline="") as file:
        return [
            Clip(folder / row["file"], row.get("speaker", ""), row["transcript"], float(row["seconds"]), row)
            for row in csv.DictReader(file)
            if row["file"].startswith(corpus) and kind in ("", row.get("kind"))
        ]


def arguments(description: str | None) -> ArgumentParser:
    parser = ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder that holds speech_en, digits and the others")
    add_bundle(parser)
    return parser
