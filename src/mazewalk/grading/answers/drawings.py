"""Finding the maze in an answer, in the two forms of text that `solve` writes by default.

One is line art with `*` along the route. The other is a size line and rows of digits, with 2 along
the route. Either may show the end points as S and G, and has no marks if there is no path.
"""

import re
from collections.abc import Iterator, Sequence

from mazewalk.api.reading import Source, read
from mazewalk.formats.art.reading import symbols_in
from mazewalk.formats.text.lines import values_on
from mazewalk.grading.answers.claims import TAKEN, Marks
from mazewalk.grading.checking.steps import Steps
from mazewalk.model.maze import Maze, layout_of
from mazewalk.support.errors import MazeError


def take_drawings(text: str, maze: Maze, diagonal: bool) -> tuple[list[Marks], bool, str]:
    """Return the drawn routes, whether the maze also appears without one, and the other text."""
    if not layout_of(maze).grid.plain:
        return [], False, text
    lines = text.split("\n")
    routes, bare = [], False
    for top in range(len(lines)):
        for format, height in _formats_from(lines[top].strip(), maze):
            block = [line.strip() for line in lines[top : top + height]]
            source = Source("the answer", "\n".join(block).encode(errors="replace"))
            try:
                marks = _marks(_symbols(source, format, maze), Steps(maze, diagonal))
                shown = read(source, format=format, start=maze.start, goals=maze.goals).maze
            except MazeError:
                continue
            if marks:
                routes.append(marks)
            elif _same_walls(shown, maze):
                bare = True
            else:
                continue
            lines[top : top + height] = [TAKEN] * height
            break
    return routes, bare, "\n".join(lines)


def _formats_from(line: str, maze: Maze) -> Iterator[tuple[str, int]]:
    """Yield each format in which the maze would begin with this line, and its number of lines."""
    if line == "+---" * maze.cols + "+":
        yield "art", 2 * maze.rows + 1
    elif line in (f"{maze.rows} {maze.cols}", str(maze.rows) if maze.rows == maze.cols else None):
        if maze.kind == "walls":
            yield "walls", 2 * maze.rows + 2
        yield "tiles", maze.rows + 1


def _symbols(source: Source, format: str, maze: Maze) -> list[list[str]]:
    """Return what stands in each cell, or raise `MazeError` if the size is not the maze's."""
    if format == "art":
        at = {cell: symbol for symbol, cells in symbols_in(source).items() for cell in cells}
        rows = [[at.get((row, col), " ") for col in range(maze.cols)] for row in range(maze.rows)]
    else:
        rows = [values_on(line) for line in source.lines[1 : maze.rows + 1]]
    if [len(row) for row in rows] != [maze.cols] * maze.rows:
        raise source.error("another size")
    if not re.fullmatch("[ *SG]*" if format == "art" else "[012SG]*", "".join(map("".join, rows))):
        raise source.error("other symbols")
    return rows


def _marks(rows: Sequence[Sequence[str]], steps: Steps) -> Marks | None:
    """Return the route, if there is one. S and G alone show one only if they are a step apart."""
    maze = steps.maze
    cells, goals = (
        [(row, col) for row, line in enumerate(rows) for col, at in enumerate(line) if at in marks]
        for marks in ("S2*", "G")
    )
    marked = any("2" in row or "*" in row for row in rows)
    one_step = cells == [maze.start] and not set(goals).isdisjoint(steps.exits(maze.start))
    return Marks(cells, (maze.rows, maze.cols), goals) if marked or one_step else None


def _same_walls(shown: Maze, maze: Maze) -> bool:
    return layout_of(shown) == layout_of(maze)
