"""Sits in front of the app: reads its screen, presses its keys, and speaks into a scripted microphone."""

import asyncio
import time
from collections import deque
from contextlib import asynccontextmanager, contextmanager
from functools import cache

import numpy as np
from textual.events import MouseDown
from textual.widgets import Static

from voxcog.device.languages.wording import Wording
from voxcog.device.session import panel, session
from voxcog.device.session.views import View
from voxcog.export.voices import speak
from voxcog.models.speech import SAMPLE_RATE_HZ
from voxcog.tui.app import Launch, VoxcogApp
from voxcog.tui.person import home, screening, stage

SMALLEST_SCREEN = (80, 24)  # Also an 800x480 display, in a 10x20 font.
PATIENCE_S = 60
SCRIPTED = ("Microphone", "Speaker", "Prompts")
BLOCK = SAMPLE_RATE_HZ // 2


def quiet(duration_s):
    return np.random.default_rng(0).normal(0, 3e-4, round(duration_s * SAMPLE_RATE_HZ)).astype(np.float32)


@cache
def said(text, language="en"):
    voice = speak(text) if language == "en" else speak(text, f"espeak-ng:{language}")
    samples = np.pad(voice, SAMPLE_RATE_HZ // 2)
    return samples + quiet(len(samples) / SAMPLE_RATE_HZ)


class Equipment:
    """Microphone, speaker and prompts in one. Time passes for the microphone only as its script does."""

    def __init__(self):
        self.spoken = []
        self.microphone_fault = self.speaker_fault = None
        self.script = deque()
        self.rooms = []

    def check(self, protocol):
        pass

    def audio(self, spoken):
        self.spoken.append(spoken.text)
        return quiet(0.01)

    def play(self, samples):
        if self.speaker_fault:
            raise self.speaker_fault

    def stop(self):
        pass

    def keep(self):
        pass

    @contextmanager
    def open(self):
        if self.microphone_fault:
            raise self.microphone_fault
        try:
            yield self
        finally:
            self.script.clear()

    def read(self):
        time.sleep(0.002 if self.script else 0.02)
        block = self.script.popleft() if self.script else quiet(0)
        if isinstance(block, Exception):
            raise block
        return block

    def read_for(self, duration_s):
        return self.rooms.pop(0) if self.rooms else quiet(duration_s)

    def read_to_now(self):
        return quiet(0.1)

    def skip_to_now(self):
        pass


class Sitter:
    def __init__(self, pilot, language="en", equipment=None, by_touch=False):
        self.pilot, self.language, self.equipment, self.by_touch = pilot, language, equipment, by_touch
        self.say = Wording(language)
        self._answered = None

    @property
    def view(self):
        screen = self.pilot.app.screen
        return (isinstance(screen, stage.Stage) and screen.view) or View()

    @property
    def text(self):
        return str(self.pilot.app.screen.query_one("#text", Static).content)

    def label(self, name):
        return self.say(f"label-{name}", by="hand" if self.by_touch else "space")

    async def until(self, condition):
        deadline_s = time.monotonic() + PATIENCE_S
        while not condition():
            assert self.pilot.app.is_running, "the app has ended"
            assert time.monotonic() < deadline_s, f"still at {self.view}"
            await asyncio.sleep(0.02)

    async def sees(self, name):
        """Waits for a card, or for the sign with this label."""
        is_listening = name == "speak"
        await self.until(
            lambda: (
                (self.view.name, self.view.listening) == (name, is_listening)
                and (self.pilot.app.screen, self.view.serial) != self._answered
            )
        )

    async def presses(self, key):
        """By touch, or with the space bar once `key` is marked."""
        screen = self.pilot.app.screen
        self._answered = screen, self.view.serial
        button = next(one for one in screen.query(stage.Key) if one.key == key)
        if self.by_touch or button.has_class("corner"):
            await self.until(lambda: button.region.width)
            await screen.laid_out()
            x, y = map(int, button.region.center)
            # The pilot's own click waits for the process to go idle, which takes up to a second.
            await self.pilot.app.on_event(MouseDown(None, x, y, 0, 0, 1, False, False, False))
            await asyncio.sleep(0.05)
        else:
            await self.until(lambda: button.has_class("marked"))
            await screen.run_action(screen.active_bindings["space"].binding.action)

    async def answers(self, **choices):
        for card, key in choices.items():
            await self.sees(card)
            await self.presses(key)

    async def makes(self, *sounds):
        """Samples, or an error for the microphone to raise."""
        for sound in sounds:
            is_audio = isinstance(sound, np.ndarray)
            self.equipment.script += np.split(sound, range(BLOCK, len(sound), BLOCK)) if is_audio else [sound]
        await self.until(lambda: not self.equipment.script)

    async def types(self, text):
        await self.sees("name")
        await self.pilot.press(*text)
        await self.presses("go")

    async def says(self, text):
        await self.sees("speak")
        await self.makes(said(text, self.language))
        await self.presses("finished")

    async def passes_checks(self):
        await self.answers(prepare="go")
        await self.says({"en": "Monday, Tuesday.", "de": "Montag, Dienstag."}[self.language])


@asynccontextmanager
async def sitting(bundle, flow, monkeypatch, language="en", by_touch=True, scripted=SCRIPTED, fault=None):
    equipment = Equipment()
    equipment.microphone_fault = fault
    for name in scripted:
        for module in (screening, home, session):
            monkeypatch.setattr(module, name, lambda *_: equipment, raising=False)
    monkeypatch.setattr(panel, "TREMOR_S", 0)
    monkeypatch.setattr(panel, "KEY_REPEAT_S", 0)
    app = VoxcogApp(Launch(bundle_folder=bundle.folder, language=language), flow)
    app.by_hand = by_touch
    async with app.run_test(size=SMALLEST_SCREEN) as pilot:
        yield Sitter(pilot, language, equipment, by_touch)
