"""Unpacking a workbook within limits, before openpyxl sees it.

A workbook is a zip archive of XML parts. openpyxl makes an object for each element of them, so a
file of a few kilobytes could take all memory. It therefore gets only a copy that has been counted.
"""

import io
import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, NoReturn
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from mazewalk.formats.source import Source

MAX_UNPACKED_BYTES = 100_000_000
MAX_CELLS = 1_000_000
MAX_OTHER_ELEMENTS = 100_000  # Styles, different texts, merged ranges and all else.
MAX_PARTS = 1000

_CELL_TAGS = frozenset(["row", "c", "v", "f", "is", "t"])  # Each comes at most once for a cell.
_LONGEST_TAG = 1 << 18  # A parser scans an unfinished tag again with each block.
_BLOCK = 1 << 16
_BOOK, _BOOK_LINKS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"


@dataclass
class Outline:
    """What openpyxl does not tell of a sheet that it reads row by row."""

    rows: int = 0  # Up to the last that has a cell. Some programs list empty rows to the very end.
    merged: list[str] = field(default_factory=list)  # Ranges such as `B1:B2`.


class Unpacked(NamedTuple):
    """An archive of the XML parts alone, and the outline of each sheet by its title."""

    data: bytes
    outlines: dict[str, Outline]


def unpack(source: Source) -> Unpacked:
    census, copy = _Census(source), io.BytesIO()
    with ZipFile(io.BytesIO(source.data)) as archive, ZipFile(copy, "w") as checked:
        for part in _xml_parts(source, archive):
            with checked.open(part.filename, "w") as stream:
                stream.writelines(census.counted(part.filename, _blocks(archive, part)))
    return Unpacked(copy.getvalue(), census.outlines())


def check_cells(source: Source, cells: int) -> None:
    if cells > MAX_CELLS:
        raise source.error(f"the workbook spans more than the limit of {MAX_CELLS:,} cells")


def _xml_parts(source: Source, archive: ZipFile) -> list[ZipInfo]:
    named = {part.filename: part for part in archive.infolist()}
    parts = [part for name, part in named.items() if name.lower().endswith((".xml", ".rels"))]
    if len(parts) > MAX_PARTS:
        raise source.error(f"the workbook has more than the limit of {MAX_PARTS:,} parts")
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES // 10**6
        raise source.error(f"the workbook unpacks to more than the limit of {limit} MB")
    # `zipfile` unpacks the other methods whole, however little of a part is asked for.
    if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in parts):
        raise source.error("the workbook is packed as no spreadsheet program packs it")
    return parts


def _blocks(archive: ZipFile, part: ZipInfo) -> Iterator[bytes]:
    """Yield a part in small blocks. Read so, it never takes more room than the size it states."""
    with archive.open(part) as stream:
        while block := stream.read(_BLOCK):
            yield block


class _Census:
    """Counts the elements of all parts, and notes the few that openpyxl does not hand on.

    openpyxl lists merged ranges only when it loads a whole sheet, and fills them without limit.
    """

    def __init__(self, source: Source) -> None:
        self._source = source
        self._part = self._root = ""
        self._cell_tags: Counter[str] = Counter()
        self._others = self._row = 0
        self._sheets: list[tuple[str, str]] = []  # Each title, and the name of its link.
        self._targets: dict[str, str] = {}  # From the name of a link to a part.
        self._outlines: dict[str, Outline] = defaultdict(Outline)  # By part.

    def counted(self, part: str, blocks: Iterator[bytes]) -> Iterator[bytes]:
        """Pass a part's blocks on, each after its elements have been counted."""
        self._part, self._root, self._row, length = part, "", 0, 0
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._count
        parser.StartDoctypeDeclHandler = self._refuse_entities
        for block in blocks:
            parser.Parse(block)
            length += len(block)
            if length - parser.CurrentByteIndex > _LONGEST_TAG:
                raise self._source.error("the workbook is damaged: a tag does not end")
            self._check_counts()
            yield block

    def outlines(self) -> dict[str, Outline]:
        parts = {title: self._targets[link] for title, link in self._sheets}
        if len(set(parts.values())) < len(self._sheets):  # One part would be read over and over.
            raise self._source.error("the workbook is damaged: a sheet is listed twice")
        return {title: self._outlines[part] for title, part in parts.items()}

    def _count(self, name: str, attributes: dict[str, str]) -> None:
        tag = name.rpartition(":")[2]
        if self._root == "worksheet" and tag in _CELL_TAGS:
            self._cell_tags[tag] += 1
            if tag == "row":
                self._row = int(float(attributes.get("r", self._row + 1)))
            elif tag == "c":
                self._outlines[self._part].rows = self._row
            return
        self._root = self._root or tag
        self._others += 1
        if tag == "mergeCell":
            self._outlines[self._part].merged.append(attributes["ref"])
        elif tag == "Relationship" and self._part == _BOOK_LINKS:
            target = posixpath.normpath(posixpath.join("/xl", attributes["Target"]))
            self._targets[attributes["Id"]] = target.lstrip("/")
        elif tag == "sheet" and self._part == _BOOK:
            links = (value for key, value in attributes.items() if key.endswith(":id"))
            self._sheets.append((attributes["name"], next(links, "")))

    def _check_counts(self) -> None:
        check_cells(self._source, max(self._cell_tags.values(), default=0))
        if self._others > MAX_OTHER_ELEMENTS:
            limit = f"the limit of {MAX_OTHER_ELEMENTS:,} XML elements"
            raise self._source.error(f"the workbook's styles and texts pass {limit}")

    def _refuse_entities(self, *declaration: object) -> NoReturn:
        raise self._source.error("a workbook defines no XML entities")
