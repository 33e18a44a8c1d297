"""The simulated person whose answers the demo's bundle holds."""

from datetime import datetime

from msgspec import Struct

from ...models.bundle import Bundle
from ..protocols.loader import load_protocol
from .examiner import Examiner
from .recordings import screen_recordings
from .records import Person
from .result import Result

PART = "demo-person"
LANGUAGE = "en"
PROTOCOL = "standard"


class DemoPerson(Struct, frozen=True):
    person: Person
    recorded_at: datetime
    """The time that their answers take for the present."""


def screen_demo_person(bundle: Bundle, reference_reason: str = "") -> Result:
    part, protocol = bundle.part(PART), load_protocol(PROTOCOL, LANGUAGE)
    demo = part.settings(DemoPerson)
    files = {subtest.name: part.file(f"{subtest.name}.wav") for subtest in protocol.subtests}
    examiner = Examiner(bundle, LANGUAGE, reference_reason, simulated=True)
    return screen_recordings(examiner, demo.person, protocol, files, demo.recorded_at)
