"""Finding the maze in an answer, in the two forms of text that `solve` writes by default.

One is line art with `*` along the route. The other is a size line and rows of digits, with 2 along
the route. Either may show the end points as S and G, and has no marks if there is no path.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from mazewalk.grading.answers.claims import TAKEN, Marks
from mazewalk.grading.checking.steps import Steps
from mazewalk.kernels.core.constants import EAST, SOUTH
from mazewalk.model.maze import Maze, layout_of

_ENDS_AS_FLOOR = str.maketrans("SG", "00")


class Drawing(NamedTuple):
    """A symbol for each cell, the walls as `_wall_digits` spells them, and the lines it takes."""

    rows: Sequence[str]
    walls: str
    height: int


def take_drawings(text: str, maze: Maze, diagonal: bool) -> tuple[list[Marks], bool, str]:
    """Return the drawn routes, whether the maze also appears without one, and the other text."""
    if not layout_of(maze).grid.plain:
        return [], False, text
    kept = text.split("\n")
    lines = [line.strip() for line in kept]
    routes, bare = [], False
    for top, drawing in _drawings(lines, maze):
        marks = _marks(drawing.rows, Steps(maze, diagonal))
        if marks:
            routes.append(marks)
        elif drawing.walls == _wall_digits(maze):
            bare = True
        else:
            continue
        kept[top : top + drawing.height] = [TAKEN] * drawing.height
    return routes, bare, "\n".join(kept)


def _drawings(lines: list[str], maze: Maze) -> Iterator[tuple[int, Drawing]]:
    readers: dict[str, Callable[[list[str], Maze], Drawing | None]]
    readers = {f"{maze.rows} {maze.cols}": _table, "+---" * maze.cols + "+": _line_art}
    if maze.rows == maze.cols:
        readers[str(maze.rows)] = _table
    top = 0
    while top < len(lines):
        reader = readers.get(lines[top])
        drawing = reader(lines[top + 1 : top + 2 * maze.rows + 2], maze) if reader else None
        if drawing:
            yield top, drawing
        top += drawing.height if drawing else 1


def _table(lines: list[str], maze: Maze) -> Drawing | None:
    """Read the rows under a size line: tiles, or the east and south walls with a gap between."""

    def rows_from(first: int) -> list[str]:
        part = lines[first : first + maze.rows]
        fits = len(part) == maze.rows and all(map(row.fullmatch, part))
        return [line[::2] for line in part] if fits else []

    row = re.compile(f"[012SG](?: [012SG]){{{maze.cols - 1}}}")
    if not (rows := rows_from(0)):
        return None
    digits = "".join(rows).translate(_ENDS_AS_FLOOR)
    if maze.kind == "walls" and "2" not in digits and (south := rows_from(maze.rows + 1)):
        return Drawing(rows, digits + "".join(south), 2 * maze.rows + 2)
    return Drawing(rows, digits, maze.rows + 1)


def _line_art(lines: list[str], maze: Maze) -> Drawing | None:
    """Read the lines under the top wall."""
    cells, floors = lines[: 2 * maze.rows : 2], lines[1::2]
    row = re.compile(rf"\|(?: [ *SG] [ |]){{{maze.cols}}}")
    floor = re.compile(rf"\+(?:(?:---|   )\+){{{maze.cols}}}")
    if len(floors) < maze.rows or not all(map(row.fullmatch, cells)):
        return None
    if not all(map(floor.fullmatch, floors)):
        return None
    strokes = "".join([*(line[4::4] for line in cells), *(line[1::4] for line in floors)])
    walls = strokes.translate(str.maketrans(" |-", "011"))
    return Drawing([line[2::4] for line in cells], walls, 2 * maze.rows + 1)


def _marks(rows: Sequence[str], steps: Steps) -> Marks | None:
    """Return the route, if there is one. S and G alone show one only if they are a step apart."""
    maze = steps.maze
    cells, goals = (
        [(row, at.start()) for row, line in enumerate(rows) for at in re.finditer(symbols, line)]
        for symbols in ("[S2*]", "G")
    )
    marked = any("2" in row or "*" in row for row in rows)
    one_step = cells == [maze.start] and not set(goals).isdisjoint(steps.exits(maze.start))
    return Marks(cells, (maze.rows, maze.cols), goals) if marked or one_step else None


def _wall_digits(maze: Maze) -> str:
    """Spell the walls, with 1 for each: the tiles, or else all east and then all south sides."""
    layout = layout_of(maze)
    if maze.kind == "tiles":
        return layout.solids().translate(b"01".ljust(256)).decode()
    tables = (bytes(b"10"[sides >> side & 1] for sides in range(256)) for side in (EAST, SOUTH))
    return b"".join(layout.cells.translate(table) for table in tables).decode()
