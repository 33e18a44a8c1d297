"""`voxcog screen`: a screening from the microphone, or from a folder of recordings."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ...device.languages.printable import printable
from ...device.languages.wording import ENGLISH
from ...models.errors import VoxcogError
from .options import add_listening, bundle_of, local_time, reference_reason
from .showing import launch_of, show_result, wants_app

if TYPE_CHECKING:
    from ...device.records.person import Person
    from ...device.records.protocol import Protocol
    from ...device.records.result import Result
    from ...device.scoring.examiner import Examiner
    from ...device.store.site import Site
    from ...device.store.store import Store

DEFAULT_PROTOCOL = "standard"
ASKED_BY_THE_APP = ("code", "form", "age", "schooling", "sex")


def configure(parser: ArgumentParser) -> None:
    add_listening(parser)
    parser.set_defaults(language=None)  # A kiosk starts again in its own language.
    parser.add_argument(
        "--protocol",
        help=f"brief, standard, classic, full or a TOML file (default: the site's, or {DEFAULT_PROTOCOL})",
    )
    parser.add_argument(
        "--simulated", action="store_true", help="also run the demo's classifiers; the result is not kept"
    )
    files = parser.add_argument_group("recordings")
    files.add_argument(
        "--from",
        dest="folder",
        type=Path,
        metavar="FOLDER",
        help="recordings or .txt transcripts, named after the subtests",
    )
    files.add_argument(
        "--at", type=local_time, metavar="TIME", help='when they were made: "2026-03-10 14:30"'
    )
    facts = parser.add_argument_group("for recordings, or with no terminal (the app asks by itself)")
    facts.add_argument("--code", type=str.strip, help="store the result under this participant code")
    facts.add_argument("--form", type=_whole_number(1, 100), help="which parallel form (default: 1)")
    facts.add_argument("--age", type=_whole_number(1, 130), metavar="YEARS")
    facts.add_argument("--schooling", type=_whole_number(0, 40), metavar="YEARS")
    facts.add_argument("--sex", type=str.lower, choices=("female", "male"))


def run(args: Namespace) -> int:
    from ...device.store.site import read_site

    site = read_site()
    args.language = args.language or (site.language if site else "en")
    if args.at and not args.folder:
        raise VoxcogError("--at is the time of recordings, so it needs --from.")
    if args.code and args.simulated:
        raise VoxcogError("A simulated result never enters a person's history. Leave --code out.")
    if args.folder or not wants_app(args):
        args.protocol = args.protocol or (site.protocol if site else DEFAULT_PROTOCOL)
        with _store(args) as store:
            return _from_recordings(args, store) if args.folder else _hands_free(args, site, store)
    if given := [name for name in ASKED_BY_THE_APP if getattr(args, name) is not None]:
        raise VoxcogError(f"The app settles --{given[0]} for each person by itself. Leave it out.")
    from ..app import run_app
    from ..start import give_screenings

    return run_app(launch_of(args), give_screenings)


def _from_recordings(args: Namespace, store: "Store | None") -> int:
    from ...device.records.evidence import Evidence, Screening
    from ...device.session.recordings import find_recordings, likelier_form, saved_at, screen_recordings

    person, protocol = _person(args, store), _protocol(args)
    recordings, examiner = find_recordings(args.folder, protocol), _examiner(args, protocol)
    evidence = Evidence(
        source="simulated" if args.simulated else "recordings",
        started_at=args.at or min(map(saved_at, recordings.files.values())),
        clock_trusted=bool(args.at),
    )
    screening, unreadable = Screening(protocol=protocol, person=person, evidence=evidence), list[str]()

    def screen() -> "Result":
        result = screen_recordings(examiner, screening, recordings.files, form_stated=bool(args.form))
        if form := likelier_form(result, examiner.models):
            raise VoxcogError(
                f"These answers fit form {form} better than form 1. Say which was given, with --form."
            )
        unreadable.extend(
            ENGLISH(note) for one in result.evidence.answers if not one.was_taken for note in one.notes
        )
        return store.save_result(result) if store else result

    show_result(screen, args)
    unused = [f"{path.name}: {protocol.name} has no subtest of this name." for path in recordings.unused]
    for line in unused + unreadable:
        print(printable(line), file=sys.stderr)
    return int(bool(unreadable))


def _hands_free(args: Namespace, site: "Site | None", store: "Store | None") -> int:
    import asyncio

    from ...device.hearing.audio.devices import EquipmentError
    from ...device.hearing.audio.microphone import Microphone
    from ...device.hearing.audio.speaker import Speaker
    from ...device.session.panel import Panel
    from ...device.session.session import Session

    person, protocol = _person(args, store), _protocol(args)
    session = Session(
        examiner=_examiner(args, protocol),
        panel=Panel(),
        microphone=Microphone(site.microphone if site else ""),
        speaker=Speaker(site.speaker if site else ""),
        store=store,
    )
    try:
        show_result(lambda: asyncio.run(session.give(person, protocol)), args)
    except EquipmentError as error:
        raise VoxcogError(f"{error}\nRecordings can be scored with: voxcog screen --from FOLDER") from error
    return 0


def _store(args: Namespace) -> "AbstractContextManager[Store | None]":
    """Without a code there is no telling whose history a result belongs in."""
    if not args.code:
        return nullcontext()
    from .passphrases import unlock

    return unlock()


def _person(args: Namespace, store: "Store | None") -> "Person":
    from ...device.records.person import Person

    facts = {"age_years": args.age, "schooling_years": args.schooling, "sex": args.sex}
    if not (store and store.people.called(args.code)):
        return Person(code=args.code or "", **facts)
    from .data.actions import described, person_called

    known = person_called(store, args.code)
    year = (args.at or datetime.now().astimezone()).year if args.at or not args.folder else 0
    if unlike := store.people.unlike(Person(id=known.person.id, **facts), year):
        raise VoxcogError(
            f"That code is {described(known)}, with another {unlike}. Check it, or use a new code."
        )
    return replace(known.person, **{name: value for name, value in facts.items() if value is not None})


def _protocol(args: Namespace) -> "Protocol":
    from ...device.protocols.loader import load_protocol

    protocol = load_protocol(args.protocol, args.language, args.form or 1)
    if (args.form or 1) > protocol.form_count:
        raise VoxcogError(f"The forms of {protocol.name} go from 1 to {protocol.form_count}.")
    return protocol


def _examiner(args: Namespace, protocol: "Protocol") -> "Examiner":
    from ...device.scoring.examiner import Examiner

    return Examiner(bundle_of(args), protocol.language, reference_reason(args), args.simulated)


def _whole_number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.strip().isdecimal() and least <= int(text) <= most):
            raise ArgumentTypeError(f"expected a whole number from {least} to {most}, got {text!r}")
        return int(text)

    return parse
