"""Writing the cost of each tile, with 0 for a wall: as CSV, or as the array or picture named."""

import io
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazewalk.formats.fitting import as_tiles, dropped_route, unmarked_ends
from mazewalk.formats.pixels import encoding_of
from mazewalk.formats.records import Request, Written
from mazewalk.model.maze import Maze, layout_of
from mazewalk.support.errors import MazeError


def write(maze: Maze, request: Request) -> Written:
    maze, _, notes = as_tiles(maze, None, "costs", costs=True)
    notes += unmarked_ends(maze, "costs") + dropped_route(request.route, "costs")
    costs = _narrowest(maze)
    if ((costs == 0) | (costs == costs.max())).all():
        notes.append("read this with --from costs, or its walls and floor will be swapped")
    stream = io.BytesIO()
    if request.path and request.path.suffix.lower() == ".npy":
        np.save(stream, costs, allow_pickle=False)
    elif encoding := encoding_of(request.path):
        from PIL import Image

        most = 255 if encoding == "BMP" else 65535
        if str(request.path).lower().endswith((".pbm", ".ppm", ".pnm")):
            raise MazeError(f"{request.path}: costs are written as greys; use .pgm")
        if costs.dtype.kind != "u" or costs.max() > most:
            cause = f"the greys of this picture are whole numbers up to {most}"
            raise MazeError(f"{request.path}: {cause}; write these costs to .npy or .csv")
        Image.fromarray(
            costs.astype(np.int32) if encoding == "PPM" and costs.max() > 255 else costs
        ).save(stream, encoding)
    else:
        stream.writelines(_line(row) for row in costs)
    return Written(stream.getvalue(), notes)


def _narrowest(maze: Maze) -> NDArray[Any]:
    """Return the costs in the smallest type that holds them."""
    stored = layout_of(maze).costs
    if stored is None:
        return np.subtract(1, maze.to_numpy("tiles"), dtype=np.uint8)
    costs = np.asarray(stored.view()).reshape(maze.rows, maze.cols)
    if stored.code == "d" and costs.max() < 2**16:
        whole = costs.astype(np.uint16)
        return whole if (whole == costs).all() else costs
    return costs


def _line(row: NDArray[Any]) -> bytes:
    # A lone whole number would read back as one tile for each digit.
    values = (row.astype(float) if len(row) == 1 else row).tolist()
    return ",".join(map(repr, values)).encode() + b"\n"
