"""Generators that give every spanning tree the same chance, by random walks.

A walk draws from all sides of the shape and stays put where the side is not allowed. That changes
no tree's chance, and lets the processor draw while the cell's byte is still on its way from memory.
"""

import cython

if not cython.compiled:
    from mazewalk.kernels.carving.carver import Carver
    from mazewalk.kernels.core.constants import EVENT_MOVE, GOLDEN_GAMMA, MASK32, MASK64, SOLID
    from mazewalk.kernels.core.prelude import (
        Bytes,
        Done,
        Flag,
        ReadBytes,
        ReadInts,
        i32,
        i64,
        poll,
        u64,
    )
    from mazewalk.kernels.core.rng import scramble


@cython.final
@cython.cclass
class Wilson(Carver):
    """From each cell, walk until the tree is hit, and add the walk without its loops.

    A cell's mark is the side by which the walk last left it, which erases loops for free.
    A cell is in the tree once it has a passage. Expected time is n log n on a squarish grid.
    """

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def carve(self) -> Done:
        # Any root gives the same odds, and walks find a central one soonest.
        middle: i32 = self.lattice.rows // 2 * self.lattice.cols + self.lattice.cols // 2
        root: i32 = self.cell_from(middle)
        moves: i64 = 0
        first: i32
        for first in range(self.lattice.count):
            cell: i32 = first
            while not self.cells[cell] and cell != root:
                moves += 1
                poll(moves)
                side: i32 = self.random.below(self.lattice.sides)
                if self.allowed[cell] >> side & 1:
                    self.marks[cell] = side
                    cell = self.lattice.neighbour(cell, side)
            end: i32 = cell
            cell = first
            while cell != end:
                cell = self.join(cell, self.marks[cell])


@cython.final
@cython.cclass
class AldousBroder(Carver):
    """Walk at random, and keep the passage by which each cell is first entered.

    The walk has to cover the grid, which takes n log² n steps on a squarish one.
    """

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def carve(self) -> Done:
        unvisited: i32 = -1
        cell: i32
        for cell in range(self.lattice.count):
            unvisited += self.allowed[cell] != SOLID
        self.walk(self.random_cell(), unvisited, self.allowed, self.cells, self.lattice.steps)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def walk(
        self, cell: i64, unvisited: i32, allowed: ReadBytes, cells: Bytes, steps: ReadInts
    ) -> Done:
        """Most steps only move on, so what they need is held where C keeps it in registers.

        That includes the random state. The draws are those of `Random.below`, and one that it
        would reject leaves the walk where it is.
        """
        sides: u64 = self.lattice.sides
        unfair: u64 = (MASK32 + 1) % sides
        state: u64 = self.random.state
        uniform: Flag = self.lattice.uniform
        records: Flag = self.recorder.on
        moves: i64 = 0
        while unvisited:
            moves += 1
            poll(moves)
            state = (state + GOLDEN_GAMMA) & MASK64
            product: u64 = (scramble(state) >> 32) * sides
            side: i64 = product >> 32
            if allowed[cell] >> side & 1 and product & MASK32 >= unfair:
                pattern: i64 = 0 if uniform else self.lattice.pattern_at(cell)
                beyond: i64 = cell + steps[pattern + side]
                if not cells[beyond]:
                    self.join(cell, side)
                    unvisited -= 1
                elif records:
                    self.recorder.note(EVENT_MOVE, beyond, cell)
                cell = beyond
        self.random.state = state
