"""The pieces of a mask and the gaps between them. `keep` has 1 for each of its cells, else 0."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import BACK, SEEN, SIDES, SOLID
    from mazewalk.kernels.core.counting import flood, spread_steps
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import Bytes, Done, Ints, ReadBytes, fill, i32, poll
    from mazewalk.kernels.core.sides import nth_side
    from mazewalk.kernels.core.union_find import root_of_set

from mazewalk.kernels.core.buffers import zeros


def keep_largest_piece(lattice: Lattice, masked: ReadBytes, keep: Bytes) -> None:
    """Write the largest piece of `masked`, a maze without inner walls. Of equals, the first."""
    stack: Ints = zeros(lattice.count, "i")
    flooded: i32 = 0
    largest: i32 = 0
    best: i32 = -1
    cell: i32
    with cython.nogil:
        fill(keep, 0)
        for cell in range(lattice.count):
            poll(cell)
            if not keep[cell] and masked[cell] != SOLID:
                size: i32 = flood(lattice, masked, cell, keep, stack, flooded) - flooded
                flooded += size
                if size > largest:
                    largest, best = size, cell
        fill(keep, 0)
        if best >= 0:
            flood(lattice, masked, best, keep, stack, 0)


def measure_gaps(lattice: Lattice, allowed: ReadBytes, keep: ReadBytes, gaps: Ints) -> None:
    """Write each cell's steps to the nearest one that is kept, or -1 where no way leads."""
    queue: Ints = zeros(lattice.count, "i")
    tail: i32 = 0
    cell: i32
    with cython.nogil:
        for cell in range(lattice.count):
            poll(cell)
            gaps[cell] = keep[cell] - 1
            queue[tail] = cell
            tail += keep[cell]
        spread_steps(lattice, allowed, queue, tail, gaps)


def bridge_pieces(lattice: Lattice, allowed: ReadBytes, keep: Bytes) -> None:
    """Add short bridges, one cell wide, until the mask is one piece.

    All pieces spread at the same pace. Where two meet that are not yet joined, the trails back to
    both become a bridge: Kruskal's algorithm, with the gaps found in order of their width.
    """
    queue: Ints = zeros(lattice.count, "i")
    leaders: Ints = zeros(lattice.count, "i")  # Union-find. A cell not yet reached has -1.
    trail: Bytes = zeros(lattice.count)  # The side that leads BACK, and SEEN once it has spread.
    head: i32 = 0
    tail: i32 = 0
    cell: i32
    with cython.nogil:
        for cell in range(lattice.count):
            poll(cell)
            leaders[cell] = -1
            if keep[cell] and allowed[cell] != SOLID:
                leaders[cell] = cell
                queue[tail] = cell
                tail += 1
        while head < tail:
            poll(head)
            cell = queue[head]
            head += 1
            sides: i32 = allowed[cell] & SIDES
            while sides:
                side: i32 = nth_side(sides, 0)
                sides &= sides - 1
                beyond: i32 = lattice.neighbour(cell, side)
                ours: i32 = root_of_set(leaders, cell)
                if leaders[beyond] < 0:
                    leaders[beyond] = ours
                    trail[beyond] = lattice.back(cell, side)
                    queue[tail] = beyond
                    tail += 1
                # A side is crossed from its later cell, or a wider gap could be met first.
                elif trail[beyond] & SEEN and root_of_set(leaders, beyond) != ours:
                    leaders[ours] = root_of_set(leaders, beyond)
                    _keep_trail(lattice, trail, keep, cell)
                    _keep_trail(lattice, trail, keep, beyond)
            trail[cell] |= SEEN


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _keep_trail(lattice: Lattice, trail: Bytes, keep: Bytes, cell: i32) -> Done:
    while not keep[cell]:
        keep[cell] = 1
        cell = lattice.neighbour(cell, trail[cell] & BACK)
