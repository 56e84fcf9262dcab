"""What the values and fills of a workbook mean."""

import sys
from random import Random

import pytest

import mazewalk as mw
from tests.formats.dialects import maze_of, random_rows, with_border
from tests.formats.workbooks.samples import MAZE, ROWS, openpyxl, workbook

NO_FILLS = ("",) * 4
STYLES = [
    {},
    {"values": ("x", "", "S", "G"), "fills": NO_FILLS},
    {"values": (1, 0, "S", "E"), "fills": NO_FILLS},
    {"values": (1, 0, 2, 3), "fills": ("000000", "FFFFFF", "00FF00", "FF0000")},
    {"values": ("#", "", "S", "G"), "fills": ("444444", "FFFFCC", "", "")},
    {"values": ("", "", "Start", "Finish"), "fills": ("1F4E79", "DDDDDD", "FFFF00", "FFFF00")},
    {"values": NO_FILLS, "fills": ("000000", "", "00B050", "FF0000")},
    {"fills": (openpyxl.styles.Color(theme=0, tint=-0.5), openpyxl.styles.Color(theme=0), "", "")},
    {"fills": (openpyxl.styles.Color(indexed=8), "", "", "")},
]


@pytest.mark.parametrize("style", STYLES)
def test_walls_as_values_or_as_fills(style):
    assert mw.loads(workbook(ROWS, **style)) == MAZE
    walled = with_border(ROWS)
    assert mw.loads(workbook(walled, **style, at=(3, 2))) == maze_of(walled)


@pytest.mark.parametrize("count", [40, pytest.param(2000, marks=pytest.mark.slow)])
def test_random_workbooks_are_never_misread(count):
    random, read = Random(4), 0
    for _ in range(count):
        rows = random_rows(random)
        # A workbook keeps no trace of empty cells after the last that is used.
        if set(rows[-1]) == {"."} or {row[-1] for row in rows} == {"."}:
            rows = with_border(rows)
        try:
            maze = mw.loads(workbook(rows, **random.choice(STYLES[:3])))
        except mw.MazeFormatError:
            continue
        assert maze == maze_of(rows), rows
        read += 1
    assert read >= 0.95 * count


def test_an_open_edge_that_changes_the_route_is_refused():
    content = workbook(["S#G", ".#.", "..."], at=(2, 1))
    with pytest.raises(mw.MazeFormatError, match="empty rows or columns at the edge"):
        mw.loads(content)


def test_further_colours_are_symbols_that_flags_name():
    def flood(book):
        for name in ("C1", "C2"):
            book.active[name].fill = openpyxl.styles.PatternFill("solid", fgColor="0000FF")

    content = workbook(ROWS, change=flood)
    with pytest.raises(mw.MazeFormatError, match=r"'#000000' \(3\).*'#0000FF' \(2\)"):
        mw.loads(content)
    assert mw.loads(content, wall="#000000") == MAZE
    assert mw.loads(content, wall="#000000,#0000ff") == maze_of(["S##.", ".###", "...G"])


def test_shaded_labels_are_no_tiles():
    def label(book):
        grey = openpyxl.styles.PatternFill("solid", fgColor="DDDDDD")
        for row, col in [*((1, col) for col in range(1, 6)), *((row, 1) for row in range(2, 5))]:
            book.active.cell(row, col, row + col - 2 or None).fill = grey

    assert mw.loads(workbook(ROWS, at=(2, 2), change=label)) == MAZE


def test_a_merged_wall_covers_its_range():
    content = workbook(ROWS, change=lambda book: book.active.merge_cells("B1:B2"))
    assert mw.loads(content) == MAZE


def test_a_merged_range_belongs_to_its_own_sheet():
    def add_notes(book):
        book.create_sheet("Notes", 0).merge_cells("B1:D1")
        book.active = 1

    with pytest.warns(UserWarning, match="read 'Sheet'"):
        assert mw.loads(workbook(ROWS, change=add_notes)) == MAZE


def test_one_of_several_sheets_is_read_with_a_warning():
    def add_notes(book):
        book.create_sheet("Notes")["A1"] = "Mind the walls"

    with pytest.warns(UserWarning, match="has 2 sheets; read 'Sheet'"):
        assert mw.loads(workbook(ROWS, change=add_notes)) == MAZE


def ruled(book):
    for name in ("A1", "B1", "A2", "B2", "C2"):
        book.active[name].border = openpyxl.styles.Border(top=openpyxl.styles.Side("thin"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda: workbook([]), "the workbook is empty"),
        (lambda: workbook(["S.G"], change=ruled), "cell borders"),
        (lambda: workbook(ROWS, values=("=1", "", "S", "G")), "formulas have no results"),
        (lambda: workbook(ROWS)[:-200], "cut short or damaged"),
    ],
)
def test_refusals(content, message):
    with pytest.raises(mw.MazeFormatError, match=message):
        mw.loads(content())


def test_without_openpyxl_the_error_names_the_extra(monkeypatch):
    content = workbook(ROWS)
    monkeypatch.setitem(sys.modules, "openpyxl", None)
    with pytest.raises(mw.MazeError, match="'sheets' extra"):
        mw.loads(content)
