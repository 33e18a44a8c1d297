"""Two sites and their files, through the commands. Transcripts stand in for recordings."""

import csv
import io
import json
import shutil
import subprocess
import sys
from datetime import date

import numpy as np
import pytest
from support.routes import write_visit
from support.stored import MODELS, PASSPHRASE, result

from voxcog.device import api
from voxcog.device.hearing.audio.files import write_audio
from voxcog.device.records.corrections import Correction, Ruling
from voxcog.device.scoring.review import correct
from voxcog.export.voices import speak

HER, HIM = "participant,age,sex\nP01,60,f", "participant,age,sex\nP01,88,m"
KEY = 'name = "ours"\n[[subtests]]\nname = "digits"\n'
KEY += 'kind = "sequence"\nvocabulary = ["3", "5", "7"]\nexpected = {}'


class Site:
    def __init__(self, folder, run):
        self.home, self.folder, self._run, self._count = folder / "home", folder / "study", run, 0
        self.folder.mkdir(parents=True)
        self.data("setup")

    def __call__(self, *arguments, typed=""):
        return self._run(self.home, typed, *arguments)

    def data(self, *arguments, typed=""):
        return self("data", *arguments, typed=typed)

    def imports(self, table="", *options, protocol="brief", **files):
        for name, text in files.items():
            (self.folder / f"{name}.txt").write_text(text)
        if table:
            (path := self.folder.with_name("table.csv")).write_text(table)
            options = (*options, "--table", path)
        code, out, err = self(
            "import", self.folder, "--json", *(("--protocol", protocol) if protocol else ()), *options
        )
        return code, [row["status"] for row in map(json.loads, out.splitlines())], err

    def new_path(self):
        self._count += 1
        return self.home.with_name(f"out{self._count}")

    def pack(self, *options):
        path = self.new_path()
        assert self.data("pack", path, *options)[0] == 0
        return path

    def rows(self, table="screenings", *options):
        self.data("export", path := self.new_path(), *options)
        return list(csv.DictReader(io.StringIO((path / f"{table}.csv").read_text())))

    def column(self, *names, table="screenings"):
        return [" ".join(row[name] for name in names) for row in self.rows(table)]

    def scores(self, subtest):
        return [
            (row["participant"], row["score"]) for row in self.rows("subtests") if row["subtest"] == subtest
        ]

    def open(self):
        return api.open_store(PASSPHRASE, self.home)


@pytest.fixture
def sites(tmp_path, voxcog, monkeypatch, bundle, quick_keys):
    def run(home, typed, *arguments):
        monkeypatch.setenv("VOXCOG_HOME", str(home))
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        return voxcog(*arguments, *(("--bundle", bundle.folder) if arguments[0] == "import" else ()))

    monkeypatch.setenv("VOXCOG_PASSPHRASE", PASSPHRASE)
    return Site(tmp_path / "a", run), Site(tmp_path / "b", run)


@pytest.mark.parametrize(("hers", "his"), [(HER, HIM), ("", "")])
def test_two_people_with_one_code_are_both_kept_until_one_is_recoded(sites, hers, his):
    a, b = sites
    a.imports(hers, P01_year="2026", P01_address_recall="George Wilson")
    b.imports(his, P01_year="2026", P01_address_recall="No idea", P01_countdown="20 19")
    code, out, _ = a.data("merge", b.pack())
    assert (code, "Several people have the code P01" in out, len(a.rows())) == (1, True, 2)
    assert (a.data("erase", "P01", "--yes")[0], a.rows("redcap_data", "--format", "redcap")) == (1, [])
    b.data("recode", "P01", "P99")
    assert a.data("merge", b.pack())[0] == 0
    assert (a.scores("address_recall"), a.scores("countdown")) == (
        [("P01", "3"), ("P99", "5")],
        [("P01", ""), ("P99", "2")],
    )


