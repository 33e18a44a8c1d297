"""How a device is used. These settings name nobody, so they can be read before the store is unlocked."""

from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from .errors import StoreError
from .files import replacing
from .locations import home_folder

SITE_FILE = "site.json"
Mode = Literal["home", "clinic", "field"]


class Site(Struct, frozen=True, kw_only=True):
    mode: Mode
    """Fixed at set-up."""
    name: str = ""
    language: str = "en"
    protocol: str = "standard"
    """A built-in name, or the path of a TOML file."""
    microphone: str = ""
    speaker: str = ""
    """By name. Empty means the system's default."""
    retention_days: Annotated[int, Meta(ge=1)] | None = None
    """None keeps screenings until they are erased."""


def store_folder(home: Path | None = None) -> Path:
    return (home or home_folder()) / "store"


def read_site(home: Path | None = None) -> Site | None:
    """None until the device has been set up."""
    path = store_folder(home) / SITE_FILE
    if not path.parent.exists():
        return None
    try:
        return msgspec.json.decode(path.read_bytes(), type=Site)
    except (msgspec.DecodeError, OSError) as error:
        raise StoreError(
            f"The settings in {path} cannot be read: {error}. The screenings are unharmed. "
            'Replace the file\'s text with {"mode": "field"}, or "clinic" or "home", as at set-up.'
        ) from error


def write_site(folder: Path, site: Site) -> None:
    try:
        content = msgspec.json.encode(msgspec.convert(msgspec.to_builtins(site), Site))
    except msgspec.ValidationError as error:
        raise StoreError(f"A setting is wrong: {error}.") from error
    with replacing(folder / SITE_FILE) as draft:
        draft.write_bytes(msgspec.json.format(content))
