"""Putting right whose records are whose, and how they were scored."""

from argparse import Namespace
from pathlib import Path

from msgspec.structs import replace

from ....device.languages.wording import ENGLISH
from ....device.reports.facts import when
from ....device.store.errors import StoreError
from .. import options
from ..passphrases import unlock
from .actions import (
    PARTICIPANT_HELP,
    SCREENING_HELP,
    Add,
    described,
    person_called,
    screening_called,
    screenings,
    show,
    tell_conflicts,
)


def configure(add: Add) -> None:
    add(_list).add_argument("search", nargs="?", default="", metavar="TEXT", help="part of a name or code")
    add(_conflicts)
    recode = add(_recode)
    recode.add_argument("person", metavar="OLD", help=PARTICIPANT_HELP)
    recode.add_argument("code", metavar="NEW")
    join = add(_join)
    join.add_argument("person", metavar="PARTICIPANT", help="whose code and details are kept")
    join.add_argument("other", metavar="OTHER")
    options.add_bundle(join)
    split = add(_split)
    split.add_argument("screenings", nargs="+", metavar="SCREENING", help=SCREENING_HELP)
    split.add_argument("--code", default="", help="of the person whose they really are")
    split.add_argument("--name", default="")
    move = add(_move)
    move.add_argument("screening", metavar="SCREENING", help=SCREENING_HELP)
    move.add_argument("person", metavar="PARTICIPANT", help=PARTICIPANT_HELP)
    options.add_bundle(move)
    correct = add(_correct)
    correct.add_argument("table", type=Path, metavar="TABLE", help="participant, subtest, and what to change")
    correct.add_argument(
        "--by", default="", metavar="NAME", help="who made them, where the table does not say"
    )
    correct.add_argument("--dry-run", action="store_true", help="say what would change")
    options.add_bundle(correct)
    rescore = add(_rescore)
    rescore.add_argument("person", nargs="?", metavar="PARTICIPANT", help="(default: everyone)")
    rescore.add_argument(
        "--protocol", help="a mended TOML file, for the screenings of the protocol of its name"
    )
    options.add_bundle(rescore)


def _list(args: Namespace) -> int:
    """show people and their screenings"""
    with unlock() as store:
        for profile in (found := store.people.called(args.search) or store.people.profiles(args.search)):
            show(described(profile))
            for entry in store.entries_of(profile.person.id):
                summary, label = entry.summary, f" ({entry.visit_label})" * bool(entry.visit_label)
                started = when(summary.started_at, summary.clock_trusted, ENGLISH, summary.day_only)
                show(
                    f"  {entry.id[:8]}  visit {entry.visit}{label}, {started}, "
                    f"{summary.protocol}: {summary.level}"
                )
    if not found:
        show("Nobody.")
    return 0


def _conflicts(args: Namespace) -> int:
    """show what only staff can settle, and how"""
    with unlock() as store:
        if not (conflicts := store.conflicts()):
            show("There is no conflict.")
    return tell_conflicts(conflicts, show)


def _recode(args: Namespace) -> int:
    """change a person's study code"""
    with unlock() as store:
        profile = person_called(store, args.person)
        if not (code := " ".join(args.code.split())) or not code.isprintable():
            raise StoreError("The new code is empty, or holds characters that cannot be shown.")
        if (
            other := store.people.with_code(code)
        ) and other.code.casefold() != profile.person.code.casefold():
            raise StoreError(
                f"Someone else has the code {code}. If they are one person, use `voxcog data join`."
            )
        store.people.save(replace(profile.person, code=code))
    show(f"{described(profile)} is now {code}.")
    return 0


def _join(args: Namespace) -> int:
    """make one person of two"""
    from ....device.store.refiling import join_people
    from ....device.store.uniting import models_in

    with unlock() as store:
        kept, other = person_called(store, args.person), person_called(store, args.other)
        join_people(store, kept.person.id, other.person.id, models_in(args.bundle))
        show(f"They are now {described(person_called(store, kept.person.id))}.")
    show("`voxcog data split` parts them again.")
    return 0


def _split(args: Namespace) -> int:
    """give some of a person's screenings to someone new"""
    with unlock() as store:
        ids = [screening_called(store, one).id for one in args.screenings]
        person = store.people.split(ids, args.name, args.code)
        show(f"There is now {described(person_called(store, person.id))}.")
    return 0


def _move(args: Namespace) -> int:
    """give a screening to another person"""
    from ....device.store.refiling import move_screening
    from ....device.store.uniting import models_in

    with unlock() as store:
        entry, profile = screening_called(store, args.screening), person_called(store, args.person)
        move_screening(store, entry.id, profile.person.id, models_in(args.bundle))
        show(f"Moved it from {entry.participant} to {described(person_called(store, profile.person.id))}.")
    return 0


def _correct(args: Namespace) -> int:
    """make a table of corrections, all of them or none"""
    from ....device.study.correcting import load_corrections

    with unlock() as store:
        changed = load_corrections(store, args.table, args.by, args.bundle, args.dry_run)
    for one in (one for one in changed if one.before != one.after):
        show(f"{one.participant}, screening {one.screening_id[:8]}: {one.before} becomes {one.after}.")
    count = sum(one.corrections for one in changed)
    done = "Would make" if args.dry_run else "Made"
    show(f"{done} {count} correction{'s' * (count != 1)} to {screenings(len(changed))}.")
    return 0


def _rescore(args: Namespace) -> int:
    """assess stored screenings afresh, each as a new revision"""
    from ....device.study.rescoring import rescore

    with unlock() as store:
        person_id = person_called(store, args.person).person.id if args.person else None
        changed = rescore(store, person_id, args.bundle, args.protocol)
    moved = [one for one in changed if one.before != one.after]
    for one in moved:
        show(f"{one.participant}, screening {one.screening_id[:8]}: {one.before} is now {one.after}.")
    show(f"Revised {screenings(len(changed))}, {len(moved)} with another outcome. The originals are kept.")
    return 0
