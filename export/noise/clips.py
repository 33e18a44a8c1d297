"""A folder of labelled noise: a copy of ESC-50, clips with an index.csv, or one subfolder for each class."""

from dataclasses import dataclass
from pathlib import Path

from ...device.hearing.audio.files import AudioFileError, read_audio
from ...device.study.tables import column_name, read_table, refuse_problems
from ...models.errors import VoxcogError
from ...models.speech import Samples

ESC_COLUMNS = {"filename": "file", "category": "class", "label": "class"}
AUDIO_SUFFIXES = {".aac", ".flac", ".m4a", ".mp3", ".ogg", ".opus", ".wav", ".webm", ".wma"}


class NoiseFolderError(VoxcogError):
    """A folder holds no noise that can be used."""


@dataclass(frozen=True)
class NoiseClip:
    path: Path
    label: str
    """In lower case, with underscores: `vacuum_cleaner`."""
    fold: str = ""
    """Clips cut from one recording share a fold."""

    def samples(self) -> Samples:
        try:
            return read_audio(self.path)
        except AudioFileError as error:
            raise NoiseFolderError(f"{self.path}: {error}") from error


def read_noise_clips(folder: Path) -> tuple[NoiseClip, ...]:
    if not folder.is_dir():
        raise NoiseFolderError(f"There is no folder of noise at {folder}.")
    folder = folder.resolve()
    clips = _listed(folder, folder) or _in_subfolders(folder) or _listed(folder.parent, folder)
    if not clips:
        raise NoiseFolderError(
            f"{folder} holds no labelled noise. Give a copy of ESC-50, a folder with one subfolder of "
            "recordings for each class, or one with an index.csv that has the columns file and class."
        )
    return clips


def _listed(root: Path, within: Path) -> tuple[NoiseClip, ...]:
    """The clips that `root`'s table lists under `within`."""
    table, audio = root / "meta" / "esc50.csv", root / "audio"
    if not table.is_file():
        table, audio = root / "index.csv", root
    if not table.is_file():
        return ()
    rows = read_table(table, ("file", "class"), ESC_COLUMNS).rows
    paths = {row.number: audio / row["file"].replace("\\", "/") for row in rows}
    rows = tuple(row for row in rows if root == within or paths[row.number].is_relative_to(within))
    problems = [(row.number, "it has no class") for row in rows if not column_name(row["class"])]
    problems += [
        (row.number, f"there is no file {row['file']}") for row in rows if not paths[row.number].is_file()
    ]
    refuse_problems(table, problems)
    return tuple(NoiseClip(paths[row.number], column_name(row["class"]), row["fold"]) for row in rows)


def _in_subfolders(folder: Path) -> tuple[NoiseClip, ...]:
    return tuple(
        NoiseClip(path, column_name(path.parent.name))
        for path in sorted(folder.glob("[!.]*/[!.]*"))
        if path.suffix.lower() in AUDIO_SUFFIXES
    )
