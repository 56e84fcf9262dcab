"""NumPy's `.npy`: an array of tiles, in which non-zero is a wall, or one of passages."""

import io
import re
import tokenize
import warnings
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
from mazewalk.support.errors import MazeError, MazeFormatError

MAGIC = b"\x93NUMPY"

_BAD_HEADER = (ValueError, SyntaxError, TypeError, RecursionError, MemoryError, tokenize.TokenError)


def read(source: Source, options: Options) -> Found:
    values = read_array(source.data, source.name)
    if options.wall is not None:
        return Found(_tiles(np.isin(values, wall_numbers(source, options.wall))))
    walls = values != 0
    mark = values.flat[walls.argmax()]
    if not (walls & (values != mark)).any():
        notes = [f"took {mark} as a wall and 0 as open"] if walls.any() and mark != 1 else []
        return Found(_tiles(walls), notes=notes, hint="if 0 is a wall, add --wall 0")
    try:
        rows, cols, cells = passage_bytes(values)
        layout = Layout.of_passages(Grid(rows, cols), cells)
    except MazeError:
        found = ", ".join(map(str, np.unique(values.flat[: 1 << 20])[:6]))
        cause = f"the array holds more than two values ({found})"
        raise source.error(
            f"{cause}; name those that are walls, as in --wall 1, or add --from costs"
        ) from None
    return Found(
        layout,
        notes=["took the values as passages (N=1, E=2, S=4, W=8); for costs, add --from costs"],
    )


def write(maze: Maze, request: Request) -> Written:
    maze, _, notes = as_tiles(maze, None, "npy")
    stream = io.BytesIO()
    np.save(stream, maze.to_numpy("tiles"), allow_pickle=False)
    notes += unmarked_ends(maze, "npy")
    return Written(stream.getvalue(), notes + dropped_route(request.route, "npy"))


def _tiles(walls: NDArray[np.bool_]) -> Layout:
    return Layout.of_tiles(*flag_bytes(walls, "tiles"))


def wall_numbers(source: Source, wall: str) -> list[float]:
    try:
        return [float(number) for number in re.split("[ ,]+", wall.strip())]
    except ValueError:
        raise source.error(f"here --wall is numbers such as 0 or 1,2, not {wall!r}") from None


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
