"""Whisper as ONNX graphs that encode only the real length of the audio."""

import re
from pathlib import Path

from ...models.bundle import Part, PartFacts
from ...models.whisper.part import PART_NAME
from ..parts import ensure_part

RECIPE_VERSION = 2


def export_whisper(bundle_folder: Path, model: str = "base") -> Part:
    """`model` is a size ("tiny", "base.en", "small"), a hub name or a folder."""
    source = f"openai/whisper-{model}" if re.fullmatch(r"(tiny|base|small|medium)(\.en)?", model) else model

    def build(folder: Path) -> PartFacts:
        from .build import build_whisper  # Loading torch takes seconds, and the part may be there.

        return build_whisper(source, folder)

    return ensure_part(bundle_folder, PART_NAME, f"{source} v{RECIPE_VERSION}", build)
