"""The bundle, its models on this CPU, the protocol, and the fingerprint of them all."""

import hashlib
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import msgspec

from .... import __version__
from ....models import speaker_turns, voiceprint
from ....models.bundle import Bundle, file_sha256
from ....models.embedder import Embedder, embedder_part_name
from ....models.entailment import entailment_part_name, entailment_paths
from ....models.errors import cause_of
from ....models.messages import Message, message, verbatim
from ....models.paths import Provenance, TwoPaths
from ....models.whisper import part as whisper
from ...languages.wording import WordedError
from ...protocols.forms import all_forms
from ...protocols.loader import load_protocol
from ...records.protocol import Protocol
from ...scoring.classifiers import card
from ...scoring.examiner import Examiner
from ..pictures import check_pictures
from ..prompts import Prompts
from .check import DoubtError

MOST_PROBLEMS_SHOWN = 3


def check_files(bundle: Bundle) -> Message:
    if problems := [problem for part in bundle.parts() for problem in part.problems()]:
        raise WordedError(message("joined", parts=tuple(map(cause_of, problems[:MOST_PROBLEMS_SHOWN]))))
    return message("doctor-files-ok", count=sum(len(part.entry.sha256) for part in bundle.parts()))


def check_runtime() -> Message:
    """In a process of its own, since a wheel that is built for a newer CPU dies as it loads."""
    probe = "import onnxruntime, ctranslate2, tokenizers; print(onnxruntime.__version__)"
    done = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True)
    if done.returncode:
        cause = (done.stderr.strip().splitlines() or [f"signal {-done.returncode}"])[-1]
        raise WordedError(message("doctor-runtime-fails", cause=cause))
    return message("doctor-runtime-ok", version=done.stdout.strip())


def check_self_tests(bundle: Bundle, language: str) -> Message:
    tested = dict(_self_tests(bundle, language))
    if failed := [
        message("named", name=name, cause=one.reason) for name, one in tested.items() if one.reason
    ]:
        raise DoubtError(message("doctor-models-fail", causes=tuple(failed)))
    return message("doctor-models-ok", names=", ".join(tested))


def check_protocol(bundle: Bundle, name: str, language: str) -> Message:
    protocol = load_protocol(name, language)
    Prompts(bundle, protocol.language).check(protocol)
    check_pictures(bundle, protocol)
    Examiner(bundle, protocol.language).load(protocol)
    return message("doctor-protocol-ok", name=protocol.name, language=protocol.language)


def fingerprint(bundle: Bundle, name: str, language: str) -> Message:
    """Equal on two devices that run the same program, models and protocol, wherever those are kept."""
    forms = all_forms(load_protocol(name, language))
    content = msgspec.json.encode(
        [_portable(msgspec.to_builtins(_placeless(form))) for form in forms], order="sorted"
    )
    return verbatim(f"{__version__}/{bundle.fingerprint}/{hashlib.sha256(content).hexdigest()[:16]}")


def _self_tests(bundle: Bundle, language: str) -> Iterator[tuple[str, Provenance]]:
    """Loading a fast model runs its self-test. Each is dropped before the next."""
    yield whisper.PART_NAME, whisper.whisper_paths(bundle.part(whisper.PART_NAME), language).provenance
    if (name := embedder_part_name(language)) in bundle:
        yield name, Embedder(bundle, language).provenance
    for part in bundle.parts(entailment_part_name(language)):
        yield part.name, entailment_paths(part).provenance
    for part in bundle.parts(speaker_turns.PART_NAME):
        yield part.name, speaker_turns.speaker_turns(part).provenance
    for part in bundle.parts(voiceprint.PART_NAME):
        yield part.name, voiceprint.voice_encoder(part).provenance
    for part in bundle.parts(card.PART_PREFIX):
        loaders = (
            partial(load, part, part.settings(card.ClassifierCard))
            for load in (card.load_fast, card.load_reference)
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
