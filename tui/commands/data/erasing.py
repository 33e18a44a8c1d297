"""Withdrawals, retention, and taking back what should not have been stored."""

from argparse import Namespace
from datetime import date, datetime
from pathlib import Path

from ....device.records.person import Person
from ....device.store import erasure
from ....device.store.conflicts import spare
from ....device.store.errors import StoreError
from ....device.store.grouping import SHORT_ID
from ....device.store.store import Store
from ..passphrases import unlock
from .actions import (
    PARTICIPANT_HELP,
    SCREENING_HELP,
    Add,
    add_yes,
    confirm,
    described,
    person_called,
    screening_called,
    screenings,
    show,
    tell_conflicts,
    tell_traces,
)


def configure(add: Add) -> None:
    erase = add(_erase)
    erase.add_argument("person", metavar="PARTICIPANT", help=PARTICIPANT_HELP)
    ahead = erase.add_argument_group(
        "for someone whose records are still on another device, to tell them from a namesake"
    )
    ahead.add_argument("--age", type=int, metavar="YEARS")
    ahead.add_argument("--sex", type=str.lower, choices=("female", "male"))
    add(_keep).add_argument("person", metavar="PARTICIPANT", help=PARTICIPANT_HELP)
    discard = add(_discard)
    discard.add_argument("screening", metavar="SCREENING", help=SCREENING_HELP)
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
    for destructive in (erase, discard, retain, unimport):
        add_yes(destructive)


def _erase(args: Namespace) -> int:
    """erase a person who withdraws, here and in every store that merges this one"""
    with unlock() as store:
        if not store.people.called(args.person):
            return _erase_ahead(args, store)
        if args.age or args.sex:
            raise StoreError(
                "Someone in this store has that code. Merge the other device first, and then erase."
            )
        profile = person_called(store, args.person)
        confirm(args, f"Erase {described(profile)} for good?")
        before = store.conflicts()
        store.erase_person(profile.person.id)
        show(f"Erased {described(profile)}.")
        show("Earlier exports, backups, packed files and imported originals are yours to delete.")
        tell_traces(store)
        return tell_conflicts([one for one in store.conflicts() if one not in before and one.fit])


def _erase_ahead(args: Namespace, store: Store) -> int:
    person = Person(code=args.person.strip(), age_years=args.age, sex=args.sex)
    if store.people.has_withdrawn(person) and not (args.age or args.sex):
        show("Someone with that code is erased already. For another person with it, give --age and --sex.")
        tell_traces(store)
        return 0
    if not person.code or "~" in person.code or store.site.mode == "home":
        raise StoreError("Nobody in this store has that code or id.")
    if len(person.code) >= SHORT_ID and store.entries_starting(person.code.lower()):
        raise StoreError("That is a screening's id. Give the person's code, or use `voxcog data discard`.")
    if renamed := store.people.once_coded(person.code):
        now = ", ".join(map(described, renamed))
        raise StoreError(
            f"Nobody has that code now. It was that of {now}. To erase them, give their present code."
        )
    near = ", ".join(one.participant for one in store.people.profiles(person.code, 5))
    show(f"Nobody in this store has the code {person.code}.{f' Similar: {near}.' * bool(near)}")
    confirm(args, "Enter their withdrawal, so that no merge or import brings them in?")
    erasure.withdraw_ahead(store.database, person, datetime.now().astimezone().year)
    show("Nothing was erased here. The withdrawal is entered, and `voxcog data keep` takes it back.")
    return 0


def _keep(args: Namespace) -> int:
    """say that a withdrawal is not this person's"""
    with unlock() as store:
        if store.people.called(args.person):
            profile = person_called(store, args.person)
            if not spare(store.database, profile.person.id):
                raise StoreError(f"No withdrawal concerns {described(profile)}.")
            show(f"{described(profile)} stays, here and in every store that merges this one.")
        elif erasure.cancel_ahead(store.database, args.person):
            show("The withdrawal is taken back. Merge or import their records again.")
        else:
            raise StoreError(
                "Nobody in this store has that code or id, and no withdrawal was entered ahead for it."
            )
    return 0


def _discard(args: Namespace) -> int:
    """erase one screening from this store"""
    with unlock() as store:
        entry = screening_called(store, args.screening)
        confirm(args, f"Erase visit {entry.visit} of {entry.participant} for good?")
        store.discard(entry.id)
        show("Erased. Other stores keep their copy.")
        tell_traces(store)
    return 0


def _retain(args: Namespace) -> int:
    """erase screenings that are older than the retention period"""
    with unlock() as store:
        days = store.site.retention_days if args.days is None else args.days
        if not days or days < 1:
            raise StoreError("Give a retention period of at least one day with --days.")
        if old := erasure.expired(store.database, days, args.today):
            confirm(args, f"Erase {screenings(len(old))} from more than {days} days ago for good?")
        show(f"Erased {screenings(erasure.apply_retention(store.database, days, args.today))}.")
        tell_traces(store)
    return 0


def _unimport(args: Namespace) -> int:
    """take an import back, so that its files can be imported another way"""
    with unlock() as store:
        if not (ids := store.recordings.screenings_from(args.folder)):
            raise StoreError(f"Nothing in this store was imported from {args.folder}.")
        corrected = sum(bool(store.result(one).corrections) for one in ids)
        confirm(args, f"Erase {screenings(len(ids))}, {corrected} with corrections by staff?")
        erasure.take_back(store.database, ids)
        erasure.clear_traces(store.database)
        show(f"Erased {screenings(len(ids))}. The files are untouched.")
        tell_traces(store)
    return 0
