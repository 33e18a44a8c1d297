"""Where files go, and input that is small on disk and huge in memory."""

import zipfile
from contextlib import closing
from pathlib import Path

import pytest
import sqlcipher3

from voxcog.device.protocols.toml import ProtocolError, read_table
from voxcog.device.reports.files import doctors_page, remove_doctors_page
from voxcog.device.store.database import Database, without_host
from voxcog.device.store.drafts import drafting
from voxcog.device.study import tables

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
HEADER = '<row r="1"><c r="A1" t="inlineStr"><is><t>participant</t></is></c></row>'


def test_reports_stay_out_of_documents_and_erasing_finds_old_ones_there(tmp_path, monkeypatch):
    monkeypatch.delenv("VOXCOG_HOME")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path / "Documents")
    page = doctors_page("0123456789abcdef")
    assert page.parent == tmp_path / "voxcog-reports"
    for path in (page, tmp_path / "Documents" / page.name):
        path.parent.mkdir()
        path.touch()
    remove_doctors_page("0123456789abcdef")
    assert not list(tmp_path.rglob("*.pdf"))


def test_a_share_has_an_address_that_sqlite_takes(tmp_path):
    (tmp_path / "store.db").touch()
    on_a_share = f"file:/{tmp_path.as_posix()}/store.db"  # Its first folder is in the place of the server.
    with pytest.raises(sqlcipher3.OperationalError, match="invalid uri authority"):
        sqlcipher3.connect(on_a_share, uri=True)
    sqlcipher3.connect(f"{without_host(on_a_share)}?mode=rw", uri=True).close()
    assert without_host("file:///C:/Users/a/store.db") == "file:///C:/Users/a/store.db"


def test_commits_reach_a_macs_disk(tmp_path):
    (tmp_path / "store.db").touch()
    with closing(Database(tmp_path / "store.db", bytes(32))) as database:
        assert database.value("PRAGMA fullfsync") == 1


def test_an_export_fills_an_empty_folder_where_renaming_never_replaces(tmp_path, monkeypatch):
    def as_on_windows(path, target):
        assert not target.exists()
        path.rename(target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    (folder := tmp_path / "export").mkdir()
    with drafting(tmp_path, folder) as draft:
        (draft / "rows.csv").touch()
    assert [path.name for path in folder.iterdir()] == ["rows.csv"]


@pytest.mark.parametrize(
    "text",
    [
        "a." * 30_000 + "a = 1",
        "[" + '"a" . ' * 9000 + "a]",
        "x = {" + "'a'." * 20 + "a = 1}",
        "a = " + "9" * 9000,
    ],
    ids=["key", "table", "inline", "number"],
)
def test_a_small_protocol_cannot_fill_the_memory(text, tmp_path):
    (tmp_path / "own.toml").write_text(text)
    with pytest.raises(ProtocolError, match=r"line 1: expected a key of at most 16 parts|not valid TOML"):
        read_table(tmp_path / "own.toml")


def test_short_sentences_are_no_dotted_key(tmp_path):
    (tmp_path / "own.toml").write_text(f'text = "{"One. " * 40}"')
    assert read_table(tmp_path / "own.toml")["text"].count("One") == 40


def excel(path, rows, shared=""):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        link = f'<Relationships><Relationship Id="r1" Type="{RELATIONS}/%s" Target="%s"/></Relationships>'
        archive.writestr("_rels/.rels", link % ("officeDocument", "xl/workbook.xml"))
        archive.writestr("xl/_rels/workbook.xml.rels", link % ("worksheet", "worksheets/sheet1.xml"))
        sheets = '<sheets><sheet name="One" sheetId="1" r:id="r1"/></sheets>'
        archive.writestr("xl/workbook.xml", f'<workbook {MAIN} xmlns:r="{RELATIONS}">{sheets}</workbook>')
        archive.writestr("xl/sharedStrings.xml", f"<sst {MAIN}><si><t>{shared}</t></si></sst>")
        archive.writestr(
            "xl/worksheets/sheet1.xml", f"<worksheet {MAIN}><sheetData>{rows}</sheetData></worksheet>"
        )
    return path


def test_a_stray_cell_is_refused_and_stray_formatting_is_not(tmp_path):
    far = HEADER + '<row r="2"><c r="A2"><v>17</v></c></row><row r="5000"><c r="XFD5000" s="0">%s</c></row>'
    with pytest.raises(tables.TableError, match="reaches row 5,000 and column 16,384"):
        tables.read_table(excel(tmp_path / "far.xlsx", far % "<v>1</v>"), ["participant"])
    table = tables.read_table(excel(tmp_path / "styled.xlsx", far % ""), ["participant"])
    assert [row["participant"] for row in table.rows] == ["17"]


def test_one_long_text_in_many_cells_is_refused(tmp_path):
    rows = HEADER + '<row><c t="s"><v>0</v></c></row>' * 2000
    with pytest.raises(tables.TableError, match="more than 50 MB"):
        tables.read_table(excel(tmp_path / "long.xlsx", rows, "a" * 30_000), ["participant"])


def test_an_open_document_that_repeats_a_cell_is_refused(tmp_path):
    cell = '<table:table-cell table:number-columns-repeated="16000" office:value="1"/>'
    row = f'<table:table-row table:number-rows-repeated="5000">{cell}</table:table-row>'
    with zipfile.ZipFile(tmp_path / "far.ods", "w") as archive:
        content = f'<d xmlns:table="t" xmlns:office="o"><table:table>{row}</table:table></d>'
        archive.writestr("content.xml", content)
    with pytest.raises(tables.TableError, match="reaches row 5,000"):
        tables.read_table(tmp_path / "far.ods", ["participant"])
