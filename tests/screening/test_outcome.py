import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from support.screenings import PERSON

from voxcog.device.languages.wording import ENGLISH, Wording
from voxcog.device.protocols.loader import load_protocol
from voxcog.device.records.classifications import Classification, Cohort
from voxcog.device.records.evidence import Evidence
from voxcog.device.records.result import Result, ScoredAnswer
from voxcog.device.records.scores import scored, unscored
from voxcog.device.reports.outcome import word_outcome
from voxcog.device.scoring.comparing import compare_with_norms
from voxcog.device.scoring.measures import measures_of
from voxcog.device.scoring.outcome import decide
from voxcog.models.messages import message

PROTOCOLS = {name: load_protocol(name) for name in ("classic", "story")} | {
    "de": load_protocol("classic", "de")
}
GOOD = {"practice": 3, "story": 9, "story_delayed": 8, "animals": 17}
ORDER = ["no_concern_found", "worth_a_follow_up", "see_a_clinician"]


def result_of(protocol="classic", person=PERSON, classifier=None, **scores):
    """A score is a number, a pair of ends, or a status."""
    answers = []
    for subtest in PROTOCOLS[protocol].subtests:
        value = scores.get(subtest.name, GOOD.get(subtest.name, 0))
        ends = value if isinstance(value, tuple) else (value,)
        score = (
            unscored(subtest, value)
            if isinstance(value, str)
            else scored(subtest, ends[0], ends, heard=(), items=())
        )
        classifiers = (classifier,) if classifier and subtest.name == "story" else ()
        answers.append(ScoredAnswer(score=score, measures_status=score.status, classifiers=classifiers))
    comparisons, no_norm = compare_with_norms(
        PROTOCOLS[protocol], person, measures_of(PROTOCOLS[protocol], answers)
    )
    return Result(
        protocol=PROTOCOLS[protocol],
        person=person,
        evidence=Evidence(),
        answers=tuple(answers),
        outcome=decide(PROTOCOLS[protocol], answers, comparisons, (), None),
        comparisons=comparisons,
        no_norm=no_norm,
        version="",
        bundle_fingerprint="",
    )


def level(*arguments, **scores):
    return result_of(*arguments, **scores).outcome.level


def classifier(probability, simulated=False, **changes):
    cohort = Cohort("site", 100, 0.4, simulated)
    facts = {"name": "trees", "question": "impaired", "model": "trees", "threshold": 0.5, "cohort": cohort}
    return Classification(probability=probability, **facts | changes)


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ({}, "no_concern_found"),
        ({"year": 1}, "worth_a_follow_up"),
        ({"countdown": 2}, "no_concern_found"),
        ({"month": 1, "countdown": 1}, "worth_a_follow_up"),
        ({"time": 1, "address_recall": 3}, "worth_a_follow_up"),
        ({"address_recall": 5}, "see_a_clinician"),
        ({"animals": 10}, "no_concern_found"),
        ({"animals": 9}, "worth_a_follow_up"),
        ({"story_delayed": 0}, "worth_a_follow_up"),
        ({"story": 3, "story_delayed": 3}, "no_concern_found"),
        ({"story": 2, "story_delayed": 3}, "worth_a_follow_up"),
        ({"story": 8, "story_delayed": 4}, "no_concern_found"),
        ({"story": 9, "story_delayed": 4}, "worth_a_follow_up"),
        ({"story": 2, "story_delayed": 1}, "worth_a_follow_up"),
        ({"story_delayed": 2, "countdown": 2}, "worth_a_follow_up"),
        ({"story_delayed": 2, "month": 1, "countdown": 1}, "see_a_clinician"),
        ({"story_delayed": 2, "animals": 9}, "see_a_clinician"),
        ({"story_delayed": 2, "year": 1}, "see_a_clinician"),
        ({"animals": 3, "year": 1, "month": 1}, "worth_a_follow_up"),
        ({"animals": 3, "story": 0, "address_recall": 5}, "see_a_clinician"),
    ],
)
def test_the_band_and_what_raises_it(scores, expected):
    assert level(**scores) == expected