def test_a_conflict_is_settled_by_the_command_that_it_names(sites):
    a, b = sites
    a.imports(HER, P01_year_V1="2026")
    b.imports("participant,age,sex\nP01,61,m", P01_year_V2="2026")
    command = next(line for line in a.data("merge", b.pack())[1].splitlines() if "join" in line)
    assert a.data(*command.partition("voxcog data ")[2].split())[0] == a.data("conflicts")[0] == 0
    assert b.data("merge", a.pack())[0] == 0
    assert a.column("participant", "visit") == b.column("participant", "visit") == ["P01 1", "P01 2"]
    assert b.data("split", b.rows()[1]["screening"][:8], "--code", "P02")[0] == 0
    a.data("merge", b.pack())
    assert a.column("participant", "sex") == ["P01 female", "P02 male"]


def test_another_sites_folder_with_the_same_code_is_not_added_to_her_visit(sites):
    a, b = sites
    a.imports(HER, P01_year="2026")
    a.folder = b.folder
    code, statuses, err = a.imports(HIM, P01_countdown="20 19")
    assert (code, statuses, "different sexes" in err) == (1, ["ok"], True)
    assert a.column("sex", "age_years") == ["female 60", "male 88"]


def test_one_folder_on_two_devices_is_one_screening(sites):
    a, b = sites
    a.imports(P01_year="2026")
    b.imports(P01_year="2026", P01_month="March")
    assert "0 added, 1 updated" in a.data("merge", b.pack())[1]
    b.data("merge", a.pack())
    assert (len(a.rows()), a.rows("subtests")) == (1, b.rows("subtests"))


def test_a_withdrawal_never_erases_someone_else(sites):
    a, b = sites
    a.imports(HER, P01_year="2026")
    b.imports(HIM, P01_year="2026")
    b.data("erase", "P01", "--yes")
    code, out, _ = a.data("merge", file := b.pack(), "--yes")
    assert (code, "female, aged 60" in out, a.column("sex")) == (1, True, ["female"])
    assert (a.data("keep", "P01")[0], a.data("merge", file, "--yes")[0], len(a.rows())) == (0, 0, 1)


def test_a_merge_that_would_erase_names_them_and_asks(sites):
    a, b = sites
    a.imports(HER, P01_year="2026")
    b.imports(P02_year="1999")
    b.data("merge", a.pack())
    b.data("erase", "P01", "--yes")
    code, out, _ = a.data("merge", file := b.pack("--withdrawals"))
    assert (code, "P01 (female, aged 60, 1 screening)" in out, a.column("participant")) == (1, True, ["P01"])
    assert (a.data("merge", file, typed="yes\n")[0], a.rows()) == (0, [])


def test_a_withdrawal_follows_a_recode_into_the_folder_and_older_files(sites):
    a, _ = sites
    a.imports(P01_year_V1="2026")
    old = a.pack()
    a.data("recode", "P01", "P99")
    assert "P99" in a.data("erase", "P01", "--yes")[2]
    a.data("erase", "P99", "--yes")
    assert a.imports(P01_year_V2="2027")[1] == ["withdrawn"] * 2
    assert (a.data("merge", old)[0], a.rows()) == (0, [])


def test_a_withdrawal_is_entered_ahead_and_can_be_taken_back(sites):
    a, b = sites
    b.imports(P01_year="2026", P02_year="2026")
    file = b.pack()
    assert a.data("erase", "p01", "--yes")[0] == 0
    assert "withdrawn: 1 (P01)" in a.data("merge", file)[1]
    assert a.column("participant") == ["P02"]
    a.data("keep", "P01")
    a.data("merge", file)
    assert a.column("participant") == ["P01", "P02"]


def test_a_moved_screening_goes_with_its_true_owner_and_not_with_the_other(sites):
    a, b = sites
    a.imports(P01_year_V1="2001", P01_year_V2="2002", P02_year_V1="2003", P03_year_V1="2004")
    b.data("merge", a.pack())
    first, second = (row["screening"] for row in a.rows()[:2])
    a.data("move", second, "P02")
    assert set(a.imports()[1]) == {"already_imported"}
    a.data("move", first, "P03")
    a.data("erase", "P02", "--yes")
    b.data("merge", a.pack("--withdrawals"), "--yes")
    assert b.column("screening")[:1] == [first]
    b.data("merge", a.pack(), "--yes")
    assert b.column("participant") == ["P03", "P03"]
    assert set(a.imports()[1]) == {"already_imported", "withdrawn"}


