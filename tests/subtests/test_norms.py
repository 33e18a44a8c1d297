from itertools import pairwise

import pytest
from msgspec.structs import replace
from support.answers import score_of

from voxcog.device.protocols.loader import load_protocol, load_subtest
from voxcog.device.records.person import Person
from voxcog.device.records.protocol import NormRow
from voxcog.device.records.result import Bounded, Points
from voxcog.device.records.scores import unscored
from voxcog.device.scoring.norms.blessed import blessed_total
from voxcog.device.scoring.norms.lookup import NoNorm, norm_for
from voxcog.device.scoring.norms.points import site_points

ANSWERS = {
    "year": "2027",
    "month": "March",
    "time": "ten",
    "countdown": " ".join(load_subtest("countdown").expected),
    "months_backward": " ".join(load_subtest("months_backward").expected),
    "address_recall": load_subtest("address_recall").text,
}


def scores_with(**answers):
    return [score_of(name, answer) for name, answer in (ANSWERS | answers).items()]


def test_the_short_blessed_weights():
    weights = {name: blessed_total(scores_with(**{name: "I don't know"})).value for name in ANSWERS}
    assert list(weights.values()) == [4, 3, 3, 4, 4, 10]
    assert blessed_total(scores_with()) == Bounded(0, 0, 0)


def test_a_missing_item_leaves_no_total_and_goes_both_ways():
    assert blessed_total(scores_with(year="", month="May")) == Bounded(None, 3, 7)
    assert blessed_total([]) == Bounded(None, 0, 28)


def norm(key, source, age, schooling, sex=None, language="en"):
    return norm_for(key, source, language, Person(age_years=age, schooling_years=schooling, sex=sex))


def test_tombaugh_gives_its_published_figures_and_stands_in_under_60():
    assert norm("animals", "tombaugh", 70, 12).z(12.1) == pytest.approx(-1)
    assert norm("animals", "nhanes", 59, 12) == norm("animals", "tombaugh", 59, 12)


def test_the_worked_example_of_uds3():
    published = {"animals": 20.9, "vegetables": 15.7, "letter_f": 15.0, "letter_l": 14.2}
    published |= {"span_forward": 8.0, "span_backward": 7.0}
    published |= {"span_forward_longest": 6.5, "span_backward_longest": 5.0}
    means = {key: norm(key, "uds3", 75, 16, "female").mean for key in published}
    assert means == pytest.approx(published, abs=0.06)


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("key", ["words_learning", "words_delayed", "animals"])
def test_nhanes_falls_smoothly_with_age_and_rises_with_schooling(key, language):
    by_age = [norm(key, "nhanes", age, 12, None, language) for age in range(60, 105)]
    by_schooling = [norm(key, "nhanes", 75, years, None, language) for years in range(25, -1, -1)]
    for norms in (by_age, by_schooling):
        assert all(0 <= one.mean - other.mean < 0.2 * one.sd for one, other in pairwise(norms))
        assert norms[0].mean > norms[-1].mean > 0


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        (("animals", "nhanes", 70, 12, None, "de"), "language"),
        (("animals", "tombaugh", 70, 12, None, "es"), "language"),
        (("animals in 30", "nhanes", 70, 12), "duration"),
        (("animals", "nhanes", None, 12), "unknown_person"),
        (("animals", "tombaugh", 96, 12), "not_covered"),
        (("animals", "nhanes", 55, 8), "not_covered"),
        (("words_delayed", "nhanes", 59, 12), "not_covered"),
        (("animals", "uds3", 30, 12), "not_covered"),
    ],
)
def test_a_norm_is_not_stretched(asked, reason):
    assert norm(*asked) == NoNorm(reason)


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
