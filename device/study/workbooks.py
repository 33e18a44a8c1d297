"""How much a zipped workbook would become in memory. Its reader fills in every cell up to the last one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import IO
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers.expat import ParserCreate
from zipfile import ZipFile

CHUNK_BYTES = 65_536


@dataclass
class Extent:
    """Of the cells of one sheet that hold something."""

    rows: int = 0
    columns: int = 0
    characters: int = 0

    def add(self, row: int, column: int, characters: int) -> None:
        self.rows, self.columns = max(self.rows, row), max(self.columns, column)
        self.characters += characters


def sheet_extents(archive: ZipFile) -> Iterator[Extent]:
    """Of an Excel or OpenDocument file. Raises `ValueError` or `ExpatError` for one that is damaged."""
    names = [name for name in archive.namelist() if name.lower().endswith(".xml")]
    shared = [
        _length(element)
        for name in names
        if name.lower().endswith("sharedstrings.xml")
        for element in _elements(archive.open(name), "si")
    ]
    for name in names:
        if name == "content.xml":
            yield from _open_document(archive.open(name))
        elif name.lower().startswith("xl/") and not name.lower().endswith("sharedstrings.xml"):
            yield _excel(archive.open(name), shared)


def _excel(file: IO[bytes], shared_lengths: list[int]) -> Extent:
    extent, row = Extent(), 0
    for line in _elements(file, "row"):
        row, column = int(line.get("r", row + 1)), 0
        for cell in line:
            letters, digits = re.findall(r"^([A-Z]*)(\d*)", cell.get("r", "").upper())[0]
            column = _column_number(letters) or column + 1
            if text := "".join(cell.itertext()).strip():
                index = int(text) if cell.get("t") == "s" and text.isdecimal() else len(shared_lengths)
                extent.add(int(digits or row), column, (shared_lengths[index : index + 1] or [len(text)])[0])
    return extent


def _open_document(file: IO[bytes]) -> Iterator[Extent]:
    extent, row = Extent(), 0
    for element in _elements(file, "table-row", "table"):
        if _plain(element.tag) == "table":
            yield extent
            extent, row = Extent(), 0
            continue
        rows, column = _repeats(element, "rows"), 0
        row += rows
        for cell in element:
            column += (columns := _repeats(cell, "columns"))
            if len(cell) or any(_plain(key).endswith("value") for key in cell.attrib):
                extent.add(row, column, _length(cell) * rows * columns)


def _elements(file: IO[bytes], *tags: str) -> Iterator[Element]:
    """As each ends. Like the reader, and unlike `iterparse`, it takes a prefix that was never declared."""
    tree, parser, ended = TreeBuilder(), ParserCreate(), list[Element]()
    parser.StartElementHandler, parser.CharacterDataHandler = tree.start, tree.data
    parser.EndElementHandler = lambda tag: ended.append(tree.end(tag))
    with file:
        while chunk := file.read(CHUNK_BYTES):
            parser.Parse(chunk)
            for element in ended:
                if _plain(element.tag) in tags:
                    yield element
                    element.clear()
            ended.clear()


def _plain(name: str) -> str:
    return name.rpartition(":")[2]


def _length(element: Element) -> int:
    return sum(map(len, element.itertext()))


def _repeats(element: Element, what: str) -> int:
    return next((int(n) for key, n in element.items() if _plain(key) == f"number-{what}-repeated"), 1)


def _column_number(letters: str) -> int:
    """A is 1 and AA is 27. No sheet has more than three letters, so a fourth is too far already."""
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(letters[:4][::-1]))
