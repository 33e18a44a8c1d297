"""`voxcog data`: set a store up, get screenings out of it and into it, and erase them."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from datetime import date
from pathlib import Path

from msgspec.structs import replace

from ...device.languages.printable import printable
from ...device.protocols.loader import load_protocol
from ...device.records.person import Person
from ...device.store import erasure
from ...device.store.errors import StoreError, WrongSecretError
from ...device.store.opening import create_store, open_store, recover_store
from ...device.store.site import Site
from ...device.store.store import Store
from ...models.errors import VoxcogError
from . import options
from .passphrases import PASSPHRASE_VARIABLE, ask_new_passphrase, ask_secret, staff_passphrase, unlock


def configure(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    def add(act: Callable[[Namespace], int]) -> ArgumentParser:
        action = actions.add_parser(act.__name__.strip("_"), help=act.__doc__, description=act.__doc__)
        action.set_defaults(act=act)
        return action

    setup = add(_setup)
    setup.add_argument("--mode", choices=("field", "clinic"), default="field", help="(default: field)")
    setup.add_argument("--protocol", default="standard", help="a built-in name or a TOML file")
    options.add_language(setup)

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

    pack = add(_pack)
    pack.add_argument("file", type=Path, metavar="FILE")
    pack.add_argument("--audio", action="store_true", help="include the recordings that people let you keep")

    merge = add(_merge)
    merge.add_argument("files", type=Path, nargs="+", metavar="FILE")
    options.add_bundle(merge)

    rescore = add(_rescore)
    rescore.add_argument("person", nargs="?", metavar="PARTICIPANT", help="(default: everyone)")
    options.add_bundle(rescore)

    recode = add(_recode)
    recode.add_argument("person", metavar="OLD")
    recode.add_argument("code", metavar="NEW")

    erase = add(_erase)
    erase.add_argument("person", metavar="PARTICIPANT", help="a study code, or an id from an export")
    retain = add(_retain)
    retain.add_argument("--days", type=int, help="(default: the site's retention period)")
    retain.add_argument(
        "--today",
        type=date.fromisoformat,
        required=True,
        metavar="YYYY-MM-DD",
        help="from a calendar, not the clock",
    )
    unimport = add(_unimport)
    unimport.add_argument("folder", type=Path, metavar="FOLDER")
    for destructive in (erase, retain, unimport):
        destructive.add_argument("--yes", action="store_true", help="do not ask first")
    add(_passphrase).add_argument("--forgotten", action="store_true", help="use the recovery key")


def run(args: Namespace) -> int:
    return int(args.act(args))


def _setup(args: Namespace) -> int:
    """make this computer's store, and show its recovery key"""
    load_protocol(args.protocol, args.language)
    protocol = str(Path(args.protocol).resolve()) if Path(args.protocol).is_file() else args.protocol
    passphrase = os.environ.get(PASSPHRASE_VARIABLE) or ask_new_passphrase("New staff passphrase")
    store, recovery_key = create_store(
        Site(mode=args.mode, language=args.language, protocol=protocol), passphrase
    )
    store.close()
    print(f"The store is in {store.folder}.\nRecovery key: {recovery_key}")
    print("Write it down, and keep it away from this device. It is never shown again.")
    return 0


def _export(args: Namespace) -> int:
    """write CSV, REDCap, FHIR or TextGrid files"""
    from ...device.study.exports.cases import Disclosure
    from ...device.study.exports.folder import export_data
    from ...device.study.exports.redcap import RedcapProject

    formats = args.format or ["csv"]
    disclosure = Disclosure(names=args.names, transcripts=args.transcripts, audio=args.audio)
    project = RedcapProject(record_field=args.redcap_id, event=args.redcap_event)
    with unlock() as store:
        export_data(store, args.folder, formats, disclosure, project)
        _say_written(store, f"{args.folder}, which is not encrypted")
    if "redcap" in formats:
        print(
            "redcap_dictionary.csv replaces all of a project's forms. redcap_instrument.zip only adds ours."
        )
    return 0


def _pack(args: Namespace) -> int:
    """write an encrypted file for another store to merge"""
    from ...device.store.transfer import write_transfer

    passphrase = staff_passphrase()
    with open_store(passphrase) as store:
        write_transfer(
            store, args.file, passphrase or ask_new_passphrase("Passphrase for the file"), args.audio
        )
        _say_written(store, f"{args.file}, under {'the staff' if passphrase else 'that'} passphrase")
    return 0


