"""Gathers a screening's evidence from files: recordings, or transcripts of them."""

import re
import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from msgspec.structs import replace

from ...models.errors import VoxcogError, cause_of
from ...models.messages import message, verbatim
from ...models.speech import Samples
from ..hearing.audio.files import AudioFileError, is_recording, read_audio
from ..hearing.cutting import CutError, cut_out
from ..hearing.transcripts import TranscriptError, best_transcripts, is_transcript
from ..languages.printable import printable
from ..protocols.forms import all_forms, subtests_that_vary
from ..records.cuts import WHOLE, Excerpt
from ..records.evidence import Answer, Occasion, Screening
from ..records.protocol import Protocol
from ..records.result import Result
from ..scoring.assess import assess
from ..scoring.examiner import Examiner
from ..scoring.marking import score_alone
from ..scoring.models import ScoringModels
from ..scoring.second_look import look_again

SIDECARS = {".json", ".toml", ".csv", ".md", ".xml", ".ini", ".db"}
CLEARLY_MORE_ITEMS = 3


class RecordingsError(VoxcogError):
    """A folder does not say which recording answers which subtest."""


@dataclass(frozen=True)
class Recordings:
    files: dict[str, Path]
    """By subtest."""
    unused: tuple[Path, ...]


def find_recordings(folder: Path, protocol: Protocol) -> Recordings:
    """`Months Backward.MP3` and `07-months-backward.wav` both answer `months_backward`."""
    if not folder.is_dir():
        raise RecordingsError(f"{folder} is not a folder.")
    names = {_plain(subtest.name): subtest.name for subtest in protocol.spoken_subtests}
    found: dict[str | None, list[Path]] = defaultdict(list)
    for path in sorted(folder.iterdir()):
        if path.is_file() and not path.name.startswith(".") and path.suffix.lower() not in SIDECARS:
            stem = _plain(path.stem)
            found[names.get(stem) or names.get(stem.lstrip("0123456789"))].append(path)
    unused = tuple(found.pop(None, ()))
    # A transcript beside its recording is somebody's notes.
    found = {
        name: list(filter(is_recording, paths))
        or best_transcripts(list(filter(is_transcript, paths)))
        or paths
        for name, paths in found.items()
    }
    if not found:
        raise RecordingsError(
            f"No recording in {folder} is named after a subtest. Expected {', '.join(names.values())}."
        )
    for name, paths in found.items():
        if len(paths) > 1:
            raise RecordingsError(f"Both {paths[0].name} and {paths[1].name} answer {name}. Keep only one.")
    return Recordings({name: paths[0] for name, paths in found.items() if name}, unused)


def screen_recordings(
    examiner: Examiner,
    screening: Screening,
    files: Mapping[str, Path],
    form_stated: bool = True,
    on_heard: Callable[[Answer, float], Answer] = lambda answer, _: answer,
    excerpts: Mapping[str, Excerpt] | None = None,
    sounds: Mapping[str, Samples] | None = None,
) -> Result:
    """`screening` with these files' answers added. `on_heard` gets each, with the seconds that it took.

    A file that cannot be read is an equipment fault. Where the screening has no confirmed time, each file's
    own stands in as a clock that nobody confirmed. `sounds` has, by id, those of the answers that
    are already there.
    """
    protocol, evidence, watch = screening.protocol, screening.evidence, examiner.watch.for_one_person()
    guessed = frozenset() if form_stated else subtests_that_vary(protocol)
    excerpts = {name: (excerpts or {}).get(name, WHOLE) for name in files}
    # What a table cuts off is often the examiner.
    watch.learn_voice(
        path for name, path in files.items() if not (is_transcript(path) or excerpts[name].span)
    )
    answers = []
    for subtest in (one for one in protocol.subtests if one.name in files):
        path, started_s = files[subtest.name], time.perf_counter()
        try:
            occasion = Occasion(
                at=evidence.started_at if evidence.clock_trusted else saved_at(path),
                day_only=evidence.day_only,
                clock_trusted=evidence.clock_trusted,
                form_guessed=subtest.name in guessed,
            )
            answer = examiner.hear_file(subtest, path, occasion, watch, excerpts[subtest.name])
        except (AudioFileError, TranscriptError, CutError, OSError) as error:
            cause = verbatim(error.strerror or "") if isinstance(error, OSError) else cause_of(error)
            notes = (message("named", name=printable(path.name), cause=cause),)
            answer = Answer(subtest=subtest.name, missing="equipment_fault", notes=notes)
        answers.append(on_heard(answer, time.perf_counter() - started_s))

    def audio(answer: Answer) -> Samples | None:
        if not (answer.quality and answer in answers):
            return (sounds or {}).get(answer.id)
        samples = read_audio(files[answer.subtest])
        return cut_out(samples, answer.cut) if answer.cut else samples

    kept = (one for one in evidence.answers if one.subtest not in files)
    evidence = replace(evidence, answers=(*kept, *answers))
    return look_again(
        assess(protocol, screening.person, evidence, examiner.models), audio, examiner, nobody_waits=True
    )


def likelier_form(result: Result, models: ScoringModels) -> int | None:
    """Another form whose key the answers clearly fit better."""
    guessed = [answer for answer in result.evidence.answers if answer.occasion.form_guessed]
    fits = {
        form.form: sum(len(score_alone(form.subtest(one.subtest), one, models).credited) for one in guessed)
        for form in all_forms(result.protocol)
    }
    best = max(fits, key=fits.__getitem__)
    return best if fits[best] - fits[result.protocol.form] >= CLEARLY_MORE_ITEMS else None


def saved_at(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime).astimezone()


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()
