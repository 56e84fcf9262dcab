"""Course 2: a square of tiles, 1 for a wall and 0 for empty, searched by recursion.

>>> Maze(3, seed=1).solve()
2 2 2
0 1 2
0 1 2
True
"""

import os
import sys
from typing import TypeAlias

import mazewalk as mw
from mazewalk.classroom.recursion import room_to_recurse
from mazewalk.formats.course.tiles import read_strictly
from mazewalk.formats.source import Source
from mazewalk.model.maze import layout_of
from mazewalk.support.checks import choose, whole_number
from mazewalk.support.files import PathLike, write_file

__all__ = ["Maze", "MazeFormatException"]

EMPTY, WALL, PATH, DEAD_END = range(4)
STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]  # Down, right, up, left.
ALGORITHMS = {"A": "tiles-a", "B": "tiles-b"}  # The engine's names for them.
FALLBACK_SIZE = 11

Tiles: TypeAlias = list[list[int]]


class MazeFormatException(mw.MazeFormatError):
    """A file that does not hold n and then n × n values of 0 or 1."""


class Maze:
    """`Maze(n)` is random, by `algorithm` "A" or "B". `Maze(path)` is read from a file."""

    def __init__(
        self, source: int | PathLike, algorithm: str = "B", *, seed: int | None = None
    ) -> None:
        choose(algorithm, ALGORITHMS, "algorithm")
        if isinstance(source, str | os.PathLike):
            try:
                self.read(source)
                return
            except MazeFormatException as error:
                source = FALLBACK_SIZE
                print(f"error: {error}", file=sys.stderr)
                print(f"Making a random {source} x {source} maze instead.", file=sys.stderr)
        n = whole_number(source, "n", least=1)
        self._copy(mw.generate(n, ALGORITHMS[algorithm], seed=seed))

    def read(self, path: PathLike) -> None:
        """Replace the maze by a file's, or raise `MazeFormatException` and change nothing."""
        try:
            self._copy(read_strictly(Source.of(path)))
        except mw.MazeError as error:
            raise MazeFormatException(error) from None
        except OSError as error:
            raise MazeFormatException(f"{path}: {error.strerror}") from error

    def write(self, path: PathLike) -> None:
        """Save the size and then the rows."""
        write_file(path, f"{len(self._tiles)}\n{self}\n".encode())

    def solve(self) -> bool:
        """Say whether there is a path. If so, print the maze with the path's tiles as 2."""
        marked = [row.copy() for row in self._tiles]
        with room_to_recurse(len(marked) ** 2):
            found = _explore(marked, 0, 0)
        if found:
            print(_text_of(marked))
        return found

    def __str__(self) -> str:
        return _text_of(self._tiles)

    def _copy(self, maze: mw.Maze) -> None:
        """Take over the engine's maze, whose tiles are one run of bytes."""
        walls, n = layout_of(maze).solids(), maze.cols
        self._tiles: Tiles = [list(walls[row * n : (row + 1) * n]) for row in range(n)]
        self.seed = maze.seed  # None for a file.


def _explore(tiles: Tiles, row: int, column: int) -> bool:
    """Does a path lead from here to the exit? Mark the tile as on it, or as a dead end."""
    last = len(tiles) - 1
    if not (0 <= row <= last and 0 <= column <= last) or tiles[row][column] != EMPTY:
        return False
    tiles[row][column] = PATH
    if row == column == last:
        return True
    for down, right in STEPS:  # Not `any(...)`: that would recurse on the small C stack.
        if _explore(tiles, row + down, column + right):
            return True
    tiles[row][column] = DEAD_END
    return False


def _text_of(tiles: Tiles) -> str:
    """Write the rows. A dead end shows as the empty tile that it is."""
    symbols = {EMPTY: "0", WALL: "1", PATH: "2", DEAD_END: "0"}
    return "\n".join(" ".join(symbols[tile] for tile in row) for row in tiles)
