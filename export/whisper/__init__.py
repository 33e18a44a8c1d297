"""Whisper as ONNX graphs that encode only the real length of the audio."""

import re
from pathlib import Path

from ...models.bundle import Bundle, Part, PartFacts
from ...models.errors import VoxcogError
from ...models.whisper.part import PART_NAME, SECOND_PART_NAME
from ..parts import ensure_part, recipe_of
from .distillation import Distillation

DEFAULT_MODEL, DEFAULT_SECOND, NO_SECOND = "base", "small", "none"
RECIPE_VERSION = 4
DISTILLED = " distilled on "


def export_whisper(
    bundle_folder: Path, model: str | None = None, language: str = "en", keep_distilled: bool = True
) -> Part:
    """`model` is a size ("tiny", "base.en"), a hub name or a folder. None keeps the bundle's own."""
    present = recipe_of(bundle_folder, PART_NAME)
    model = model or _source(present) or DEFAULT_MODEL
    if model.endswith(".en") and language != "en":
        raise VoxcogError(f'{model} knows only English. For "{language}", give --whisper without ".en".')
    source = _named(model)

    def build(folder: Path) -> PartFacts:
        from .build import build_whisper  # Loading torch takes seconds, and the part may be there.

        return build_whisper(source, folder)

    recipe = f"{source} v{RECIPE_VERSION}"
    if keep_distilled and present.startswith(recipe + DISTILLED):
        part = Bundle.open(bundle_folder).part(PART_NAME)
        if not part.problems():
            return part
    return ensure_part(bundle_folder, PART_NAME, recipe, build)


def export_second(bundle_folder: Path, model: str | None = None) -> None:
    """`model` is as for the first, or "none". By default there is one only where it is the stronger."""
    first = _source(recipe_of(bundle_folder, PART_NAME).partition(DISTILLED)[0])
    default = DEFAULT_SECOND if re.search(r"whisper-(tiny|base)", first) else NO_SECOND
    source = _named(model or _source(recipe_of(bundle_folder, SECOND_PART_NAME)) or default)

    def build(folder: Path) -> PartFacts:
        from .build import build_second

        # An empty part remembers the choice.
        return PartFacts(source=source) if source == NO_SECOND else build_second(source, folder)

    ensure_part(bundle_folder, SECOND_PART_NAME, f"{source} v{RECIPE_VERSION}", build)


def _named(model: str) -> str:
    return f"openai/whisper-{model}" if re.fullmatch(r"(tiny|base|small|medium)(\.en)?", model) else model


def distil_whisper(bundle_folder: Path, request: Distillation) -> Part:
    """Gives the bundle's recogniser a distilled fast encoder, or leaves it as it is and raises."""
    part = Bundle.open(bundle_folder).part(PART_NAME)
    recipe = part.entry.recipe.partition(DISTILLED)[0]

    def build(folder: Path) -> PartFacts:
        from .distillation.build import build_distilled

        return build_distilled(part, _source(recipe), request, folder)

    return ensure_part(bundle_folder, PART_NAME, recipe + DISTILLED + request.recipe(), build)


def _source(recipe: str) -> str:
    return recipe.rpartition(" v")[0]
