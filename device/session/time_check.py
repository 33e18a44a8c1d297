"""At home, asks whether the clock is right: once at set-up, and again when there is reason to doubt it."""

import asyncio
from pathlib import Path

from ..languages.wording import Wording
from .clock import ClockState, confirm_clock, examine_clock
from .guide import Guide
from .views import View


async def check_time_at_home(guide: Guide, store_folder: Path) -> None:
    state, say = await asyncio.to_thread(examine_clock, store_folder), guide.say
    # A board that has lost the time needs the network or staff: the person would vouch for their own answers.
    if not state.needs_asking or state.doubt == "unsynchronised":
        return
    if state.doubt != "impossible":
        options = {"yes": say("time-check-yes"), "no": say("time-check-no")}
        view = View(headline=say("time-check-title"), text=_question(state, say), options=options)
        is_right = await guide.offer(view, None, scan_from=0) == "yes"
        await asyncio.to_thread(confirm_clock, store_folder, is_right)
        if is_right:
            return
    await guide.notice("clock-wrong", say("time-check-advice"))


def _question(state: ClockState, say: Wording) -> str:
    """The date is shown only where it is in doubt, since the screening will ask for it."""
    shown = (
        f"{state.now:{say('date-time')}}" if state.doubt in ("backward", "denied") else f"{state.now:%H:%M}"
    )
    return say("time-check-intro", now=shown, zone=state.zone)
