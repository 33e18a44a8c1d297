"""What do exporting, training, importing and working with a store cost, on a small and a large input?"""

import asyncio
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from corpus import arguments, clips
from scale_desk import time_calls, time_desk, whole_screening, write_screenings
from study_material import PASSPHRASE, new_home, protocol_of, write_study
from training_cohorts import simulated_rows, write

from voxcog.device.api import open_store

# A child's rusage would count this script's memory too, so the command reports its own.
REPORTING = """
import sys, time
from voxcog.tui.cli import main
code = main(sys.argv[1:])
peak_kb = int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
print(f"{code} {time.process_time():.2f} CPU-s, {peak_kb / 1024:.0f} MB")
"""
SIZES = {"export": [1], "train": [32, 188], "import": [100, 1000], "store": [100, 10_000]}


def measured(what, environment, *command, exit_code=0):
    """Runs a command, prints its CPU time and peak memory, and gives the lines that it printed."""
    run = [sys.executable, "-c", REPORTING, *map(str, command)]
    done = subprocess.run(run, env=environment, capture_output=True, text=True)
    *printed, last = done.stdout.splitlines() or [""]
    code, _, cost = last.partition(" ")
    if code != str(exit_code):
        sys.exit(f"{what} failed: {done.stderr[-2000:]}")
    print(f"{what}: {cost}", flush=True)
    return printed


def export(_args, folder, _count):
    smallest = ("--whisper", "tiny", "--protocol", "brief", "--no-demo")
    for name, options in (("smallest", smallest), ("default", ())):
        for run in ("first build", "no change"):
            measured(f"export, {name}, {run}", None, "export", "--bundle", folder / name, *options)


def train(args, folder, count):
    rows = list(simulated_rows(folder, np.random.default_rng(0)))
    write(folder / "cohort.csv", [rows[at] for at in np.linspace(0, len(rows) - 1, count, dtype=int)])
    options = ("--out", folder / "out", "--bundle", args.bundle, "--quick", "--simulated")
    options += ("--subtest", "story_delayed", "--delay-min", 5)
    for run in ("first run", "no change"):
        measured(f"train on {count} people, {run}", None, "train", folder / "cohort.csv", *options)


def import_files(args, folder, count):
    environment, kinds = new_home(folder / "home"), write_study(args.data, folder / "study", count)
    options = ("--protocol", protocol_of(folder / "study"), "--bundle", args.bundle, "--workers", 1, "--json")
    command, code = ("import", folder / "study", *options), int("error" in kinds.values())
    rows = list(map(json.loads, measured(f"import {count} files", environment, *command, exit_code=code)))
    found = {
        Path(row["file"]).name: row["status"] if row["status"] in kinds.values() else "scored" for row in rows
    }
    print(f"  rows {'as expected' if len(rows) == count and found == kinds else 'WRONG'}")
    measured(f"import {count} files again", environment, *command, exit_code=code)


def store(args, folder, count):
    source, target = new_home(folder / "source"), new_home(folder / "target")
    example = whole_screening(args.bundle)
    with open_store(PASSPHRASE, folder / "source") as opened:
        newest = write_screenings(opened, example, count)
    for name in ("csv", "redcap", "fhir"):
        measured(f"export {count} as {name}", source, "data", "export", folder / name, "--format", name)
    measured(f"pack {count}", source, "data", "pack", folder / "packed")
    for run in ("", " again"):
        (counts,) = measured(f"merge {count}{run}", target, "data", "merge", folder / "packed")
        print(" ", counts.split(": ")[-1])
    measured(f"erase one of {count}", target, "data", "erase", "P00001", "--yes")
    talk = " ".join(one.transcript for one in clips(args.data / "speech_en", "librispeech_other"))
    with open_store(PASSPHRASE, folder / "source") as opened:
        time_calls(opened, newest, args.bundle, talk.lower().split(), folder)
        asyncio.run(time_desk(opened, args.bundle))


def main():
    works = {"export": export, "train": train, "import": import_files, "store": store}
    parser = arguments(__doc__)
    parser.add_argument("--only", choices=works, nargs="+", default=list(works))
    parser.add_argument("--sizes", type=int, nargs="+", help="people, files or screenings")
    args = parser.parse_args()
    for name in args.only:
        for count in args.sizes or SIZES[name]:
            with tempfile.TemporaryDirectory() as folder:
                works[name](args, Path(folder), count)


if __name__ == "__main__":
    main()
