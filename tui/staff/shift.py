"""What the console remembers for as long as it runs."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from ...device.records.person import Person
from ...device.store.locations import default_reports_folder
from ...device.store.store import Store
from ...models.messages import Message


class LeftEarly(NamedTuple):
    """A screening that ended with no result. It is not stored, since they may not have consented."""

    person: Person
    at: datetime
    why: Message


@dataclass
class Shift:
    store: Store | None = None
    """None for a simulated result, which is never stored."""
    reviewer: str = ""
    left_early: list[LeftEarly] = field(default_factory=list)
    reports_folder: str = field(default_factory=lambda: str(default_reports_folder()))
