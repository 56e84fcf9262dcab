"""Generators that open each passage by chance, so the maze may have no path."""

import cython

if not cython.compiled:
    from mazewalk.kernels.carving.carver import Carver
    from mazewalk.kernels.core.constants import EVENT_OPEN_ONE_WAY, SIDES
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import Done, Flag, i32, poll, u64
    from mazewalk.kernels.core.sides import nth_side


@cython.final
@cython.cclass
class Percolation(Carver):
    """Open each passage with probability `p` / 2**53: once a wall, or once a direction."""

    p: u64
    one_way: Flag

    def __init__(self, lattice: Lattice, allowed: bytes, p: u64, one_way: Flag) -> None:
        Carver.__init__(self, lattice, allowed)
        self.p = p
        self.one_way = one_way

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def carve(self) -> Done:
        cell: i32
        for cell in range(self.lattice.count):
            poll(cell)
            among: i32 = SIDES if self.one_way else self.lattice.sides_ahead(cell)
            sides: i32 = self.allowed[cell] & among
            while sides:
                side: i32 = nth_side(sides, 0)
                sides &= sides - 1
                passable: Flag = self.random.chance(self.p)
                if self.one_way:
                    self.cells[cell] |= passable << side
                    if self.recorder.on and passable:
                        beyond: i32 = self.lattice.neighbour(cell, side)
                        self.recorder.note(EVENT_OPEN_ONE_WAY, cell, beyond)
                elif passable:
                    self.join(cell, side)
