"""NumPy's `.npy`: an array of tiles, in which non-zero is a wall, or one of passages."""

import io
import re
import tokenize
import warnings
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.lib import format as npy_format
from numpy.typing import NDArray

from mazewalk.formats.fitting import as_tiles, dropped_route, unmarked_ends
from mazewalk.formats.records import Found, Options, Request, Written
from mazewalk.formats.source import Source
from mazewalk.model.arrays import flag_bytes, passage_bytes
from mazewalk.model.grid import Grid
from mazewalk.model.layout import Layout
from mazewalk.model.maze import Maze
from mazewalk.shapes.shape import Cell
from mazewalk.support.errors import MazeError, MazeFormatError

MAGIC = b"\x93NUMPY"

_MOST_SHOWN = 8
_BAD_HEADER = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError, tokenize.TokenError)


def read(source: Source, options: Options) -> Found:
    values = read_array(source.data, source.name)
    starts = _marked(source, values, "start-mark", options.start_mark)
    goals = _marked(source, values, "goal-mark", options.goal_mark)
    walls = _named_walls(source, values, options) if options.describes_tiles else values != 0
    for cell in starts + goals:
        walls[cell] = False
    if options.describes_tiles:
        return Found(_tiles(walls), starts, goals)
    mark = values.flat[walls.argmax()]
    if not (walls & (values != mark)).any():
        notes = [f"took {mark} as a wall and 0 as open"] if walls.any() and mark != 1 else []
        hint = "if 0 is a wall, add --wall 0"
        return Found(_tiles(walls), starts, goals, notes=notes, hint=hint)
    if not (starts or goals):
        with suppress(MazeError):
            rows, cols, cells = passage_bytes(values)
            note = "took the values as passages (N=1, E=2, S=4, W=8); for costs, add --from costs"
            return Found(Layout.of_passages(Grid(rows, cols), cells), notes=[note])
    numbers, counts = np.unique(values, return_counts=True)
    shown = [f"{numbers[at]} ({counts[at]})" for at in range(min(len(numbers), _MOST_SHOWN))]
    found = ", ".join(shown + ["..."] * (len(numbers) > _MOST_SHOWN))
    advice = "name the walls with --wall or the floor with --passable, or add --from costs"
    raise source.error(f"the array holds more than two values: {found}; {advice}")


def _named_walls(source: Source, values: NDArray[Any], options: Options) -> NDArray[np.bool_]:
    walls = np.zeros(values.shape, bool)
    if options.passable is not None:
        walls |= ~among(source, values, "passable", options.passable)
    if options.wall is not None:
        walls |= among(source, values, "wall", options.wall)
    return walls


def _marked(source: Source, values: NDArray[Any], flag: str, mark: str | None) -> list[Cell]:
    if mark is None:
        return []
    cells = np.argwhere(among(source, values, flag, mark))
    if not len(cells):
        raise source.error(f"no value of the array is {mark}, which --{flag} names")
    return list(map(tuple, cells.tolist()))


def write(maze: Maze, request: Request) -> Written:
    maze, _, notes = as_tiles(maze, None, "npy")
    stream = io.BytesIO()
    np.save(stream, maze.to_numpy("tiles"), allow_pickle=False)
    notes += unmarked_ends(maze, "npy")
    return Written(stream.getvalue(), notes + dropped_route(request.route, "npy"))


def _tiles(walls: NDArray[np.bool_]) -> Layout:
    return Layout.of_tiles(*flag_bytes(walls, "tiles"))


def among(source: Source, values: NDArray[Any], flag: str, listed: str) -> NDArray[np.bool_]:
    """Say which values are among the numbers that a flag lists."""
    try:
        numbers = np.array(re.split("[ ,]+", listed.strip()), float)
    except ValueError:
        raise source.error(f"here --{flag} is numbers such as 0 or 1,2, not {listed!r}") from None
    if values.dtype.kind == "f":  # 0.1 in single precision is not 0.1 in double.
        with np.errstate(over="ignore"):
            numbers = numbers.astype(values.dtype)
    return np.isin(values, numbers)


def read_array(data: bytes, name: str) -> NDArray[Any]:
    """Return a view of a two-dimensional array of numbers. Nothing is unpickled or allocated."""
    stream = io.BytesIO(data)
    try:
        with warnings.catch_warnings(action="ignore"):
            old = npy_format.read_magic(stream) == (1, 0)
            header = npy_format.read_array_header_1_0 if old else npy_format.read_array_header_2_0
            shape, by_columns, dtype = header(stream)
    except _BAD_HEADER:
        raise MazeFormatError(f"{name}: the .npy header is cut short or damaged") from None
    if dtype.kind not in "biuf":
        raise MazeFormatError(f"{name}: expected an array of numbers, found the type {dtype}")
    if len(shape) != 2:
        raise MazeFormatError(f"{name}: expected rows and columns, found the shape {shape}")
    try:
        count = Grid(*shape).count
    except MazeError as error:
        raise MazeFormatError(f"{name}: {error}") from None
    needed, present = count * dtype.itemsize, len(data) - stream.tell()
    if present != needed:
        size = f"{shape[0]}x{shape[1]} values need {needed} bytes"
        raise MazeFormatError(f"{name}: {size}, found {present}")
    values = np.frombuffer(data, dtype, count, stream.tell())
    values = values.reshape(shape, order="F" if by_columns else "C")
    if dtype.kind == "f" and np.isnan(values).any():
        cell = divmod(int(np.isnan(values).argmax()), shape[1])
        raise MazeFormatError(f"{name}: the value at {cell} is not a number (NaN)")
    return values
