import shutil

import numpy as np
import pytest
from msgspec.structs import replace
from support.cohorts import STORY

from voxcog.device.languages.normaliser import normalise
from voxcog.device.languages.wording import ENGLISH
from voxcog.device.protocols.loader import load_subtest
from voxcog.device.records.classifications import Topic
from voxcog.device.records.hearing import typed_hearing
from voxcog.device.scoring.classifiers.card import INDEX, PART_PREFIX, ClassifierCard
from voxcog.device.scoring.classifiers.classifiers import Classifiers
from voxcog.device.scoring.classifiers.familiarity import is_same_subtest, topic_difference
from voxcog.device.scoring.explain.lime import lime_weights
from voxcog.device.scoring.explain.person import explain
from voxcog.device.scoring.markers.measure import compute_markers, informativeness, marker_tools
from voxcog.export.simulation.retellings import simulate_retelling
from voxcog.models.bundle import Bundle
from voxcog.models.embedder import Embedder
from voxcog.models.errors import VoxcogError

TOPIC = STORY.topic()
GOOD = typed_hearing(STORY.text)
POOR = typed_hearing("Somebody left the thing. I don't remember what came next. There was something else.")


@pytest.fixture(scope="module")
def markers(bundle):
    tools = marker_tools(bundle, "en", Embedder(bundle, "en"))
    return lambda hearing: compute_markers(hearing, tools, STORY.text)


@pytest.fixture(scope="module")
def classifiers(bundle):
    return Classifiers(bundle, "en", simulated=True)


def with_cards(bundle, change):
    parts = dict(bundle.manifest.parts)
    for part in bundle.parts(PART_PREFIX):
        facts = replace(part.entry.facts, settings=change(part.settings(ClassifierCard)))
        parts[part.name] = replace(part.entry, facts=facts)
    return Classifiers(Bundle(bundle.folder, replace(bundle.manifest, parts=parts)), "en", simulated=True)


def test_both_models_tell_a_full_retelling_from_an_empty_one(classifiers, markers):
    for hearing, impaired in ((GOOD, False), (POOR, True)):
        results = classifiers.classify(TOPIC, hearing, markers(hearing))
        assert [(one.model, one.over_threshold, one.provenance.path) for one in results] == [
            ("trees", impaired, "fast"),
            ("text", impaired, "fast"),
        ]


def test_simulated_classifiers_never_run_on_a_real_person(bundle, markers):
    assert Classifiers(bundle, "en").classify(TOPIC, POOR, markers(POOR)) == ()


def test_a_close_call_goes_to_the_reference(bundle, classifiers, markers):
    careful = with_cards(bundle, lambda card: replace(card, error_logit=100.0))
    for fast, again in zip(
        *(one.classify(TOPIC, POOR, markers(POOR)) for one in (classifiers, careful)), strict=True
    ):
        assert "measured error" in ENGLISH(again.provenance.reason)
        assert again.probability == pytest.approx(fast.probability, abs=0.1)
        assert not again.doubtful


def test_a_decision_that_rounding_could_change_is_the_references(bundle, markers):
    careful = with_cards(bundle, lambda card: replace(card, index_error=0.03 * (card.model == "trees")))
    rng = np.random.default_rng(0)
    for _ in range(50):
        hearing = typed_hearing(simulate_retelling(STORY.units, 0.4, rng))
        found = markers(hearing)
        # As two other CPUs might round it.
        rounded = [found | {INDEX: found[INDEX] + error} for error in (-0.01, 0.01)]
        low, high = (careful.classify(TOPIC, hearing, one)[0] for one in rounded)
        if low.remeasured and high.remeasured:
            break
    reference = informativeness(
        STORY.text, normalise(hearing.text, "en"), "en", Embedder(bundle, "en", "test")
    )
    assert [one.remeasured[INDEX] for one in (low, high)] == pytest.approx([reference] * 2)
    assert (low.probability, low.provenance.path) == (high.probability, "reference")
    assert explain(bundle, low, hearing, rounded[0]) == explain(bundle, high, hearing, rounded[1])


