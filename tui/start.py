"""From launch to the home screen or the kiosk."""

import asyncio
from importlib import import_module

from ..device.languages.wording import Wording
from ..device.session.views import View
from ..device.store.site import read_site
from .app import VoxcogApp
from .person.stage import on_stage
from .staff.entry import open_store


async def give_screenings(app: VoxcogApp) -> None:
    async with on_stage(app, app.launch.language) as panel:
        if (site := read_site()) and site.mode == "home":
            # The title is up while the store and the screening's code load.
            card = Wording(app.launch.language).card("home")
            await panel.show(View(headline=card.headline, text=card.text))
            await app.screen.wait_for_refresh()
        if not (store := await open_store(app)):
            return
        with store:
            if store.site.mode == "home":
                home = await asyncio.to_thread(import_module, ".person.home", __package__)
                await home.run_home(app, store)
            else:
                from .staff.kiosk import Kiosk

                await Kiosk(app, store).run()
