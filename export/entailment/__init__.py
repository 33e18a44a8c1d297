"""Exports the model that tells whether what was said follows from a story."""

from pathlib import Path

from ...models.bundle import Part, PartFacts
from ...models.entailment import entailment_part_name
from ..parts import ensure_part

SOURCES = {"en": "cross-encoder/nli-deberta-v3-xsmall"}
RECIPE_VERSION = 1


def export_entailment(bundle_folder: Path, language: str) -> Part:
    def build(folder: Path) -> PartFacts:
        from .build import build_entailment  # Loading torch takes seconds, and the part may be there.

        return build_entailment(SOURCES[language], folder)

    return ensure_part(
        bundle_folder, entailment_part_name(language), f"{SOURCES[language]} v{RECIPE_VERSION}", build
    )