def test_retention_holds_against_an_old_file(sites):
    a, _ = sites
    a.imports("participant,date\nP01,2020-03-31", P01_year="2020")
    old = a.pack()
    a.data("retain", "--days", 30, "--today", date.today(), "--yes")  # noqa: DTZ011
    assert "erased here before: 1" in a.data("merge", old)[1]
    assert a.data("list")[1] == "Nobody.\n"


def test_visits_go_by_date_and_redcap_instances_stay(sites):
    a, b = sites
    a.imports("participant,visit,date\nP01,2,2026-03-01", P01_year_V2="2026")
    b.imports("participant,visit,date\nP01,1,2025-03-01", P01_animals_V1="dog cat")
    a.data("merge", b.pack())
    assert a.column("visit", "visit_label", "day") == ["1 1 2025-03-01", "2 2 2026-03-01"]
    assert set(a.column("visit", "visit_label", "day", table="measures")) == {"1 1 2025-03-01"}
    redcap = a.rows("redcap_data", "--format", "redcap")
    assert [(row["vx_visit"], row["redcap_repeat_instance"]) for row in redcap] == [("1", "2"), ("2", "1")]


@pytest.mark.parametrize("way", ["again", "taken back", "rescore"])
def test_a_mended_key_takes_effect_and_travels(sites, way):
    a, b = sites
    (key := a.home.with_name("ours.toml")).write_text(KEY.format(["3", "3", "3"]))
    a.imports(protocol=key, P01_digits="3 5 7")
    b.data("merge", old := a.pack())
    key.write_text(KEY.format(["3", "5", "7"]))
    if way == "taken back":
        a.data("unimport", a.folder, "--yes")
    a.data("rescore", "--protocol", key) if way == "rescore" else a.imports(protocol=key)
    assert "1 updated" in b.data("merge", a.pack())[1]
    b.data("merge", old)
    assert a.scores("digits") == b.scores("digits") == [("P01", "3")]


def test_a_mended_table_or_transcript_rescores_and_keeps_corrections(sites):
    a, b = sites
    write_visit(a.folder, prefix="P01_", year="1999")
    a.imports("participant,date,age\nP01,2026-03-10,27")
    b.data("merge", a.pack())
    with b.open() as store:
        ruling = Correction(subtest="countdown", change=Ruling(1), by="Ada")
        store.save_result(correct(store.result(store.entries()[0].id), [ruling], MODELS))
    table = "participant,date,age\nP01,1999-03-10,72"
    assert set(a.imports(table, "--dry-run")[1]) == {"planned"}
    assert set(a.imports(table)[1]) == {"rescored"}
    assert set(a.imports(table)[1]) == set(a.imports(protocol="")[1]) == {"already_imported"}
    assert "ok" in a.imports(P01_address_recall="George Wilson")[1]
    b.data("merge", a.pack())
    assert b.column("age_years", "day", "visit_label", "corrections") == ["72 1999-03-10 1999-03-10 1"]
    assert [b.scores(name)[0][1] for name in ("year", "countdown", "address_recall")] == ["0", "1", "3"]


def test_one_date_is_not_given_to_every_visit(sites):
    a, _ = sites
    err = a.imports("participant,date,age\nP01,2025-03-10,70", P01_year_V1="2025", P01_year_V2="1999")[2]
    assert ("Give each visit a row" in err, a.column("clock_trusted", "age_years")) == (True, ["0 70"] * 2)


