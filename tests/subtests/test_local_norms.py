"""A site's own norms and consent, in a protocol that extends another."""

import pytest

from voxcog.device.protocols.loader import load_protocol
from voxcog.device.protocols.toml import ProtocolError
from voxcog.device.records.evidence import Answer, Evidence
from voxcog.device.records.person import Person
from voxcog.device.records.stimuli import Spoken
from voxcog.device.scoring.assess import assess
from voxcog.device.scoring.models import ScoringModels
from voxcog.models.bundle import Bundle, Manifest

OURS = """extends = "full"
consent = "You may leave the study at any time."
local_norms = [
    {score = "animals", language = "de", people = 50, ages=[60, 90], intercept = 34, per_year = -0.2, sd = 4},
    {score = "counting", language = "de", people = 50, intercept = 20, sd = 5},
]
"""


def test_they_serve_a_language_that_has_none_and_a_slow_time_is_low(tmp_path):
    (path := tmp_path / "ours.toml").write_text(OURS)
    protocol, models = load_protocol(path, "de"), ScoringModels(Bundle(tmp_path, Manifest()), "de")
    evidence = Evidence(
        answers=(Answer(subtest="animals", raw_score=10), Answer(subtest="counting", raw_score=35))
    )
    inside, outside = (assess(protocol, Person(age_years=age), evidence, models) for age in (70, 95))
    assert {one.subtest: (one.z.value, one.is_low) for one in inside.comparisons} == {
        "animals": (-2.5, True),
        "counting": (-3, True),
    }
    assert outside.no_norm["animals"] == "not_covered"
    assert (protocol.name, protocol.spoken[-1]) == ("full", Spoken("You may leave the study at any time."))


def test_a_protocol_cannot_extend_itself(tmp_path):
    (path := tmp_path / "ours.toml").write_text('extends = "ours.toml"')
    with pytest.raises(ProtocolError, match="lead back"):
        load_protocol(path)
