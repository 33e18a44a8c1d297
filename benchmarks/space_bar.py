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
from datetime import datetime
from pathlib import Path

import numpy as np

from voxcog.device.locations import default_bundle_folder
from voxcog.device.protocols.loader import load_protocol
from voxcog.device.protocols.records import Story
from voxcog.device.store.opening import open_store
from voxcog.export.simulation.replies import Performance, reply
from voxcog.export.simulation.speech import recording
from voxcog.export.voices import speak

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.virtual_microphone import pactl, virtual_room

VOICE = "en_US-ljspeech-medium"
PERFORMANCE = Performance(errors={"months_backward": 1, "address_recall": 2}, animals=14, impairment=0)
WANTED = {"I agree", "70-79", "78", "9-12", "12", "Yes", "I am ready", "Try again"}
SPEAK_SIGN = "● Speak now"
IDLE_S = 20


class Terminal:
    def __init__(self, folder: Path, bundle: Path) -> None:
        self._tmux = ["tmux", "-u", "-f", os.devnull, "-S", str(folder / "tmux")]
        self._folder, self._bundle = folder, bundle

    def launch(self, wanted: str) -> float:
        """Seconds until `wanted` is on the screen."""
        command = [sys.executable, "-m", "voxcog", "screen", "--bundle", str(self._bundle)]
        started_s = time.monotonic()
        self.run("new-session", "-d", "-x80", "-y24", "-e", f"VOXCOG_HOME={self._folder}", *command)
        self.wait_for(wanted)
        return time.monotonic() - started_s

    def run(self, *arguments: str) -> str:
        return subprocess.run([*self._tmux, *arguments], capture_output=True, text=True, check=True).stdout

    def screen(self) -> str:
        return self.run("capture-pane", "-p")

    def wait_for(self, text: str, there: bool = True) -> None:
        deadline_s = time.monotonic() + 90
        while (text in self.screen()) != there:
            if time.monotonic() > deadline_s:
                sys.exit(f"Stuck at:\n{self.screen()}")
            time.sleep(0.03)

    def press_space(self) -> None:
        self.run("send-keys", "Space")

    def process_file(self, name: str) -> str:
        return Path("/proc", self.run("display", "-p", "#{pane_pid}").strip(), name).read_text()

    def cpu_s(self) -> float:
        return sum(map(int, self.process_file("stat").split()[13:15])) / os.sysconf("SC_CLK_TCK")


def answers(subtests) -> list[np.ndarray]:
    """The voice check's, then each subtest's."""
    now = datetime.now().astimezone()
    recordings = [speak("Monday, Tuesday, Wednesday, Thursday.", VOICE)]
    for seed, subtest in enumerate(subtests):
        rng = np.random.default_rng(seed)  # So that the hour does not change the other answers.
        phrases = subtest.units if isinstance(subtest, Story) else reply(subtest, PERFORMANCE, now, rng)
        recordings.append(recording(subtest, [speak(phrase, VOICE) for phrase in phrases], 0.6, rng))
    return recordings


def sit(terminal: Terminal, room, recordings: list[np.ndarray]) -> tuple[float, int]:
    """Seconds from the last press to the result, and how often it was asked to try again."""
    pressed_s, retries = 0.0, 0
    while "Thank you." not in (screen := terminal.screen()):
        marked = re.search("► (.*) ◄", screen)
        if SPEAK_SIGN in screen:
            part = re.search(r"Part (\d+) of", screen)
            room.say(recordings[int(part[1]) if part else 0])
            if marked and SPEAK_SIGN in terminal.screen():
                terminal.press_space()
            pressed_s = time.monotonic()
            terminal.wait_for(SPEAK_SIGN, there=False)
        elif marked and marked[1] in WANTED:
            retries += marked[1] == "Try again"
            time.sleep(1)
            terminal.press_space()
            time.sleep(0.5)
        else:
            time.sleep(0.05 if time.monotonic() < pressed_s + 3 else 0.3)
    return time.monotonic() - pressed_s, retries


def known_score(subtest) -> float:
    if subtest.name == "animals":
        return PERFORMANCE.animals
    return subtest.scale.most if subtest.scale.higher_is_better else PERFORMANCE.errors.get(subtest.name, 0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bundle", type=Path, default=default_bundle_folder())
    bundle = parser.parse_args().bundle.resolve()
    recordings = answers(load_protocol("standard").subtests)
    with tempfile.TemporaryDirectory() as name, virtual_room() as room:
        folder, terminal = Path(name), Terminal(Path(name), bundle)
        pactl("set-default-sink", "Room")
        room.hiss(folder / "hiss")
        try:
            print(f"First screen of the first start: {terminal.launch('►'):.2f} s")
            terminal.press_space()
            terminal.wait_for("► Start ◄")
            time.sleep(10)
            before_s = terminal.cpu_s()
            time.sleep(IDLE_S)
            print(f"Waiting: {(terminal.cpu_s() - before_s) / IDLE_S:.1%} of a core")
            terminal.press_space()
            delay_s, retries = sit(terminal, room, recordings)
            print(f"Last answer to result: {delay_s:.2f} s. Asked to try again: {retries}")
            print("Peak memory:", re.findall(r"VmHWM:\s*(.*)", terminal.process_file("status"))[0])
            time.sleep(2)
            terminal.run("kill-session")
            time.sleep(1)
            print(f"First screen of a later start: {terminal.launch('To begin'):.2f} s")
        finally:
            terminal.run("start-server", ";", "kill-server")
        with open_store(home=folder) as store:
            result = store.result(store.entries()[0].id)
    wrong = 0
    for subtest in result.protocol.subtests:
        answer, known = result.answer(subtest.name), known_score(subtest)
        score, path = answer.score, answer.hearing.provenance.path if answer.hearing else ""
        wrong += score.score != known
        heard = "" if score.score == known else f"  heard: {' '.join(score.heard)}"
        print(f"{subtest.name:18} known {known:4g}  scored {score.score}  {score.status}  {path}{heard}")
    print(f"Outcome: {result.outcome.level}. Scores that differ: {wrong}")
    return int(bool(wrong))


if __name__ == "__main__":
    sys.exit(main())
