"""Gives a screening on the app's stage, with the site's microphone and speaker."""

from functools import lru_cache

from ...device.hearing.audio.microphone import Microphone
from ...device.hearing.audio.speaker import Speaker
from ...device.records.evidence import Screening
from ...device.records.person import Person
from ...device.records.protocol import Protocol
from ...device.records.result import Result
from ...device.scoring.examiner import Examiner
from ...device.session.guide import LeftError
from ...device.session.session import Session
from ...device.store.store import Store
from ...models.bundle import Bundle
from ...models.errors import VoxcogError, cause_of
from ..app import Launch, VoxcogApp
from .stage import on_stage


async def give_screening(
    app: VoxcogApp,
    store: Store,
    person: Person,
    protocol: Protocol,
    unfinished: Screening | None = None,
    clock_confirmed: bool = False,
) -> Result | None:
    """None if they decline, pause or leave."""
    async with on_stage(app, protocol.language) as panel:
        session = Session(
            examiner=examiner_for(app.launch, protocol.language),
            panel=panel,
            microphone=Microphone(store.site.microphone),
            speaker=Speaker(store.site.speaker),
            store=store,
            clock_confirmed=clock_confirmed,
        )
        try:
            return await session.give(person, protocol, unfinished)
        except LeftError:
            return None
        except VoxcogError as error:
            await session.guide.notice("problem", session.guide.say(cause_of(error)))
            return None


@lru_cache(maxsize=1)
def examiner_for(launch: Launch, language: str) -> Examiner:
    """The models stay loaded from one person to the next."""
    return Examiner(Bundle.open(launch.bundle_folder), language, launch.reference_reason, launch.simulated)
