"""Generators that need the rows and columns of a plain square grid. Each takes linear time."""

import cython

if not cython.compiled:
    from mazewalk.kernels.carving.carver import Carver
    from mazewalk.kernels.core.constants import EAST, EVENT_CLOSE, NORTH, SOUTH, WEST
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import Done, Flag, Ints, copy, i32, poll

from mazewalk.kernels.core.buffers import zeros


@cython.final
@cython.cclass
class BinaryTree(Carver):
    """Open each cell to the north or to the west."""

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def carve(self) -> Done:
        cell: i32
        for cell in range(1, self.lattice.count):
            poll(cell)
            self.join(cell, self.random.side_among(self.allowed[cell] & (1 << NORTH | 1 << WEST)))


@cython.final
@cython.cclass
class Sidewinder(Carver):
    """Cut each row into runs by coin flips, and open one random cell of each run to the north."""

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def carve(self) -> Done:
        run_start: i32 = 0
        cell: i32
        for cell in range(self.lattice.count):
            poll(cell)
            top_row: Flag = cell < self.lattice.cols
            if self.allowed[cell] >> EAST & 1 and (top_row or self.random.coin()):
                self.join(cell, EAST)
                continue
            if not top_row:
                self.join(run_start + self.random.below(cell - run_start + 1), NORTH)
            run_start = cell + 1


@cython.final
@cython.cclass
class Eller(Carver):
    """Row by row, join neighbours of different sets by coin flips, then carry every set down.

    The columns of a set form a ring in rising order, linked by `following` and `preceding`. Sets
    cannot cross, so two neighbours share a set just when one follows the other.
    """

    following: Ints
    preceding: Ints

    def __init__(self, lattice: Lattice, allowed: bytes) -> None:
        Carver.__init__(self, lattice, allowed)
        self.following = zeros(lattice.cols, "i")
        self.preceding = zeros(lattice.cols, "i")

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def carve(self) -> Done:
        cols: i32 = self.lattice.cols
        row: i32
        col: i32
        for col in range(cols):
            poll(col)
            self.link(col, col)
        for row in range(self.lattice.rows):
            last_row: Flag = row == self.lattice.rows - 1
            for col in range(cols - 1):
                poll(col)
                if self.following[col] != col + 1 and (last_row or self.random.coin()):
                    self.link(self.preceding[col + 1], self.following[col])
                    self.link(col, col + 1)
                    self.join(row * cols + col, EAST)
            for col in range(0 if last_row else cols):
                poll(row * cols + col)
                if self.following[col] == col or self.random.coin():
                    self.join(row * cols + col, SOUTH)
                else:  # The cell below starts a set of its own.
                    self.link(self.preceding[col], self.following[col])
                    self.link(col, col)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def link(self, col: i32, next_col: i32) -> Done:
        self.following[col] = next_col
        self.preceding[next_col] = col


@cython.final
@cython.cclass
class Division(Carver):
    """Start with one room, and split each room across its longer side by a wall with one door."""

    walls_built: i32

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def carve(self) -> Done:
        self.walls_built = 0
        copy(self.allowed, self.cells)
        self.divide(0, self.lattice.rows, self.lattice.cols)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def divide(self, corner: i32, rows: i32, cols: i32) -> Done:
        """Split the room with this top left cell. Cuts are random, so the depth is logarithmic."""
        stride: i32 = self.lattice.cols
        cut: i32
        while rows > 1 and cols > 1:
            if rows > cols or (rows == cols and self.random.coin()):
                cut = 1 + self.random.below(rows - 1)
                self.build_wall(corner + (cut - 1) * stride, 1, cols, SOUTH)
                self.divide(corner, cut, cols)
                corner += cut * stride
                rows -= cut
            else:
                cut = 1 + self.random.below(cols - 1)
                self.build_wall(corner + cut - 1, stride, rows, EAST)
                self.divide(corner, rows, cut)
                corner += cut
                cols -= cut

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def build_wall(self, first: i32, step: i32, length: i32, side: i32) -> Done:
        door: i32 = self.random.below(length)
        place: i32
        self.walls_built += 1
        poll(self.walls_built)
        for place in range(length):
            if place != door:
                cell: i32 = first + place * step
                beyond: i32 = self.lattice.neighbour(cell, side)
                self.cells[cell] &= ~(1 << side)
                self.cells[beyond] &= ~(1 << (side ^ 2))
                self.recorder.note(EVENT_CLOSE, cell, beyond)
