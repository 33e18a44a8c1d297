"""From launch to the home screen or the kiosk."""

from ..app import VoxcogApp


async def give_screenings(app: VoxcogApp) -> None:
    from ..staff.entry import open_store, run_kiosk

    if not (store := await open_store(app)):
        return
    with store:
        if store.site.mode == "home":
            from .home import run_home

            await run_home(app, store)
        else:
            await run_kiosk(app, store)
