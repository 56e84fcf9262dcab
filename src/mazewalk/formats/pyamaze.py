"""pyamaze's CSV: a line for each cell, counted from 1, with 1 for each side that is open."""

import re

from mazewalk.formats.evidence import Offer, Sample, Strength
from mazewalk.formats.records import Found, Options
from mazewalk.formats.source import Source, quoted
from mazewalk.formats.text.lines import is_blank, is_prose, values_on
from mazewalk.model.layout import Layout
from mazewalk.shapes.shape import Cell
from mazewalk.support.errors import MazeError

_CELL = re.compile(r"\(\s*(\d{1,9})\s*[,;]\s*(\d{1,9})\s*\)")
_COLUMNS = frozenset(["CELL", *"NESW"])


def offer(sample: Sample) -> Offer | None:
    if any({"CELL", *"NS"} <= set(map(str.upper, values)) for values in sample.values):
        return Offer("pyamaze", Strength.SIGNATURE, "the header cell,E,W,N,S")
    return None


def read(source: Source, options: Options) -> Found:
    headers = ((at, values_on(line.upper())) for at, line in enumerate(source.lines, 1))
    top, names = next((header for header in headers if _COLUMNS.issubset(header[1])), (0, []))
    if not top:
        raise source.error("expected the header cell,E,W,N,S")
    cells: dict[Cell, int] = {}
    for number, line in enumerate(source.lines[top:], top + 1):
        place = _CELL.search(line)
        if not place and (is_blank(line) or is_prose(line) or not any(map(str.isdigit, line))):
            continue
        fields = dict(zip(names, values_on(_CELL.sub("cell", line)), strict=False))
        sides = [fields.get(side, "") for side in "WSEN"]
        if not place or not {"0", "1"}.issuperset(sides):
            raise source.error(f"expected a cell and four of 0 or 1, found {quoted(line)}", number)
        cell = int(place[1]) - 1, int(place[2]) - 1
        if cell in cells or min(cell) < 0:
            raise source.error("cells count from 1, and each is listed once", number)
        cells[cell] = int("".join(sides), 2)
    if not cells:
        raise source.error("expected cells after the header, found none", top)
    grid = source.grid(max(row for row, _ in cells) + 1, max(col for _, col in cells) + 1)
    if len(cells) != grid.count:
        raise source.error(f"expected {grid.rows}x{grid.cols} cells, found {len(cells)}")
    try:
        layout = Layout.of_passages(grid, bytes(cells[cell] for cell in sorted(cells)))
    except MazeError as error:
        raise source.error(f"{error} (counted from 0); is the file cut short?") from None
    return Found(layout, convention=(grid.cell(grid.count - 1), [(0, 0)]))
