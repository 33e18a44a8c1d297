"""Setting a store up, its secrets, and getting it back after a loss."""

import os
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from ....device.protocols.loader import load_protocol
from ....device.store.opening import create_store, open_store, recover_store, salvage_store
from ....device.store.site import Site, read_site
from .. import options
from ..passphrases import PASSPHRASE_VARIABLE, ask_new_passphrase, ask_secret, staff_passphrase, unlock
from .actions import (
    Add,
    screenings,
    show,
    tell_conflicts,
)
from .carrying import pack, with_passphrase

if TYPE_CHECKING:
    from ....device.store.salvage import Salvaged


def configure(add: Add) -> None:
    setup = add(_setup)
    setup.add_argument("--mode", choices=("field", "clinic"), default="field", help="(default: field)")
    setup.add_argument("--protocol", default="standard", help="a built-in name or a TOML file")
    options.add_language(setup)
    add(_passphrase).add_argument("--forgotten", action="store_true", help="use the recovery key")
    add(_recovery_key)
    add(_backup).add_argument("file", type=Path, metavar="FILE")
    restore = add(_restore)
    restore.add_argument("file", type=Path, metavar="FILE")
    options.add_bundle(restore)
    add(_salvage)


def _setup(args: Namespace) -> int:
    """make this computer's store, and show its recovery key"""
    load_protocol(args.protocol, args.language)
    protocol = str(Path(args.protocol).resolve()) if Path(args.protocol).is_file() else args.protocol
    passphrase = os.environ.get(PASSPHRASE_VARIABLE) or ask_new_passphrase("New staff passphrase")
    store, recovery_key = create_store(
        Site(mode=args.mode, language=args.language, protocol=protocol), passphrase
    )
    store.close()
    show(f"The store is in {store.folder}.")
    _show_key(recovery_key)
    return 0


def _passphrase(args: Namespace) -> int:
    """change the staff passphrase"""
    if args.forgotten:
        recover_store(ask_secret("Recovery key"), ask_new_passphrase("New staff passphrase")).close()
    else:
        with unlock() as store:
            store.change_passphrase(ask_new_passphrase("New staff passphrase"))
    show("The passphrase is changed. The recovery key is the same as before.")
    show("Earlier backups keep the old passphrase, so make a new one.")
    return 0


def _recovery_key(args: Namespace) -> int:
    """make a new recovery key, in place of the old one"""
    with unlock() as store:
        _show_key(store.change_recovery_key())
    return 0


def _backup(args: Namespace) -> int:
    """write an encrypted copy of everything, with kept and imported audio"""
    args.audio, args.withdrawals = True, False
    return pack(args)


def _restore(args: Namespace) -> int:
    """make a store from a backup, or add to this one what it has lost"""
    from ....device.store.backup import restore_into, restore_store

    if not read_site():
        passphrase = os.environ.get(PASSPHRASE_VARIABLE) or ask_secret(f"Passphrase of {args.file}")
        store, recovery_key = restore_store(args.file, passphrase)
        with store:
            show(f"Restored {screenings(store.count())} to {store.folder}.")
        show("Withdrawals from after the backup are not in it. Merge a newer file, or enter them again.")
        _show_key(recovery_key)
        return 0
    _tell_salvaged(salvage_store(passphrase := staff_passphrase()))
    with open_store(passphrase) as store:
        merged = with_passphrase(
            args.file, passphrase, lambda secret: restore_into(store, args.file, secret, args.bundle)
        )
    show(merged.counts)
    return tell_conflicts(merged.conflicts)


def _salvage(args: Namespace) -> int:
    """mend a damaged store, or save all that can still be read"""
    salvaged = salvage_store(staff_passphrase())
    _tell_salvaged(salvaged)
    if salvaged.rebuilt:
        show("`voxcog data restore` with a backup, or a merge of other devices' files, adds what was lost.")
    elif not salvaged.mended:
        show("Nothing is damaged.")
    return int(bool(salvaged.rebuilt))


def _tell_salvaged(salvaged: "Salvaged") -> None:
    for path in salvaged.mended:
        show(f"{path} was damaged, and is whole again. Back up, and think of replacing its disk or card.")
    for path in salvaged.rebuilt:
        show(f"{path} was written anew from what could be read.")
        show("The damaged file lies beside it until the next erasure.")
    for loss in salvaged.losses:
        show(f"Lost: {loss}.")


def _show_key(recovery_key: str) -> None:
    if recovery_key:
        show(f"Recovery key: {recovery_key}")
        show("Write it down, and keep it away from this device. It is never shown again.")