def _merge(args: Namespace) -> int:
    """take in files that `pack` wrote on other devices"""
    from ...device.store.transfer import merge_transfer

    passphrase, failed = staff_passphrase(), False
    with open_store(passphrase) as store:
        for file in args.files:
            try:
                try:
                    merged = merge_transfer(store, file, passphrase, args.bundle)
                except WrongSecretError:
                    merged = merge_transfer(store, file, ask_secret(f"Passphrase of {file}"), args.bundle)
            except VoxcogError as error:
                print(printable(f"{file}: {error}"), file=sys.stderr)
                failed = True
            else:
                print(printable(f"{file}: {merged}"))
                failed |= bool(merged.clashes)
    return int(failed)


def _rescore(args: Namespace) -> int:
    """assess stored screenings afresh, each as a new revision"""
    from ...device.study.rescoring import rescore

    with unlock() as store:
        changed = rescore(store, _person(store, args.person).id if args.person else None, args.bundle)
    moved = [one for one in changed if one.before != one.after]
    for one in moved:
        print(
            printable(
                f"{one.participant}, screening {one.screening_id[:8]}: {one.before} is now {one.after}."
            )
        )
    print(f"Revised {_screenings(len(changed))}, {len(moved)} with another outcome. The originals are kept.")
    return 0


def _recode(args: Namespace) -> int:
    """change a person's study code"""
    with unlock() as store:
        store.people.save(replace(_person(store, args.person), code=args.code.strip()))
    print("The code is changed.")
    return 0


def _erase(args: Namespace) -> int:
    """erase a person who withdraws, here and in every store that merges this one"""
    with unlock() as store:
        person = _person(store, args.person)
        _confirm(args, f"Erase this person and their {_screenings(len(store.history(person.id)))} for good?")
        store.erase_person(person.id)
    print("Erased. Earlier exports, packed files and imported originals are yours to delete.")
    return 0


def _retain(args: Namespace) -> int:
    """erase screenings that are older than the retention period"""
    with unlock() as store:
        days = store.site.retention_days if args.days is None else args.days
        if not days or days < 1:
            raise StoreError("Give a retention period of at least one day with --days.")
        if old := erasure.expired(store.database, days, args.today):
            _confirm(args, f"Erase {_screenings(len(old))} from more than {days} days ago for good?")
        print(f"Erased {_screenings(erasure.apply_retention(store.database, days, args.today))}.")
    return 0


def _unimport(args: Namespace) -> int:
    """take an import back, so that its files can be imported another way"""
    with unlock() as store:
        if not (ids := store.recordings.screenings_from(args.folder)):
            raise StoreError(f"Nothing in this store was imported from {args.folder}.")
        corrected = sum(bool(store.result(one).corrections) for one in ids)
        _confirm(args, f"Erase {_screenings(len(ids))}, {corrected} with corrections by staff?")
        store.discard(*ids)
    print(f"Erased {_screenings(len(ids))}. The files are untouched.")
    return 0


def _passphrase(args: Namespace) -> int:
    """change the staff passphrase"""
    if args.forgotten:
        recover_store(ask_secret("Recovery key"), ask_new_passphrase("New staff passphrase")).close()
    else:
        with unlock() as store:
            store.change_passphrase(ask_new_passphrase("New staff passphrase"))
    print("The passphrase is changed. The recovery key is the same as before.")
    return 0


def _person(store: Store, participant: str) -> Person:
    if not (person := store.people.with_code(participant) or store.people.get(participant)):
        raise StoreError("Nobody in this store has that code or id.")
    return person


def _confirm(args: Namespace, question: str) -> None:
    if args.yes:
        return
    print(f"{question} Type yes: ", end="", flush=True)
    if sys.stdin.readline().strip().lower() != "yes":
        raise StoreError("Nothing was erased.")


def _screenings(count: int) -> str:
    return f"{count} screening{'s' * (count != 1)}"


def _say_written(store: Store, where: str) -> None:
    print(printable(f"Wrote {_screenings(store.count())} to {where}."))
    if unfinished := len(store.unfinished()):
        print(f"Unfinished: {unfinished}. A screening is merged and exported once it has a result.")
