"""Small workbooks, written by openpyxl."""

import io

import pytest

from tests.formats.dialects import maze_of

openpyxl = pytest.importorskip("openpyxl")

ROWS = ["S#..", ".#.#", "...G"]
MAZE = maze_of(ROWS)


def workbook(rows, values=("", "", "S", "G"), fills=("000000", "", "", ""), at=(1, 1), change=None):
    """Save rows with a value and a fill for each of wall, floor, start and goal."""
    book = openpyxl.Workbook()
    for row, tiles in enumerate(rows, at[0]):
        for col, tile in enumerate(tiles, at[1]):
            value, fill = values["#.SG".index(tile)], fills["#.SG".index(tile)]
            if value != "":
                book.active.cell(row, col, value)
            if fill:
                book.active.cell(row, col).fill = openpyxl.styles.PatternFill("solid", fgColor=fill)
    if change:
        change(book)
    book.save(stream := io.BytesIO())
    return stream.getvalue()
