"""What an analyst gets out, and the corrections that go back in."""

import csv
import json

import pytest
from fhirclient.models.bundle import Bundle as R4Bundle
from support.cohorts import write_table
from support.stored import PASSPHRASE, new_store
from support.typed_study import answers

from voxcog.device import api
from voxcog.device.protocols.loader import load_protocol
from voxcog.device.records.evidence import Evidence
from voxcog.device.records.person import Person
from voxcog.device.scoring.assess import assess
from voxcog.device.scoring.models import ScoringModels
from voxcog.models.bundle import Bundle, Manifest

CODE = "O'Neil+1"


@pytest.fixture
def study(store, voxcog, tmp_path):
    """One visit, with a table. It gives an export's rows by table."""
    (folder := tmp_path / "typed").mkdir()
    for name, text in (answers(animals=3) | {"animals": "dog, cat, Wilhelmina, dog"}).items():
        (folder / f"{CODE}_{name}.txt").write_text(text)
    row = {
        "participant": CODE,
        "date": "2026-03-10 14:10",
        "Rater": "Ada",
        "consent": "paper v2",
        "device": "R7",
    }
    row |= {"MoCA": "-9", "outcome": "=A1", "Surname": "Quirk"}

    def load(**changes):
        table = write_table(tmp_path / "people.csv", [row | changes])
        return voxcog("import", folder, "--protocol", "brief", "--form", 1, "--table", table)

    def export(*options):
        out = tmp_path / f"out{len(list(tmp_path.iterdir()))}"
        assert voxcog("data", "export", out, *options)[0] == 0
        tables = {
            path.stem: list(csv.DictReader(path.read_text("utf-8").splitlines()))
            for path in out.glob("*.csv")
        }
        return tables | {path.stem: json.loads(path.read_text()) for path in out.glob("*.json")}

    assert load()[0] == 0
    export.load = load
    return export


@pytest.fixture
def correct(voxcog, tmp_path):
    def run(*rows, options=("--by", "Bo")):
        blank = dict.fromkeys(("score", "item", "credited", "heard", "said", "undoes"), "")
        table = write_table(
            tmp_path / "corrections.csv", [{"participant": CODE, **blank, **row} for row in rows]
        )
        return voxcog("data", "correct", table, *options)

    return run


def test_a_tables_other_columns_pass_through_and_can_be_mended(study):
    (row,) = study()["screenings"]
    assert (row["device"], row["examiner"], row["consent"], row["moca"]) == ("R7", "Ada", "paper v2", "-9")
    assert (row["table_outcome"], "surname" in row) == ("'=A1", False)
    assert "rescored" in study.load(MoCA="24")[2]
    (row,) = study("--names")["screenings"]
    assert (row["moca"], row["surname"]) == ("24", "Quirk")
    assert "already imported" in study.load(MoCA="24")[2]


def test_a_refused_files_speakers_and_a_caregiver_go_out_only_as_names(study, tmp_path):
    (tmp_path / "typed" / f"{CODE}_practice.txt").write_text("Jo: Say apple.\nMrs Quirk: Apple.")
    study.load(Caregiver="Bob Quirk")
    formats = ("--format", "csv", "--format", "fhir", "--format", "redcap")
    assert "Quirk" not in str(study(*formats))
    assert "Mrs Quirk" in str(study(*formats, "--names"))


@pytest.mark.parametrize("said", ["n/a", "dog [inaudible]", "cat (dog barking)"])
def test_a_note_is_not_taken_for_what_was_said(study, correct, said):
    code, _, err = correct({"subtest": "animals", "said": said})
    assert (code, "only spoken words" in err) == (1, True)


def test_items_hold_what_was_said_only_when_asked_for(study):
    plain, full = (
        [row for row in study(*more)["items"] if row["subtest"] == "animals"]
        for more in ([], ["--transcripts"])
    )
    assert [(row["item"], row["credited"]) for row in plain] == [
        ("dog", "1"),
        ("cat", "1"),
        ("", "0"),
        ("dog", "0"),
    ]
    assert full[2]["item"].casefold() == "wilhelmina"


