"""Do importing, exporting and merging take time in proportion, and memory that stays flat?"""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from corpus import arguments
from msgspec.structs import replace
from study_material import PASSPHRASE, new_home, protocol_of, write_study

from voxcog.device.api import open_store
from voxcog.device.listening.hearing import typed_hearing
from voxcog.device.protocols.loader import load_protocol, load_subtest
from voxcog.device.screening.examiner import Examiner
from voxcog.device.screening.outcome import conclude
from voxcog.device.screening.records import Answer, Person, Sitting, new_id
from voxcog.device.subtests.score import unscored
from voxcog.models.bundle import Bundle

# A child's rusage would count this script's memory too, so the command reports its own.
REPORTING = """
import sys, time
from voxcog.tui.cli import main
main(sys.argv[1:])
peak_kb = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
print(f"{time.process_time():.1f} CPU-s, {peak_kb / 1024:.0f} MB")
"""


def measured(what, environment, *command):
    """Runs a command, prints its CPU time and peak memory, and gives the lines that it printed."""
    run = [sys.executable, "-c", REPORTING, *map(str, command)]
    *printed, cost = subprocess.run(
        run, env=environment, capture_output=True, text=True, check=True
    ).stdout.splitlines()
    print(f"{what}: {cost}", flush=True)
    return printed


def whole_screening(bundle_folder):
    """A `standard` result of real size: every subtest has the words of a full retelling as its answer."""
    protocol, examiner = load_protocol("standard"), Examiner(Bundle.open(bundle_folder), "en")
    hearing = typed_hearing(load_subtest("story").text)
    answers = tuple(
        examiner.analyse(
            one, examiner.score(one, Answer(score=unscored(one, "no_response"), hearing=hearing))
        )
        for one in protocol.subtests
    )
    return conclude(Sitting(person=Person(), protocol=protocol, answers=answers), examiner.bundle.fingerprint)


def import_files(args, folder, count):
    environment, kinds = new_home(folder / "home"), write_study(args.data, folder / "study", count)
    options = ("--protocol", protocol_of(folder / "study"), "--bundle", args.bundle, "--workers", 1, "--json")
    printed = measured(f"import {count} files", environment, "import", folder / "study", *options)
    rows = [json.loads(line) for line in printed]
    found = {
        Path(row["file"]).name: row["status"] if row["status"] in kinds.values() else "scored" for row in rows
    }
    right = len(rows) == count and found == kinds
    print(f"  rows {'as expected' if right else 'WRONG'}: {dict(Counter(row['status'] for row in rows))}")


def move_screenings(example, folder, count):
    source, target = new_home(folder / "source"), new_home(folder / "target")
    with open_store(PASSPHRASE, folder / "source") as store, store.database.transaction():
        for number in range(count):
            store.save_result(replace(example, id=new_id(), person=Person(code=f"P{number:05}")))
    formats = ("--format=csv", "--format=redcap", "--format=fhir")
    measured(f"export {count} screenings", source, "data", "export", folder / "out", *formats)
    measured(f"pack {count}", source, "data", "pack", folder / "packed")
    print(" ", measured(f"merge {count}", target, "data", "merge", folder / "packed")[0].split(": ")[-1])
    measured(f"erase one of {count}", target, "data", "erase", "P00001", "--yes")


def main():
    parser = arguments(__doc__)
    parser.add_argument("--files", type=int, nargs="*", default=[500, 5000])
    parser.add_argument("--screenings", type=int, nargs="*", default=[1000, 10_000])
    args = parser.parse_args()
    for count in args.files:
        with tempfile.TemporaryDirectory() as folder:
            import_files(args, Path(folder), count)
    for count in args.screenings:
        with tempfile.TemporaryDirectory() as folder:
            move_screenings(whole_screening(args.bundle), Path(folder), count)


if __name__ == "__main__":
    main()