@pytest.mark.parametrize(
    ("scores", "expected", "undecided"),
    [
        ({"month": "too_noisy"}, "no_concern_found", ()),
        ({"month": "too_noisy", "countdown": 1}, "could_not_tell", ("month",)),
        ({"year": "too_noisy"}, "could_not_tell", ("year",)),
        ({"address_recall": "could_not_hear"}, "could_not_tell", ("address_recall",)),
        ({"address_recall": (2, 3), "animals": (16, 18)}, "could_not_tell", ("address_recall",)),
        ({"address_recall": (2, 3), "animals": 5}, "worth_a_follow_up", ()),
        ({"address_recall": 5, "story": "no_response"}, "see_a_clinician", ()),
        ({"address_recall": (4, 5), "animals": (9, 10)}, "worth_a_follow_up", ("address_recall",)),
        ({"animals": "equipment_fault"}, "could_not_tell", ("animals",)),
        ({"story": "could_not_hear"}, "could_not_tell", ("story",)),
        ({"story": (2, 3)}, "could_not_tell", ("story",)),
    ],
)
def test_missing_and_doubtful_items_go_both_ways(scores, expected, undecided):
    outcome = result_of(**scores).outcome
    assert (outcome.level, outcome.undecided) == (expected, undecided)


def test_a_norm_counts_only_where_it_covers_the_person():
    assert level(person=replace(PERSON, age_years=None), animals=8) == "no_concern_found"
    german = result_of("de", animals=8)
    assert (german.outcome.level, german.comparisons) == ("no_concern_found", ())
    assert "no norm for this language" in " ".join(word_outcome(german, ENGLISH).basis)


def test_among_several_normed_scores_it_takes_two_standard_deviations(monkeypatch):
    classic = PROTOCOLS["classic"]
    again = replace(classic.subtest("animals"), name="again")
    monkeypatch.setitem(PROTOCOLS, "twice", replace(classic, subtests=(*classic.subtests, again)))
    younger = replace(PERSON, age_years=50, schooling_years=16)  # Mean 21.9, SD 5.4
    assert level(person=younger, animals=13) == "worth_a_follow_up"
    assert level("twice", younger, animals=13, again=20) == "no_concern_found"
    assert level("twice", younger, animals=11, again=20) == "worth_a_follow_up"


def test_without_the_rule_or_a_sites_classifier_there_is_no_all_clear():
    assert level("story") == "could_not_tell"
    assert level("story", story=0) == "worth_a_follow_up"
    assert level("story", classifier=classifier(0.1)) == "no_concern_found"
    assert level("story", classifier=classifier(0.1, simulated=True)) == "could_not_tell"
    assert level("story", classifier=classifier(None, withheld=message("withheld-age"))) == "could_not_tell"
    assert level("story", classifier=classifier(0.1, question="cause")) == "could_not_tell"


def test_a_classifier_raises_and_never_lowers():
    assert level(classifier=classifier(0.9)) == "worth_a_follow_up"
    assert level(classifier=classifier(0.9, simulated=True)) == "no_concern_found"
    assert level(classifier=classifier(0.49, doubtful=True)) == "could_not_tell"
    assert level(classifier=classifier(0.0), address_recall=5) == "see_a_clinician"


@given(st.data())
def test_hiding_scores_never_gives_another_outcome(data):
    truth = {
        subtest.name: data.draw(st.integers(0, min(int(subtest.scale.most), 20)))
        for subtest in PROTOCOLS["classic"].subtests
    }
    hidden = dict.fromkeys(data.draw(st.sets(st.sampled_from(list(truth)), max_size=3)), "too_noisy")
    true_level, outcome = level(**truth), result_of(**truth | hidden).outcome
    assert outcome.level in (true_level, "could_not_tell") or outcome.at_least
    assert ORDER.index(outcome.best) <= ORDER.index(true_level) <= ORDER.index(outcome.worst)
    assert bool(outcome.undecided) == (outcome.best != outcome.worst)


@pytest.mark.parametrize(("language", "emergency"), [("en", "emergency"), ("de", "Notfall")])
@pytest.mark.parametrize(
    "scores", [{}, {"animals": 5, "story": 0}, {"address_recall": 5}, {"story": "declined"}]
)
def test_every_outcome_has_its_basis_next_step_and_cautions(language, emergency, scores):
    wording = word_outcome(result_of(classifier=classifier(0.37), **scores), Wording(language))
    assert all((wording.headline, wording.next_step, len(wording.basis) >= 2))
    assert emergency in " ".join(wording.cautions)
    assert "37" not in repr(wording)


def test_could_not_tell_names_what_is_missing():
    wording = word_outcome(result_of(address_recall="too_noisy"), Wording("en"))
    assert "0 to 10 of 28" in wording.basis[0]
    assert wording.basis[-1].endswith("Recalling the name and address.")
    assert wording.warnings == ("Too noisy: Recalling the name and address.",)
    assert "in person" in wording.next_step
