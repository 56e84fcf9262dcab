"""Finding grids marked with 2 in an answer."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from mazewalk.grading.answers.claims import BARE_GRID, MARKED_GRID, Marks, UnreadableError
from mazewalk.model.maze import Maze, layout_of

_ROW = re.compile(r"""[0-9\s,;|"'\[\]{}.]*""")
_POINT_ZERO = re.compile(r"(?<=[012])\.0*(?!\d)")
_NOT_A_DIGIT = str.maketrans("", "", " \t,;|\"'[]{}")
_BETWEEN_ROWS = re.compile(r"(?<=[\]}])[\s,]*(?=[\[{])|(?<=\[)(?=\[)|(?=\[\[)")
_LIST_OF_CELLS = re.compile(r"[\[{]\s*-?\d++(?:[,\s]++-?\d++){1,2}\s*[\]}]")


def grid_sizes(maze: Maze) -> list[tuple[int, int]]:
    """List the sizes that a marked grid can have: the maze's own, then its pictures in tiles.

    The rows of several floors stand below one another.
    """
    grid = layout_of(maze).grid
    sizes = [(grid.count // maze.cols, maze.cols)]
    if maze.kind == "walls" and grid.plain:
        sizes += [(2 * maze.rows + edge, 2 * maze.cols + edge) for edge in (1, -1)]
    return sizes


def marks_of(rows: Sequence[str], maze: Maze) -> Marks:
    """Return the places of the 2s in rows of digits."""
    grid = layout_of(maze).grid
    cells = [(row, two.start()) for row, line in enumerate(rows) for two in re.finditer("2", line)]
    if grid.floors > 1:
        return Marks([grid.cell(row * grid.cols + col) for row, col in cells], grid.dimensions)
    return Marks(cells, (len(rows), len(rows[0])))


def is_grid(rows: Sequence[str], maze: Maze) -> bool:
    """Tell rows of digits that fit the maze from a list of cells, which may be just as wide."""
    if (len(rows), len(rows[0])) not in grid_sizes(maze) or "".join(rows).strip("012"):
        return False
    if rows[0] != _start_digits(maze) or len(rows[0]) != maze.cols:
        return True
    layout, digits = layout_of(maze), "".join(rows)
    same_walls = all(
        (tile == "1") == wall for tile, wall in zip(digits, layout.solids(), strict=True)
    )
    return same_walls and digits[layout.grid.number(maze.start)] == "2"


def _start_digits(maze: Maze) -> str:
    return "".join(map(str, maze.start))


def take_grids(text: str, maze: Maze, drawn: Iterator[Marks]) -> tuple[list[Marks], str]:
    """Put stand-ins in the place of grids, and return the marks of all in the order of the text.

    `drawn` has the marks for the stand-ins that the text has already.
    """
    lines = [part for line in text.split("\n") for part in _rows_apart(line, maze)]
    found = {number: [next(drawn)] for number, line in enumerate(lines) if line == MARKED_GRID}
    digits = [_digits(line) for line in lines]
    filled = (number for number, row in enumerate(digits) if row != "")
    for width, group in groupby(filled, lambda number: len(digits[number] or "")):
        numbers = list(group)
        if width and (grids := list(_grids([digits[number] or "" for number in numbers], maze))):
            found[numbers[0]] = [marks for marks in grids if marks.cells]
            size_line = numbers[0] - 1
            if size_line >= 0 and digits[size_line] in _size_digits(maze):
                lines[size_line] = ""
            for number in numbers:
                lines[number] = ""
            lines[numbers[0]] = "\n".join([MARKED_GRID] * len(found[numbers[0]])) or BARE_GRID
    return [marks for number in sorted(found) for marks in found[number]], "\n".join(lines)


def _size_digits(maze: Maze) -> tuple[str, str]:
    return f"{maze.rows}{maze.cols}", str(maze.rows)


def _rows_apart(line: str, maze: Maze) -> list[str]:
    """Put each row of a nested list on a line of its own."""
    cell = _LIST_OF_CELLS.search(line)
    if cell and len(re.findall(r"\d+", cell[0])) == len(maze.start) != maze.cols:
        return [line]
    return _BETWEEN_ROWS.split(line)


def _digits(line: str) -> str | None:
    """Return the digits of a line that could be a row of a grid."""
    row = _POINT_ZERO.sub("", line) if "." in line else line
    if not _ROW.fullmatch(row) or "." in row:
        return None
    values = re.findall(r"\d+", row)
    if len(values) > 1 and max(map(len, values)) > 1:
        return None
    return row.translate(_NOT_A_DIGIT)


def _grids(rows: list[str], maze: Maze) -> Iterator[Marks]:
    """Cut rows of one width into grids: a program may print the maze and then its solution."""
    if len(rows) == maze.rows + 1 > 2 and rows[0] in _size_digits(maze):
        rows = rows[1:] if is_grid(rows[1:], maze) else rows  # A size line as wide as the grid.
    for height, width in grid_sizes(maze):
        if width == len(rows[0]) and len(rows) % height == 0 and is_grid(rows[:height], maze):
            yield from (
                marks_of(rows[top : top + height], maze) for top in range(0, len(rows), height)
            )
            return
    # Several cells on each line, such as "0,0 0,1", look much the same.
    may_be_cells = len(rows[0]) % len(maze.start) == 0 and rows[0].startswith(_start_digits(maze))
    values = set("".join(rows))
    if len(rows) > 1 and len(rows[0]) > 2 and not may_be_cells and "2" in values <= set("012"):
        raise wrong_size(len(rows), len(rows[0]), maze)


def wrong_size(rows: int, cols: int, maze: Maze) -> UnreadableError:
    size = "x".join(map(str, layout_of(maze).grid.dimensions))
    cells = "; a cell is (floor, row, col)" * (maze.floors > 1)
    return UnreadableError(f"the grid is {rows}x{cols}, but the maze is {size}{cells}")
