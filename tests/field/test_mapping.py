from pathlib import Path

import pytest

from voxcog.device.api import Import, Naming, VoxcogError


@pytest.fixture
def planned(tmp_path):
    """What a dry run says of files with these names, by name. No two hold the same bytes."""

    def plan(*names, table=None, **naming):
        folder = tmp_path / "study"
        for name in names:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(name)
        if table:
            naming["table"] = tmp_path / "table.csv"
            naming["table"].write_text(table)
        made = Import(folder, naming=Naming(**naming)).plan(None)
        return {Path(one.file).relative_to(folder).as_posix(): one for one in made.dry_run()}, made.batches

    return plan


def test_a_studys_own_names_map_and_its_spoken_id_is_left(planned):
    names = ("LDS0370001_Craft_R_V1.MP3", "LDS0370001_ID_V1.MP3", "._LDS0370001_Craft_R_V1.MP3", "notes.txt")
    reports, _ = planned(*names, subtests={"craft r": "Story"})
    story = reports[names[0]]
    assert (story.status, story.participant, story.visit, story.subtest) == (
        "planned",
        "LDS0370001",
        "1",
        "story",
    )
    assert [reports[name].status for name in names[1:]] == ["skipped"] * 3
    assert '"ID"' in reports[names[1]].message


def test_a_pattern_reaches_into_folders_and_visits_are_stored_in_their_order(planned):
    names = [f"site a/P1/visit{visit}/rec-0{visit}-story_delayed.wav" for visit in (10, 9)]
    _, batches = planned(*names, pattern="{participant}/visit{visit}/rec-*-{subtest}.wav")
    assert [(one.visit.label, one.recordings[0].subtest) for one in batches] == [
        ("9", "story_delayed"),
        ("10", "story_delayed"),
    ]


def test_two_takes_of_one_answer_are_both_refused(planned):
    reports, _ = planned("P1_story.wav", "p1_Story_V01.mp3", "P1_animals.wav")
    assert [one.status for one in reports.values()] == ["error", "error", "planned"]


def test_a_table_as_people_save_it_names_files_loosely(planned):
    table = "Visits\n\nFile Name;ID;Task;Date;Age;Sex\nA;7;Story;31.03.2025;71,5;F\n"
    table += "sub\\b.WAV;7;animals;2025-03-31;;\nc;8;story;;;\n"
    reports, (batch,) = planned("a.mp3", "sub/b.wav", "d.wav", table=table)
    statuses = {name: one.status for name, one in reports.items()}
    assert statuses == {"a.mp3": "planned", "sub/b.wav": "planned", "c": "error", "d.wav": "skipped"}
    assert (batch.visit.label, batch.visit.age_years, batch.visit.sex) == ("2025-03-31", 71, "female")


def test_a_visit_that_is_not_known_is_named_by_its_date(planned):
    table = "id,file,subtest,visit,date\nP1,a,story,n/a,2025-03-31\nP1,b,animals,n/a,2026-03-31"
    _, batches = planned("a.wav", "b.wav", table=table)
    assert [one.visit.label for one in batches] == ["2025-03-31", "2026-03-31"]


def test_a_table_without_files_adds_to_what_names_say(planned):
    _, batches = planned("P1_story_V1.wav", "P1_story_V2.wav", table="id,visit,age\np1,1,70\np1,V2,71\n")
    assert [batch.visit.age_years for batch in batches] == [70, 71]


@pytest.mark.parametrize(
    ("naming", "cause"),
    [
        ({"table": "participant,date\nP1,01/02/2025\n"}, "row 2.*either of two days"),
        ({"table": "participant,age\nP1,70\nP1,80\n"}, "row 3: row 2 says something else"),
        ({"table": "participant,age\nP1,700\n"}, "not between 0 and 130"),
        ({"table": "participant,file\nP1,a\n"}, "needs a subtest column"),
        ({"pattern": "{who}_{subtest}"}, "no field {who}"),
        ({"pattern": "{subtest}"}, "needs {participant}"),
        ({"subtests": {"Craft": "storey"}}, "no subtest storey"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(planned, naming, cause):
    with pytest.raises(VoxcogError, match=cause):
        planned("P1_story.wav", **naming)
