import pytest
from support.cohorts import write_table

from voxcog.device.protocols.loader import load_protocol
from voxcog.device.scoring.estimates.card import TotalScale
from voxcog.device.study.tables import TableError
from voxcog.export.estimates.table import read_rated

FULL = load_protocol("full")


@pytest.fixture
def rows(tmp_path):
    (tmp_path / "visit").mkdir()
    (tmp_path / "visit" / "Recall.wav").touch()
    return [
        {
            "participant": f"p{at:02}",
            "recordings": "visit",
            "form": "",
            "expert_recall": 2.5,
            "expert_total": at % 15,
        }
        for at in range(30)
    ]


def read(folder, rows, cuts=(5, 9)):
    return read_rated(write_table(folder / "cohort.csv", rows), FULL, cuts)


def test_a_spreadsheets_table_reads_as_a_clean_one(tmp_path, rows):
    rows[3] |= {"form": 2, "expert_recall": "NA"}
    clean = read(tmp_path, rows)
    lines = [";".join(map(str, row.values())).replace(".", ",") for row in reversed(rows)]
    header = "\ufeffClinic\n\nParticipant ID;Recordings;Form;Expert Recall;EXPERT-TOTAL\n"
    (tmp_path / "saved.csv").write_text(header + "\n".join(lines), "utf-8")
    saved = read_rated(tmp_path / "saved.csv", FULL, (5, 9))
    for cohort in (clean, saved):
        facts = [(one.protocol.form, one.scores, one.total) for one in cohort.people[2:4]]
        assert facts == [(1, {"recall": 2.5}, 2), (2, {}, 3)]


def test_every_faulty_row_is_named_at_once(tmp_path, rows):
    faults = [
        {"expert_recall": 13},
        {"expert_total": "high"},
        {"recordings": "lost"},
        {"form": 9},
        {"participant": "P09"},
    ]
    for row, fault in zip(rows, faults, strict=False):
        row |= fault
    with pytest.raises(TableError) as refusal:
        read(tmp_path, rows)
    for message in (
        "row 2: expert_recall is 13",
        "not a number",
        "not a folder",
        "form is 9",
        "in row 6 too",
    ):
        assert message in str(refusal.value)


def test_a_misspelt_column_and_a_small_cohort_are_refused(tmp_path, rows):
    with pytest.raises(TableError, match="expert_recal is no verbal subtest"):
        read(tmp_path, [row | {"expert_recal": 1} for row in rows])
    with pytest.raises(TableError, match="29 people have a total"):
        read(tmp_path, rows[1:])


def test_totals_on_another_scale_need_their_own_cuts(tmp_path, rows):
    rows = [row | {"expert_total": 30 - row["expert_total"]} for row in rows]
    with pytest.raises(TableError, match="--total-cuts"):
        read(tmp_path, rows)
    scale = read(tmp_path, rows, cuts=(25, 20)).scale
    assert [scale.severity(total) for total in (30, 26, 25, 21, 20)] == [0, 0, 1, 1, 2]
    assert scale.groups((24, 28)) == ("no_impairment", "mci")


def test_an_estimate_belongs_to_the_group_of_its_nearest_whole_total():
    assert [TotalScale((5, 9), (0, 27)).severity(total) for total in (4.4, 4.6, 8.4, 8.6)] == [0, 1, 1, 2]
