"""Whole results to show, scored by the real scorers from typed answers."""

from functools import cache

from msgspec.structs import replace
from support.answers import NOW
from support.screenings import PERSON, SiteModels, assessed

from voxcog.device.records.classifications import Classification, Cohort
from voxcog.device.scoring.models import ScoringModels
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
def _models(folder):
    return ScoringModels(Bundle.open(folder), "en")


def screened(bundle, person=PERSON, started_at=NOW, classifiers=(), **answers):
    """A faultless `standard` screening, but for `answers`. The `classifiers` are of its story."""
    result = assessed(SiteModels(_models(bundle.folder), *classifiers), person=person, **answers)
    return replace(result, evidence=replace(result.evidence, started_at=started_at))
