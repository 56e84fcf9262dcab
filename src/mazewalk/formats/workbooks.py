"""Workbooks (.xlsx), in which the walls are values or filled cells.

The sheet is turned into lines of tab-separated cells, one for each of its rows, and read as text.
"""

import colorsys
import io
import re
import warnings
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple

from mazewalk.formats.grids import from_table
from mazewalk.formats.records import Caution, Found, Options
from mazewalk.formats.source import Source
from mazewalk.formats.text.alphabet import WORDS, Alphabet
from mazewalk.formats.text.beside import Beside, find_beside
from mazewalk.formats.text.conventions import WALLS
from mazewalk.formats.text.rows import find_table, tile_words
from mazewalk.formats.text.tiles import without_blank_edges
from mazewalk.shapes.shape import Cell
from mazewalk.support.errors import MazeError
from mazewalk.support.extras import missing_extra

MAX_UNPACKED_BYTES = 100_000_000
MAX_CELLS = 4_000_000

_WHITE = "FFFFFF"
# The first colours of Office's usual theme. The first four are white, black, pale and dark in most.
_THEME = "FFFFFF 000000 E7E6E6 44546A 4472C4 ED7D31 A5A5A5 FFC000 5B9BD5 70AD47 0563C1 954F72"
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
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


class _Sheet(NamedTuple):
    """The cells that hold something, counted from 0."""

    title: str
    values: dict[Cell, str]
    fills: dict[Cell, str]  # As RRGGBB.
    ruled: int  # The number of cells with a line on some side, but not on all.


def read(source: Source, options: Options) -> Found:
    sheet, notes = _the_sheet(source)
    sheet, beside = _without_text_beside(sheet, options)
    alphabet = Alphabet(source)
    tiles = sheet.values | _filled_tiles(sheet, alphabet, options, notes)
    if sheet.ruled > len(sheet.values) + len(sheet.fills) and not options.describes_tiles:
        raise source.error(
            "the walls seem to be cell borders, which are not read; fill cells instead"
        )
    if not tiles:
        raise source.error("the workbook is empty")
    rows, cols = (max(axis) + 1 for axis in zip(*tiles, *sheet.fills, strict=True))
    _check_cells(source, rows * cols)
    lines = ("\t".join(tiles.get((row, col), "") for col in range(cols)) for row in range(rows))
    text = Source(source.name, "\n".join(lines).encode(errors="replace"))
    table = find_table(text, options, alphabet)
    if beside:
        table = beside.applied_to(table)
    # Nothing shows where a maze without a border begins, if that is not at A1.
    inner = without_blank_edges(table.rows) if table.sheet else table.rows
    if not table.rivals and inner != table.rows:
        table = table._replace(rivals=[inner])
    return from_table(table._replace(notes=[*notes, *table.notes]), options)


def _without_text_beside(sheet: _Sheet, options: Options) -> tuple[_Sheet, Beside | None]:
    """Keep the maze's columns, so that the fills of a key are not counted among its own."""
    # A fill is spelt in digits, as letters would make it a word.
    fills = {cell: str(int(fill, 16)) for cell, fill in sheet.fills.items() if fill != _WHITE}
    named = "".join(options.named_symbols)
    beside = find_beside(fills | sheet.values, named, tile_words(options))
    if beside is None:
        return sheet, None
    columns = range(max(col for _, col in [*sheet.values, *sheet.fills]) + 1)[beside.columns]

    def kept(cells: dict[Cell, str]) -> dict[Cell, str]:
        return {(row, col - columns[0]): cells[row, col] for row, col in cells if col in columns}

    alone = sheet._replace(values=kept(sheet.values), fills=kept(sheet.fills))
    return alone, beside


def _filled_tiles(
    sheet: _Sheet, alphabet: Alphabet, options: Options, notes: list[str]
) -> dict[Cell, str]:
    """Return symbols for the filled cells without a value. An unclear colour stands for itself."""
    bare = {cell: colour for cell, colour in sheet.fills.items() if cell not in sheet.values}
    corner = row, col = min(sheet.fills, default=(0, 0))
    seconds = {sheet.values.get(cell) for cell in ((row, col + 2), (row + 2, col))}
    if seconds <= set("12B") and sheet.fills.get((row, col + 1)) == sheet.fills.get(corner):
        bare.pop(corner, None)  # It is shaded with the labels beside it.
    colours = Counter(colour for colour in bare.values() if colour != _WHITE)
    symbols = {colour: alphabet[f"#{colour}"] for colour in colours}
    if any(f"#{colour}" in flag.upper() for colour in colours for flag in options.named_symbols):
        return {cell: symbols[colour] for cell, colour in bare.items() if colour in symbols}
    values = Counter(WORDS.get(value.upper(), value.upper()) for value in sheet.values.values())
    lone = {colour for colour, count in colours.items() if count == 1}
    for mark, hues in (("S", range(75, 170)), ("G", [*range(20), *range(340, 360)])):
        marks = [colour for colour in lone if _hue(colour) in hues]
        if len(marks) == 1 and len(colours) > 1 and mark not in values:
            symbols[marks[0]] = mark
            del colours[marks[0]]
            notes.append(f"read the cell filled with #{marks[0]} as {mark}")
    shades = sorted(colours, key=_lightness)
    labels = 2 * ("2" in values)  # A row and a column may each be labelled 1.
    written = values["1"] > labels or any(map(values.get, WALLS + (options.wall or "").upper()))
    # A fill is the floor only if it leaves no cell blank, as a background does.
    if shades and _is_covered(sheet) and _WHITE not in bare.values() and len(shades) == 2 - written:
        symbols[shades.pop()] = ""
    if len(shades) == 1 and not written:
        symbols[shades[0]] = "#"
        notes.append(f"read the cells filled with #{shades[0]} as '#'")
    return {cell: symbols[colour] for cell, colour in bare.items() if colour in symbols}


