"""Between tiles (one byte each, non-zero for a wall) and cells."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import EAST, NORTH, SOLID, SOUTH, WEST
    from mazewalk.kernels.core.prelude import Bytes, Done, ReadBytes, i32, i64, poll_after


def cells_from_tiles(rows: i32, cols: i32, tiles: ReadBytes, cells: Bytes) -> None:
    """Give each open tile a passage to each open neighbour, and make walls solid."""
    with cython.nogil:
        link_tiles(rows, cols, tiles, cells)


@cython.cfunc
@cython.nogil
def link_tiles(rows: i32, cols: i32, tiles: ReadBytes, cells: Bytes) -> Done:
    row: i32
    cell: i64
    for row in range(rows):
        first: i64 = row * cols
        poll_after(first, cols)
        last: i64 = first + cols - 1
        # On the rim, look at the tile itself and drop the side: the loop then has no branch.
        up: i64 = cols if row > 0 else 0
        down: i64 = cols if row < rows - 1 else 0
        inside: i32 = 0xFF ^ (up == 0) << NORTH ^ (down == 0) << SOUTH
        for cell in range(first + 1, last):
            cells[cell] = _tile_byte(tiles, cell, up, 1, down, 1) & inside
        cells[first] = _tile_byte(tiles, first, up, cols > 1, down, 0) & inside & ~(1 << WEST)
        inside &= ~(1 << EAST | (cols == 1) << WEST)
        cells[last] = _tile_byte(tiles, last, up, 0, down, cols > 1) & inside


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _tile_byte(tiles: ReadBytes, cell: i64, up: i64, right: i64, down: i64, left: i64) -> i32:
    sides: i32 = (
        (tiles[cell - up] == 0) << NORTH
        | (tiles[cell + right] == 0) << EAST
        | (tiles[cell + down] == 0) << SOUTH
        | (tiles[cell - left] == 0) << WEST
    )
    return SOLID if tiles[cell] else sides
