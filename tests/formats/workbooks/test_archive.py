"""Small workbooks that are damaged, or that declare or unpack to something huge."""

import io
import re
import zipfile

import pytest

import mazewalk as mw
from tests.formats.dialects import refusals
from tests.formats.workbooks.samples import MAZE, ROWS, workbook
from tests.mutation import damaged_bytes
from tests.processes import run_capped

SHEET, STYLES, BOOK = "xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/workbook.xml"
STRINGS, TYPES = "xl/sharedStrings.xml", "[Content_Types].xml"
with zipfile.ZipFile(io.BytesIO(workbook(ROWS))) as sound:
    PARTS = {name: sound.read(name) for name in sound.namelist()}


def packed(parts, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(stream := io.BytesIO(), "w", method, compresslevel=1) as archive:
        for name, content in (PARTS | parts).items():
            archive.writestr(name, content)
    return stream.getvalue()


def inserted(name, before, text):
    assert before in PARTS[name]
    return {name: PARTS[name].replace(before, text + before, 1)}


def with_rows(rows):
    return inserted(SHEET, b"</sheetData>", rows)


def with_merged(name):
    ranges = b"<mergeCells><mergeCell ref='%s'/></mergeCells>" % name
    return inserted(SHEET, b"<pageMargins", ranges)


def with_strings(*strings):
    kind = b"application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = b'<Override PartName="/xl/sharedStrings.xml" ContentType="%s"/>' % kind
    table = b'<sst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">%s</sst>'
    items = b"".join(b"<si><t>%s</t></si>" % string for string in strings)
    return {STRINGS: table % items, **inserted(TYPES, b"</Types>", listed)}


def with_entities(encoding):
    return {SHEET: ('<!DOCTYPE a [<!ENTITY a "aaaa">]>' + PARTS[SHEET].decode()).encode(encoding)}


SAME_TEXT = b"<row>%s</row>" % (b'<c t="s"><v>0</v></c>' * 1000)
HUGE = {
    "padding": (lambda: {"xl/padding.xml": bytes(101_000_000)}, "limit of 100 MB"),
    "far cell": (lambda: with_rows(b'<row r="9000"><c r="ZZZ9000"><v>1</v></c></row>'), "cells"),
    "far row": (lambda: with_rows(b'<row r="99999999999"><c/></row>'), "1,000,000 cells"),
    "many cells": (lambda: with_rows(b"<row>%s</row>" % (b"<c/>" * 5_000_000)), "1,000,000 cells"),
    "merged": (lambda: with_merged(b"A1:XFD1048576"), "1,000,000 cells"),
    "styles": (lambda: inserted(STYLES, b"</cellXfs>", b"<xf/>" * 2_000_000), "styles and texts"),
    "strings": (lambda: with_strings(*[b"a"] * 200_000), "styles and texts"),
    "long text": (lambda: with_strings(b"a " * 10**6) | with_rows(SAME_TEXT), "characters"),
    "long tag": (lambda: with_rows(b'<row a="%s"/>' % (b"a" * 10**7)), "a tag does not end"),
    "parts": (lambda: {f"{at}.xml": b"<a/>" for at in range(1000)}, "1,000 parts"),
    "sheets": (
        lambda: inserted(BOOK, b"</sheets>", b'<sheet xmlns:r="r" name="B" r:id="rId1"/>'),
        "listed twice",
    ),
    "entities": (lambda: with_entities("utf-8"), "no XML entities"),
    "hidden entities": (lambda: with_entities("utf-16"), "no XML entities"),
}
LOAD_EACH = """
import sys, mazewalk as mw
for path in sys.argv[1:]:
    try:
        print(mw.load(path))
    except mw.MazeFormatError as error:
        print(error)
"""


QUICK = [name for name in HUGE if name not in ("padding", "many cells")]


@pytest.mark.parametrize("names", [QUICK, pytest.param(list(HUGE), marks=pytest.mark.slow)])
def test_what_is_huge_is_refused_in_little_memory(names, tmp_path):
    for name in names:
        (tmp_path / name).write_bytes(packed(HUGE[name][0]()))
    done = run_capped("-c", LOAD_EACH, *names, megabytes=500, cwd=tmp_path)
    for name, message in zip(names, done.stdout.splitlines(), strict=True):
        assert HUGE[name][1] in message


def test_the_stated_size_of_a_part_counts():
    data = bytearray(packed({}))
    entry = data.rindex(b"PK\1\2")
    data[entry + 24 : entry + 28] = (101_000_000).to_bytes(4, "little")
    with pytest.raises(mw.MazeFormatError, match="limit of 100 MB"):
        mw.loads(bytes(data))


def test_a_method_that_unpacks_without_limit_is_refused():
    with pytest.raises(mw.MazeFormatError, match="packed as no spreadsheet program"):
        mw.loads(packed({}, zipfile.ZIP_BZIP2))


def test_empty_rows_at_the_end_of_the_sheet_do_not_count():
    assert mw.loads(packed(with_rows(b'<row r="1048576" ht="12.8"/>'))) == MAZE


def test_a_huge_stated_dimension_is_ignored():
    sheet, count = re.subn(rb'ref="A1:D3"', b'ref="A1:XFD1048576"', PARTS[SHEET])
    assert (count, mw.loads(packed({SHEET: sheet}))) == (1, MAZE)


@pytest.mark.parametrize("name", [SHEET, STYLES, BOOK, "xl/_rels/workbook.xml.rels"])
def test_damage_raises_only_format_errors(name):
    assert len(refusals(packed({name: part}) for part in damaged_bytes(PARTS[name], 25))) > 10