def _is_covered(sheet: _Sheet) -> bool:
    """Say whether every cell between the filled ones has a fill or a value."""
    rows, cols = (range(min(axis), max(axis) + 1) for axis in zip(*sheet.fills, strict=True))
    inside = sum(row in rows and col in cols for row, col in {*sheet.fills, *sheet.values})
    return inside == len(rows) * len(cols)


def _the_sheet(source: Source) -> tuple[_Sheet, list[str]]:
    try:
        import openpyxl
    except ImportError:
        raise missing_extra("sheets", f"{source.name}: reading a workbook") from None

    def opened(results: bool) -> Any:
        stream = io.BytesIO(source.data)
        return closing(openpyxl.load_workbook(stream, read_only=True, data_only=results))

    try:
        _check_archive(source)
        with warnings.catch_warnings(action="ignore"), opened(False) as book:
            names = [page.title for page in book.worksheets if page.sheet_state == "visible"]
            names.sort(key=lambda name: name != book.active.title)
            sheets = (_sheet(source, book[name]) for name in names)
            sheet = next(
                (s for s in sheets if s.values or s.fills or s.ruled), _Sheet("", {}, {}, 0)
            )
            if formulas := [cell for cell, value in sheet.values.items() if value[:1] == "="]:
                with opened(True) as results:
                    sheet = _sheet(source, results[sheet.title])
                if not any(cell in sheet.values for cell in formulas):
                    raise source.error(
                        "the formulas have no results; open the workbook and save it"
                    )
    except MazeError:
        raise
    except _DAMAGE as error:
        raise source.error(f"the workbook is cut short or damaged ({str(error)[:80]})") from None
    chosen = Caution(f"{source.name} has {len(names)} sheets; read {sheet.title!r}")
    return sheet, [chosen] * (len(names) > 1)


def _check_archive(source: Source) -> None:
    """Check the stated sizes, beyond which `zipfile` never unpacks."""
    with zipfile.ZipFile(io.BytesIO(source.data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // 10**6
            raise source.error(f"the workbook unpacks to more than the limit of {limit} MB")
        if any(b"<!ENTITY" in archive.read(member) for member in archive.infolist()):
            raise source.error("a workbook defines no XML entities")


def _check_cells(source: Source, cells: int) -> None:
    if cells > MAX_CELLS:
        raise source.error(
            f"the sheet spans more than the limit of {MAX_CELLS // 10**6} million cells"
        )


def _sheet(source: Source, page: Any) -> _Sheet:
    page.reset_dimensions()  # The stated size may be wrong, and each row would be padded to it.
    values: dict[Cell, str] = {}
    fills: dict[Cell, str] = {}
    seen = ruled = 0
    for row, cells in enumerate(page.iter_rows()):
        seen += len(cells) + 1
        _check_cells(source, seen)
        for col, cell in enumerate(cells):
            if cell.value is not None and (value := " ".join(str(cell.value).split())):
                values[row, col] = value
            if getattr(cell, "has_style", False):
                if colour := _colour(cell.fill):
                    fills[row, col] = colour
                sides = (getattr(cell.border, side) for side in ("top", "right", "bottom", "left"))
                ruled += sum(bool(side and side.style) for side in sides) in (1, 2, 3)
    for first, cell in _merged(source, page):
        if first in fills:
            fills[cell] = fills[first]
        if len(values.get(first, "")) == 1 and values[first].upper() in WALLS + "1":
            values[cell] = values[first]
    return _Sheet(page.title, values, fills, ruled)


def _merged(source: Source, page: Any) -> Iterator[tuple[Cell, Cell]]:
    """Yield each cell of a merged range, after the range's first cell.

    openpyxl lists the ranges only when it loads a whole sheet, and then fills them without limit.
    """
    from openpyxl.worksheet.cell_range import CellRange

    with page._get_source() as stream:
        names = re.findall(rb'mergeCell ref="([A-Z\d:]+)"', stream.read())
    ranges = [CellRange(name.decode()) for name in names]
    _check_cells(source, sum(span.size["rows"] * span.size["columns"] for span in ranges))
    for span in ranges:
        for row, col in span.cells:
            yield (span.min_row - 1, span.min_col - 1), (row - 1, col - 1)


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


def _lightness(colour: str) -> int:
    return sum(bytes.fromhex(colour))


def _hue(colour: str) -> int | None:
    hue, saturation, _ = colorsys.rgb_to_hsv(*bytes.fromhex(colour))
    return int(360 * hue) if saturation > 0.15 else None
