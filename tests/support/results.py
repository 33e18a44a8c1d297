"""Whole results to show, scored by the real scorers from typed answers."""

from functools import cache

from msgspec.structs import replace
from support.answers import NOW
from support.sittings import PERSON, Room, TypedExaminer

from voxcog.device.classifiers.records import Classification, Cohort
from voxcog.device.screening.outcome import conclude
from voxcog.models.bundle import Bundle

HOSTILE = "[bold red]Ann[/] [/x] <script>alert(1)</script> &amp; \x1b]0;owned\x07\x1b[2J{name}"
TREES = Classification(
    name="trees",
    question="impaired",
    model="trees",
    probability=0.37,
    threshold=0.6,
    cohort=Cohort("Clinic A", 188, 0.64),
)


@cache
def _examiner(folder):
    return TypedExaminer(Bundle.open(folder), "en")


def screened(bundle, person=PERSON, started_at=NOW, classifiers=(), **answers):
    """A faultless `standard` screening, but for `answers`. The `classifiers` are of its story."""
    result = Room(_examiner(bundle.folder), person=person).finish(**answers)
    given = tuple(
        replace(one, classifiers=classifiers) if one.name == "story" else one for one in result.answers
    )
    return conclude(replace(result, started_at=started_at, answers=given), bundle.fingerprint)
