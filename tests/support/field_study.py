"""Three devices and a laptop, driven at random, beside a model of whose every answer really is.

PYTHONPATH=tests python tests/support/field_study.py 10000    # that many sequences
"""

import random
import sys
import tempfile
from collections import Counter
from contextlib import ExitStack, suppress
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace
from support.stored import MARCH, MODELS, PASSPHRASE, new_store, progress, result, unstretched

from voxcog.device import api
from voxcog.device.records.corrections import Correction, Ruling
from voxcog.device.records.person import Person
from voxcog.device.scoring.review import correct
from voxcog.device.store import erasure
from voxcog.device.store.conflicts import spare
from voxcog.device.store.errors import StoreError
from voxcog.device.store.refiling import join_people

STEPS = 40
CODES = ("P01", "P02", "P03", "P04")
KEY = """name = "numbers"
[[subtests]]
name = "digits"
kind = "sequence"
vocabulary = {digits}
expected = ["3", "5", "7"]
[[subtests]]
name = "backward"
kind = "sequence"
vocabulary = {digits}
expected = ["4", "{last}"]
"""


class Someone(NamedTuple):
    code: str
    sex: str
    age: int


PEOPLE = (
    *(Someone("P01", "female", 60), Someone("P01", "male", 88), Someone("P01", "female", 85)),
    *(Someone("P02", "male", 62), Someone("P02", "female", 73), Someone("P03", "male", 75)),
)


class Holder:
    """A store or a packed file, with what it should hold and whose withdrawal it has heard of."""

    def __init__(self, place, marks=(), heard=()):
        self.place, self.marks, self.heard = place, set(marks), set(heard)


