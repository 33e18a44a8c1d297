"""Renders what a screening says aloud, so that the device needs no speech synthesiser."""

import hashlib
import shutil
from collections.abc import Iterable
from pathlib import Path

from tqdm import tqdm

from ..device.hearing.audio.files import write_audio
from ..device.records.protocol import Protocol
from ..device.session.prompts import PromptSettings, everything_spoken, prompt_file, prompts_part
from ..models.bundle import Bundle, Part, PartFacts, file_sha256
from .parts import ensure_part
from .sources import NOTICE_FILE
from .voices import is_usable, speak, voice_for, voice_sources

SLOWNESS = 1.1  # Older listeners understand slightly slow speech better.


def export_prompts(bundle_folder: Path, protocols: Iterable[Protocol], voice: str | None = None) -> Part:
    """Every form of `protocols`, which share a language, and the app's own sentences.

    What the bundle already has in this voice stays, so one protocol's export never breaks another.
    """
    protocols = tuple(protocols)
    language = protocols[0].language
    earlier = _earlier_part(bundle_folder, prompts_part(language))
    earlier_voice = earlier.settings(PromptSettings).voice if earlier else None
    chosen = voice_for(
        language, voice or (earlier_voice if earlier_voice and is_usable(earlier_voice) else None)
    )
    kept = _sound_files(earlier) if earlier and chosen == earlier_voice else {}
    spoken = (one for protocol in protocols for one in everything_spoken(protocol) if not one.recording)
    texts = {prompt_file(one.text): one.text for one in spoken}

    def build(folder: Path) -> PartFacts:
        for name, path in kept.items():
            shutil.copyfile(path, folder / name)
        for name in tqdm(sorted(texts.keys() - kept), desc=f"Prompts ({language})", unit="prompt"):
            write_audio(folder / name, speak(texts[name], chosen, SLOWNESS))
        return PartFacts(
            source=Path(chosen).name, sources=voice_sources(chosen), settings=PromptSettings(chosen)
        )

    contents = hashlib.sha256(" ".join(sorted(texts.keys() | kept)).encode()).hexdigest()[:16]
    return ensure_part(bundle_folder, prompts_part(language), f"{chosen} {contents}", build)


def _earlier_part(bundle_folder: Path, name: str) -> Part | None:
    bundle = Bundle.if_any(bundle_folder)
    return bundle.part(name) if name in bundle else None


def _sound_files(part: Part) -> dict[str, Path]:
    paths = (
        (part.folder / name, sha256) for name, sha256 in part.entry.sha256.items() if name != NOTICE_FILE
    )
    return {path.name: path for path, sha256 in paths if path.is_file() and file_sha256(path) == sha256}
