"""Counts over a whole maze, each in one pass."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import SIDES, SOLID
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import (
        Bytes,
        Done,
        Ints,
        ReadBytes,
        ReadInts,
        copy,
        i32,
        i64,
        poll,
    )
    from mazewalk.kernels.core.sides import count_sides, nth_side

from mazewalk.kernels.core.buffers import zeros


def make_two_way(lattice: Lattice, cells: ReadBytes, two_way: Bytes) -> int:
    """Copy a maze with each one-way passage opened both ways, and return their number."""
    one_way: i64 = 0
    cell: i32
    with cython.nogil:
        copy(cells, two_way)
        for cell in range(lattice.count):
            poll(cell)
            sides: i32 = cells[cell] & SIDES
            while sides:
                side: i32 = nth_side(sides, 0)
                sides &= sides - 1
                beyond: i32 = lattice.neighbour(cell, side)
                back: i32 = 1 << lattice.back(cell, side)
                one_way += cells[beyond] & back == 0
                two_way[beyond] |= back
    return one_way


def count_degrees(cells: ReadBytes) -> list[int]:
    """Return how many cells that are not solid have 0, 1, ... 6 ways out."""
    counts: Ints = zeros(7, "i")
    cell: i32
    with cython.nogil:
        for cell in range(len(cells)):
            poll(cell)
            counts[count_sides(cells[cell] & SIDES)] += cells[cell] != SOLID
    return memoryview(counts).tolist()


def count_components(lattice: Lattice, cells: ReadBytes) -> int:
    """Return the number of connected pieces of a maze whose passages are all two-way."""
    seen: Bytes = zeros(lattice.count)
    stack: Ints = zeros(lattice.count, "i")
    components: i32 = 0
    flooded: i32 = 0
    first: i32
    with cython.nogil:
        for first in range(lattice.count):
            poll(first)
            if not seen[first] and cells[first] != SOLID:
                components += 1
                flooded = flood(lattice, cells, first, seen, stack, flooded)
    return components


def flood_from(lattice: Lattice, cells: ReadBytes, firsts: ReadInts, seen: Bytes) -> None:
    """Set `seen` to 1 at these cells, and wherever they lead through cells at which it is 0."""
    stack: Ints = zeros(lattice.count, "i")
    flooded: i32 = 0
    slot: i32
    with cython.nogil:
        for slot in range(len(firsts)):
            if not seen[firsts[slot]]:
                flooded = flood(lattice, cells, firsts[slot], seen, stack, flooded)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(-1)
def flood(
    lattice: Lattice, cells: ReadBytes, first: i32, seen: Bytes, stack: Ints, flooded: i32
) -> i32:
    """Set `seen` to 1 wherever cells with 0 lead from `first`. Add their number to `flooded`."""
    seen[first] = 1
    stack[0] = first
    size: i32 = 1
    while size:
        flooded += 1
        poll(flooded)
        size -= 1
        cell: i32 = stack[size]
        sides: i32 = lattice.sides_to(cell, cells[cell], seen, 0)
        while sides:
            stack[size] = lattice.neighbour(cell, nth_side(sides, 0))
            seen[stack[size]] = 1
            size += 1
            sides &= sides - 1
    return flooded


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def spread_steps(lattice: Lattice, cells: ReadBytes, queue: Ints, tail: i32, steps: Ints) -> Done:
    """Go breadth first from the `tail` cells in `queue`, and fill in `steps` where it is -1."""
    head: i32 = 0
    while head < tail:
        poll(head)
        cell: i32 = queue[head]
        head += 1
        sides: i32 = cells[cell] & SIDES
        while sides:
            beyond: i32 = lattice.neighbour(cell, nth_side(sides, 0))
            sides &= sides - 1
            if steps[beyond] < 0:
                steps[beyond] = steps[cell] + 1
                queue[tail] = beyond
                tail += 1
