"""From a sheet's values and fills to tiles.

The sheet is turned into lines of tab-separated cells, one for each of its rows, and read as text.
"""

import colorsys
from collections import Counter
from collections.abc import Collection

from mazewalk.formats.grids import from_table
from mazewalk.formats.records import Found, Options
from mazewalk.formats.source import Source
from mazewalk.formats.text.alphabet import WORDS, Alphabet
from mazewalk.formats.text.beside import Beside, find_beside
from mazewalk.formats.text.conventions import WALLS
from mazewalk.formats.text.rows import find_table
from mazewalk.formats.text.tiles import without_blank_edges
from mazewalk.formats.text.words import tile_words
from mazewalk.formats.workbooks.archive import check_cells
from mazewalk.formats.workbooks.sheets import Sheet, read_sheet
from mazewalk.shapes.shape import Cell

_MARK_HUES = {
    "S": range(75, 170),
    "G": [*range(20), *range(340, 360)],
}  # Green and red, in degrees.
_LEAST_SATURATION = 0.15  # A paler colour is a grey.
_WHITE = "FFFFFF"


def read(source: Source, options: Options) -> Found:
    sheet, notes = read_sheet(source)
    sheet, beside = _without_text_beside(sheet, options)
    alphabet = Alphabet(source)
    filled, fill_notes = _filled_tiles(sheet, alphabet, options)
    tiles = sheet.values | filled
    if sheet.ruled > len(sheet.values) + len(sheet.fills) and not options.describes_tiles:
        raise source.error(
            "the walls seem to be cell borders, which are not read; fill cells instead"
        )
    if not tiles:
        raise source.error("the workbook is empty")
    rows, cols = (span.stop for span in _extent([*tiles, *sheet.fills]))
    check_cells(source, rows * cols)
    lines = ("\t".join(tiles.get((row, col), "") for col in range(cols)) for row in range(rows))
    text = Source(source.name, "\n".join(lines).encode(errors="replace"))
    table = find_table(text, options, alphabet)
    if beside:
        table = beside.applied_to(table)
    # Nothing shows where a maze without a border begins, if that is not at A1.
    inner = without_blank_edges(table.rows) if table.sheet else table.rows
    if not table.rivals and inner != table.rows:
        table = table._replace(rivals=[inner])
    return from_table(table._replace(notes=[*notes, *fill_notes, *table.notes]), options)


def _without_text_beside(sheet: Sheet, options: Options) -> tuple[Sheet, Beside | None]:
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
    sheet: Sheet, alphabet: Alphabet, options: Options
) -> tuple[dict[Cell, str], list[str]]:
    """Return symbols for the filled cells without a value, and notes."""
    bare = {cell: colour for cell, colour in sheet.fills.items() if cell not in sheet.values}
    if corner := _labelled_corner(sheet):
        bare.pop(corner, None)
    colours = Counter(colour for colour in bare.values() if colour != _WHITE)
    symbols = {colour: alphabet[f"#{colour}"] for colour in colours}  # Each may stand for itself.
    notes = []
    if not any(
        f"#{colour}" in flag.upper() for colour in colours for flag in options.named_symbols
    ):
        values = Counter(WORDS.get(value.upper(), value.upper()) for value in sheet.values.values())
        marks = _marks(colours, values)
        shades = sorted((colour for colour in colours if colour not in marks), key=_lightness)
        written = _has_written_walls(values, options)
        # A fill is the floor only if it leaves no cell blank, as a background does.
        if len(shades) == 2 - written and _WHITE not in bare.values() and _is_covered(sheet):
            symbols[shades.pop()] = ""
        symbols |= marks
        notes = [f"read the cell filled with #{colour} as {mark}" for colour, mark in marks.items()]
        if len(shades) == 1 and not written:
            symbols[shades[0]] = "#"
            notes.append(f"read the cells filled with #{shades[0]} as '#'")
    return {cell: symbols[colour] for cell, colour in bare.items() if colour in symbols}, notes


def _labelled_corner(sheet: Sheet) -> Cell | None:
    """Return the first filled cell, if it is only shaded like the labels beside it."""
    corner = row, col = min(sheet.fills, default=(0, 0))
    second_labels = {sheet.values.get(cell) for cell in ((row, col + 2), (row + 2, col))}
    shaded_alike = sheet.fills.get((row, col + 1)) == sheet.fills.get(corner)
    return corner if second_labels <= set("12B") and shaded_alike else None


def _marks(colours: Counter[str], values: Counter[str]) -> dict[str, str]:
    """Return the mark for a lone green fill and a lone red one, if another fill is left over."""
    marks: dict[str, str] = {}
    for mark, hues in _MARK_HUES.items():
        lone = [colour for colour, count in colours.items() if count == 1 and _hue(colour) in hues]
        if len(lone) == 1 and len(colours) > len(marks) + 1 and mark not in values:
            marks[lone[0]] = mark
    return marks


def _has_written_walls(values: Counter[str], options: Options) -> bool:
    labels = 2 if "2" in values else 0  # A row and a column may each be labelled 1.
    return values["1"] > labels or any(map(values.get, WALLS + (options.wall or "").upper()))


def _is_covered(sheet: Sheet) -> bool:
    """Say whether every cell between the filled ones has a fill or a value."""
    rows, cols = _extent(sheet.fills)
    inside = sum(row in rows and col in cols for row, col in {*sheet.fills, *sheet.values})
    return inside == len(rows) * len(cols)


def _extent(cells: Collection[Cell]) -> tuple[range, range]:
    rows, cols = ({cell[axis] for cell in cells} for axis in (0, 1))
    return range(min(rows), max(rows) + 1), range(min(cols), max(cols) + 1)


def _lightness(colour: str) -> int:
    return sum(bytes.fromhex(colour))


def _hue(colour: str) -> int | None:
    hue, saturation, _ = colorsys.rgb_to_hsv(*bytes.fromhex(colour))
    return int(360 * hue) if saturation > _LEAST_SATURATION else None
