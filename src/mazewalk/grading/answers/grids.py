"""Finding grids marked with 2 in an answer."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from mazewalk.grading.answers.claims import TAKEN, Marks, UnreadableError
from mazewalk.model.maze import Maze, layout_of

_ROW = re.compile(r"""[0-9\s,;|"'\[\]{}.]*""")
_POINT_ZERO = re.compile(r"(?<=[012])\.0*(?!\d)")
_NOT_A_DIGIT = str.maketrans("", "", " \t,;|\"'[]{}")
_BETWEEN_ROWS = re.compile(r"(?<=[\]}])[\s,]*(?=[\[{])|(?<=\[)(?=\[)|(?=\[\[)")
_LIST_OF_CELLS = re.compile(r"[\[{]\s*-?\d++[,\s]++-?\d+\s*[\]}]")


def grid_sizes(maze: Maze) -> list[tuple[int, int]]:
    """List the sizes that a marked grid can have: the maze's own, then its pictures in tiles."""
    sizes = [(maze.rows, maze.cols)]
    if maze.kind == "walls" and layout_of(maze).grid.plain:
        sizes += [(2 * maze.rows + edge, 2 * maze.cols + edge) for edge in (1, -1)]
    return sizes


def marks_of(rows: Sequence[str]) -> Marks:
    """Return the places of the 2s in rows of digits."""
    cells = [(row, two.start()) for row, line in enumerate(rows) for two in re.finditer("2", line)]
    return Marks(cells, (len(rows), len(rows[0])))


def is_grid(rows: Sequence[str], maze: Maze) -> bool:
    """Tell rows of digits that fit the maze from a list of cells, which also has two columns."""
    if (len(rows), len(rows[0])) not in grid_sizes(maze) or "".join(rows).strip("012"):
        return False
    if len(rows[0]) != 2 or rows[0] != "{}{}".format(*maze.start):
        return True
    solids = layout_of(maze).solids()
    same_walls = all(
        (tile == "1") == wall for tile, wall in zip("".join(rows), solids, strict=True)
    )
    return same_walls and rows[maze.start[0]][maze.start[1]] == "2"


def take_grids(text: str, maze: Maze) -> tuple[list[Marks], str]:
    """Return the marked grids, and the text without any grid, marked or not."""
    lines = [part for line in text.split("\n") for part in _rows_apart(line, maze)]
    digits = [_digits(line) for line in lines]
    found = []
    filled = (number for number, row in enumerate(digits) if row != "")
    for width, group in groupby(filled, lambda number: len(digits[number] or "")):
        numbers = list(group)
        if width == 0:
            continue
        grids = list(_grids([digits[number] or "" for number in numbers], maze))
        found += [marks for marks in grids if marks.cells]
        if grids:
            for number in numbers:
                lines[number] = TAKEN
    return found, "\n".join(lines)


def _rows_apart(line: str, maze: Maze) -> list[str]:
    """Put each row of a nested list on a line of its own."""
    if maze.cols != 2 and _LIST_OF_CELLS.search(line):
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
    if len(rows) == maze.rows + 1 > 2 and rows[0] in (f"{maze.rows}{maze.cols}", str(maze.rows)):
        rows = rows[1:] if is_grid(rows[1:], maze) else rows  # A size line as wide as the grid.
    for height, width in grid_sizes(maze):
        if width == len(rows[0]) and len(rows) % height == 0 and is_grid(rows[:height], maze):
            yield from (marks_of(rows[top : top + height]) for top in range(0, len(rows), height))
            return
    # Several cells on each line, such as "0,0 0,1", look much the same.
    may_be_cells = len(rows[0]) % 2 == 0 and rows[0].startswith("{}{}".format(*maze.start))
    values = set("".join(rows))
    if len(rows) > 1 and len(rows[0]) > 2 and not may_be_cells and "2" in values <= set("012"):
        raise wrong_size(len(rows), len(rows[0]), maze)


def wrong_size(rows: int, cols: int, maze: Maze) -> UnreadableError:
    return UnreadableError(f"the grid is {rows}x{cols}, but the maze is {maze.rows}x{maze.cols}")
