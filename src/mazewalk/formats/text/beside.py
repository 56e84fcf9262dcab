"""Titles, keys and notes that stand beside a sheet's maze, in columns of their own."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from mazewalk.formats.source import Source, quoted
from mazewalk.formats.text.lines import SAMPLE_ROWS, SAMPLE_WIDTH, is_prose
from mazewalk.formats.text.separators import cells_of, is_cell
from mazewalk.formats.text.table import Table
from mazewalk.formats.text.tiles import without_blank_edges
from mazewalk.shapes.shape import Cell

_LEAST_ROW = 3  # Fewer symbols before a word are a key or a size.


class Beside(NamedTuple):
    """The maze's columns, and the text outside them. An end is None where no text lies beyond."""

    columns: slice
    text: str

    def applied_to(self, table: Table) -> Table:
        """Add the text to the table of the maze alone, and the readings that it leaves open."""
        note = "passed over the text beside the maze"
        prose = "\n".join(filter(None, [table.prose, self.text]))
        table = table._replace(prose=prose, notes=[*table.notes, note])
        if not table.sheet:
            return table
        # The empty cells between the maze and the text may be floor, or only spacing.
        left, right = (" " * (end is not None) for end in (self.columns.start, self.columns.stop))
        widest = [left + row + right for row in (table.rivals or [table.rows])[0]]
        return table._replace(rivals=[widest, without_blank_edges(table.rows)])


def find_beside(cells: dict[Cell, str], named: str, known: Collection[str]) -> Beside | None:
    """Find text that is clearly apart. `known` holds the words that may also be tiles."""
    words = _words(cells, named, known)
    if not words:
        return None
    stop = _stop(set(cells), words)
    kept = {cell for cell in cells if stop is None or cell[1] < stop}
    # On the left, a title above or below is no different from one over the maze's own columns.
    rows = {row for row, _ in kept - words}
    level = {cell for cell in kept if rows and min(rows) <= cell[0] <= max(rows)}
    mirrored = _stop(_mirrored(level), _mirrored(level & words))
    start = None if mirrored is None else 1 - mirrored
    if start is None and stop is None:
        return None
    lines: dict[int, list[str]] = {}
    for row, col in sorted(cell for cell in cells if cell not in kept or cell[1] < (start or 0)):
        lines.setdefault(row, []).append(cells[row, col])
    return Beside(slice(start, stop), "\n".join(map(" ".join, lines.values())))


def without_text_beside(
    source: Source, lines: list[str], named: str, known: Collection[str]
) -> tuple[list[str], Beside | None]:
    """Cut the lines of a sheet down to the maze's columns. Refuse text that touches its rows."""
    sample = [line for line in lines[:SAMPLE_ROWS] if line.strip(" ")]
    separator = next((s for s in "\t;," if 2 * sum(s in line for line in sample) > len(sample)), "")
    if not separator or not any(
        separator in line and (is_prose(line, named) or is_prose(line[-SAMPLE_WIDTH // 2 :], named))
        for line in lines
    ):
        return lines, None
    cells: dict[Cell, str] = {
        (row, col): cell
        for row, line in enumerate(lines)
        if separator in line
        for col, cell in enumerate(cells_of(line, separator))
        if cell
    }
    if beside := find_beside(cells, named, known):
        columns = range(max(col for _, col in cells) + 1)[beside.columns]
        cells = {cell: value for cell, value in cells.items() if cell[1] in columns}
        lines = [
            separator.join(line.split(separator)[beside.columns]) if separator in line else line
            for line in lines
        ]
    _check_apart(source, cells, _words(cells, named, known))
    return lines, beside


def _words(cells: dict[Cell, str], named: str, known: Collection[str]) -> set[Cell]:
    """Return the cells of text, or none if the others are no tiles."""
    values = set(cells.values())
    prose = {value for value in values if is_prose(value, named)}
    spelt = {value for value in prose if value.upper() in known}
    if not prose or not (spelt or any(map(is_cell, values - prose))):
        return set()
    words = {cell for cell, value in cells.items() if value in prose}
    tiles = {cell for cell in words if cells[cell] in spelt}
    stop = _stop(set(cells), words)
    if stop is None:
        return words - tiles
    # Words such as `wall` are a key under a heading, or in one column, each after another symbol.
    if headings := [col for _, col in words - tiles if col >= stop]:
        tiles = {cell for cell in tiles if cell[1] < min(headings)}
    symbols = {cells.get((row, col - 1), "") for row, col in tiles} - prose - {""}
    key = len(symbols) == len(tiles) > 1 == len({col for _, col in tiles})
    return words if key else words - tiles


def _mirrored(cells: set[Cell]) -> set[Cell]:
    return {(row, -col) for row, col in cells}


def _stop(cells: set[Cell], words: set[Cell]) -> int | None:
    """Return the column after the maze's last, if only rows of text lie to the right of it."""
    tiles = cells - words
    worded = {row for row, _ in words}
    if not tiles or not words:
        return None
    columns = {col for _, col in tiles}
    # A row's symbols may belong to a key only if the row has text as well.
    sure = max((col for row, col in tiles if row not in worded), default=min(columns))
    first = min((col for _, col in words if col > sure), default=None)
    if first is None:
        return None
    edge = first - (first - 1 > sure and first - 1 in columns and first - 2 not in columns)
    maze = {cell for cell in tiles if cell[1] < edge}
    texts = {row for row, col in words if col >= edge}
    stop = max(col for _, col in maze) + 1
    touching = stop == edge and any(row in texts for row, _ in maze)
    key = tiles - maze
    if touching or 2 * len(key) > len(maze) or any(row not in texts for row, _ in key):
        return None
    return stop


def _check_apart(source: Source, cells: dict[Cell, str], words: set[Cell]) -> None:
    """Refuse text in a row of the maze, which would otherwise pass for a title and be lost."""
    texts: dict[int, list[int]] = {row: [] for row, _ in words}
    plain: list[int] = []
    for row, col in cells.keys() - words if words else ():
        texts.get(row, plain).append(col)
    columns: Sequence[int] = range(min(plain), max(plain) + 1) if plain else ()
    first_words = {cell[0]: cell[1] for cell in sorted(words, reverse=True)}
    for row, col in sorted(first_words.items()) if plain else ():
        outside = col not in columns and any(at in columns for at in texts[row])
        after_tiles = sum(at < col for at in texts[row]) >= _LEAST_ROW
        if (outside or after_tiles) and not cells[row, col].startswith(("#", "//")):
            cause = f"the text {quoted(cells[row, col])} is not clearly apart from the maze"
            raise source.error(f"{cause}; delete it, or move it above the maze", row + 1)
