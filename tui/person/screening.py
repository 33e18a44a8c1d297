"""Gives a screening on the person's screen, with the microphone and speaker that go with it."""

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from ...device.hearing.audio.microphone import Microphone
from ...device.hearing.audio.speaker import Speaker
from ...device.languages.wording import Wording
from ...device.records.evidence import Screening
from ...device.records.person import Person
from ...device.records.protocol import Protocol
from ...device.records.result import Result
from ...device.scoring.examiner import Examiner
from ...device.session.guide import DeclinedError, Guide, LeftError
from ...device.session.prompts import Prompts
from ...device.session.session import Session
from ...device.session.views import SoundInput, SoundOutput
from ...device.store.site import Site
from ...device.store.store import Store
from ...models.bundle import Bundle
from ...models.errors import VoxcogError, cause_of
from ...models.messages import Message, message
from ..app import Launch, VoxcogApp
from .stage import on_stage


async def give_screening(
    app: VoxcogApp,
    store: Store,
    person: Person,
    protocol: Protocol,
    unfinished: Screening | None = None,
    tell_staff: Callable[[Message], None] = lambda _why: None,
) -> Result | None:
    """None if they decline, pause or leave."""
    language, (microphone, speaker) = protocol.language, equipment(app, store.site)
    async with on_stage(app, language, for_person=True) as panel:
        try:
            session = Session(
                examiner=examiner_for(app.launch, language),
                panel=panel,
                microphone=microphone,
                speaker=speaker,
                store=store,
            )
            return await session.give(person, protocol, unfinished)
        except LeftError as error:
            if not store.unfinished(person.id):
                tell_staff(message("left-declined" if isinstance(error, DeclinedError) else "left-stopped"))
        except (VoxcogError, OSError) as error:
            tell_staff(cause_of(error))
            prompts = Prompts(Bundle.if_any(app.launch.bundle_folder), language)
            guide = Guide(panel, Wording(language), prompts, speaker).aside
            # Staff read the cause at the desk. It may hold a name, which a waiting room must not see.
            for_helper = guide.say(cause_of(error)) if store.site.mode == "home" else ""
            with suppress(LeftError):
                await guide.report(guide.card("problem"), for_helper)
        return None


def equipment(app: VoxcogApp, site: Site) -> tuple[SoundInput, SoundOutput]:
    """A page's own, unless staff named this device's: a browser would fall back on the loudspeaker."""
    if (page := app.persons_page) and (app.tablet or not (site.speaker or site.microphone)):
        return page.new_microphone(), page.speaker
    return Microphone(site.microphone), Speaker(site.speaker)


@lru_cache(maxsize=1)
def examiner_for(launch: Launch, language: str) -> Examiner:
    """The models stay loaded from one person to the next."""
    return Examiner(Bundle.open(launch.bundle_folder), language, launch.reference_reason, launch.simulated)
