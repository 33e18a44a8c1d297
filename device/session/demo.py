"""The simulated person whose answers the demo's bundle holds."""

from datetime import datetime

from msgspec import Struct

from ...models.bundle import Bundle
from ...models.messages import Message
from ..protocols.loader import load_protocol
from ..records.evidence import Evidence, Screening
from ..records.person import Person
from ..records.result import Result
from ..scoring.examiner import Examiner
from .recordings import screen_recordings

PART = "demo-person"
LANGUAGE = "en"
PROTOCOL = "standard"


class DemoPerson(Struct, frozen=True):
    person: Person
    recorded_at: datetime
    """The time that their answers take for the present."""


def screen_demo_person(bundle: Bundle, reference_reason: Message | None = None) -> Result:
    part, protocol = bundle.part(PART), load_protocol(PROTOCOL, LANGUAGE)
    demo = part.settings(DemoPerson)
    files = {subtest.name: part.file(f"{subtest.name}.wav") for subtest in protocol.spoken_subtests}
    examiner = Examiner(bundle, LANGUAGE, reference_reason, simulated=True)
    evidence = Evidence(source="simulated", started_at=demo.recorded_at, clock_trusted=True)
    return screen_recordings(
        examiner, Screening(protocol=protocol, person=demo.person, evidence=evidence), files
    )
