"""Builds a bundle part by part. A part that is there and sound is kept, so a stopped export resumes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from tqdm import tqdm

from ..device.languages.folders import builtin_languages
from ..device.protocols.loader import builtin_protocols, load_protocol
from ..device.records.protocol import Protocol
from ..device.scoring.classifiers.card import PART_PREFIX
from ..device.session.demo import PART as DEMO_PART
from ..device.store.bundle_copy import copy_bundle
from ..models.bundle import MANIFEST_NAME, Bundle
from .demo.classifiers import export_demo_classifiers
from .demo.person import export_demo_person
from .dictionary import export_dictionary
from .embedder import export_embedder
from .entailment import SOURCES as ENTAILMENT_SOURCES
from .entailment import export_entailment
from .noise.speaker_turns import export_speaker_turns
from .noise.voiceprint import export_voiceprint
from .pictures import export_pictures
from .prompts import export_prompts
from .voices import voice_for
from .whisper import distil_whisper, export_second, export_whisper
from .whisper.distillation import Distillation

DEMO_LANGUAGE = "en"
BUNDLE_FOLDER = "bundle"
NOT_INHERITED = (PART_PREFIX, "heads-", DEMO_PART)  # No report of this run would describe them.

BuildStep = tuple[str, Callable[[], object]]


@dataclass(frozen=True)
class Order:
    """What to build. Where it names no model or voice, the bundle keeps its own or gets the default."""

    language: str = "en"
    whisper: str | None = None
    embedder: str | None = None
    voice: str | None = None
    protocols: Sequence[str] = ()
    """Names or files. None at all means every built-in one."""
    noise_clips: Path | None = None
    with_demo: bool = False
    distillation: Distillation | None = None
    second_whisper: str | None = None


def build_bundle(folder: Path, order: Order) -> Bundle:
    steps = _steps(folder, order)
    bar_format = "{desc:<34} {bar} {n}/{total} [{elapsed}]"
    with tqdm(total=len(steps), bar_format=bar_format, mininterval=0) as bar:
        for name, step in steps:
            bar.set_description_str(name)
            step()
            bar.update()
        bar.set_description_str("The bundle is ready")
    return Bundle.open(folder)


def build_demo_bundle(folder: Path, second_whisper: str | None = None) -> Bundle:
    return build_bundle(folder, Order(DEMO_LANGUAGE, with_demo=True, second_whisper=second_whisper))


def _steps(folder: Path, order: Order) -> list[BuildStep]:
    # Loaded before any model, so that a slip in a protocol file costs no waiting.
    protocols = _protocols(order)
    if order.voice:
        voice_for(order.language, order.voice)
    # Naming a model is the way back from a distilled encoder. A new student must first pass its gate.
    keep_distilled = bool(order.distillation or not order.whisper)
    steps: list[BuildStep] = [
        ("Speech recogniser", lambda: export_whisper(folder, order.whisper, order.language, keep_distilled)),
        ("Second recogniser", lambda: export_second(folder, order.second_whisper)),
        ("Sentence embedder", lambda: export_embedder(folder, order.language, order.embedder)),
        ("Second-voice detector", lambda: export_speaker_turns(folder)),
        ("Voice encoder", lambda: export_voiceprint(folder)),
        ("Word frequencies and syllables", lambda: export_dictionary(folder, order.language)),
    ]
    if order.language in ENTAILMENT_SOURCES:
        steps.append(("Entailment model", lambda: export_entailment(folder, order.language)))
    if clips := order.noise_clips:
        from .noise.source import export_noise_source  # scikit-learn takes a second to import.

        steps.append(("Noise-source model", lambda: export_noise_source(folder, clips)))
    if protocols:
        steps.append(("Pictures", lambda: export_pictures(folder, protocols)))
        steps.append(("Spoken prompts", lambda: export_prompts(folder, protocols, order.voice)))
    if order.with_demo and order.language == DEMO_LANGUAGE:
        steps.append(("Classifiers on simulated people", lambda: export_demo_classifiers(folder)))
        # After all that it needs, since `demo` takes this part as the sign of a finished bundle.
        steps.append(("The demo's simulated person", lambda: export_demo_person(folder)))
    if request := order.distillation:
        # Last, so that a refusal leaves a whole bundle.
        steps.append(("Distilled encoder", lambda: distil_whisper(folder, request)))
    return steps


def _protocols(order: Order) -> list[Protocol]:
    builtin = builtin_protocols() if order.language in builtin_languages() else ()
    return [load_protocol(name, order.language) for name in order.protocols or builtin]


def bundle_to_train(out: Path, start: Path, language: str, protocol: str | None) -> Bundle:
    """A whole bundle in `out`. A new one starts from the models and prompts in `start`, if it has any."""
    folder = out / BUNDLE_FOLDER
    if (start / MANIFEST_NAME).exists() and not (folder / MANIFEST_NAME).exists():
        copy_bundle(start, folder, without=NOT_INHERITED)
    return build_bundle(folder, Order(language, protocols=[protocol] if protocol else []))
