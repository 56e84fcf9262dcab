"""How hard a maze is for a person: its long false branches, and the steps wasted in them."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import SIDES
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import (
        Bytes,
        Flag,
        Ints,
        ReadBytes,
        ReadInts,
        fill,
        i32,
        i64,
        poll,
    )
    from mazewalk.kernels.core.rng import Random
    from mazewalk.kernels.core.sides import nth_side

from mazewalk.kernels.core.buffers import zeros

# A dead end of up to this many cells is seen for what it is, and fools nobody.
SIGHT = cython.declare(i32, 3)
_DEAD_END = cython.declare(i32, 1 << 30)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def appeal(farther: i32) -> i32:
    """Weigh a way that leads so many steps farther from the goal than the best way does."""
    return 1 + 64 // (4 + min(farther, 8) * min(farther, 8))


def count_decoys(
    lattice: Lattice, cells: ReadBytes, route: ReadInts, goals: ReadInts, least_depth: i32
) -> int:
    """Count the false branches that are at least so deep, in a maze of two-way passages.

    A branch is a piece of what is left without the route. It is false if it holds no goal and
    has only one passage to the route.
    """
    # Marks are 0 for a new cell, 1 for a new goal, 2 for a flooded cell and 3 for the route.
    marks: Bytes = zeros(lattice.count)
    queue: Ints = zeros(lattice.count + 1, "i")
    decoys: i32 = 0
    flooded: i64 = 0
    slot: i32
    with cython.nogil:
        for slot in range(len(goals)):
            marks[goals[slot]] = 1
        for slot in range(len(route)):
            marks[route[slot]] = 3
        for slot in range(len(route)):
            poll(slot)
            fork: i32 = route[slot]
            entrances: i32 = cells[fork] & SIDES
            while entrances:
                queue[0] = lattice.neighbour(fork, nth_side(entrances, 0))
                entrances &= entrances - 1
                if marks[queue[0]] > 1:
                    continue
                ways_out: i32 = marks[queue[0]] == 1
                marks[queue[0]] = 2
                head: i32 = 0
                tail: i32 = 1
                depth: i32 = 0
                end_of_layer: i32 = 0
                while head < tail:
                    flooded += 1
                    poll(flooded)
                    if head == end_of_layer:
                        depth += 1
                        end_of_layer = tail
                    cell: i32 = queue[head]
                    head += 1
                    sides: i32 = cells[cell] & SIDES
                    while sides:
                        beyond: i32 = lattice.neighbour(cell, nth_side(sides, 0))
                        sides &= sides - 1
                        ways_out += marks[beyond] == 1 or marks[beyond] == 3
                        if marks[beyond] < 2:
                            marks[beyond] = 2
                            queue[tail] = beyond
                            tail += 1
                decoys += depth >= least_depth and ways_out == 1
    return decoys


@cython.final
@cython.cclass
class Person:
    """Searches depth first, as with a pencil, but looks ahead and leans towards the goal.

    `bearings` holds each cell's steps to the goal if there were no walls, and 0 for any goal.
    """

    lattice: Lattice
    cells: ReadBytes
    bearings: ReadInts
    visited: Bytes
    trail: Ints
    prospects: Ints
    random: Random
    here: i32
    in_the_open: Flag

    def __init__(self, lattice: Lattice, cells: ReadBytes, bearings: ReadInts) -> None:
        self.lattice = lattice
        self.cells = cells
        self.bearings = bearings
        self.visited = zeros(lattice.count)
        self.trail = zeros(lattice.count, "i")
        self.prospects = zeros(6, "i")
        self.random = Random()

    def steps_from(self, start: i32, walks: i32) -> int:
        """Return the steps of so many walks together, those that go back included."""
        steps: i64 = 0
        with cython.nogil:
            while walks:
                walks -= 1
                steps += self.walk(start)
        return steps

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def walk(self, start: i32) -> i64:
        steps: i64 = 0
        depth: i32 = 0
        fill(self.visited, 0)
        self.here = start
        while self.bearings[self.here]:
            steps += 1
            poll(steps << 4 | 15)  # A look round an open room costs many steps' time.
            self.visited[self.here] = 1
            side: i32 = self.choose_side()
            if side >= 0:
                self.trail[depth] = self.here
                depth += 1
                self.here = self.lattice.neighbour(self.here, side)
            elif depth:
                depth -= 1
                self.here = self.trail[depth]
            else:
                break
        return steps

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def choose_side(self) -> i32:
        """Return a side that leads somewhere new and is no plain dead end, or -1."""
        sides: i32 = self.cells[self.here] & SIDES
        hopeful: i32 = 0
        best: i32 = -1
        side: i32
        self.in_the_open = False
        while sides:
            side = nth_side(sides, 0)
            sides &= sides - 1
            beyond: i32 = self.lattice.neighbour(self.here, side)
            if self.visited[beyond]:
                continue
            self.prospects[side] = self.look(beyond, self.here, SIGHT)
            if self.prospects[side] != _DEAD_END:
                hopeful |= 1 << side
                if best < 0 or self.prospects[side] < self.prospects[best]:
                    best = side
        # Nobody dithers with the goal in sight, or where the ways are seen to meet again.
        if hopeful & (hopeful - 1) == 0 or self.prospects[best] <= 0 or self.in_the_open:
            return best
        chosen: i32 = best
        total: i32 = 0
        for side in range(6):
            if hopeful >> side & 1:
                weight: i32 = appeal(self.prospects[side] - self.prospects[best])
                total += weight
                if self.random.below(total) < weight:
                    chosen = side
        return chosen

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def look(self, cell: i32, before: i32, sight: i32) -> i32:
        """Return the best bearing `sight` steps on. A goal gives less, the sooner it comes."""
        if self.bearings[cell] == 0:
            return -sight
        if sight == 0:
            return self.bearings[cell]
        best: i32 = _DEAD_END
        sides: i32 = self.cells[cell] & SIDES
        while sides:
            beyond: i32 = self.lattice.neighbour(cell, nth_side(sides, 0))
            sides &= sides - 1
            if beyond == before:
                continue
            if self.visited[beyond]:
                self.in_the_open |= beyond == self.here
            else:
                best = min(best, self.look(beyond, cell, sight - 1))
        return best
