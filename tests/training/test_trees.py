import numpy as np
import pytest
import xgboost
from msgspec.structs import replace
from support.cohorts import TINY, marker_examples

from voxcog.device.scoring.explain.shap import shap_values
from voxcog.export.parts import ParityError
from voxcog.export.training import tree_export
from voxcog.export.training.effort import TreeSetting
from voxcog.export.training.tree_export import write_trees
from voxcog.export.training.trees import boost, fit_trees
from voxcog.models.trees import ReferenceTrees

DEEP = TreeSetting(4, 0.3, 0.7)


def with_gaps(examples):
    rng = np.random.default_rng(0)
    return [
        replace(
            one, values={name: None if rng.random() < 0.3 else value for name, value in one.values.items()}
        )
        for one in examples
    ]


COHORTS = {
    "missing values": with_gaps(marker_examples(80, effects={"planted": 1})),
    "unbalanced": marker_examples(100, positive_share=0.08, effects={"planted": 2}),
    "values on a split": [
        replace(one, values={name: round(value) for name, value in one.values.items()})
        for one in marker_examples(80, effects={"planted": 1})
    ],
    "leaf-only": [replace(one, values={"same": 1.0}) for one in marker_examples(20, positive_share=0.3)],
}


@pytest.mark.parametrize("cohort", COHORTS)
def test_both_paths_and_shap_match_xgboost(cohort, tmp_path):
    examples = COHORTS[cohort]
    trees = boost(examples, list(examples[0].values), DEEP, 20)
    rows = trees.rows(examples)
    assert max(write_trees(trees, rows, tmp_path).values()) < 1e-5
    reference = ReferenceTrees((tmp_path / "trees.json").read_bytes())
    assert (cohort == "leaf-only") == all(len(tree.left_children) == 1 for tree in reference.trees)
    expected = trees.booster.predict(xgboost.DMatrix(rows[:4]), pred_contribs=True)[:, :-1]
    np.testing.assert_allclose([shap_values(reference, row) for row in rows[:4]], expected, atol=1e-4)


def test_a_converter_that_misplaces_values_on_a_split_is_refused(tmp_path, monkeypatch):
    def convert(*arguments, **options):
        graph = original(*arguments, **options)
        (modes,) = (one for one in graph.graph.node[0].attribute if one.name == "nodes_modes")
        modes.strings[:] = [mode.replace(b"BRANCH_LT", b"BRANCH_LEQ") for mode in modes.strings]
        return graph

    original = tree_export.convert_xgboost
    monkeypatch.setattr(tree_export, "convert_xgboost", convert)
    examples = marker_examples(40, effects={"planted": 1})
    trees = boost(examples, ["planted"], DEEP, 5)
    with pytest.raises(ParityError):
        write_trees(trees, trees.rows(examples), tmp_path)


def test_selection_recovers_the_planted_markers():
    examples = marker_examples(
        188, positive_share=120 / 188, effects={"strong": -1.3, "weak": 0.9}, noise_markers=10
    )
    assert fit_trees(examples, list(examples[0].values), TINY).markers == ("strong", "weak")


def test_of_very_many_markers_the_telling_ones_are_tried(monkeypatch):
    monkeypatch.setattr("voxcog.export.training.trees.MOST_CANDIDATES", 4)
    examples = with_gaps(marker_examples(200, effects={"up": 2, "down": -2}, noise_markers=50))
    assert set(fit_trees(examples, list(examples[0].values), TINY).markers) == {"up", "down"}
