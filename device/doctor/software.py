"""The bundle, its models on this CPU, the protocol, and the fingerprint of them all."""

import hashlib
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import msgspec

from ... import __version__
from ...models import speaker_turns, voiceprint
from ...models.bundle import Bundle, BundleError, file_sha256
from ...models.embedder import Embedder, embedder_part_name
from ...models.errors import VoxcogError
from ...models.paths import Provenance, TwoPaths
from ...models.whisper import part as whisper
from ..classifiers import card
from ..pictures import check_pictures
from ..protocols.loader import load_protocol
from ..protocols.records import Protocol
from ..screening.examiner import Examiner
from ..screening.prompts import Prompts
from .check import DoubtError

MOST_PROBLEMS_SHOWN = 3


def check_files(bundle: Bundle) -> str:
    if problems := [problem for part in bundle.parts() for problem in part.problems()]:
        raise BundleError(" ".join(problems[:MOST_PROBLEMS_SHOWN]))
    return f"All {sum(len(part.entry.sha256) for part in bundle.parts())} files match their hashes."


def check_runtime() -> str:
    """In a process of its own, since a wheel that is built for a newer CPU dies as it loads."""
    probe = "import onnxruntime, ctranslate2, tokenizers; print(onnxruntime.__version__)"
    done = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True)
    if done.returncode:
        cause = (done.stderr.strip().splitlines() or [f"signal {-done.returncode}"])[-1]
        raise VoxcogError(f"The model libraries do not load ({cause}). Reinstall voxcog on a 64-bit system.")
    return f"onnxruntime {done.stdout.strip()} loads on this CPU."


def check_self_tests(bundle: Bundle, language: str) -> str:
    tested = dict(_self_tests(bundle, language))
    if failed := [f"{name}: {path.reason.rstrip('.')}." for name, path in tested.items() if path.reason]:
        advice = "Its slow reference will run instead. Copy the bundle again, or export it again."
        raise DoubtError(" ".join((*failed, advice)))
    return f"These give their stored answers: {', '.join(tested)}."


def check_protocol(bundle: Bundle, name: str, language: str) -> str:
    protocol = load_protocol(name, language)
    Prompts(bundle, protocol.language).check(protocol)
    check_pictures(bundle, protocol)
    Examiner(bundle, protocol.language).load(protocol)
    return f"{protocol.name} ({protocol.language}) has all its prompts, pictures and models."


def fingerprint(bundle: Bundle, name: str, language: str) -> str:
    """Equal on two devices that run the same program, models and protocol, wherever those are kept."""
    forms = (load_protocol(name, language, n + 1) for n in range(load_protocol(name, language).form_count))
    content = msgspec.json.encode(
        [_portable(msgspec.to_builtins(_placeless(form))) for form in forms], order="sorted"
    )
    return f"{__version__}/{bundle.fingerprint}/{hashlib.sha256(content).hexdigest()[:16]}"


def _self_tests(bundle: Bundle, language: str) -> Iterator[tuple[str, Provenance]]:
    """Loading a fast model runs its self-test. Each is dropped before the next."""
    yield whisper.PART_NAME, whisper.whisper_paths(bundle.part(whisper.PART_NAME), language).provenance
    if (name := embedder_part_name(language)) in bundle:
        yield name, Embedder(bundle, language).provenance
    for part in bundle.parts(speaker_turns.PART_NAME):
        yield part.name, speaker_turns.speaker_turns(part).provenance
    for part in bundle.parts(voiceprint.PART_NAME):
        yield part.name, voiceprint.voice_encoder(part).provenance
    for part in bundle.parts(card.PART_PREFIX):
        loaders = (
            partial(load, part, part.settings(card.Card)) for load in (card.load_fast, card.load_reference)
        )
        yield part.name, TwoPaths(next(loaders), next(loaders)).provenance


def _placeless(protocol: Protocol) -> Protocol:
    return msgspec.structs.replace(protocol, source="")


def _portable(value: object, key: str = "") -> object:
    """With the content of a site's pictures and recordings in place of their paths."""
    if isinstance(value, dict):
        return {name: _portable(one, key if key == "recordings" else name) for name, one in value.items()}
    if isinstance(value, list | tuple):
        return [_portable(one) for one in value]
    return file_sha256(Path(str(value))) if value and key in ("file", "recordings") else value
