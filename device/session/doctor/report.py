"""Runs every check. One that fails never stops the others."""

import sys
from collections.abc import Iterator
from pathlib import Path

from ....models.bundle import Bundle
from ....models.messages import Message, message
from ...store.locations import home_folder
from ...store.site import Site, read_site, store_folder
from . import hardware, software
from .check import Check, DoubtError, checked


def examine(bundle_folder: Path, protocol: str | None = None, language: str | None = None) -> Iterator[Check]:
    """Of the site's protocol, language and audio devices, unless others are named."""
    yield (store := checked("store", _check_store))
    site = (read_site() if store.status != "fail" else None) or Site(mode="home")
    protocol, language = protocol or site.protocol, language or site.language
    yield (files := checked("bundle", lambda: software.check_files(Bundle.open(bundle_folder))))
    yield (runtime := checked("runtime", software.check_runtime))
    if files.status == runtime.status == "ok":
        bundle = Bundle.open(bundle_folder)
        yield checked("self-test", lambda: software.check_self_tests(bundle, language))
        yield checked("protocol", lambda: software.check_protocol(bundle, protocol, language))
    yield checked("microphone", lambda: hardware.check_microphone(site.microphone))
    yield checked("speaker", lambda: hardware.check_speaker(site.speaker))
    yield checked("clock", hardware.check_clock)
    yield checked("disk", lambda: hardware.check_disk(home_folder()))
    yield checked("memory", hardware.check_memory)
    if files.status == "ok":
        yield checked(
            "fingerprint", lambda: software.fingerprint(Bundle.open(bundle_folder), protocol, language)
        )


def _check_store() -> Message:
    if not (site := read_site()):
        return message("doctor-no-store")
    folder = store_folder()
    # Windows has no such bits. There, a user's own folder is closed to other users.
    if sys.platform != "win32" and folder.stat().st_mode & 0o077:
        raise DoubtError(message("doctor-store-open", folder=str(folder)))
    return message("doctor-store-ok", mode=site.mode, folder=str(folder))