class Study:
    def __init__(self, folder, stores, seed):
        self.folder, self.chance = folder, random.Random(seed)
        self.stores, self.files = [Holder(store) for store in stores], []
        self.owners, self.done = {}, Counter()
        """The true owner of each answer and correction, by a mark that is in its text."""

    def run(self):
        moves = [
            self.screen,
            self.bring_in,
            self.correct,
            self.recode,
            self.withdraw,
            self.pack,
            self.merge,
            self.join,
        ]
        for _ in range(STEPS):
            (move,) = self.chance.choices(moves, [3, 7, 3, 2, 0.7, 4, 6, 1])
            move(here := self.chance.choice(self.stores))
            self.settle(here)
            self.check(here)
        self.exchange_everything()

    def screen(self, here):
        who, mark = self.chance.choice(PEOPLE), f"live{len(self.owners)}"
        known = self.records_of(here, who)
        begun = progress(who.code, f"3 5 7 {mark}", sex=who.sex, age_years=who.age)
        with suppress(StoreError):  # The code is someone else's here, or has been withdrawn.
            begun = replace(begun, person=known[0]) if known else begun
            here.place.save_result(result(begun, MARCH + timedelta(days=self.chance.randrange(200))))
            self.note(here, mark, who)

    def bring_in(self, here):
        """Any device may import any visit: whole or in part, again, and with a mended table or key."""
        number, visit = self.chance.randrange(len(PEOPLE)), self.chance.choice("12")
        who, mark = PEOPLE[number], f"file{number}v{visit}"
        (folder := self.folder / mark).mkdir(exist_ok=True)
        (folder / f"{who.code}_digits_V{visit}.txt").write_text(f"3 5 7 {mark}")
        if self.chance.random() < 0.6:
            (folder / f"{who.code}_backward_V{visit}.txt").write_text("4 9")
        row = f"{who.code},{visit},2026-0{visit}-01,{who.age},{who.sex},{self.chance.choice((10, 12))}"
        (table := self.folder / "table.csv").write_text(f"participant,visit,date,age,sex,schooling\n{row}")
        (key := self.folder / "numbers.toml").write_text(
            KEY.format(digits=list("0123456789"), last=self.chance.choice("89"))
        )
        reports = list(
            api.Import(folder, key, naming=api.Naming(table=table)).run(here.place, self.folder, 1)
        )
        statuses = {one.status for one in reports}
        self.done.update(statuses)
        assert not statuses & {"error", "duplicate"}, reports
        if "withdrawn" in statuses:
            assert who in here.heard
        else:
            self.note(here, mark, who)

    def correct(self, here):
        if entries := here.place.entries():
            stored, mark = here.place.result(self.chance.choice(entries).id), f"nurse{len(self.owners)}"
            ruling = Correction(subtest="digits", change=Ruling(self.chance.randrange(4)), by=mark)
            here.place.save_result(correct(stored, [ruling], MODELS))
            self.note(here, mark, self.owners[marks_in(stored)[0]])

    def recode(self, here):
        if people := here.place.people.search():
            with suppress(StoreError):
                here.place.people.save(replace(self.chance.choice(people), code=self.chance.choice(CODES)))
                self.done["recode"] += 1

    def join(self, here):
        if len(records := self.records_of(here, self.chance.choice(PEOPLE))) > 1:
            join_people(here.place, records[0].id, records[1].id, lambda _: MODELS)
            self.done["join"] += 1

    def withdraw(self, here):
        who = self.chance.choice(PEOPLE)
        if records := self.records_of(here, who):
            for person in records:
                here.place.erase_person(person.id)
        else:
            erasure.withdraw_ahead(
                here.place.database, Person(code=who.code, sex=who.sex, age_years=who.age), MARCH.year
            )
        here.heard.add(who)
        self.done["withdrawal"] += 1

    def pack(self, here, whole=False):
        path = self.folder / f"{len(self.files)}.voxcog"
        whole = whole or self.chance.random() < 0.85
        (api.write_transfer if whole else api.write_withdrawals)(here.place, path, PASSPHRASE)
        self.files.append(Holder(path, here.marks if whole else (), here.heard))

    def merge(self, here, file=None):
        if file := file or (self.files and self.chance.choice(self.files)):
            merged = api.merge_transfer(
                here.place, file.place, PASSPHRASE, self.folder, self.chance.random() < 0.7
            )
            here.marks |= file.marks
            here.heard |= file.heard
            self.done.update(
                merge=1, erased=merged.erased_people, withheld=merged.withheld, clash=len(merged.clashes)
            )

    def settle(self, here):
        """Staff answer truly whenever they are asked whether someone withdrew. Shared codes are left."""
        while conflict := next((one for one in here.place.conflicts() if one.fit), None):
            person = conflict.people[0].person
            who = self.owners[marks_in(here.place.history(person.id)[0])[0]]
            assert who in here.heard or not conflict.may_erase, "--yes would erase someone else"
            here.place.erase_person(person.id) if who in here.heard else spare(here.place.database, person.id)
            self.done[conflict.fit] += 1

    def check(self, here):
        held = Counter()
        for person in here.place.people.search():
            marks = [mark for one in here.place.history(person.id) for mark in marks_in(one)]
            (who,) = {self.owners[mark] for mark in marks}
            assert (person.sex, person.age_years) == (who.sex, who.age), "an answer changed owner"
            assert who not in here.heard, "someone who withdrew is here"
            held.update(marks)
        assert set(held) == {mark for mark in here.marks if self.owners[mark] not in here.heard}, "lost"

    def exchange_everything(self):
        laptop, *devices = self.stores
        for _ in range(4):
            for source, targets in (*((one, [laptop]) for one in devices), (laptop, devices)):
                self.pack(source, whole=True)
                for target in targets:
                    self.merge(target, self.files[-1])
                    self.settle(target)
            first, *others = (exported(one.place) for one in self.stores)
            if all(one == first for one in others):
                break
        for here, other in zip(devices, others, strict=True):
            assert other == first, "the exports differ"
            self.check(here)

    def note(self, here, mark, who):
        self.owners[mark] = who
        here.marks.add(mark)

    def records_of(self, here, who):
        return [one for one in here.place.people.search() if (one.sex, one.age_years) == (who.sex, who.age)]


def marks_in(stored):
    return [stored.answer("digits").hearing.words[-1].text, *(one.by for one in stored.corrections)]


def exported(store):
    everything = api.Disclosure(names=True, transcripts=True)
    return [
        list(api.table_rows(store, table, everything)) for table in ("screenings", "subtests", "measures")
    ]


def run_sequence(seed):
    with ExitStack() as stack:
        stack.enter_context(unstretched())
        memory = "/dev/shm" if Path("/dev/shm").is_dir() else None
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=memory)))
        study = Study(folder, [stack.enter_context(new_store(folder / name)) for name in "LABC"], seed)
        study.run()
        return study.done


if __name__ == "__main__":
    done, failed = Counter(), []
    for seed in range(int(sys.argv[1])):
        try:
            done += run_sequence(seed)
        except (AssertionError, ValueError, StoreError) as error:
            failed.append(seed)
            print(seed, repr(error)[:200], flush=True)
    print(f"{len(failed)} of {sys.argv[1]} sequences failed.", dict(done))
    sys.exit(bool(failed))
