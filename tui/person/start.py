"""From launch to the home screen or the kiosk."""

from ..app import VoxcogApp


async def give_screenings(app: VoxcogApp) -> None:
    from ..staff.entry import open_store, run_kiosk

    if store := await open_store(app):
        await run_kiosk(app, store)
