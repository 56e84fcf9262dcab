"""Weaving a puzzle. Tunnels dug afterwards would cut its route short, so they are planned first."""

import cython

if not cython.compiled:
    from mazewalk.kernels.carving.carver import Carver
    from mazewalk.kernels.carving.weaving import Weaver
    from mazewalk.kernels.carving.winding import TAKEN, Winder
    from mazewalk.kernels.core.constants import (
        ALL_FOUR,
        EAST,
        LEVEL,
        NORTH,
        SOLID,
        SOUTH,
        TUNNEL,
        UPRIGHT,
        WEST,
    )
    from mazewalk.kernels.core.crossings import number_tunnels
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import Done, Flag, Shorts, copy, fill, i32, poll, u64
    from mazewalk.kernels.core.rng import mix


@cython.final
@cython.cclass
class PuzzleWeaver(Weaver):
    """Takes some cells out of the grid, and lets the puzzle step over them in both directions.

    A cell that is stepped over both ways becomes a crossing, one way a straight corridor, and
    not at all a dead end.
    """

    winder: Winder
    flat: Lattice

    def __init__(
        self, winder: Winder, lattice: Lattice, patterns: Shorts, share: u64, braid_share: u64
    ) -> None:
        # Only about one in three of the cells that are taken out ends as a crossing.
        Weaver.__init__(self, lattice, patterns, 2 * share, braid_share)
        self.winder = winder
        self.flat = winder.lattice
        winder.lattice = lattice
        winder.allowed = self.allowed
        winder.masked = True
        winder.woven = True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def make(self, carver: Carver, seed: u64) -> Done:
        self.winder.random.reseed(mix(seed, 1))
        self.take_out_cells()
        carver.make(seed)
        fill(self.crossings, 0)
        cell: i32
        for cell in range(self.lattice.count):
            poll(cell)
            if self.allowed[cell] != self.winder.ground[cell]:
                self.put_back(cell)
        copy(self.winder.ground, self.allowed)
        number_tunnels(self.lattice.cols, self.crossings, self.allowed, self.patterns)
        self.winder.record_passages()
        if self.braid_share:
            carver.braid(self.allowed, self.braid_share)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def take_out_cells(self) -> Done:
        cols: i32 = self.lattice.cols
        cell: i32
        copy(self.winder.ground, self.allowed)
        for cell in range(self.lattice.count):
            self.patterns[cell] = self.allowed[cell] & ALL_FOUR
        for cell in range(self.lattice.count):
            poll(cell)
            if self.can_take_out(cell) and self.winder.random.chance(self.share):
                self.allowed[cell] = SOLID
                self.patterns[cell - 1] |= TUNNEL << EAST
                self.patterns[cell + 1] |= TUNNEL << WEST
                self.patterns[cell - cols] |= TUNNEL << SOUTH
                self.patterns[cell + cols] |= TUNNEL << NORTH

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def can_take_out(self, cell: i32) -> Flag:
        """Whether all eight cells round it are there, so that the grid stays in one piece."""
        if self.allowed[cell] != ALL_FOUR:
            return False
        if cell == self.winder.start or cell == self.winder.goal:
            return False
        below: i32 = self.allowed[cell + self.lattice.cols]
        above: i32 = cell - self.lattice.cols
        earlier: i32 = self.allowed[above - 1] | self.allowed[above] | self.allowed[above + 1]
        return not (earlier | self.allowed[cell - 1]) & SOLID and below & LEVEL == LEVEL

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def put_back(self, cell: i32) -> Done:
        """Give a cell that was taken out the passages that step over it."""
        upright: i32 = UPRIGHT * (self.winder.cells[cell - self.lattice.cols] >> SOUTH & 1)
        level: i32 = LEVEL * (self.winder.cells[cell - 1] >> EAST & 1)
        if upright and level:
            self.crossings[cell] = upright if self.winder.random.coin() else level
        self.winder.cells[cell] = (upright | level) ^ self.crossings[cell]
        if not (upright or level):
            # Off a false branch if there is one, as a short dead end off the route fools nobody.
            branches: i32 = self.flat.sides_to(cell, ALL_FOUR, self.winder.marks, TAKEN)
            side: i32 = self.winder.random.side_among(branches if branches else ALL_FOUR)
            self.winder.cells[cell] = 1 << side
            self.winder.cells[self.flat.neighbour(cell, side)] |= 1 << self.flat.back(cell, side)
