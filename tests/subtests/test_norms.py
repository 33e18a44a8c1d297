import pytest
from msgspec.structs import replace
from support.answers import score_of

from voxcog.device.protocols.loader import load_protocol, load_subtest
from voxcog.device.records.protocol import NormRow
from voxcog.device.records.result import Bounded, Points
from voxcog.device.records.scores import unscored
from voxcog.device.scoring.norms.blessed import blessed_total
from voxcog.device.scoring.norms.lookup import NoNorm
from voxcog.device.scoring.norms.points import site_points

ANSWERS = {
    "year": "2027",
    "month": "March",
    "time": "ten",
    "countdown": " ".join(load_subtest("countdown").expected),
    "months_backward": " ".join(load_subtest("months_backward").expected),
    "address_recall": load_subtest("address_recall").text,
}
ANIMALS = load_subtest("animals")


def scores_with(**answers):
    return [score_of(name, answer) for name, answer in (ANSWERS | answers).items()]


def test_the_short_blessed_weights():
    weights = {name: blessed_total(scores_with(**{name: "I don't know"})).value for name in ANSWERS}
    assert list(weights.values()) == [4, 3, 3, 4, 4, 10]
    assert blessed_total(scores_with()) == Bounded(0, 0, 0)


def test_a_missing_item_leaves_no_total_and_goes_both_ways():
    assert blessed_total(scores_with(year="", month="May")) == Bounded(None, 3, 7)
    assert blessed_total([]) == Bounded(None, 0, 28)


def test_fluency_norms_give_the_published_figures():
    assert fluency_norm(ANIMALS, 70, 12).z(12.1) == pytest.approx(-1)
    assert fluency_norm(replace(ANIMALS, norms="uds3"), 75, 16, True).mean == pytest.approx(20.9, abs=0.05)


@pytest.mark.parametrize(
    ("changes", "age", "schooling", "reason"),
    [
        ({"language": "de"}, 70, 12, "language"),
        ({"limit_s": 30}, 70, 12, "duration"),
        ({}, None, 12, "unknown_person"),
        ({}, 96, 12, "not_covered"),
        ({}, 55, 8, "not_covered"),
        ({"norms": "uds3"}, 30, 12, "not_covered"),
    ],
)
def test_a_norm_is_not_stretched(changes, age, schooling, reason):
    assert fluency_norm(replace(ANIMALS, **changes), age, schooling) == NoNorm(reason)


def test_a_site_table_gives_points_by_age_and_a_total():
    rows = (
        NormRow(subtest="recall", ages=(60, 79), cuts=(7, 9, 11)),
        NormRow(subtest="recall", ages=(80, 99), cuts=(9, 11, 12)),
        NormRow(subtest="description", cuts=(3, 1)),
    )
    protocol = replace(load_protocol("full"), norms=rows)
    scores = [score_of("recall", "key apple bell"), score_of("description", "a house and a tree")]
    assert site_points(protocol, scores, 70, None) == Points({"recall": 2, "description": 1}, 3, 3, 3)
    assert site_points(protocol, scores, 85, None).total == 2
    assert site_points(protocol, scores, 40, None) == Points({"recall": None, "description": 1}, None, 1, 4)
    scores[0] = unscored(load_subtest("recall"), "too_noisy")
    assert site_points(protocol, scores, 70, None) == Points({"recall": None, "description": 1}, None, 1, 4)
