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
from ..whole.grids import grid_name, grid_of, session_answers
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
    fhir_system: str = "",
) -> list[Path]:
    """Nothing in `folder` is encrypted. Gives the imported recordings that were wanted and not found."""
    disclosure = disclosure or Disclosure()
    formats = [formats] if isinstance(formats, str) else formats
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
            write_fhir(store, draft, disclosure, fhir_system)
        if "textgrid" in formats or disclosure.audio:
            missing = _write_answers(store, draft / "answers", "textgrid" in formats, disclosure)
        if "textgrid" in formats:
            _write_cuts(store, draft / "cuts")
        for path in draft.rglob("*"):
            path.chmod(0o700 if path.is_dir() else 0o600)
    return missing


def _write_cuts(store: Store, folder: Path) -> None:
    """Of whole visits, as `import --cuts` reads them."""
    for case in cases_in(store, Disclosure()):
        if answers := session_answers(case.result, store):
            folder.mkdir(exist_ok=True)
            (folder / grid_name(case.participant, case.entry.visit_label)).write_text(
                grid_of(answers), "utf-8"
            )


def _write_answers(store: Store, folder: Path, textgrids: bool, disclosure: Disclosure) -> list[Path]:
    """A TextGrid and its recording share a name, so that Praat opens them together."""
    folder.mkdir()
    missing: list[Path] = []
    for case in cases_in(store, disclosure):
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
            if disclosure.audio and (samples := store.audio(answer.id)) is not None:
                write_audio(folder / f"{stem}.wav", samples)
            elif disclosure.audio:
                missing += [
                    one.path
                    for one in store.recordings.of_answer(answer.id)[:1]
                    if not is_transcript(one.path)
                ]
    return missing
