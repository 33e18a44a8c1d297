"""A folder of unlabelled recordings: who speaks in each, and the pieces that the recogniser would get."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
from pathlib import Path

from ....device.hearing.audio.files import AudioFileError, read_audio
from ....device.hearing.audio.spans import find_speech
from ....device.hearing.listening.pieces import sentence_pieces, whole_answer
from ....device.study.tables import read_table, refuse_problems
from ....models.errors import VoxcogError
from ....models.speech import Samples
from ...noise.clips import AUDIO_SUFFIXES

INDEX_NAME = "index.csv"
INDEX_COLUMNS = {"audio": "file", "participant": "speaker"}
FEWEST_SPEAKERS = 4
HELD_OUT_ONE_IN = 4


class SiteRecordingsError(VoxcogError):
    """A folder holds no recordings that an encoder can be distilled on."""


@dataclass(frozen=True)
class SiteRecording:
    path: Path
    speaker: str

    def pieces(self) -> list[Samples]:
        try:
            samples = read_audio(self.path)
        except AudioFileError as error:
            raise SiteRecordingsError(f"{self.path}: {error}") from error
        speech = find_speech(samples)
        return [piece.audio(samples) for piece in sentence_pieces(whole_answer(samples, speech))]


def read_recordings(folder: Path) -> list[SiteRecording]:
    if not folder.is_dir():
        raise SiteRecordingsError(f"There is no folder of recordings at {folder}.")
    recordings = _listed(folder) if (folder / INDEX_NAME).is_file() else _found(folder)
    if (speakers := len({recording.speaker for recording in recordings})) < FEWEST_SPEAKERS:
        raise SiteRecordingsError(
            f"Distilling needs {FEWEST_SPEAKERS} speakers or more, and {folder} has {speakers}. Give each "
            f"a subfolder, or list the recordings in an {INDEX_NAME} with the columns file and speaker."
        )
    return sorted(recordings, key=lambda recording: recording.path)


def split_by_speaker(recordings: Sequence[SiteRecording]) -> tuple[list[SiteRecording], list[SiteRecording]]:
    """Those to train on and those held out. In each, the speakers take turns."""
    by_speaker = defaultdict(list)
    for recording in recordings:
        by_speaker[recording.speaker].append(recording)
    training = [by_speaker[speaker] for speaker in sorted(by_speaker)]
    held_out = training[::HELD_OUT_ONE_IN]
    del training[::HELD_OUT_ONE_IN]
    return _in_turns(training), _in_turns(held_out)


def speech_pieces(recordings: Sequence[SiteRecording], most: int) -> list[Samples]:
    pieces = list(islice(chain.from_iterable(recording.pieces() for recording in recordings), most))
    if not pieces:
        raise SiteRecordingsError(f"There is no speech in {recordings[0].path}, or in the rest of its group.")
    return pieces


def _in_turns(speakers: list[list[SiteRecording]]) -> list[SiteRecording]:
    random.Random(0).shuffle(speakers)
    return [recording for turn in zip_longest(*speakers) for recording in turn if recording]


def _listed(folder: Path) -> list[SiteRecording]:
    rows = read_table(folder / INDEX_NAME, ("file", "speaker"), INDEX_COLUMNS).rows
    paths = {row.number: folder / row["file"].replace("\\", "/") for row in rows}
    problems = [(row.number, "it has no speaker") for row in rows if not row["speaker"]]
    problems += [
        (row.number, f"there is no file {row['file']}") for row in rows if not paths[row.number].is_file()
    ]
    refuse_problems(folder / INDEX_NAME, problems)
    # A file that is listed twice must not land on both sides of the split.
    speakers = {paths[row.number]: row["speaker"].casefold() for row in rows}
    return [SiteRecording(path, speaker) for path, speaker in speakers.items()]


def _found(folder: Path) -> list[SiteRecording]:
    """A subfolder is a speaker. So is the start of a loose file's name: `p01` in `P01_story.wav`."""
    recordings = []
    for path in folder.rglob("[!.]*"):
        if path.suffix.lower() in AUDIO_SUFFIXES:
            top, *below = path.relative_to(folder).parts
            speaker = top if below else re.split(r"[-_ .]", top)[0]
            recordings.append(SiteRecording(path, speaker.casefold()))
    return recordings
