"""Nothing about the people on whom a model is judged may reach that model."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from support.cohorts import TINY, marker_examples, write_tiny_roberta

from voxcog.device.records.classifications import Topic
from voxcog.device.scoring.markers.dictionary import Dictionary
from voxcog.device.study.validation.accuracy import auc_interval
from voxcog.export.cache import Cache
from voxcog.export.training import trees
from voxcog.export.training.baselines import baselines
from voxcog.export.training.chance import chance_test, people_of
from voxcog.export.training.effort import TextSetting
from voxcog.export.training.evaluation import Predictions, calibrate
from voxcog.export.training.examples import Example, folds, hold_out
from voxcog.export.training.selection import choose
from voxcog.export.training.study import Study
from voxcog.export.training.text import search, teacher
from voxcog.export.training.text.augment import Synonyms
from voxcog.export.training.text.network import Pretrained
from voxcog.export.training.tree_study import study_trees

WORDS = [f"word{letter}" for letter in "abcdefghijklmnopqrst"]


def study_of(examples, folder, effort=TINY):
    return Study("impaired", *hold_out(examples), "en", Topic(), "test", True, effort, Cache(folder))


def people(examples):
    return {one.participant for one in examples}


def with_repeats_and_copies(examples):
    """Each person answers twice, and each answer has a noisy copy. Every text ends in its speaker's name."""
    rng = np.random.default_rng(0)

    def retold(one):
        return replace(one, text=" ".join([*rng.choice(WORDS, 8), one.participant]))

    return [replace(retold(one), noisy_copies=(retold(one),)) for one in examples for _ in range(2)]


