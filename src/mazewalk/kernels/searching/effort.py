"""A simulated person in a maze, whose wasted steps say how hard it is."""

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
        lowest_bit,
        poll_after,
        u64,
    )
    from mazewalk.kernels.core.rng import mix

from mazewalk.kernels.core.buffers import zeros

# A dead end of up to this many cells is seen for what it is, and fools nobody.
SIGHT = cython.declare(i32, 3)
_DEAD_END = cython.declare(i32, 1 << 30)
_APPEALS = cython.declare(ReadBytes, bytes([1 + 64 // (4 + gap * gap) for gap in range(9)]))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def appeal(farther: i32) -> i32:
    """Weigh a way that leads so many steps farther from the goal than the best way does."""
    return _APPEALS[min(farther, 8)]


@cython.final
@cython.cclass
class Person:
    """Searches depth first, as with a pencil, but looks ahead and leans towards the goal.

    `bearings` holds each cell's steps to `goal` if there were no walls, and 0 for any other goal.
    Among plain squares with one goal it may be empty. A view is what was seen from a cell, as
    eight `prospects`: the best bearing beyond each side, and in the last the hopeful sides. There
    is room for so many `views`. `draws` counts the random numbers that have been used.
    """

    lattice: Lattice
    cells: ReadBytes
    goal: i32
    bearings: ReadInts
    visited: Bytes
    prospects: Ints
    draws: u64
    here: i32
    in_the_open: Flag

    def __init__(
        self, lattice: Lattice, cells: ReadBytes, goal: i32, bearings: ReadInts, views: i64
    ) -> None:
        self.lattice = lattice
        self.cells = cells
        self.goal = goal
        self.bearings = bearings
        self.visited = zeros(lattice.count)
        self.prospects = zeros(8 * views, "i")
        self.draws = 0

    def steps_from(self, start: i32, walks: i32, enough: i64) -> int:
        """Return the steps of so many walks together, back as well, or `enough` if that is less."""
        trail: Ints = zeros(self.lattice.count, "i")
        steps: i64 = 0
        with cython.nogil:
            for _ in range(walks):
                fill(self.visited, 0)
                depth: i32 = 0
                cell: i32 = start
                while not self.is_goal(cell) and depth >= 0 and steps < enough:
                    poll_after(16 * steps, 16)  # A look round an open room is long.
                    steps += 1
                    self.visited[cell] = 1
                    sides: i32 = self.lattice.sides_to(cell, self.cells[cell], self.visited, 0)
                    hopeful: i32 = self.look_round(cell, sides, 0)
                    if hopeful:
                        trail[depth] = cell
                        depth += 1
                        cell = self.lattice.neighbour(cell, self.choose(hopeful, 0))
                    else:
                        depth -= 1
                        cell = trail[max(depth, 0)]
        return steps

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_goal(self, cell: i32) -> Flag:
        return self.bearings[cell] == 0 if len(self.bearings) else cell == self.goal

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def bearing(self, cell: i32) -> i32:
        if len(self.bearings):
            return self.bearings[cell]
        cols: i32 = self.lattice.cols
        return abs(cell // cols - self.goal // cols) + abs(cell % cols - self.goal % cols)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def look_round(self, cell: i32, sides: i32, view: i64) -> i32:
        """Fill in a view of these sides. Return the hopeful ones, which are no plain dead end."""
        hopeful: i32 = 0
        self.here = cell
        self.in_the_open = False
        while sides:
            side: i32 = lowest_bit(sides)
            sides &= sides - 1
            prospect: i32 = self.look(cell, side, SIGHT)
            self.prospects[8 * view + side] = prospect
            hopeful |= (prospect != _DEAD_END) << side
        self.prospects[8 * view + 7] = hopeful
        return hopeful

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def look(self, before: i32, side: i32, sight: i32) -> i32:
        """Return the best bearing `sight` steps beyond a side. A goal gives less, if it is near."""
        cell: i32 = self.lattice.neighbour(before, side)
        if self.visited[cell]:
            self.in_the_open |= cell == self.here
            return _DEAD_END
        if self.is_goal(cell):
            return -sight
        if sight == 0:
            return self.bearing(cell)
        best: i32 = _DEAD_END
        sides: i32 = self.cells[cell] & SIDES & ~(1 << self.lattice.back(before, side))
        while sides:
            best = min(best, self.look(cell, lowest_bit(sides), sight - 1))
            sides &= sides - 1
        return best

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def choose(self, hopeful: i32, view: i64) -> i32:
        """Return one of these sides. A choice by chance takes a random number for each of them."""
        chosen: i32 = lowest_bit(hopeful)
        sides: i32 = hopeful & (hopeful - 1)
        if not sides:
            return chosen
        best: i32 = self.prospects[8 * view + chosen]
        while sides:
            side: i32 = lowest_bit(sides)
            sides &= sides - 1
            chosen = side if self.prospects[8 * view + side] < best else chosen
            best = min(best, self.prospects[8 * view + side])
        # Nobody dithers with the goal in sight, or where the ways are seen to meet again.
        if best <= 0 or self.in_the_open:
            return chosen
        # Each side in turn replaces the choice so far, by its share of the weights so far.
        chosen = lowest_bit(hopeful)
        total: u64 = appeal(self.prospects[8 * view + chosen] - best)
        hopeful &= hopeful - 1
        self.draws += 1
        while hopeful:
            side = lowest_bit(hopeful)
            hopeful &= hopeful - 1
            weight: u64 = appeal(self.prospects[8 * view + side] - best)
            total += weight
            chosen = side if (mix(0, self.draws) >> 32) * total >> 32 < weight else chosen
            self.draws += 1
        return chosen
