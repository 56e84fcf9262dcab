"""The values and fills of a workbook's sheet, as openpyxl reads them."""

import io
import warnings
import zipfile
import zlib
from contextlib import closing
from operator import itemgetter
from typing import Any, NamedTuple
from xml.parsers.expat import ExpatError

from mazewalk.formats.records import Caution
from mazewalk.formats.source import Source
from mazewalk.formats.text.conventions import WALLS
from mazewalk.formats.workbooks.archive import Outline, Unpacked, check_cells, unpack
from mazewalk.shapes.shape import Cell
from mazewalk.support.errors import MazeError
from mazewalk.support.extras import missing_extra

MAX_CHARACTERS = 20_000_000  # A text is stored once, however many cells hold it.

_FORMULA = "\0"  # No cell can hold this as a value.
# The first colours of Office's usual theme. The first four are white, black, pale and dark in most.
_THEME = "FFFFFF 000000 E7E6E6 44546A 4472C4 ED7D31 A5A5A5 FFC000 5B9BD5 70AD47 0563C1 954F72"
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    ExpatError,
    ArithmeticError,
    AttributeError,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    SyntaxError,
    TypeError,
    ValueError,
)


class Sheet(NamedTuple):
    """The cells that hold something, counted from 0."""

    title: str
    values: dict[Cell, str]
    fills: dict[Cell, str]  # As RRGGBB.
    ruled: int  # The number of cells with a line on some side, but not on all.


def read_sheet(source: Source) -> tuple[Sheet, list[str]]:
    """Return the active sheet, or else the first that holds something, and notes."""
    try:
        import openpyxl  # noqa: F401
    except ImportError:
        raise missing_extra("sheets", f"{source.name}: reading a workbook") from None
    try:
        with warnings.catch_warnings(action="ignore"):
            return _chosen_sheet(source, unpack(source))
    except MazeError:
        raise
    except _DAMAGE as error:
        raise source.error(f"the workbook is cut short or damaged ({str(error)[:80]})") from None


def _chosen_sheet(source: Source, unpacked: Unpacked) -> tuple[Sheet, list[str]]:
    with _opened(unpacked, results=False) as book:
        pages = [page for page in book.worksheets if page.sheet_state == "visible"]
        pages.sort(key=lambda page: page is not book.active)
        tally = _Tally(source)
        sheets = (_sheet(page, unpacked.outlines[page.title], tally) for page in pages)
        sheet = next((each for each in sheets if each.values or each.fills or each.ruled), None)
    if sheet is None:
        raise source.error("the workbook is empty")
    if formulas := [cell for cell, value in sheet.values.items() if value == _FORMULA]:
        with _opened(unpacked, results=True) as book:
            sheet = _sheet(book[sheet.title], unpacked.outlines[sheet.title], _Tally(source))
        if not any(cell in sheet.values for cell in formulas):
            raise source.error("the formulas have no results; open the workbook and save it")
    _spread_merged(source, sheet, unpacked.outlines[sheet.title].merged)
    caution = Caution(f"{source.name} has {len(pages)} sheets; read {sheet.title!r}")
    return sheet, [caution] if len(pages) > 1 else []


def _opened(unpacked: Unpacked, results: bool) -> "closing[Any]":
    """Open a workbook with its formulas, or with their saved results."""
    from openpyxl import load_workbook

    stream = io.BytesIO(unpacked.data)
    return closing(load_workbook(stream, read_only=True, data_only=results, keep_links=False))


class _Tally:
    """What has been read so far, with the empty cells and rows that openpyxl fills in."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._cells = self._characters = 0

    def add(self, cells: int, characters: int = 0) -> None:
        self._cells += cells
        self._characters += characters
        check_cells(self._source, self._cells)
        if self._characters > MAX_CHARACTERS:
            limit = f"the limit of {MAX_CHARACTERS:,} characters"
            raise self._source.error(f"the workbook's cells hold more than {limit}")


def _sheet(page: Any, outline: Outline, tally: _Tally) -> Sheet:
    page.reset_dimensions()  # The stated size may be wrong, and each row would be padded to it.
    values: dict[Cell, str] = {}
    fills: dict[Cell, str] = {}
    ruled = 0
    tally.add(max(outline.rows, 0))  # The first column, so that a far row is refused at once.
    rows = enumerate(page.iter_rows(max_row=max(outline.rows, 1)))
    for row, cells in filter(itemgetter(1), rows):
        texts = list(map(_text, cells))
        tally.add(len(cells) - 1, sum(map(len, texts)))
        for col, (cell, text) in enumerate(zip(cells, texts, strict=True)):
            if value := " ".join(text.split()):
                values[row, col] = value
            if getattr(cell, "has_style", False):
                if colour := _colour(cell.fill):
                    fills[row, col] = colour
                sides = (getattr(cell.border, side) for side in ("top", "right", "bottom", "left"))
                ruled += sum(bool(side and side.style) for side in sides) in (1, 2, 3)
    return Sheet(page.title, values, fills, ruled)


def _text(cell: Any) -> str:
    if cell.value is None:
        return ""
    return _FORMULA if cell.data_type == "f" else str(cell.value)


def _spread_merged(source: Source, sheet: Sheet, names: list[str]) -> None:
    """Give all cells of a merged range the fill or the wall symbol of its first."""
    from openpyxl.worksheet.cell_range import CellRange

    ranges = list(map(CellRange, names))
    check_cells(source, sum(span.size["rows"] * span.size["columns"] for span in ranges))
    for span in ranges:
        first = span.min_row - 1, span.min_col - 1
        cells = [(row - 1, col - 1) for row, col in span.cells]
        if first in sheet.fills:
            sheet.fills.update(dict.fromkeys(cells, sheet.fills[first]))
        if sheet.values.get(first, "").upper() in {*WALLS, "1"}:
            sheet.values.update(dict.fromkeys(cells, sheet.values[first]))


def _colour(fill: Any) -> str | None:
    from openpyxl.styles.colors import COLOR_INDEX

    if not getattr(fill, "patternType", None):
        return None
    colour = fill.fgColor
    if colour.type == "theme":
        name = _THEME.split()[colour.theme]
    elif colour.type == "indexed":
        name = COLOR_INDEX[colour.indexed] if colour.indexed < len(COLOR_INDEX) else "000000"
    else:
        name = colour.rgb if colour.type == "rgb" else "000000"
    # A tint moves a colour that share of the way to white, or to black if it is negative.
    target, share = 255 * (colour.tint > 0), abs(colour.tint)
    channels = (round(value + (target - value) * share) for value in bytes.fromhex(name[-6:]))
    return bytes(channels).hex().upper()