@given(controls=st.integers(2, 30), patients=st.integers(2, 30), count=st.integers(2, 10))
def test_folds_keep_people_whole_and_classes_even(controls, patients, count):
    examples = (
        marker_examples(controls + patients, (patients - 0.5) / (controls + patients), noise_markers=0) * 2
    )
    splits = folds(examples, count)
    assert len(splits) == min(count, controls, patients)
    assert sorted(one.participant for _, test in splits for one in test) == sorted(
        one.participant for one in examples
    )
    assert not any(people(training) & people(test) for training, test in splits)
    positives = [sum(one.positive for one in test) // 2 for _, test in splits]
    assert 0 <= max(positives) - 1 <= min(positives)
    assert [people(test) for _, test in folds(examples[::-1], count)] == [people(test) for _, test in splits]


def test_no_tree_is_fitted_selected_or_tuned_on_its_test_fold(tmp_path, monkeypatch):
    study = study_of(with_repeats_and_copies(marker_examples(32)), tmp_path)
    seen, boost = [], trees.boost
    monkeypatch.setattr(
        trees, "boost", lambda examples, *rest: seen.extend(examples) or boost(examples, *rest)
    )

    def fit(training):
        seen.clear()
        fitted = trees.fit_trees(training, ["noise 0", "noise 1"], TINY)

        def score(test):
            assert people(seen) == people(study.training) - people(test)
            return fitted(test)

        return score

    assert len(study.cross_validate("trees", fit).people) == len(people(study.training)) == 24


def test_a_marker_that_works_only_in_one_fold_is_not_selected_for_it(tmp_path):
    study = study_of(marker_examples(80, effects={"planted": 0.8}), tmp_path)
    training, test = folds(study.training, 2)[0]

    def give_away(one):
        return replace(one, values=one.values | {"give-away": float(one.positive and one in test)})

    names = ["give-away", "planted"]
    assert "give-away" in trees.fit_trees([*map(give_away, study.training)], names, TINY).markers
    assert "give-away" not in trees.fit_trees([*map(give_away, training)], names, TINY).markers


def test_no_text_or_augmented_copy_crosses_a_fold(tmp_path, monkeypatch):
    examples = with_repeats_and_copies(marker_examples(24))
    effort = replace(TINY, tuned_layers=None, text_grid=(TextSetting(1e-5, 8), TextSetting(3e-5, 16)))
    study = study_of(examples, tmp_path, effort)
    pretrained = Pretrained(write_tiny_roberta(tmp_path / "model", [*WORDS, *people(examples)]), None)
    synonyms = Synonyms(pretrained, Dictionary(dict.fromkeys(WORDS, 4.0)), "en")
    read, fits, states = [], [], pretrained.states
    monkeypatch.setattr(pretrained, "states", lambda texts: read.extend(texts) or states(texts))

    def fit_teacher(*arguments):
        read.clear()
        fitted = teacher.fit_teacher(*arguments)
        fits.append(set(read))
        return fitted

    monkeypatch.setattr(search, "fit_teacher", fit_teacher)
    search.search(study, pretrained, synonyms)
    tests = [test for _, test in folds(study.training, 2) for _ in effort.text_grid]
    for texts, test in zip(fits, tests, strict=True):
        assert {text.split()[-1] for text in texts} == people(study.training) - people(test)
        assert len(texts) > 2 * (len(study.training) - len(test))  # Originals, noisy copies and synonyms.


def test_selection_among_many_useless_markers_stays_at_chance(tmp_path):
    examples = marker_examples(60, noise_markers=25)
    finding = study_trees(study_of(examples, tmp_path), list(examples[0].values))
    assert finding.cv_auc_interval[0] < 0.5 < finding.cv_auc_interval[1]


def test_the_non_speech_baseline_exposes_rooms_that_differ(tmp_path):
    study = study_of(marker_examples(40, effects={"room_0": 3}), tmp_path)
    assert study.cross_validate("rooms", dict(baselines(study.training))["non_speech"]).auc > 0.9


def test_a_perfect_split_of_few_people_keeps_a_wide_interval():
    assert auc_interval(1.0, 3, 3)[0] < 0.6
    assert auc_interval(0.8, 500, 500) == pytest.approx((0.77, 0.826), abs=0.003)


def test_calibration_undoes_overconfidence_and_puts_the_threshold_at_the_prevalence():
    rng = np.random.default_rng(0)
    true_logits = rng.normal(-1, 1.5, 4000)
    labels = rng.random(4000) < 1 / (1 + np.exp(-true_logits))
    examples = (Example(str(at), "", "", positive=bool(label)) for at, label in enumerate(labels))
    calibration = calibrate(Predictions.of(zip(examples, 4 * true_logits + 2, strict=True)))
    assert (calibration.slope, calibration.intercept) == pytest.approx((0.25, -0.5), abs=0.08)
    assert calibration.threshold == pytest.approx(labels.mean())


def test_the_best_of_a_thousand_useless_markers_is_told_from_a_real_one():
    def tested(examples):
        return chance_test(people_of(examples), list(examples[0].values))

    useless = [tested(marker_examples(16, noise_markers=1000, seed=seed)) for seed in range(4)]
    assert not any(one.beats_chance for one in useless)
    assert min(one.chance_auc for one in useless) > 0.9
    assert tested(marker_examples(60, effects={"planted": 2}, noise_markers=30)).beats_chance


def test_the_bag_of_words_stays_unless_another_is_clearly_better():
    examples = marker_examples(60, effects={"words": 1, "strong": 3})
    named = {"bag_of_words": "words", "blend": "words", "xgboost": "strong"}
    scored = {name: Predictions.of((one, one.values[key]) for one in examples) for name, key in named.items()}
    scored["blend"].logits[scored["blend"].logits.argmin()] += 0.5
    assert choose(scored) == "xgboost"
    del scored["xgboost"]
    assert choose(scored) == "bag_of_words"


def test_a_withheld_patient_is_not_detected(tmp_path):
    study = study_of(marker_examples(32, effects={"planted": 9}), tmp_path)
    out_of_fold = Predictions.of((one, one.values["planted"]) for one in study.training)
    card = study.card("trees", calibrate(out_of_fold))
    study.holdout[0] = replace(study.holdout[0], text="word " * 9)
    finding = study.judge(out_of_fold, np.array([one.values["planted"] for one in study.holdout]), card)
    assert (str(finding.counts.detected), finding.sensitivity) == ("3/4, 75% (30–95)", 0.75)
    assert (finding.counts.withheld.count, finding.specificity) == (1, 1)
