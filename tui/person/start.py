"""From launch to the home screen or the kiosk."""

import asyncio
from importlib import import_module

from ...device.guidance.lines import guidance
from ...device.store.site import read_site
from ..app import VoxcogApp
from ..staff.entry import open_store, run_kiosk
from .stage import View, on_stage


async def give_screenings(app: VoxcogApp) -> None:
    wording = guidance(app.launch.language)
    async with on_stage(app, wording.labels) as stage:
        if (site := read_site()) and site.mode == "home":
            # The title is up while the store and the screening's code load.
            await stage.show(View(headline=wording.cards["home"].headline, text=wording.cards["home"].text))
            await stage.laid_out()
        if not (store := await open_store(app)):
            return
        with store:
            if store.site.mode == "home":
                home = await asyncio.to_thread(import_module, ".home", __package__)
                await home.run_home(app, store)
            else:
                await run_kiosk(app, store)
