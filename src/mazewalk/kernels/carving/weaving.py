"""Turning a perfect maze of squares into a weave that is perfect too."""

import cython

if not cython.compiled:
    from mazewalk.kernels.carving.carver import Carver
    from mazewalk.kernels.core.constants import (
        ALL_FOUR,
        EAST,
        EVENT_CLOSE,
        EVENT_OPEN,
        LEVEL,
        NORTH,
        SOUTH,
        UPRIGHT,
        WEST,
    )
    from mazewalk.kernels.core.crossings import number_tunnels
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import (
        Bytes,
        Done,
        Flag,
        Ints,
        Shorts,
        copy,
        fill,
        i32,
        poll,
        u64,
    )
    from mazewalk.kernels.core.union_find import root_of_set, unite_sets

from mazewalk.kernels.core.buffers import zeros


@cython.cclass
class Weaver:
    """Digs tunnels under straight corridors, and closes one passage of each loop that they make.

    That is Kruskal's method again, with the crossings' passages first and then the maze's own, so
    the maze keeps most of its passages and its look. `lattice` is the woven one, which reads
    `patterns`, and so follows the latest maze. Both shares are in units of 2**-53.
    """

    lattice: Lattice
    patterns: Shorts
    crossings: Bytes
    allowed: Bytes
    share: u64
    braid_share: u64

    def __init__(self, lattice: Lattice, patterns: Shorts, share: u64, braid_share: u64) -> None:
        self.lattice = lattice
        self.patterns = patterns
        self.crossings = zeros(lattice.count)
        self.allowed = zeros(lattice.count)
        self.share = share
        self.braid_share = braid_share

    def result(self) -> memoryview:
        """Return the buffer that holds the latest maze's crossings."""
        return memoryview(self.crossings)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def make(self, carver: Carver, seed: u64) -> Done:
        """Put the woven maze of this seed in the carver's cells."""
        cell: i32
        carver.make(seed)
        fill(self.crossings, 0)
        for cell in range(self.lattice.count):
            carver.work[cell] = cell
        self.dig_tunnels(carver, carver.cells, self.crossings, carver.work)
        self.close_loops(carver, carver.cells, self.crossings, carver.work)
        copy(carver.allowed, self.allowed)
        number_tunnels(self.lattice.cols, self.crossings, self.allowed, self.patterns)
        if self.braid_share:  # The walls that are left all lie between plain neighbours.
            carver.braid(self.allowed, self.braid_share)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def dig_tunnels(self, carver: Carver, cells: Bytes, crossings: Bytes, sets: Ints) -> Done:
        """Make crossings by chance, and join the sets of the cells that each one connects."""
        cols: i32 = self.lattice.cols
        cell: i32
        for cell in range(cols, self.lattice.count - cols):
            poll(cell)
            upright: Flag = cells[cell] == UPRIGHT
            wanted: Flag = carver.random.chance(self.share) & (upright | (cells[cell] == LEVEL))
            if not wanted or carver.allowed[cell] != ALL_FOUR:
                continue
            if crossings[cell - 1] or crossings[cell - cols]:
                continue
            over: i32 = cols if upright else 1
            under: i32 = cols + 1 - over
            before: i32 = root_of_set(sets, cell - over)
            after: i32 = root_of_set(sets, cell + over)
            near: i32 = root_of_set(sets, cell - under)
            far: i32 = root_of_set(sets, cell + under)
            same_two: Flag = min(before, after) == min(near, far) and before + after == near + far
            if before == after or near == far or same_two:  # Crossings alone would form a loop.
                continue
            unite_sets(sets, cell - over, cell)
            unite_sets(sets, cell, cell + over)
            unite_sets(sets, cell - under, cell + under)
            crossings[cell] = LEVEL if upright else UPRIGHT
            cells[cell - under] |= 1 << (EAST if upright else SOUTH)
            cells[cell + under] |= 1 << (WEST if upright else NORTH)
            carver.recorder.note(EVENT_OPEN, cell - under, cell + under)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def close_loops(self, carver: Carver, cells: Bytes, crossings: Bytes, sets: Ints) -> Done:
        """Close each other passage whose two cells are connected already."""
        cols: i32 = self.lattice.cols
        cell: i32
        for cell in range(1, self.lattice.count):
            poll(cell)
            if crossings[cell]:
                continue
            # Taking the two sides first by turns closes as many level passages as upright ones.
            side: i32 = WEST if cell & 1 else NORTH
            for _ in range(2):
                beyond: i32 = cell - (1 if side == WEST else cols)
                is_plain: Flag = cells[cell] >> side & 1 == 1 and not crossings[beyond]
                if is_plain and not unite_sets(sets, beyond, cell):
                    cells[cell] ^= 1 << side
                    cells[beyond] ^= 1 << (side ^ 2)
                    carver.recorder.note(EVENT_CLOSE, cell, beyond)
                side = WEST + NORTH - side
