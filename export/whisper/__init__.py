"""Whisper as ONNX graphs that encode only the real length of the audio."""

import re
from pathlib import Path

from ...models.bundle import Part, PartFacts
from ...models.errors import VoxcogError
from ...models.whisper.part import PART_NAME
from ..parts import ensure_part, recipe_of

DEFAULT_MODEL = "base"
RECIPE_VERSION = 3


def export_whisper(bundle_folder: Path, model: str | None = None, language: str = "en") -> Part:
    """`model` is a size ("tiny", "base.en"), a hub name or a folder. None keeps the bundle's own."""
    model = model or recipe_of(bundle_folder, PART_NAME).rpartition(" v")[0] or DEFAULT_MODEL
    if model.endswith(".en") and language != "en":
        raise VoxcogError(f'{model} knows only English. For "{language}", give --whisper without ".en".')
    source = f"openai/whisper-{model}" if re.fullmatch(r"(tiny|base|small|medium)(\.en)?", model) else model

    def build(folder: Path) -> PartFacts:
        from .build import build_whisper  # Loading torch takes seconds, and the part may be there.

        return build_whisper(source, folder)

    return ensure_part(bundle_folder, PART_NAME, f"{source} v{RECIPE_VERSION}", build)
