import pytest
from msgspec.structs import replace
from support.answers import spoken
from support.cohorts import STORY, retelling_rows, write_table
from support.stored import new_store

from voxcog.device.protocols.loader import load_protocol
from voxcog.device.records.evidence import Answer, Evidence, Occasion
from voxcog.device.records.person import Person
from voxcog.device.scoring.assess import assess
from voxcog.device.scoring.models import ScoringModels
from voxcog.device.study.labels import LabelError, Labelling
from voxcog.device.study.tables import TableError
from voxcog.export.training.cohort import CohortRow, read_cohort
from voxcog.export.training.stored import stored_answers
from voxcog.tui.cli import main

ROWS = retelling_rows({"control": 8, "ad": 8})


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (ROWS[:-1], "too few people: 8 controls and 7 impaired"),
        (ROWS[:-1] + ROWS[-2:-1], "too few people"),
        (ROWS[:8], "only one class (control)"),
        (ROWS[8:], "only one class (ad)"),
        ([*ROWS, ROWS[0] | {"participant": "CONTROL 0", "label": "ad"}], "control (row 2) and ad (row 18)"),
        ([{"participant": 1, "label": "ad"}], "a column named text or audio"),
    ],
)
def test_the_command_refuses_before_it_writes_anything(tmp_path, capsys, rows, message):
    assert (
        main(["train", str(write_table(tmp_path / "cohort.csv", rows)), "--out", str(tmp_path / "out")]) == 1
    )
    assert message in capsys.readouterr().err
    assert not (tmp_path / "out").exists()


def test_all_problems_are_reported_together_by_row(tmp_path):
    faults = [
        {"age": "old"},
        {"age": 999},
        {"sex": "2"},
        {"text": ""},
        {"text": "gone.cha"},
        {"label": "n/a"},
    ]
    rows = [*(ROWS[0] | {"participant": at} | fault for at, fault in enumerate(faults)), *ROWS]
    with pytest.raises(TableError) as refusal:
        read_cohort(write_table(tmp_path / "cohort.csv", rows))
    causes = [
        "not a number",
        "outside 0 to 130",
        "sex is",
        "neither text nor",
        "no file",
        "label is empty",
    ]
    for number, (line, cause) in enumerate(zip(str(refusal.value).splitlines()[1:], causes, strict=True), 2):
        assert f"row {number}: " in line
        assert cause in line


def test_labels_and_facts_are_read_as_people_type_them(tmp_path):
    rows = [*ROWS, ROWS[0] | {"participant": "x", "label": "Non-AD", "sex": "Female", "age": "71,5"}]
    entry = read_cohort(write_table(tmp_path / "cohort.csv", rows))[-1]
    assert (entry.label, entry.facts["female"], entry.facts["age"], entry.facts["moca"]) == (
        "non_ad",
        1,
        71.5,
        None,
    )


def test_a_cohorts_transcripts_are_read_as_a_score_reads_them(tmp_path):
    (tmp_path / "one.cha").write_text("@G:\tAnimals\n*PAR:\tdog .\n@G:\tStory\n*PAR:\tshe [x 2] left .\n")
    rows = [*ROWS, ROWS[0] | {"text": "one.cha"}, ROWS[0] | {"text": "She left (coughs) it."}]
    entries = read_cohort(write_table(tmp_path / "cohort.csv", rows), subtest=STORY)
    assert [one.transcript.text for one in entries[-2:]] == ["she she left.", "She left it."]


def test_answers_come_from_the_store_by_code(bundle, home, tmp_path):
    retold = Answer(subtest="story", hearing=spoken("she left"), occasion=Occasion(delay_s=4.0))
    person, models = Person(code="P-01", age_years=70), ScoringModels(bundle, "en")
    listed = [CohortRow(2, "p-01", "ad", {"age": None, "moca": 22})]
    with new_store(home, mode="field") as store:
        store.save_result(assess(load_protocol("story"), person, Evidence(answers=(retold,)), models))
        (entry,), topic = stored_answers(tmp_path, listed, store, STORY.topic())
        assert (entry.transcript.text, entry.facts["age"], entry.facts["moca"]) == ("she left", 70, 22)
        assert topic.delay_s == 4
        with pytest.raises(TableError, match="row 2: participant p-01 has no scored answer"):
            stored_answers(tmp_path, listed, store, replace(topic, stimulus="Another story."))


@pytest.mark.parametrize(
    "label", ["HC", "healthy", "Kontrolle", "-99", "Controls", "no dementia", "SCD", "group B"]
)
def test_a_label_that_may_not_mean_impaired_is_asked_about(tmp_path, label):
    table = write_table(tmp_path / "cohort.csv", [*ROWS, ROWS[0] | {"participant": "x", "label": label}])
    with pytest.raises(LabelError, match=f'"{label}". Say so for each, with --control'):
        read_cohort(table)
    assert read_cohort(table, labelling=Labelling(control=[label.upper()]))[-1].label == "control"
    assert len(read_cohort(table, labelling=Labelling(ask=lambda _: "ignore"))) == len(ROWS)


@pytest.mark.parametrize(
    "label", ["dementia ruled out", "dementia-free", "family history of dementia", "MCI?", "control?"]
)
def test_a_diagnosis_that_is_denied_or_doubted_is_asked_about(label):
    cells = ["control", "MCI", label]
    with pytest.raises(LabelError):
        Labelling().meanings(cells)
    assert list(Labelling(ignore=[label]).meanings(cells).values()) == ["control", "mci", ""]


def test_plain_diagnoses_and_a_lone_other_label_are_impaired():
    assert set(
        Labelling().meanings(["control", "aMCI", "Probable AD", "vascular dementia", "Non-AD"]).values()
    ) == {*("control", "amci", "probable_ad", "vascular_dementia", "non_ad")}
    assert Labelling(control=["0"], impaired=["1"]).meanings(["0.0", "1"]) == {"0.0": "control", "1": "1"}
    assert Labelling().meanings(["control", "stroke"])["stroke"] == "stroke"


def test_a_missing_extra_is_named_before_the_table_is_read(capsys, monkeypatch):
    monkeypatch.setattr("voxcog.tui.commands.train.find_spec", lambda name: name != "spacy")
    assert main(["train", "none.csv", "--out", "none", "--all-markers"]) == 1
    assert "--all-markers needs" in capsys.readouterr().err
