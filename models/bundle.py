"""A bundle: a folder of parts, and the manifest that describes and vouches for them."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

import msgspec
from msgspec import Struct

from .errors import VoxcogError
from .messages import message

if TYPE_CHECKING:
    from importlib.resources.abc import Traversable

FORMAT_VERSION = 2
MANIFEST_NAME = "manifest.json"

Settings = TypeVar("Settings")


class BundleError(VoxcogError):
    """A bundle, or a file in it, is missing, damaged or too new."""


class Source(Struct, frozen=True):
    """Someone else's model, voice or material."""

    name: str
    revision: str
    """A commit on the hub, or a package's version. Empty for a site's own file."""
    licence: str
    makers: str = ""


class PartFacts(Struct, frozen=True, kw_only=True):
    """What the builder of a part says about it."""

    source: str
    """The model or material that it was made from."""
    sources: tuple[Source, ...] = ()
    """All that went into it from others. Format 1 has none."""
    settings: Any = None
    """The part's own record: shapes, thresholds, training cohort, self-test cases."""
    parity: dict[str, float] = {}
    """How the fast model compared with its reference."""
    extras: tuple[str, ...] = ()
    """The install extras that a device needs to run it."""


class PartEntry(Struct, frozen=True, kw_only=True):
    folder: str
    recipe: str
    """What was asked for. Export builds a part again only when this changes or a file is damaged."""
    facts: PartFacts
    sha256: dict[str, str]
    """By file name within the part's folder."""


class Manifest(Struct, frozen=True):
    format_version: int = FORMAT_VERSION
    parts: dict[str, PartEntry] = {}


class _Versioned(Struct):
    format_version: int


def read_manifest(folder: "Traversable") -> Manifest:
    path = folder / MANIFEST_NAME
    if not path.is_file():
        raise BundleError(
            f"There is no bundle in {folder}. Run `voxcog export`, or `voxcog bundle install FILE`, "
            "or name a copied one with --bundle.",
            message("bundle-missing", folder=str(folder)),
        )
    content = path.read_bytes()
    try:
        version = msgspec.json.decode(content, type=_Versioned).format_version
        if version > FORMAT_VERSION:
            raise BundleError(
                f"The bundle in {folder} has format {version}, and this voxcog reads up to "
                f"{FORMAT_VERSION}. Update voxcog."
            )
        return msgspec.json.decode(content, type=Manifest)
    except msgspec.DecodeError as error:
        raise BundleError(f"{path} is damaged ({error}). Copy the bundle again.") from error


def file_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


@dataclass(frozen=True)
class Part:
    """One model or set of stimuli, in a folder of its own."""

    name: str
    folder: Path
    entry: PartEntry

    def settings(self, record: type[Settings]) -> Settings:
        try:
            return msgspec.convert(self.entry.facts.settings, record)
        except msgspec.ValidationError as error:
            raise BundleError(
                f"The manifest describes {self.name} wrongly ({error}). Run `voxcog export`."
            ) from error

    def file(self, name: str) -> Path:
        """The path of one of the part's files, once its hash has been checked."""
        path, shown = self.folder / name, f"{self.name}/{name}"
        if name not in self.entry.sha256 or not path.is_file():
            raise BundleError(
                f"{shown} is missing from the bundle. Copy or export it again.",
                message("bundle-lacks-file", name=shown),
            )
        if file_sha256(path) != self.entry.sha256[name]:
            raise BundleError(
                f"{shown} in the bundle is damaged. Copy or export it again.",
                message("bundle-damaged-file", name=shown),
            )
        return path

    def problems(self) -> list[BundleError]:
        """One for each missing or damaged file."""
        found = []
        for name in self.entry.sha256:
            try:
                self.file(name)
            except BundleError as error:
                found.append(error)
        return found


@dataclass(frozen=True)
class Bundle:
    folder: Path
    manifest: Manifest

    @classmethod
    def open(cls, folder: Path) -> Self:
        if folder.is_file():
            raise BundleError(
                f"{folder} is a file. Unpack it with `voxcog bundle install`, and leave --bundle out."
            )
        return cls(folder, read_manifest(folder))

    @classmethod
    def if_any(cls, folder: Path) -> Self:
        """An empty one where there is none, for work that may need no model."""
        return cls.open(folder) if (folder / MANIFEST_NAME).exists() else cls(folder, Manifest())

    def __contains__(self, name: str) -> bool:
        return name in self.manifest.parts

    def part(self, name: str) -> Part:
        if name not in self:
            raise BundleError(
                f"The bundle in {self.folder} has no {name}. Run `voxcog export`.",
                message("bundle-lacks-part", folder=str(self.folder), name=name),
            )
        entry = self.manifest.parts[name]
        return Part(name, self.folder / entry.folder, entry)

    def parts(self, prefix: str = "") -> list[Part]:
        return [self.part(name) for name in sorted(self.manifest.parts) if name.startswith(prefix)]

    @property
    def fingerprint(self) -> str:
        """Equal for two bundles that hold the same files and settings."""
        content = {name: (entry.sha256, entry.facts.settings) for name, entry in self.manifest.parts.items()}
        return hashlib.sha256(msgspec.json.encode(content, order="sorted")).hexdigest()[:16]
