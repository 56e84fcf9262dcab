"""Which steps a maze allows, and what each costs."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import DIAGONAL_COST, SIDES, STRAIGHT_COST
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import (
        INFINITY,
        Done,
        Flag,
        ReadBytes,
        ReadDoubles,
        ReadInts,
        f64,
        i32,
        i64,
        poll,
        u8,
    )

# The costs of steps where diagonals are in play. They are whole numbers of 2 ** -30, so that sums
# of millions are exact and equal routes tie.
STRAIGHT_UNIT = cython.declare(f64, STRAIGHT_COST / 1_073_741_824.0)
DIAGONAL_UNIT = cython.declare(f64, DIAGONAL_COST / 1_073_741_824.0)
# Methods that need a diagonal step to beat two straight ones give it this cost, against 1, to find
# routes without diagonals. The saving is too small ever to pay for a detour.
STAIR_UNIT = cython.declare(f64, 2 - 1 / 134_217_728.0)
# An estimate is stretched by a few last digits, so that a tie goes to the node nearer the goal.
TIE_BREAK = cython.declare(f64, 1 + 1 / 4_398_046_511_104.0)


@cython.final
@cython.cclass
class StepCosts:
    """A step costs what the cell that it enters costs, times `straight` or `slant`.

    The cells' costs are in `whole` or in `fractional`; if both are empty, each is 1. `least` and
    `most` bound those of the open cells. Sides 4 to 7 of a tile are its diagonals.
    """

    lattice: Lattice
    cells: ReadBytes
    whole: ReadBytes
    fractional: ReadDoubles
    diagonal: Flag
    sides: i32
    straight: f64
    slant: f64
    least: f64
    most: f64

    def __init__(
        self,
        lattice: Lattice,
        cells: ReadBytes,
        whole: ReadBytes,
        fractional: ReadDoubles,
        diagonal: Flag,
    ) -> None:
        self.lattice = lattice
        self.cells = cells
        self.whole = whole
        self.fractional = fractional
        self.diagonal = diagonal
        self.sides = 8 if diagonal else lattice.sides
        self.straight = STRAIGHT_UNIT if diagonal else 1
        self.slant = DIAGONAL_UNIT if diagonal else 1
        with cython.nogil:
            self.find_range()

    def spread(self) -> float:
        """Return how many times as much the dearest cell costs as the cheapest."""
        return self.most / self.least

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def find_range(self) -> Done:
        below_least: u8 = 255
        most_whole: u8 = 0
        cell: i64
        for cell in range(len(self.whole)):
            below: u8 = (self.whole[cell] + 255) & 255  # A solid cell's 0 becomes the largest.
            below_least = min(below_least, below)
            most_whole = max(most_whole, self.whole[cell])
        least: f64 = below_least + 1 if most_whole else INFINITY
        most: f64 = most_whole
        for cell in range(len(self.fractional)):
            poll(cell)
            cost: f64 = self.fractional[cell]
            most = max(most, cost)
            if cost < least and cost > 0:
                least = cost
        self.least = least if most else 1
        self.most = most if most else 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def of_cell(self, cell: i32) -> f64:
        if len(self.whole):
            return self.whole[cell]
        return self.fractional[cell] if len(self.fractional) else 1

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def of_step(self, side: i32, entered: i32) -> f64:
        return (self.straight if side < 4 else self.slant) * self.of_cell(entered)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def exits(self, cell: i32) -> i32:
        """Return the set of sides by which one may leave a cell.

        The diagonals are those of `Lattice.corner_is_free`, all four at once.
        """
        sides: i32 = self.cells[cell] & SIDES
        if not self.diagonal:
            return sides
        # Bit k of these says that the tile to the east, or the west, is open on side k too.
        east: i32 = self.cells[cell + (sides >> 1 & 1)] & sides & -(sides >> 1 & 1)
        west: i32 = self.cells[cell - (sides >> 3 & 1)] & sides & -(sides >> 3 & 1)
        return sides | (east & 1) << 4 | (east & 4) << 3 | (west & 4) << 4 | (west & 1) << 7

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def entrances(self, cell: i32) -> i32:
        """Return the set of sides by which one may come into a cell."""
        if self.diagonal:
            return self.exits(cell)
        sides: i32 = 0
        side: i32
        for side in range(self.sides):
            beyond: i32 = self.lattice.neighbour(cell, side)
            # Past the rim is some other cell or none, and no passage of it leads here.
            if 0 <= beyond < self.lattice.count and beyond != cell:
                sides |= (self.cells[beyond] >> self.lattice.back(cell, side) & 1) << side
        return sides

    def of_route(self, route: ReadInts) -> tuple[float, float]:
        """Add up the costs of the cells that a route enters: by straight steps, and by diagonal."""
        cols: i32 = self.lattice.cols
        straight: f64 = 0
        slanting: f64 = 0
        step: i64
        with cython.nogil:
            for step in range(1, len(route)):
                poll(step)
                cell: i32 = route[step]
                last: i32 = route[step - 1]
                if self.diagonal and cell // cols != last // cols and abs(cell - last) != cols:
                    slanting += self.of_cell(cell)
                else:
                    straight += self.of_cell(cell)
        return straight, slanting
