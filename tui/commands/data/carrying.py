"""Getting records out of a store, and from one store into another."""

import signal
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from ....device.languages.wording import ENGLISH
from ....device.store import erasure
from ....device.store.errors import WrongSecretError
from ....device.store.store import Store
from ....models.errors import VoxcogError
from .. import options
from ..passphrases import ask_new_passphrase, ask_secret, staff_passphrase, unlock
from .actions import Add, agrees, described, screenings, show, tell_conflicts, tell_missing, tell_traces, warn

Value = TypeVar("Value")


def configure(add: Add) -> None:
    export = add(_export)
    export.add_argument("folder", type=Path, metavar="FOLDER", help="a new folder")
    export.add_argument(
        "--format",
        action="append",
        choices=("csv", "redcap", "fhir", "textgrid"),
        help="repeatable (default: csv)",
    )
    export.add_argument("--names", action="store_true", help="include people's names")
    export.add_argument("--transcripts", action="store_true", help="include what people said")
    export.add_argument("--audio", action="store_true", help="include kept and imported recordings")
    export.add_argument("--redcap-id", default="record_id", metavar="FIELD", help="the project's first field")
    export.add_argument("--redcap-event", default="", metavar="EVENT", help="for a longitudinal project")
    export.add_argument(
        "--fhir-system",
        default="",
        metavar="URI",
        help="of the participants' codes (default: this store's own)",
    )

    packing = add(pack)
    packing.add_argument("file", type=Path, metavar="FILE")
    contents = packing.add_mutually_exclusive_group()
    contents.add_argument("--audio", action="store_true", help="include kept and imported recordings")
    contents.add_argument(
        "--withdrawals", action="store_true", help="include the withdrawals, and nothing else"
    )

    merge = add(_merge)
    merge.add_argument("files", type=Path, nargs="+", metavar="FILE")
    merge.add_argument(
        "--yes", action="store_true", help="erase those who withdrew on another device, without asking"
    )
    options.add_bundle(merge)


def _export(args: Namespace) -> int:
    """write CSV, REDCap, FHIR or TextGrid files"""
    from ....device.study.exports.cases import Disclosure
    from ....device.study.exports.folder import export_data
    from ....device.study.exports.redcap import RedcapProject

    formats = args.format or ["csv"]
    disclosure = Disclosure(names=args.names, transcripts=args.transcripts, audio=args.audio)
    project = RedcapProject(record_field=args.redcap_id, event=args.redcap_event)
    with unlock() as store, _stopping_cleanly():
        missing = export_data(store, args.folder, formats, disclosure, project, args.fhir_system)
        _say_written(store, f"{args.folder}, which is not encrypted")
        conflicts = store.conflicts()
    if "redcap" in formats:
        show("redcap_dictionary.csv replaces all of a project's forms. redcap_instrument.zip only adds ours.")
    tell_conflicts(conflicts)
    if incomplete := bool({"redcap", "fhir"} & set(formats)) and any(not one.fit for one in conflicts):
        warn("People who share a code are in no REDCap or FHIR file until that is settled.")
    return tell_missing(missing) or int(incomplete)


def pack(args: Namespace) -> int:
    """write an encrypted file for another store to merge"""
    from ....device.store.transfer import write_transfer, write_withdrawals

    passphrase = staff_passphrase()
    with unlock(passphrase) as store:
        secret = passphrase or ask_new_passphrase("Passphrase for the file")
        where = f"{args.file}, under {'the staff' if passphrase else 'that'} passphrase"
        if args.withdrawals:
            show(f"Wrote the withdrawals, {write_withdrawals(store, args.file, secret)} in all, to {where}.")
            return 0
        missing = write_transfer(store, args.file, secret, args.audio)
        _say_written(store, where)
    return tell_missing(missing)


def _merge(args: Namespace) -> int:
    """take in files that `pack` wrote on other devices"""
    from ....device.store.merging import merge_transfer

    passphrase, failed = staff_passphrase(), False
    with unlock(passphrase) as store:
        for file in args.files:
            try:
                merged = with_passphrase(
                    file, passphrase, partial(merge_transfer, store, file, bundle_folder=args.bundle)
                )
            except VoxcogError as error:
                warn(f"{file}: {error}")
                failed = True
            else:
                show(f"{file}: {merged.counts}")
        for conflict in (one for one in store.conflicts() if one.may_erase):
            if agrees(args, f"{ENGLISH(conflict.what)} Erase them here for good?"):
                erasure.confirm_withdrawal(store.database, conflict.people[0].person.id)
                show(f"Erased {described(conflict.people[0])}, who withdrew.")
        erasure.clear_traces(store.database)
        tell_traces(store)
        return tell_conflicts(store.conflicts(), show) or int(failed)


def with_passphrase(file: Path, staffs: str, work: Callable[[str], Value]) -> Value:
    try:
        return work(staffs)
    except WrongSecretError as error:
        try:
            secret = ask_secret(f"Passphrase of {file}")
        except VoxcogError:
            raise error from None
        return work(secret)


@contextmanager
def _stopping_cleanly() -> Iterator[None]:
    """A shutdown then ends the work as Ctrl-C does, which removes what was written."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _say_written(store: Store, where: str) -> None:
    show(f"Wrote {screenings(store.count())} to {where}.")
    if unfinished := len(store.unfinished()):
        show(f"Unfinished: {unfinished}. A screening is merged and exported once it has a result.")
