"""Choosing the few places at which stairs may join two floors."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import DOWN, UP
    from mazewalk.kernels.core.prelude import Bytes, Flag, i32, poll
    from mazewalk.kernels.core.rng import Random


def thin_out_stairs(allowed: Bytes, floor_cells: i32, wanted: i32) -> None:
    """Keep `wanted` of the stairs above each floor, the same ones for every seed.

    A cell that has stairs down already, or is a usual end point, is taken only if no other is left.
    """
    random: Random = Random()
    first: i32
    cell: i32
    for first in range(0, len(allowed) - floor_cells, floor_cells):
        with cython.nogil:
            remaining: i32 = 0
            for cell in range(first, first + floor_cells):
                remaining += _suits_stairs(allowed, cell, floor_cells)
            needed: i32 = min(wanted, (remaining + 1) // 2)
            keep_any: Flag = remaining == 0
            for cell in range(first, first + floor_cells):
                poll(cell)
                keep: Flag = keep_any
                if _suits_stairs(allowed, cell, floor_cells):  # Selection sampling.
                    keep = random.below(remaining) < needed
                    needed -= keep
                    remaining -= 1
                if not keep:
                    allowed[cell] &= ~(1 << UP)
                    allowed[cell + floor_cells] &= ~(1 << DOWN)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _suits_stairs(allowed: Bytes, cell: i32, floor_cells: i32) -> Flag:
    return allowed[cell] >> UP == 1 and 0 < cell < len(allowed) - floor_cells - 1