def test_a_failed_self_test_hands_over(bundle, markers):
    def spoil(card):
        return replace(card, self_test=tuple((reading, logit + 1) for reading, logit in card.self_test))

    for result in with_cards(bundle, spoil).classify(TOPIC, POOR, markers(POOR)):
        assert result.over_threshold
        assert "self-test" in ENGLISH(result.provenance.reason)


def test_damage_hands_over_and_then_withholds(bundle, markers, tmp_path):
    part = next(part for part in bundle.parts(PART_PREFIX) if part.name.endswith("trees"))
    folder = shutil.copytree(part.folder, tmp_path / part.folder.name)
    entries = {name: entry for name, entry in bundle.manifest.parts.items() if not name.endswith("text")}
    damaged = Bundle(tmp_path, replace(bundle.manifest, parts=entries))
    (folder / "trees.onnx").write_bytes(b"cut")
    (result,) = Classifiers(damaged, "en", simulated=True).classify(TOPIC, POOR, markers(POOR))
    assert result.over_threshold, result.withheld
    assert "damaged" in ENGLISH(result.provenance.reason)
    (folder / "trees.json").write_bytes(b"cut")
    (result,) = Classifiers(damaged, "en", simulated=True).classify(TOPIC, POOR, markers(POOR))
    assert result.probability is None
    assert "damaged" in ENGLISH(result.withheld)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no words"),
        ("Helen.", "far shorter"),
        (STORY.text * 8, "far longer"),
        (load_subtest("story", form=2).text, "of the answer's words"),
    ],
    ids=["silent", "short", "long", "another story"],
)
def test_an_answer_unlike_the_cohort_gets_no_probability(classifiers, markers, text, reason):
    hearing = typed_hearing(text)
    results = classifiers.classify(TOPIC, hearing, markers(hearing))
    assert [(one.probability, reason in ENGLISH(one.withheld)) for one in results] == [(None, True)] * 2


def test_misheard_words_and_missing_markers_get_no_probability(classifiers, markers):
    misheard = replace(POOR, words=tuple(replace(word, doubtful=True) for word in POOR.words))
    assert all(
        "misheard" in ENGLISH(one.withheld) for one in classifiers.classify(TOPIC, misheard, markers(POOR))
    )
    trees, text = classifiers.classify(TOPIC, POOR, {})
    assert "could not be computed" in ENGLISH(trees.withheld)
    assert text.over_threshold


def test_the_form_and_the_delay_are_pinned():
    trained = Topic("story", STORY.text, delayed=True, delay_s=1200)
    assert not is_same_subtest(trained, TOPIC)
    assert not topic_difference(trained, load_subtest("story_delayed").topic(1000))
    assert "after 20 min" in ENGLISH(topic_difference(trained, load_subtest("story_delayed").topic(180)))
    assert "another story" in ENGLISH(
        topic_difference(trained, load_subtest("story_delayed", form=2).topic(1200))
    )


def test_explanations_point_at_what_is_wrong(bundle, classifiers, markers):
    trees, text = classifiers.classify(TOPIC, POOR, markers(POOR))
    assert explain(bundle, trees, POOR, markers(POOR))[0].weight > 0
    words = explain(bundle, text, POOR, markers(POOR))
    assert words == explain(bundle, text, POOR, markers(POOR))
    assert {one.label: one.word_indexes for one in words}["not"] == (5,)
    with pytest.raises(VoxcogError, match="no longer"):
        explain(bundle, replace(text, fingerprint="another"), POOR, markers(POOR))


def test_lime_agrees_with_the_lime_package():
    from lime.lime_text import LimeTextExplainer

    def probabilities(texts):
        logits = [2 * ("thing" in text.split()) - 3 * ("helen" in text.split()) for text in texts]
        return 1 / (1 + np.exp(-np.array(logits)))

    text = "helen left the thing under the seat of her train"
    theirs = LimeTextExplainer(random_state=0).explain_instance(
        text, lambda texts: np.stack([1 - probabilities(texts), probabilities(texts)], 1), num_samples=2000
    )
    assert lime_weights(text.split(), probabilities) == pytest.approx(dict(theirs.as_list()), abs=0.02)
