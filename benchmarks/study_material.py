"""A made-up study for the store's benchmarks: real spoken digits under invented codes."""

import os
from pathlib import Path

import numpy as np
from corpus import clips

from voxcog.device.api import Site, create_store
from voxcog.device.hearing.audio.files import write_audio

PASSPHRASE = "heron lamp quarry"  # That of the stored samples too.
SUBTESTS = ("first", "second")
FAULTS = (b"", b"not audio at all", b"\x03ds2" + bytes(600))


def new_home(folder: Path) -> dict[str, str]:
    """Sets a store up there, and gives the environment in which commands use it."""
    create_store(Site(mode="field"), PASSPHRASE, folder)[0].close()
    return os.environ | {"VOXCOG_HOME": str(folder), "VOXCOG_PASSPHRASE": PASSPHRASE}


def write_study(data: Path, folder: Path, count: int) -> dict[str, str]:
    """`count` files, of which one in a hundred is broken and one a copy. Gives each one's kind by name."""
    folder.mkdir()
    keys = f"kind = 'sequence'\nvocabulary = {list('0123456789')}\nexpected = ['5']\n"
    protocol_of(folder).write_text("".join(f"[[subtests]]\nname = '{name}'\n{keys}" for name in SUBTESTS))
    fives = [
        np.pad(one.samples(), 4000)
        for one in clips(data / "digits", "speech_commands")
        if one.transcript == "five"
    ]
    kinds, noise = {}, np.random.default_rng(0)
    for number in range(count):
        path = folder / f"P{number // 2:05}_{SUBTESTS[number % 2]}.wav"
        kinds[path.name] = {50: "error", 99: "duplicate"}.get(number % 100, "scored")
        if kinds[path.name] == "error":
            fault = FAULTS[number // 100 % len(FAULTS)]
            path.write_bytes(fault and fault + str(number).encode())
        elif kinds[path.name] == "duplicate":
            path.write_bytes((folder / f"P{number // 2 - 1:05}_first.wav").read_bytes())
        else:
            samples = fives[number % len(fives)]
            write_audio(path, samples + noise.normal(0, 1e-4, len(samples)))
    return kinds


def protocol_of(study: Path) -> Path:
    return study.with_suffix(".toml")