@pytest.mark.parametrize("options", [(), ("--dry-run",)])
def test_nothing_in_a_table_is_dropped_silently(sites, options):
    table = "participant,Years of education,village\n7,9,Tana\n1e+05,9,\nsub-01,9,\nP5,11,"
    files = {f"{code}_year": "2026" for code in ("007", "100000", "01", "P5")}
    err = sites[0].imports(table, *options, **files)[2]
    for said in (
        "village",
        "row 2 (7; is it 007?)",
        "is it 100000?",
        "(sub-01; is it 01?)",
        "no row: 007, 01, 100000",
    ):
        assert said in err
    assert options or sites[0].column("schooling_years")[-1] == "11"


@pytest.mark.parametrize(
    "table",
    [
        "record_id,redcap_repeat_instrument,redcap_repeat_instance,sex,age,date\nP01,,,f,70,\n"
        "P01,visit,1,,,2025-03-10\nP01,visit,2,,71,2026-03-20",
        "record_id,redcap_event_name,sex,age,date\nP01,visit_1_arm_1,f,70,2025-03-10\nP01,visit_2_arm_1,,,2026-03-20",
    ],
)
def test_redcaps_layouts_give_every_visit_its_details(sites, table):
    err = sites[0].imports(table, P01_year_V1="2025", P01_year_V2="2026")[2]
    assert sites[0].column("sex", "age_years", "day") == ["female 70 2025-03-10", "female 71 2026-03-20"]
    assert "table.csv" not in err


@pytest.mark.parametrize("fault", ["empty", "two takes"])
def test_a_learning_trial_that_cannot_be_used_leaves_its_recall_in_doubt(sites, fault):
    a, _ = sites
    write_visit(a.folder, prefix="P01_", address_recall="I don't know.")
    name = "P01_address_learning.wav" if fault == "empty" else "p01_Address_Learning_V1.txt"
    (a.folder / name).touch()
    assert (a.imports()[0], a.column("outcome")) == (1, ["could_not_tell"])


def test_a_backup_restores_everything_with_imported_audio(sites, tmp_path):
    a, b = sites
    write_audio(a.folder / "P01_year.wav", np.pad(speak("Twenty twenty-six."), 8000))
    a.imports(HER, P02_year="1999")
    assert a.data("backup", backup := a.new_path())[0] == 0
    (a.folder / "P01_year.wav").unlink()
    for command in (("export", a.new_path(), "--audio"), ("pack", a.new_path(), "--audio")):
        code, _, err = a.data(*command)
        assert (code, "P01_year.wav" in err) == (1, True)
    shutil.rmtree(b.home)
    assert "Recovery key" in b.data("restore", backup)[1]
    assert b.rows("redcap_data", "--format", "redcap") == a.rows("redcap_data", "--format", "redcap")
    assert b.data("export", out := b.new_path(), "--audio")[0] == 0
    assert len(list(out.rglob("*.wav"))) == 1
    a.data("erase", "P02", "--yes")
    assert (a.data("restore", backup)[0], a.column("participant")) == (0, ["P01"])


def test_what_a_killed_export_leaves_says_so_and_is_removed(store, home, voxcog, tmp_path):
    store.save_result(result())
    script = """import os, sys
from voxcog.device.study.exports import folder
from voxcog.tui.cli import main
folder.write_fhir = lambda *_: os.kill(os.getpid(), 9)
main(["data", "export", sys.argv[1], "--transcripts", "--format", "csv", "--format", "fhir"])"""
    assert subprocess.run([sys.executable, "-c", script, tmp_path / "out"], check=False).returncode
    (draft,) = tmp_path.glob("out*")
    assert any("DELETE" in path.name for path in draft.iterdir())
    assert (str(draft) in voxcog("data", "list")[2], draft.exists()) == (True, False)


@pytest.mark.parametrize("options", [(), ("--withdrawals",)])
def test_a_join_that_was_taken_back_does_not_erase_the_other_person(sites, options):
    a, b = sites
    a.imports("participant,age,sex\nP01,70,f\nP02,71,f", P01_year="2001", P02_year_V2="2002")
    hers, leavers = a.column("screening")
    a.data("join", "P01", "P02")
    b.data("merge", a.pack())
    a.data("split", leavers, "--code", "P02")
    a.data("erase", "P02", "--yes")
    assert b.data("merge", a.pack(*options), "--yes")[0] == a.data("merge", b.pack(), "--yes")[0] == 0
    assert a.column("participant", "screening") == b.column("participant", "screening") == [f"P01 {hers}"]