def test_a_table_of_corrections_is_made_once_and_logged(study, correct, store):
    rows = (
        {"subtest": "Animals", "heard": "wilhelmina", "said": "wildebeest,"},
        {"subtest": "address_recall", "item": "boston", "credited": "no"},
        {"subtest": "time", "score": "could not hear"},
    )
    assert "Would make 3" in correct(*rows, options=("--by", "Bo", "--dry-run"))[1]
    assert ("Made 3" in correct(*rows)[1], "Made 0" in correct(*rows)[1]) == (True, True)
    tables = study()
    scores = {row["subtest"]: row["score"] or row["status"] for row in tables["subtests"]}
    assert (scores["animals"], scores["address_recall"], scores["time"]) == ("3", "1", "could_not_hear")
    assert [(row["kind"], row["by"]) for row in tables["corrections"]] == [
        ("credit", "Bo"),
        ("rewording", "Bo"),
        ("ruling", "Bo"),
    ]
    assert correct({"subtest": "time", "undoes": tables["corrections"][2]["correction"]})[0] == 0
    assert [row["status"] for row in study()["corrections"]] == ["standing", "standing", "undone", "standing"]
    assert len(store.revisions(store.entries()[0].id)) == 3


def test_one_bad_row_stops_them_all(study, correct, store):
    bad = (
        {"subtest": "year", "score": 2},
        {"subtest": "animals", "heard": "dog", "said": "hog"},
        {"subtest": "story", "score": 1},
    )
    code, _, err = correct({"subtest": "year", "score": 1}, *bad)
    assert (code, [line.split(":")[0].strip() for line in err.splitlines()[1:]]) == (
        1,
        ["row 3", "row 4", "row 5"],
    )
    assert not store.result(store.entries()[0].id).corrections


def test_redcap_gets_a_name_that_it_takes_and_the_measures(study):
    tables = study("--format", "redcap")
    (row,), names = (
        tables["redcap_data"],
        [entry["Variable / Field Name"] for entry in tables["redcap_dictionary"]],
    )
    assert (row["record_id"][:8], row["vx_participant"], row["vx_t_moca"]) == ("O_Neil_1", CODE, "-9")
    assert any(name.startswith("vx_animals_m_") for name in names)
    assert set(names) < set(row)


def test_fhir_has_the_blessed_total_and_keeps_two_studies_apart(study, tmp_path):
    def patient(*options):
        R4Bundle(bundle := study("--format", "fhir", *options)["fhir_bundle"], strict=True)
        resources = [entry["resource"] for entry in bundle["entry"]]
        (total,) = (one for one in resources if "72173-8" in json.dumps(one))
        assert (total["valueQuantity"]["value"], total["subject"]["reference"][9:]) == (0, resources[0]["id"])
        return resources[0]["id"], resources[0]["identifier"][0]["system"]

    own, again, named = patient(), patient(), patient("--fhir-system", "https://example.org/a")
    assert (own == again, own[0] == named[0], named[1]) == (True, False, "https://example.org/a")
    with new_store(tmp_path / "other") as other:
        assert other.study_id not in own[1].replace("-", "")


def test_the_api_takes_paths_as_text_and_names_an_unknown_table(study, home, tmp_path):
    with api.open_store(PASSPHRASE, str(home)) as store:
        job = api.Import(
            str(tmp_path / "typed"), "brief", naming=api.Naming(table=str(tmp_path / "people.csv"))
        )
        assert {report.status for report in job.run(store, str(tmp_path))} == {"already_imported"}
        api.export_data(store, str(tmp_path / "results"), "csv")
        assert (tmp_path / "results" / "items.csv").exists()
        with pytest.raises(api.VoxcogError, match="The tables are screenings"):
            api.table_rows(store, "scores")


def test_the_codebook_is_in_english_and_gives_a_questionnaires_coding(store, tmp_path):
    for code, language in (("A", "de"), ("B", "en"), ("C", "de")):
        models = ScoringModels(Bundle(tmp_path, Manifest()), language)
        store.save_result(assess(load_protocol("standard", language), Person(code=code), Evidence(), models))
    api.export_data(store, tmp_path / "out", ["csv", "redcap"])
    for name in ("codebook.csv", "redcap_dictionary.csv"):
        text = (tmp_path / "out" / name).read_text("utf-8")
        assert ("Animals in one minute" in text, "Tiere" in text, "(sum of 2 items: 0 = " in text) == (
            True,
            False,
            True,
        )
