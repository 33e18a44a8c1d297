"""Does SIGKILL or a full disk ever lose a finished subtest, in a screening, import, merge or migration?"""

import multiprocessing
import os
import random
import shutil
import tempfile
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path
from unittest.mock import patch

from voxcog.device.session.administration import Administration
from voxcog.device.session.clock import read_clock

os.environ["VOXCOG_THREADS"] = "1"  # Models that are loaded before a fork must have no threads.

from corpus import arguments
from msgspec.structs import replace
from study_material import PASSPHRASE, new_home, protocol_of, write_study

from voxcog.device.api import Import, VoxcogError, merge_transfer, open_store, write_transfer
from voxcog.device.hearing.audio.files import read_audio
from voxcog.device.protocols.loader import load_protocol
from voxcog.device.records.person import Person
from voxcog.device.scoring.examiner import Examiner
from voxcog.device.store import migration, opening
from voxcog.device.study.importing.workers import Models
from voxcog.models.bundle import Bundle

FILES, PEOPLE, MERGED = 6, 3, 300
OLD_HOME = Path(__file__).parents[1] / "tests" / "store" / "samples" / "store-1-study"


class Work:
    """Each job yields a (code, subtest) as soon as the product says that it is stored."""

    def __init__(self, args, folder):
        self.study, self.packed = folder / "study", folder / "packed"
        write_study(args.data, self.study, FILES)
        self.protocol = load_protocol(protocol_of(self.study))
        self.examiner = Examiner(Bundle.open(args.bundle), "en")
        self.examiner.load(self.protocol)
        new_home(folder / "other")
        with open_store(PASSPHRASE, folder / "other") as store, store.database.transaction():
            list(self.screening(store))
            example = store.result(store.entries()[0].id)
            for number in range(MERGED - PEOPLE):
                store.save_result(
                    replace(
                        example,
                        evidence=replace(example.evidence, id=str(number)),
                        person=Person(code=f"M{number}"),
                    )
                )
        with open_store(PASSPHRASE, folder / "other") as store:
            write_transfer(store, self.packed, PASSPHRASE, with_audio=True)
            self.merged = stored_answers(store)

    def screening(self, store):
        for number in range(PEOPLE):
            person = Person(code=f"S{number}", keeps_audio=True)
            administration = Administration.start(
                self.examiner, person, self.protocol, partial(read_clock, False), store
            )
            while administration.step:
                yield person.code, administration.answer(read_audio(self.study / "P00000_first.wav")).name
            administration.finish()

    def importing(self, store):
        job = Import(self.study, protocol_of(self.study))
        with patch.object(
            Models, "examiner", lambda _: self.examiner
        ):  # So that kills do not land in loading.
            for report in job.run(store, bundle_folder=self.examiner.bundle.folder, workers=1):
                yield report.participant, report.subtest

    def merging(self, store):
        merge_transfer(store, self.packed, PASSPHRASE)
        yield from self.merged


class Migration:
    """Opening a store of format 1 is the job, so the clock starts once its key is unlocked."""

    __name__ = "migrating"

    def __init__(self, old_home, folder):
        self.home = shutil.copytree(old_home, folder / "old")
        with open_store(PASSPHRASE, shutil.copytree(old_home, folder / "migrated")) as store:
            self.whole = self.contents(store)

    def __call__(self, store):
        return ()

    @staticmethod
    def contents(store):
        return store.unfinished(), [(entry, store.revisions(entry.id)) for entry in store.all_entries()]


def stored_answers(store):
    screenings = (*store.unfinished(), *(store.result(entry.id) for entry in store.all_entries()))
    return {
        (one.person.code, answer.subtest)
        for one in screenings
        for answer in one.evidence.answers
        if answer.hearing
    }


def check(home, promised, work, job):
    """The store opens, is sound and holds what was promised, and an import or merge can be finished."""
    with open_store(PASSPHRASE, home) as store:
        assert store.database.run("PRAGMA integrity_check") == [("ok",)]
        assert stored_answers(store) >= set(promised)
        if isinstance(job, Migration):
            assert job.contents(store) == job.whole
        if job == work.merging:
            assert store.count() in (0, MERGED)
        if job == work.importing:
            assert len(list(job(store))) == len(stored_answers(store)) == FILES


def killed(job, home, after_s):
    """What the job had promised, how long it ran, and whether it was killed before its end."""
    receiver, sender = multiprocessing.Pipe(duplex=False)

    def child():
        def migrate(database):
            sender.send("open")
            migration.migrate(database)

        with patch.object(opening, "migrate", migrate), open_store(PASSPHRASE, home) as store:
            if not isinstance(job, Migration):
                sender.send("open")
            for promise in job(store):
                sender.send(promise)

    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    sender.close()
    receiver.recv()
    started_s, promised = time.monotonic(), []
    process.join(after_s)
    process.kill()
    ran_s = time.monotonic() - started_s
    process.join()
    with suppress(EOFError):
        while True:
            promised.append(receiver.recv())
    return promised, ran_s, process.exitcode != 0


def kill_runs(work, job, empty, count, chance):
    home, tally, whole_s = empty.with_name("killed"), Counter(), None
    while tally["kills"] < count:
        shutil.copytree(empty, home)
        promised, ran_s, was_killed = killed(job, home, whole_s and chance.uniform(0, whole_s))
        whole_s = whole_s if was_killed else ran_s
        tally.update(kills=was_killed, in_a_write=any(home.rglob("*-journal")))
        check(home, promised, work, job)
        shutil.rmtree(home)
    print(
        f"{job.__name__}: {tally['kills']} kills, {tally['in_a_write']} of them in a write, nothing lost",
        flush=True,
    )


def fill_runs(work, job, empty, disk, chance):
    refused = 0
    for _ in range(5):
        home, filler, promised = shutil.copytree(empty, disk / "home"), disk / "filler", []
        filler.write_bytes(bytes(shutil.disk_usage(disk).free - chance.randrange(0, 120_000, 4096)))
        try:
            with open_store(PASSPHRASE, home) as store:
                promised.extend(job(store))
        except VoxcogError as error:
            refused += "disk is full" in str(error)
        if not isinstance(job, Migration):
            open_store(PASSPHRASE, home).close()  # It opens while the disk is still full.
        filler.unlink()
        check(home, promised, work, job)
        shutil.rmtree(home)
    print(f"{job.__name__}: told of a full disk in {refused} of 5 runs, nothing lost", flush=True)


def main():
    parser = arguments(__doc__)
    parser.add_argument("--kills", type=int, default=67, help="for each of the four jobs")
    parser.add_argument("--old-home", type=Path, default=OLD_HOME, help="with a store of format 1")
    parser.add_argument("--small-disk", type=Path, help="an empty file system of a few MB, which is filled")
    args, chance = parser.parse_args(), random.Random(0)
    with tempfile.TemporaryDirectory() as name:
        work, empty = Work(args, Path(name)), Path(name, "empty")
        new_home(empty)
        migrating = Migration(args.old_home, Path(name))
        for job in (work.screening, work.importing, work.merging, migrating):
            start = migrating.home if job is migrating else empty
            kill_runs(work, job, start, args.kills, chance)
            if args.small_disk:
                fill_runs(work, job, start, args.small_disk, chance)


if __name__ == "__main__":
    main()