def test_a_screening_that_was_moved_away_outlasts_its_former_owner(sites):
    a, b = sites
    a.imports(P01_year_V1="2001", P01_year_V2="2002")
    b.data("merge", a.pack())
    a.data("split", moved := a.column("screening")[1], "--code", "P02")
    a.data("erase", "P01", "--yes")
    b.data("merge", a.pack("--withdrawals"), "--yes")
    assert b.column("screening") == [moved]
    b.data("merge", a.pack())
    assert b.rows("screenings", "--names") == a.rows("screenings", "--names")


def test_one_withdrawal_never_erases_two_people(sites):
    a, b = sites
    table = "participant,visit,age,sex\nP01,1,60,f\nP01,2,88,m"
    assert a.imports(table, P01_year_V1="2001", P01_year_V2="2002")[0] == 1
    b.data("erase", "P01", "--yes")
    assert (a.data("merge", b.pack(), "--yes")[0], a.column("sex")) == (1, ["female", "male"])


def test_a_folder_that_is_used_again_gives_a_second_visit(sites):
    a, _ = sites
    a.imports("participant,date\nP01,2025-03-10", P01_year="2025", P01_month="March")
    assert a.imports("participant,date\nP01,2026-03-12", P01_year="2026")[1] == ["ok", "ok"]
    assert a.column("day") == ["2025-03-10", "2026-03-12"]


def test_a_folder_that_has_moved_takes_a_mended_table(sites):
    a, _ = sites
    write_visit(a.folder, prefix="P01_")
    a.imports("participant,age\nP01,17")
    a.folder = a.folder.rename(a.folder.with_name("moved"))
    assert set(a.imports("participant,age,date\nP01,71,2026-03-10")[1]) == {"rescored"}
    assert "P01 (aged 71, 1 screening)" in a.data("list")[1]


def test_recordings_that_are_taken_back_and_renamed_change_their_owner_elsewhere_too(sites):
    a, b = sites
    write_audio(wrong := a.folder / "P01_year.wav", np.pad(speak("Twenty twenty-six."), 8000))
    a.imports()
    b.data("merge", a.pack())
    assert a.imports("participant,file,subtest\nP10,P01_year,year")[:2] == (1, ["error"])
    a.data("unimport", a.folder, "--yes")
    wrong.rename(a.folder / "P10_year.wav")
    a.imports()
    b.data("merge", a.pack())
    assert b.column("participant") == ["P10"]


def test_instances_outlast_an_import_that_is_taken_back_and_a_persons_last_screening(sites):
    a, _ = sites

    def instances():
        return [row["redcap_repeat_instance"] for row in a.rows("redcap_data", "--format", "redcap")]

    a.imports(P01_year_V1="2001", P01_year_V2="2002")
    a.data("unimport", a.folder, "--yes")
    (a.folder / "P01_year_V1.txt").unlink()
    a.imports()
    assert instances() == ["2"]
    a.data("discard", a.column("screening")[0], "--yes")
    (a.folder / "P01_year_V2.txt").unlink()
    a.imports(P01_year_V3="2003")
    assert instances() == ["3"]


def test_a_discarded_visit_stays_out_and_its_persons_former_code_is_remembered(sites):
    a, b = sites
    for site in sites:
        site.imports(P01_year="2001")
    a.data("recode", "P01", "P99")
    a.data("discard", a.column("screening")[0], "--yes")
    assert "erased here before: 1" in a.data("merge", b.pack())[1]
    a.data("erase", "P99", "--yes")
    assert (b.data("merge", a.pack("--withdrawals"))[0], a.imports()[1]) == (1, ["withdrawn"])
