"""The sides that a generator may open: those that a mask leaves, and a few stairs."""

import math

from mazewalk.kernels.carving.pieces import bridge_pieces, keep_largest_piece
from mazewalk.kernels.carving.stairs import thin_out_stairs
from mazewalk.kernels.core.constants import SOLID
from mazewalk.kernels.core.counting import count_components
from mazewalk.kernels.core.lattice import apply_mask
from mazewalk.kernels.core.prelude import ReadBytes
from mazewalk.model.grid import Grid
from mazewalk.support.errors import MazeError

PIECES = ("join", "largest")


def masked_sides(grid: Grid, keep: ReadBytes, pieces: str | None) -> bytes:
    """Return the layout without inner walls of a mask, which is the same on each floor."""
    if pieces:
        floor = grid if grid.floors == 1 else Grid(grid.rows, grid.cols, grid.shape)
        keep = bytearray(keep)
        if pieces == "join":
            bridge_pieces(floor.lattice, floor.allowed_sides(), keep)
        else:
            keep_largest_piece(floor.lattice, _applied(floor, keep), keep)
    allowed = _applied(grid, bytes(keep) * grid.floors if grid.floors > 1 else keep)
    count = count_components(grid.lattice, allowed)
    if count == 0:
        raise MazeError("the mask leaves no cell")
    if count > 1:
        raise MazeError(
            f"the mask falls into {count} separate pieces (cells that touch only at a corner are"
            " apart); add --pieces join for bridges between them, or --pieces largest"
        )
    return bytes(allowed)


def _applied(grid: Grid, keep: ReadBytes) -> bytearray:
    allowed = bytearray(grid.allowed_sides())
    apply_mask(grid.lattice, keep, allowed)
    return allowed


def with_few_stairs(grid: Grid, allowed: bytes) -> bytes:
    """Allow about as many stairs as a floor is wide. Otherwise most cells would have some."""
    floor_cells, thinned = grid.rows * grid.cols, bytearray(allowed)
    open_cells = floor_cells - allowed.count(SOLID, 0, floor_cells)
    thin_out_stairs(thinned, floor_cells, math.isqrt(open_cells))
    return bytes(thinned)
