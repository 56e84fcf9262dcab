"""From the thin walls of a square grid, as files state them, to cells."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import EAST, NORTH, SOUTH, WEST
    from mazewalk.kernels.core.prelude import Bytes, ReadBytes, i32, i64, poll_after


def cells_from_walls(rows: i32, cols: i32, east: ReadBytes, south: ReadBytes, cells: Bytes) -> None:
    """Join each cell to its neighbour wherever the byte for that wall is 0. The rim stays shut."""
    row: i32
    cell: i64
    with cython.nogil:
        for row in range(rows):
            first: i64 = row * cols
            poll_after(first, cols)
            for cell in range(first, first + cols - 1):
                cells[cell] |= (east[cell] == 0) << EAST
            for cell in range(first + 1, first + cols):
                cells[cell] |= (east[cell - 1] == 0) << WEST
            for cell in range(first, first + cols if row < rows - 1 else first):
                cells[cell] |= (south[cell] == 0) << SOUTH
                cells[cell + cols] = (south[cell] == 0) << NORTH


def walls_from_bits(rows: i32, cols: i32, bits: ReadBytes, east: Bytes, south: Bytes) -> int:
    """Mark each inner wall that either of its cells has as a bit. Count those that only one has."""
    disputed: i64 = 0
    row: i32
    cell: i64
    with cython.nogil:
        for row in range(rows):
            first: i64 = row * cols
            poll_after(first, cols)
            for cell in range(first, first + cols - 1):
                east[cell] = (bits[cell] >> EAST | bits[cell + 1] >> WEST) & 1
                disputed += (bits[cell] >> EAST ^ bits[cell + 1] >> WEST) & 1
            for cell in range(first, first + cols if row < rows - 1 else first):
                south[cell] = (bits[cell] >> SOUTH | bits[cell + cols] >> NORTH) & 1
                disputed += (bits[cell] >> SOUTH ^ bits[cell + cols] >> NORTH) & 1
    return disputed
