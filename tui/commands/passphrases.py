"""Asks for the staff passphrase. It is never an argument, which other users and shell histories would see."""

import os
import sys
from getpass import getpass

from ...device.languages.printable import printable
from ...device.languages.wording import ENGLISH
from ...device.store.keys import check_new_passphrase
from ...device.store.opening import open_store
from ...device.store.site import read_site
from ...device.store.store import Store
from ...models.errors import VoxcogError

PASSPHRASE_VARIABLE = "VOXCOG_PASSPHRASE"


def ask_secret(what: str) -> str:
    """From the keyboard, or else the next line of standard input."""
    try:
        secret = getpass(f"{what}: ") if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
    except EOFError:
        secret = ""
    if not secret:
        raise VoxcogError(f"{what}: none was given. Type it in a terminal, or pipe it in.")
    return secret


def ask_new_passphrase(what: str) -> str:
    check_new_passphrase(passphrase := ask_secret(what))
    if sys.stdin.isatty() and ask_secret("Once more") != passphrase:
        raise VoxcogError("The two passphrases differ. Nothing was changed.")
    return passphrase


def staff_passphrase() -> str:
    """Empty where there is none to ask for."""
    if not (site := read_site()) or site.mode == "home":
        return ""
    return os.environ.get(PASSPHRASE_VARIABLE) or ask_secret(
        f"Staff passphrase (or set {PASSPHRASE_VARIABLE})"
    )


def unlock(passphrase: str | None = None) -> Store:
    store = open_store(staff_passphrase() if passphrase is None else passphrase)
    for notice in store.notices:
        print(printable(ENGLISH(notice)), file=sys.stderr)
    return store
