"""The crossings of a weave: a byte a cell, with the two sides that a tunnel passes, or 0."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import (
        ALL_FOUR,
        EAST,
        LEVEL,
        NORTH,
        SOUTH,
        TUNNEL,
        UPRIGHT,
        WEST,
    )
    from mazewalk.kernels.core.prelude import Bytes, Done, Flag, ReadBytes, Shorts, i32, poll


def find_crossings(cols: i32, cells: ReadBytes, crossings: Bytes) -> int:
    """Mark each straight corridor whose walls both have a passage behind them. Return how many."""
    found: i32 = 0
    cell: i32
    with cython.nogil:
        for cell in range(cols, len(cells) - cols):
            poll(cell)
            on_rim: Flag = (cell + 1) % cols < 2
            if on_rim or crossings[cell - 1] or crossings[cell - cols]:
                continue
            if cells[cell] == UPRIGHT and cells[cell - 1] >> EAST & cells[cell + 1] >> WEST & 1:
                crossings[cell] = LEVEL
            if (
                cells[cell] == LEVEL
                and cells[cell - cols] >> SOUTH & cells[cell + cols] >> NORTH & 1
            ):
                crossings[cell] = UPRIGHT
            found += crossings[cell] != 0
    return found


@cython.ccall
@cython.nogil
@cython.exceptval(-1)
def number_tunnels(cols: i32, crossings: ReadBytes, allowed: Bytes, patterns: Shorts) -> Done:
    """Take the tunnels' sides from the crossings in `allowed`, and number each cell's pattern."""
    count: i32 = len(allowed)
    cell: i32
    for cell in range(count):
        allowed[cell] &= ~crossings[cell]
        patterns[cell] = allowed[cell] & ALL_FOUR
    for cell in range(cols, count - cols):
        poll(cell)
        if crossings[cell] == LEVEL:
            patterns[cell - 1] |= TUNNEL << EAST
            patterns[cell + 1] |= TUNNEL << WEST
        elif crossings[cell] == UPRIGHT:
            patterns[cell - cols] |= TUNNEL << SOUTH
            patterns[cell + cols] |= TUNNEL << NORTH
