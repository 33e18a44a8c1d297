"""Does a whole `standard` screening, given in real time to the real app, get the known scores?

`voxcog screen` runs in tmux at 80x24 from its first start, and only the space bar is pressed. A synthetic
voice answers into a virtual microphone, which also hears everything that the app says. Linux only.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from unittest.mock import patch

import numpy as np

from voxcog.device.protocols.loader import load_protocol
from voxcog.device.records.result import Result
from voxcog.device.records.subtests import (
    Counting,
    Description,
    NumberSpan,
    PictureTask,
    Questionnaire,
    Story,
    WordList,
)
from voxcog.device.store.locations import default_bundle_folder
from voxcog.device.store.opening import open_store
from voxcog.export.simulation.replies import Performance, reply
from voxcog.export.simulation.speech import recording
from voxcog.export.simulation.verbal import verbal_reply
from voxcog.export.voices import speak

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.virtual_microphone import pactl, virtual_room

VOICE = "en_US-ljspeech-medium"
PERFORMANCE = Performance(errors={"months_backward": 1, "address_recall": 2}, animals=14, impairment=0)
WANTED = {"I agree", "70-79", "78", "9-12", "12", "Yes", "A woman", "I am ready", "Try again", "Go on"}
REPORTED = {"memory_worse": 1, "sudden_onset": 0, "phq2": 1, "first_language": 0, "hearing_aids": 0}
"""The option that is chosen for each item. No relative is there."""
SPEAK_SIGN = "● Speak now"
LOST_SOUND = "Some sound was lost"
IDLE_S = 20
DESCRIPTION = (
    "There is a house with a tree beside it, and a dog is running after a ball.",
    "The sun is shining, and a boy is riding his bicycle along the road.",
    "A woman is carrying a basket. I think that she has been to the shops.",
    "There are some birds in the sky, and a cat is watching them from the fence.",
)


@dataclass(frozen=True)
class Waits:
    first_screen_s: float
    idle_share: float
    """Of a core, while the app waits for a person."""
    result_after_s: float
    retries: int
    losses: int
    """How often the microphone lost sound."""
    peak_mb: float
    result: Result | None
    """A simulated one is not kept."""


class Terminal:
    def __init__(self, folder: Path, command: list[str]) -> None:
        self._tmux = ["tmux", "-u", "-f", os.devnull, "-S", str(folder / "tmux")]
        self._folder, self._command = folder, command

    def launch(self, wanted: str) -> float:
        """Seconds until `wanted` is on the screen."""
        started_s = time.monotonic()
        self.run("new-session", "-d", "-x80", "-y24", "-e", f"VOXCOG_HOME={self._folder}", *self._command)
        self.wait_for(wanted)
        return time.monotonic() - started_s

    def run(self, *arguments: str) -> str:
        return subprocess.run([*self._tmux, *arguments], capture_output=True, text=True, check=True).stdout

    def screen(self) -> str:
        return self.run("capture-pane", "-p")

    def shows(self, text: str, there: bool = True, within_s: float = 90) -> bool:
        deadline_s = time.monotonic() + within_s
        while (text in self.screen()) != there:
            if time.monotonic() > deadline_s:
                return False
            time.sleep(0.02)
        return True

    def wait_for(self, text: str, there: bool = True) -> None:
        if not self.shows(text, there):
            sys.exit(f"Stuck at:\n{self.screen()}")

    def press_space(self) -> None:
        self.run("send-keys", "Space")

    def process_file(self, name: str) -> str:
        return Path("/proc", self.run("display", "-p", "#{pane_pid}").strip(), name).read_text()

    def cpu_s(self) -> float:
        return sum(map(int, self.process_file("stat").split()[13:15])) / os.sysconf("SC_CLK_TCK")


def answers(subtests) -> list[list[np.ndarray]]:
    """The voice check's, then each subtest's: each word to read or cue, and any answer after those."""
    now = datetime.now().astimezone()
    recordings = [[speak("Monday, Tuesday, Wednesday, Thursday.", VOICE)]]
    for seed, subtest in enumerate(subtests):
        rng = np.random.default_rng(seed)  # So that the hour does not change the other answers.
        phrases = [speak(phrase, VOICE) for phrase in phrases_for(subtest, now, rng)]
        read = [speak(f"{word},", VOICE) for word in subtest.to_read]
        recordings.append(phrases if subtest.cues else [*read, recording(subtest, phrases, 0.6, rng)])
    return recordings


def phrases_for(subtest, now: datetime, rng: np.random.Generator):
    match subtest:
        case Questionnaire():
            return ()
        case NumberSpan():
            return [", ".join(one.split()[:: -1 if subtest.backward else 1]) for one in subtest.trials]
        case Story():
            return subtest.units
        case Description():
            return DESCRIPTION
        case Counting() | PictureTask():
            return verbal_reply(subtest, 0, rng)[0]
    return reply(subtest, PERFORMANCE, now, rng)


def wanted_in(subtest) -> set[str]:
    if not isinstance(subtest, Questionnaire):
        return WANTED
    return {subtest.options[REPORTED[subtest.name]]} if subtest.name in REPORTED else {"No"}


def say_piece(terminal: Terminal, room, pieces: list[np.ndarray], shown: list[str]) -> None:
    """Words follow each other with the sign still on. One that comes again is said again."""

    def word() -> str:
        screen = terminal.screen()
        return screen.split("\n", 4)[-1] if SPEAK_SIGN in screen else ""

    time.sleep(0.5)
    if (seen := word()) not in shown:
        shown.append(seen)
    room.say(pieces[shown.index(seen)])
    while word() == seen:
        time.sleep(0.05)


def sit(terminal: Terminal, room, subtests, recordings: list[list[np.ndarray]]) -> tuple[float, int, int]:
    """Seconds from the last press to the result, times asked to try again, and times that sound was lost."""
    pressed_s, retries, losses, shown = 0.0, 0, 0, defaultdict(list)
    while "Thank you." not in (screen := terminal.screen()):
        marked = re.search("► (.*) ◄", screen)
        part = int(found[1]) if (found := re.search(r"Part (\d+) of", screen)) else 0
        subtest, pieces = subtests[part - 1] if part else None, recordings[part]
        if SPEAK_SIGN in screen and len(pieces) > 1 and not marked:
            say_piece(terminal, room, pieces, shown[part])
        elif SPEAK_SIGN in screen:
            room.say(pieces.pop(0) if isinstance(subtest, NumberSpan) else pieces[-1])
            pressed_s = time.monotonic()
            # Each page of pictures takes a press.
            while marked and not terminal.shows(SPEAK_SIGN, there=False, within_s=0):
                terminal.press_space()
                pressed_s = time.monotonic()
                terminal.shows(SPEAK_SIGN, there=False, within_s=3)
            terminal.wait_for(SPEAK_SIGN, there=False)
        elif marked and marked[1] in wanted_in(subtest):
            time.sleep(1)
            if marked[0] in terminal.screen():  # A slow device may still have shown the last question.
                retries += marked[1] == "Try again"
                losses += LOST_SOUND in screen
                terminal.press_space()
                terminal.shows(marked[0], there=False, within_s=10)
        else:
            time.sleep(0.02 if time.monotonic() < pressed_s + 3 else 0.3)
    return time.monotonic() - pressed_s, retries, losses


def give(bundle: Path, protocol: str, *options: str, crowded: bool = False) -> Waits:
    """`crowded` pins the app to one core, with a busy process beside it."""
    recordings = answers(subtests := load_protocol(protocol).subtests)
    python = [*(["taskset", "-c", str(min(os.sched_getaffinity(0)))] if crowded else []), sys.executable]
    command = [*python, "-m", "voxcog", "screen", "--bundle", str(bundle.resolve()), "--protocol", protocol]
    with tempfile.TemporaryDirectory() as name, virtual_room() as room, ExitStack() as stack:
        folder, terminal = Path(name), Terminal(Path(name), [*command, *options])
        pactl("set-default-sink", "Room")
        room.hiss(folder / "hiss")
        # As on a device whose clock is synchronised. Otherwise no answer about the date can be marked.
        (folder / "timedatectl").write_text("#!/bin/sh\necho yes\n")
        (folder / "timedatectl").chmod(0o755)
        stack.enter_context(patch.dict(os.environ, PATH=f"{folder}:{os.environ['PATH']}"))
        stack.callback(terminal.run, "start-server", ";", "kill-server")
        if crowded:
            stack.callback(stack.enter_context(subprocess.Popen([*python, "-c", "while True: pass"])).kill)
        terminal.launch("►")
        terminal.press_space()
        if not terminal.shows("► Start ◄", within_s=5):  # It asks whether the clock is right.
            terminal.wait_for("► Yes ◄")
            terminal.press_space()
        terminal.wait_for("► Start ◄")
        time.sleep(10)
        before_s = terminal.cpu_s()
        time.sleep(IDLE_S)
        idle_share = (terminal.cpu_s() - before_s) / IDLE_S
        terminal.press_space()
        waits = sit(terminal, room, subtests, recordings)
        peak_mb = int(re.findall(r"VmHWM:\s*(\d+)", terminal.process_file("status"))[0]) * 1024 / 1e6
        time.sleep(2)
        terminal.run("kill-session")
        time.sleep(1)
        first_screen_s = terminal.launch("To begin")
        with open_store(home=folder) as store:
            result = next((store.result(entry.id) for entry in store.entries()), None)
    return Waits(first_screen_s, idle_share, *waits, peak_mb, result)


def known_score(subtest) -> float | None:
    if isinstance(subtest, Questionnaire):
        return REPORTED[subtest.name] * len(subtest.items) if subtest.name in REPORTED else None
    if isinstance(subtest, WordList):
        return PERFORMANCE.words[int(subtest.name[-1]) - 1 if subtest.to_read else -1]
    if subtest.name == "animals":
        return PERFORMANCE.animals
    return subtest.scale.most if subtest.scale.higher_is_better else PERFORMANCE.errors.get(subtest.name, 0)


def wrong_scores(result: Result) -> int:
    """Also prints each score."""
    wrong = 0
    for subtest in result.protocol.subtests:
        answer, known = result.answer(subtest.name), known_score(subtest)
        score, path = answer.score, answer.hearing.provenance.path if answer.hearing else ""
        wrong += score.score != known
        heard = "" if score.score == known else f"  heard: {' '.join(score.heard)}"
        print(f"{subtest.name:18} known {known}  scored {score.score}  {score.status}  {path}{heard}")
    last = max(one.occasion.at for one in result.evidence.answers if one.occasion.at)
    delays_s = {one.name: one.occasion.delay_s for one in result.answers if one.name.endswith("_delayed")}
    print(f"It took {(last - result.started_at).seconds} s. Delays in seconds: {delays_s}")
    print(f"Outcome: {result.outcome.level}. Scores that differ: {wrong}")
    return wrong


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bundle", type=Path, default=default_bundle_folder())
    parser.add_argument("--protocol", default="standard")
    args = parser.parse_args()
    return int(bool(wrong_scores(give(args.bundle, args.protocol).result)))


if __name__ == "__main__":
    sys.exit(main())
