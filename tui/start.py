"""From launch to the home screen or the kiosk."""

import asyncio
from importlib import import_module

from ..device.languages.wording import Wording
from ..device.session.views import View
from ..device.session.waiting import first_of
from ..device.store.site import read_site
from .app import VoxcogApp
from .person.stage import on_stage
from .staff.entry import open_store


async def give_screenings(app: VoxcogApp) -> None:
    if (site := read_site()) and site.mode == "home":
        async with on_stage(app, app.launch.language, for_person=True) as panel:
            # The title is up while the store and the screening's code load.
            card = Wording(app.launch.language).card("home", panel.by_hand)
            await panel.show(View(name="home", headline=card.headline, text=card.text))
            await app.screen.wait_for_refresh()
            await _run(app)
    else:
        await _run(app)


async def _run(app: VoxcogApp) -> None:
    if not (store := await open_store(app)):
        return
    with store:
        if store.site.mode != "home":
            from .staff.kiosk import Kiosk

            await Kiosk(app, store).run()
            return
        home = await asyncio.to_thread(import_module, ".person.home", __package__)
        if app.tablet:
            from .staff.tablet import mind_tablet

            await first_of(home.run_home(app, store), mind_tablet(app, app.tablet))
        else:
            await home.run_home(app, store)
