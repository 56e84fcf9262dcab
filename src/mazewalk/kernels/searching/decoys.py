"""The long false branches off a route."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import SIDES
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import (
        Bytes,
        Ints,
        ReadBytes,
        ReadInts,
        i32,
        lowest_bit,
        poll,
    )

from mazewalk.kernels.core.buffers import zeros

DECOY_DEPTH = cython.declare(i32, 10)
# The marks of cells. One that is new and no goal has 0.
_NEW_GOAL = cython.declare(i32, 1)
_IN_BRANCH = cython.declare(i32, 2)
_ON_ROUTE = cython.declare(i32, 3)


def count_decoys(
    lattice: Lattice, cells: ReadBytes, route: ReadInts, goals: ReadInts
) -> tuple[int, int]:
    """Count the deep false branches, and the cells of all branches, among two-way passages.

    A branch is a piece of what is left without the route. It is false if it holds no goal and
    has only one passage to the route.
    """
    marks: Bytes = zeros(lattice.count)
    queue: Ints = zeros(lattice.count + 1, "i")
    decoys: i32 = 0
    flooded: i32 = 0
    slot: i32
    with cython.nogil:
        for slot in range(len(goals)):
            marks[goals[slot]] = _NEW_GOAL
        for slot in range(len(route)):
            marks[route[slot]] = _ON_ROUTE
        for slot in range(len(route)):
            poll(slot)
            entrances: i32 = cells[route[slot]] & SIDES
            while entrances:
                queue[0] = lattice.neighbour(route[slot], lowest_bit(entrances))
                entrances &= entrances - 1
                if marks[queue[0]] >= _IN_BRANCH:
                    continue
                ways_out: i32 = marks[queue[0]] == _NEW_GOAL
                marks[queue[0]] = _IN_BRANCH
                head: i32 = 0
                tail: i32 = 1
                depth: i32 = 0
                end_of_layer: i32 = 0
                while head < tail:
                    flooded += 1
                    poll(flooded)
                    depth += head == end_of_layer
                    end_of_layer = tail if head == end_of_layer else end_of_layer
                    cell: i32 = queue[head]
                    head += 1
                    sides: i32 = cells[cell] & SIDES
                    while sides:  # Without a test of the marks, which is often guessed wrong.
                        beyond: i32 = lattice.neighbour(cell, lowest_bit(sides))
                        sides &= sides - 1
                        mark: i32 = marks[beyond]
                        ways_out += mark & 1  # A new goal, or the route.
                        marks[beyond] = max(mark, _IN_BRANCH)
                        queue[tail] = beyond
                        tail += mark < _IN_BRANCH
                decoys += depth >= DECOY_DEPTH and ways_out == 1
    return decoys, flooded
