"""What the actions of `voxcog data` share: finding whom they mean, asking first, and telling."""

import shlex
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path

from ....device.languages.printable import printable
from ....device.languages.wording import ENGLISH
from ....device.store.conflicts import Conflict, Profile
from ....device.store.entries import Entry
from ....device.store.erasure import has_traces
from ....device.store.errors import StoreError
from ....device.store.grouping import SHORT_ID
from ....device.store.store import Store

Act = Callable[[Namespace], int]
Add = Callable[[Act], ArgumentParser]

PARTICIPANT_HELP = "a study code, or an id from an export"
SCREENING_HELP = "its id, or the start of it, as `voxcog data list` shows"
SHORTEST_ID = 4
MOST_FILES_NAMED = 10


def add_yes(action: ArgumentParser) -> None:
    action.add_argument("--yes", action="store_true", help="do not ask first")


def show(text: str) -> None:
    print("\n".join(map(printable, text.splitlines())))


def warn(text: str) -> None:
    print("\n".join(map(printable, text.splitlines())), file=sys.stderr)


def described(profile: Profile) -> str:
    return ENGLISH(profile.summary)


def handle(profile: Profile) -> str:
    """What names them alone in a command, while others have their code."""
    code, person_id = profile.person.code, profile.person.id
    return f"{shlex.quote(code)}~{person_id[:SHORT_ID]}" if code else person_id


def person_called(store: Store, participant: str) -> Profile:
    found = store.people.called(participant)
    if len(found) > 1:
        choices = "".join(f"\n  {handle(one)}  is {described(one)}" for one in found)
        raise StoreError(f"Several people have that code. Name one:{choices}")
    if not found:
        raise StoreError("Nobody in this store has that code or id.")
    return found[0]


def screening_called(store: Store, start: str) -> Entry:
    found = store.entries_starting(start.strip().lower()) if len(start.strip()) >= SHORTEST_ID else []
    if len(found) != 1:
        problem = "Several screenings have" if found else "No screening has"
        raise StoreError(f"{problem} an id that starts with {start}. `voxcog data list` shows them.")
    return found[0]


def agrees(args: Namespace, question: str) -> bool:
    if args.yes:
        return True
    print(printable(f"{question} Type yes: "), end="", flush=True)
    answer = sys.stdin.readline()
    print(end="" if sys.stdin.isatty() and answer else "\n")
    return answer.strip().lower() == "yes"


def confirm(args: Namespace, question: str) -> None:
    if not agrees(args, question):
        raise StoreError("Nothing was changed.")


def screenings(count: int) -> str:
    return f"{count} screening{'s' * (count != 1)}"


def tell_conflicts(conflicts: Sequence[Conflict], tell: Callable[[str], None] = warn) -> int:
    """With the commands that settle each. Gives the exit code."""
    for conflict in conflicts:
        tell(f"Conflict: {ENGLISH(conflict.what)}")
        first, last = handle(conflict.people[0]), handle(conflict.people[-1])
        if conflict.fit:
            tell(f"  If they withdrew:      voxcog data erase {first}")
            tell(f"  If someone else did:   voxcog data keep {first}")
        else:
            tell(f"  If they are two people: voxcog data recode {last} NEW")
            tell(f"  If they are one:        voxcog data join {first} {last}")
    return int(bool(conflicts))


def tell_missing(paths: Sequence[Path]) -> int:
    """Gives the exit code."""
    if paths:
        warn(f"Left out, since they have moved or changed: {len(paths)} imported recordings.")
        warn(
            "\n".join(f"  {path}" for path in paths[:MOST_FILES_NAMED])
            + "\n  …" * (len(paths) > MOST_FILES_NAMED)
        )
        warn("Import their folder again from where it now is.")
    return int(bool(paths))


def tell_traces(store: Store) -> None:
    if has_traces(store.database):
        warn(ENGLISH("store-traces"))
