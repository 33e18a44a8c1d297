import pytest
from support.routes import AT, by_files, from_folder, gist, imported, printed, write_visit
from support.screenings import FAULTLESS, ends, findings
from support.scripted_person import quiet
from support.stored import new_store

from voxcog.device import api
from voxcog.device.reports.describe import full_report

GIVES_UP = "I don't know."


@pytest.mark.parametrize(
    ("answers", "level"),
    [
        ({"address_learning": quiet(5)}, "could_not_tell"),
        ({"address_learning": ""}, "could_not_tell"),
        ({"practice": GIVES_UP}, "could_not_tell"),
        ({"practice": None, "address_learning": GIVES_UP}, "could_not_tell"),
        ({"address_learning": GIVES_UP}, "see_a_clinician"),
        ({"address_learning": None}, "see_a_clinician"),
    ],
    ids=["silent", "empty", "failed practice", "no practice", "passed practice", "left out"],
)
def test_an_address_that_was_never_learnt(bundle, tmp_path, answers, level):
    assert by_files(bundle, tmp_path, address_recall=GIVES_UP, **answers).outcome.level == level


@pytest.mark.parametrize(
    "date", [AT, "14.03.2027 10:30:00", "2027-03-14T10:30+09:00", "14 Mar 2027 10:30 AM"]
)
def test_an_import_keeps_the_time_of_day(bundle, tmp_path, date):
    result = imported(bundle, tmp_path, at=date, countdown=FAULTLESS["countdown"].replace("15 ", ""))
    assert (result.outcome.level, result.outcome.blessed.value) == ("no_concern_found", 2)
    assert full_report(result, "en").facts.startswith(f"{AT} ·")


def test_a_date_alone_is_not_midnight(bundle, tmp_path):
    result = imported(bundle, tmp_path, at="2027-04-01")
    assert (ends(result, "month"), ends(result, "time")) == ((1, 1), (0, 1))
    assert full_report(result, "en").facts.startswith("2027-04-01 ·")


def test_files_that_join_their_visit_later_give_the_result_of_all_at_once(bundle, tmp_path, home):
    answers = {"address_learning": "", "address_recall": GIVES_UP, "animals": "dog, cat"}
    folder, table = tmp_path / "study", tmp_path / "people.csv"
    table.write_text(f"participant,date,age,schooling\nP1,{AT},72,11")
    with new_store(home) as store:
        for held_back in ({"address_learning": None, "animals": None}, {}):
            write_visit(folder, prefix="P1_", **answers | held_back)
            list(api.Import(folder, "brief", naming=api.Naming(table=table)).run(store, bundle.folder))
        assert gist(store.result(store.entries()[0].id)) == gist(from_folder(bundle, tmp_path, **answers))


def test_people_who_say_the_same_are_not_copies_and_transcripts_need_no_bundle(tmp_path, home):
    for code in ("P1", "P2"):
        write_visit(tmp_path / "study", prefix=f"{code}_")
    with new_store(home) as store:
        job = api.Import(tmp_path / "study", "brief")
        assert len([one for one in job.run(store) if one.score is not None]) == 18
        assert {one.status for one in job.run(store)} == {"already_imported"}
    assert (
        printed("screen", "--from", write_visit(tmp_path / "one"), "--protocol", "brief", "--at", AT)[1][0][
            "outcome"
        ]
        == "no_concern_found"
    )


def test_a_retelling_of_some_other_story_is_doubt(bundle, tmp_path):
    other = (
        "A fisherman called Owen mended nets every winter in a shed beside the harbour. "
        "One night a gale tore the roof away, and the whole village rebuilt it with driftwood."
    )
    result = by_files(bundle, tmp_path, "standard", story=other, story_delayed=other)
    assert (result.outcome.level, findings(result)) == ("could_not_tell", set())


def test_assess_gives_each_row_its_outcome_and_goes_on_after_a_bad_one(tmp_path):
    (table := tmp_path / "scores.csv").write_text(
        "Scores, March\n"
        "Participant;Age;Schooling;Language;year;month;time;countdown;Months backward;"
        "address_recall;animals;site\n"
        "A;72;11;en;0;0;0;0;0;1;16;x\n"
        "B;72;11;en;0;0;0;0;0;1;9;x\n"
        "C;72;11;de;0;0;0;0;0;1;9;x\n"
        "D;72;11;;0;0;0;0;0;;16;x\n"
        "E;72;11;en;0;0;0;0;0;6;16;x\n"
        "F;;;en;1;1;1;;;;;x\n"
    )
    code, rows = printed("assess", table)
    assert code == 1
    assert [row.get("outcome") for row in rows] == [
        "no_concern_found", "worth_a_follow_up", "no_concern_found", "could_not_tell", None, "see_a_clinician"
    ]  # fmt: skip
    assert [one["kind"] for one in rows[1]["findings"]] == ["below_norm"]
    assert (round(rows[1]["norms"][0]["mean"]), rows[2]["norms"]) == (16, [])
    assert "Row 7: address_recall" in rows[4]["message"]


@pytest.mark.parametrize(
    "header", ["participant,year,animls", "participant,year,animals_total", "participant,age"]
)
def test_assess_refuses_a_table_that_may_hide_a_subtest(tmp_path, capsys, header):
    (table := tmp_path / "scores.csv").write_text(f"{header}\nA,0,3\n")
    assert printed("assess", table) == (1, [])
    assert "animals" in capsys.readouterr().err
