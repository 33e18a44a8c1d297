import json
import math
import shutil

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import cohen_kappa_score, roc_auc_score
from support.cohorts import write_table
from support.stored import PASSPHRASE, new_store, unstretched
from support.typed_study import write_study

from voxcog.device import api
from voxcog.device.protocols.loader import load_protocol
from voxcog.device.study.validation.accuracy import Share, auc
from voxcog.device.study.validation.agreement import bland_altman, icc, kappa
from voxcog.device.study.validation.distributions import f_95, t_95

# Two of the four judges of Shrout and Fleiss (1979).
JUDGES = np.array([[9, 8], [6, 2], [8, 8], [7, 6], [10, 9], [6, 7]], float)


@pytest.fixture(scope="module")
def imported(tmp_path_factory):
    root = tmp_path_factory.mktemp("study")
    table, reference = write_study(root / "typed", 44, 16)
    with unstretched(), new_store(root / "home") as store:
        list(api.Import(root / "typed", "brief", naming=api.Naming(table=table), form=1).run(store, root))
    return root, reference


@pytest.fixture
def validate(imported, home, monkeypatch, voxcog, tmp_path, quick_keys):
    shutil.copytree(imported[0] / "home", home)
    monkeypatch.setenv("VOXCOG_PASSPHRASE", PASSPHRASE)

    def run(rows, *options):
        table = write_table(tmp_path / "<i>ours.csv", rows)
        code, out, err = voxcog("validate", table, "--out", tmp_path / "out", "--json", *options)
        return err if code else json.loads(out)

    return run


def test_the_statistics_are_those_of_scipy_and_scikit_learn():
    rng = np.random.default_rng(0)
    ours = rng.integers(0, 6, 40)
    theirs = np.clip(ours + rng.integers(-1, 2, 40), 0, 5)
    scores, ill = np.column_stack([ours, theirs]).astype(float), rng.random(40) < ours / 6
    assert kappa(scores, False).value == pytest.approx(cohen_kappa_score(ours, theirs))
    assert kappa(scores, True).value == pytest.approx(cohen_kappa_score(ours, theirs, weights="quadratic"))
    assert bland_altman(scores)[0].interval == pytest.approx(
        stats.ttest_rel(ours, theirs).confidence_interval()
    )
    assert auc(list(ours[ill]), list(ours[~ill])).value == pytest.approx(roc_auc_score(ill, ours))
    for count in (0, 7, 40):
        wilson = stats.binomtest(count, 40).proportion_ci(method="wilson")
        assert Share.of(at < count for at in range(40)).interval == pytest.approx(wilson)
    for one, other in ((1, 4), (39, 2.7), (9000, 4000.5)):
        assert (f_95(one, other), t_95(other)) == pytest.approx(
            (stats.f.ppf(0.975, one, other), stats.t.ppf(0.975, other))
        )


def test_the_icc_is_pingouins_and_none_where_nothing_varies():
    assert (icc(JUDGES).value, *icc(JUDGES).interval) == pytest.approx((0.64789, -0.06007, 0.93915), abs=1e-4)
    assert icc(np.ones((9, 2))) is kappa(np.ones((9, 2)), False) is None
    assert icc(JUDGES[:, [0, 0]]).value == 1


def test_one_report_has_agreement_and_accuracy_by_group(validate, imported, tmp_path):
    reference = imported[1]
    assert '"HC". Say so for each' in validate(reference)
    found = validate([*reference, reference[0], reference[0] | {"participant": "P999"}], "--control", "HC")
    assert found["left_out"] == {"a further row of the same person": [62], "no screening": [63]}
    animals, recall = (found["scores"][name]["agreement"] for name in ("animals", "address_recall"))
    assert [animals[group]["scored"]["total"] for group in ("everyone", "healthy", "impaired")] == [
        60,
        44,
        16,
    ]
    assert 0.9 < animals["everyone"]["icc"]["value"] < 1
    assert (recall["everyone"]["scored"]["count"], recall["everyone"]["outside_range"]["count"]) == (55, 7)
    overall, outcomes = found["accuracy"]["everyone"]["everyone"], found["outcomes"]
    assert (overall["sensitivity"]["total"], overall["specificity"]["total"]) == (16, 44)
    assert overall["specificity"]["count"] == outcomes["control"]["no_concern_found"]
    assert overall["could_not_tell"]["count"] == sum(one["could_not_tell"] for one in outcomes.values()) > 0
    assert (
        sum(one["sensitivity"]["count"] for one in found["accuracy"]["age"].values())
        == overall["sensitivity"]["count"]
    )
    page = (tmp_path / "out" / "report.html").read_text("utf-8")
    assert ("&lt;i&gt;ours" in page, "<i>" in page, "P001" in page, page.count("<svg")) == (
        True,
        False,
        False,
        3,
    )


def test_local_norms_make_a_protocol_that_scores_by_them(validate, imported, tmp_path, voxcog):
    assert validate(imported[1], "--control", "HC")["norm_files"] == ["brief-local-norms.toml"]
    path = tmp_path / "out" / "brief-local-norms.toml"
    (norm,) = load_protocol(path).local_norms
    assert (norm.score, norm.people, load_protocol(path).subtests) == (
        "animals",
        44,
        load_protocol("brief").subtests,
    )
    assert voxcog("data", "rescore", "--protocol", path)[0] == 0
    with api.open_store(PASSPHRASE) as store:
        z = [row["z"] for row in api.table_rows(store, "subtests") if row["subtest"] == "animals"]
    assert np.mean(z[:44]) == pytest.approx(0, abs=0.01)
    assert np.std(z[:44]) == pytest.approx(math.sqrt(41 / 47), abs=0.01)
    assert np.mean(z[44:]) < -1


def test_staffs_corrections_do_not_flatter_the_agreement(validate, imported, tmp_path, voxcog):
    rows = [{"participant": one["participant"], "animals": one["animals"]} for one in imported[1][:10]]
    rulings = [
        {"participant": one["participant"], "subtest": "animals", "score": one["animals"]} for one in rows
    ]
    assert voxcog("data", "correct", write_table(tmp_path / "rulings.csv", rulings), "--by", "Ada")[0] == 0
    own, reviewed = (
        validate(rows, *more)["scores"]["animals"]["agreement"]["everyone"] for more in ([], ["--reviewed"])
    )
    assert own["same"]["count"] < reviewed["same"]["count"] == 10


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"animals": -99}, 'row 2: animals is "-99". Expected 0 to 77'),
        ({"animal": 5, "animals": None}, "If that is animals"),
        ({"participant": "nobody"}, "No row"),
        ({"animals": None}, "needs a label column"),
    ],
)
def test_a_faulty_table_is_refused_and_nothing_is_written(validate, tmp_path, change, cause):
    row = {"participant": "P001", "animals": 5} | change
    assert cause in validate([{name: cell for name, cell in row.items() if cell}])
    assert not (tmp_path / "out").exists()
