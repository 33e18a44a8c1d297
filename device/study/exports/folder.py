"""Writes an export into a new folder, which appears only when it is whole."""

import re
from collections.abc import Collection
from pathlib import Path

from ....models.errors import VoxcogError
from ...hearing.audio.files import write_audio
from ...hearing.transcripts import is_transcript
from ...store.drafts import drafting
from ...store.store import Store
from ..textgrid import textgrid_of
from .cases import Disclosure, cases_in
from .fhir import write_fhir
from .redcap import RedcapProject, write_redcap
from .tables import write_tables

FORMATS = ("csv", "redcap", "fhir", "textgrid")


def export_data(
    store: Store,
    folder: Path,
    formats: Collection[str] = ("csv",),
    disclosure: Disclosure | None = None,
    redcap: RedcapProject | None = None,
) -> list[Path]:
    """Nothing in `folder` is encrypted. Gives the imported recordings that were wanted and not found."""
    disclosure = disclosure or Disclosure()
    if unknown := set(formats) - set(FORMATS):
        raise VoxcogError(f"There is no format {min(unknown)!r}. The formats are {', '.join(FORMATS)}.")
    if "textgrid" in formats and not disclosure.transcripts:
        raise VoxcogError("TextGrids hold what people said. Ask for transcripts too (--transcripts).")
    # Files from an earlier export might be of someone who has since withdrawn.
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise VoxcogError(f"{folder} is not empty. Name a new folder.")
    folder = folder.resolve()
    folder.parent.mkdir(parents=True, exist_ok=True)
    missing: list[Path] = []
    with drafting(store.folder, folder) as draft:
        if "csv" in formats:
            write_tables(store, draft, disclosure)
        if "redcap" in formats:
            write_redcap(store, draft, disclosure, redcap or RedcapProject())
        if "fhir" in formats:
            write_fhir(store, draft, disclosure)
        if "textgrid" in formats or disclosure.audio:
            missing = _write_answers(store, draft / "answers", "textgrid" in formats, disclosure.audio)
        for path in draft.rglob("*"):
            path.chmod(0o700 if path.is_dir() else 0o600)
    return missing


def _write_answers(store: Store, folder: Path, textgrids: bool, audio: bool) -> list[Path]:
    """A TextGrid and its recording share a name, so that Praat opens them together."""
    folder.mkdir()
    missing: list[Path] = []
    for case in cases_in(store):
        for number, answer in enumerate(case.result.answers, 1):
            # The id and the number keep apart two names that differ only in what a file name cannot hold.
            parts = (
                case.participant[:40],
                f"V{case.entry.visit}",
                case.result.id[:8],
                f"{number:02}",
                answer.name[:40],
            )
            stem = "_".join(re.sub(r"[^\w-]", "-", part) for part in parts)
            if textgrids and answer.hearing and answer.hearing.timed:
                (folder / f"{stem}.TextGrid").write_text(textgrid_of(answer.hearing, answer.score), "utf-8")
            if audio and (samples := store.audio(answer.id)) is not None:
                write_audio(folder / f"{stem}.wav", samples)
            elif audio:
                missing += [
                    one.path
                    for one in store.recordings.of_answer(answer.id)[:1]
                    if not is_transcript(one.path)
                ]
    return missing
