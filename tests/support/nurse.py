"""Works the staff screens by touch, and checks that each one fits the smallest display."""

import asyncio
import time
from contextlib import asynccontextmanager

from textual.widgets import Button, Input, Select

from voxcog.device.languages.wording import Wording
from voxcog.tui.app import Launch, VoxcogApp
from voxcog.tui.person.stage import Stage

PATIENCE_S = 30


class Nurse:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    def say(self, key, **values):
        return Wording(self.app.launch.language)(key, **values)

    @property
    def screen(self):
        """As it is drawn, with its lines run together."""
        return " ".join(" ".join(strip.text for strip in self.app.screen._compositor.render_strips()).split())

    async def until(self, condition):
        deadline_s = time.monotonic() + PATIENCE_S
        while not condition():
            assert time.monotonic() < deadline_s, self.screen
            await asyncio.sleep(0.02)

    async def reads(self, text):
        await self.until(lambda: self.app.is_running and " ".join(text.split()) in self.screen)

    async def sees(self, key, **values):
        await self.reads(self.say(key, **values))

    async def presses(self, name):
        await self.until(lambda: self.app.screen.query(f"Button#{name}") and not self.app.screen._busy)
        await self.pilot.pause(0)
        for button in self.app.screen.query(Button):
            await self.reads(str(button.label))
        assert await self.pilot.click(f"Button#{name}")

    async def picks(self, key):
        await self.until(
            lambda: isinstance(self.app.screen, Stage) and key in self.app.screen.panel.view.options
        )
        self.app.screen.panel.press(key)

    async def fills(self, form, button, **values):
        await self.until(lambda: self.app.screen.name == form and self.app.screen.query(Button))
        await self.pilot.pause(0)
        assert self.app.screen.query_one("VerticalScroll").max_scroll_y == 0
        for key, value in values.items():
            entry = self.app.screen.query_one(f"#field-{key}")
            assert isinstance(entry, Input | Select)
            entry.value = value
        await self.presses(button)


@asynccontextmanager
async def on_duty(bundle, flow, language="en"):
    app = VoxcogApp(Launch(bundle_folder=bundle.folder, language=language), flow)
    async with app.run_test(size=(80, 24)) as pilot:
        yield Nurse(pilot)
