import csv
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from voxcog.device.study.tables import Row, TableError, read_table, refuse_problems

CLEAN = [{"participant": "17", "text": "Eins, zwei; drei"}, {"participant": "Zoë", "text": "=1+1"}]


def cells(path, content=None):
    if content is not None:
        path.write_bytes(content.encode())
    return [dict(row.cells) for row in read_table(path, ["participant", "text"], {"id": "participant"}).rows]


@pytest.mark.parametrize(
    "content",
    [
        'participant,text\n17,"Eins, zwei; drei"\nZoë,=1+1\n',
        '\ufeffParticipant;TEXT\r\n17;"Eins, zwei; drei"\r\nZoë;=1+1',
        "ID\t Text \n17\tEins, zwei; drei\n\n\t\nZoë\t=1+1\n",
        'Memory clinic, 2026\n\nparticipant,text,\n17, "Eins, zwei; drei",\nparticipant,text,\nZoë,=1+1,\n',
    ],
)
def test_every_way_of_saving_reads_the_same(tmp_path, content):
    assert cells(tmp_path / "table.csv", content) == CLEAN


def test_a_workbook_reads_the_same_and_keeps_whole_numbers_whole(tmp_path):
    def row(*values):
        kinds = (
            f'<table:table-cell office:value-type="float" office:value="{value}"/>'
            if isinstance(value, int)
            else f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
            for value in values
        )
        return f"<table:table-row>{''.join(kinds)}</table:table-row>"

    rows = row("Title") + row("Participant", "Text") + row(17, "Eins, zwei; drei") + row("Zoë", "=1+1")
    with zipfile.ZipFile(tmp_path / "table.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr("content.xml", f'<content><table:table table:name="one">{rows}</table:table></content>')
    assert cells(tmp_path / "table.ods") == CLEAN


@given(
    texts=st.lists(st.text('ab ,;"\n\t|é', min_size=1).map(str.strip).filter(bool), min_size=1),
    separator=st.sampled_from(",;\t"),
)
def test_any_text_survives_any_separator(tmp_path_factory, texts, separator):
    content = io.StringIO()
    csv.writer(content, delimiter=separator).writerows([("participant", "text"), *enumerate(texts)])
    path = tmp_path_factory.getbasetemp() / "any.csv"
    assert [row["text"] for row in cells(path, content.getvalue())] == texts


def test_an_alias_gives_way_to_the_real_column(tmp_path):
    assert cells(tmp_path / "t.csv", "id,participant,text\n1,Ann,hi")[0]["participant"] == "Ann"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", b"", "It is empty"),
        (
            "t.csv",
            b"participant;words\n1;hi",
            "no column named text. Its columns seem to be: participant, words",
        ),
        ("t.csv", b"participant,text,Text\n1,a,b", "more than one column named text"),
        ("t.csv", b"participant,text\n1,Zo\x81\x00", "not UTF-8"),
        ("t.csv", b'participant,text\n1,"no end\n2,swallowed\n', "quote"),
        ("t.xlsx", b"participant,text", "not a workbook"),
    ],
)
def test_a_table_that_cannot_be_read_says_why(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(TableError, match=message):
        cells(tmp_path / name)


def test_numbers_take_either_decimal_mark_and_missing_is_not_zero():
    row = Row(2, {"a": "12,5", "b": "12.5", "c": "N/A", "d": "1.234,5"})
    assert [row.decimal(column) for column in "abce"] == [12.5, 12.5, None, None]
    with pytest.raises(ValueError, match="not a number"):
        row.decimal("d")


def test_problems_come_together_in_row_order(tmp_path):
    refuse_problems(tmp_path, [])
    with pytest.raises(TableError, match=r"whole\n  row 2: early\n  row 10: late"):
        refuse_problems(tmp_path, [(10, "late"), (2, "early"), (0, "whole")])
