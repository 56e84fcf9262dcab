"""Generators that give every spanning tree the same chance, by random walks.

A walk draws from all sides of the shape and stays put where the side is not allowed. That changes
no tree's chance, and lets the processor draw while the cell's byte is still on its way from memory.
"""

import cython

if not cython.compiled:
    from mazewalk.kernels.carving.carver import Carver
    from mazewalk.kernels.core.constants import EVENT_MOVE, SOLID
    from mazewalk.kernels.core.prelude import Bytes, Done, Flag, ReadBytes, i32, i64, poll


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
        self.walk(self.random_cell(), unvisited, self.allowed, self.cells)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def walk(self, cell: i32, unvisited: i32, allowed: ReadBytes, cells: Bytes) -> Done:
        """Most steps only move on, so what they need is held where C keeps it in registers."""
        sides: i32 = self.lattice.sides
        records: Flag = self.recorder.on
        moves: i64 = 0
        while unvisited:
            moves += 1
            poll(moves)
            # With the number written out, C draws by one shift.
            side: i32 = self.random.below(4) if sides == 4 else self.random.below(sides)
            if allowed[cell] >> side & 1:
                beyond: i32 = self.lattice.neighbour(cell, side)
                if not cells[beyond]:
                    self.join(cell, side)
                    unvisited -= 1
                elif records:
                    self.recorder.note(EVENT_MOVE, beyond, cell)
                cell = beyond
