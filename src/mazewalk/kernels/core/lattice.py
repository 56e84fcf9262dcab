"""A grid of any shape as kernels see it: numbered cells, and a table of steps between them."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import EAST, NORTH, SIDES, SOLID, SOUTH, WEST
    from mazewalk.kernels.core.prelude import (
        Bytes,
        Done,
        Flag,
        ReadBytes,
        ReadInts,
        ReadShorts,
        i32,
        poll,
    )
    from mazewalk.kernels.core.sides import nth_side

from mazewalk.kernels.core.buffers import zeros


@cython.final
@cython.cclass
class Lattice:
    """Cell (row, col) is number `row * cols + col`, whatever the shape.

    Cells whose neighbours lie at the same offsets share a pattern. For side k of pattern p,
    `steps[8 * p + k]` is the offset of the neighbour and `backs[8 * p + k]` is the neighbour's side
    that leads back. A uniform lattice has four sides and one pattern, so it needs no `patterns`.
    """

    rows: i32
    cols: i32
    count: i32
    sides: i32
    uniform: Flag
    wraps: Flag
    metric: i32
    patterns: ReadShorts
    steps: ReadInts
    backs: ReadBytes
    ahead: Bytes

    def __init__(
        self,
        rows: i32,
        cols: i32,
        sides: i32,
        wraps: Flag,
        metric: i32,
        patterns: ReadShorts,
        steps: ReadInts,
        backs: ReadBytes,
    ) -> None:
        self.rows = rows
        self.cols = cols
        self.count = rows * cols
        self.sides = sides
        self.uniform = len(steps) == 8 and sides == 4
        self.wraps = wraps
        self.metric = metric
        self.patterns = patterns
        self.steps = steps
        self.backs = backs
        self.ahead = zeros(len(steps) // 8)
        entry: i32
        for entry in range(len(steps)):
            self.ahead[entry >> 3] |= (steps[entry] > 0 and entry & 7 < sides) << (entry & 7)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def pattern_at(self, cell: i32) -> i32:
        """Return where the cell's pattern begins in `steps` and `backs`."""
        return 0 if self.uniform else self.patterns[cell] * 8

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def neighbour(self, cell: i32, side: i32) -> i32:
        return cell + self.steps[self.pattern_at(cell) + side]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def back(self, cell: i32, side: i32) -> i32:
        """Return the side by which the neighbour on `side` leads back to `cell`."""
        return self.backs[self.pattern_at(cell) + side]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def sides_ahead(self, cell: i32) -> i32:
        """Return the sides that lead to higher cells, which meet each wall exactly once."""
        return self.ahead[self.pattern_at(cell) >> 3]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def sides_to(self, cell: i32, among: i32, marks: Bytes, mark: i32) -> i32:
        """Return those of the sides `among` whose neighbour has this mark."""
        if self.uniform and self.cols <= cell < self.count - self.cols:
            return among & (
                (marks[cell - self.cols] == mark) << NORTH
                | (marks[cell + 1] == mark) << EAST
                | (marks[cell + self.cols] == mark) << SOUTH
                | (marks[cell - 1] == mark) << WEST
            )
        found: i32 = 0
        side: i32
        if self.uniform:
            for side in range(4):  # A side that is not among them looks at the cell itself.
                found |= (marks[cell + (self.steps[side] & -(among >> side & 1))] == mark) << side
            return among & found
        pattern: i32 = self.pattern_at(cell)
        for side in range(6):  # The step of a missing side is 0.
            found |= (marks[cell + self.steps[pattern + side]] == mark) << side
        return among & found


def first_stray_passage(lattice: Lattice, allowed: ReadBytes, cells: ReadBytes) -> int:
    """Return a cell with a passage that leaves the grid or touches a solid cell, or -1."""
    stray: i32 = -1
    cell: i32
    sides: i32
    with cython.nogil:
        for cell in range(lattice.count):
            poll(cell)
            if cells[cell] == SOLID:
                continue
            sides = cells[cell]
            if allowed[cell] == SOLID or sides & ~allowed[cell]:
                stray = cell
                break
            if _sides_to_solid(lattice, cells, cell, sides):
                stray = cell
                break
    return stray


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sides_to_solid(lattice: Lattice, cells: ReadBytes, cell: i32, among: i32) -> i32:
    found: i32 = 0
    side: i32
    for side in range(lattice.sides):
        beyond: i32 = lattice.neighbour(cell, side) if among >> side & 1 else cell
        found |= (cells[beyond] >> 7) << side
    return found & among


def apply_mask(lattice: Lattice, keep: ReadBytes, allowed: Bytes) -> None:
    """Make solid each cell whose byte in `keep` is 0, and clear the sides that lead to it."""
    cell: i32
    with cython.nogil:
        for cell in range(lattice.count):
            poll(cell)
            if not keep[cell]:
                seal_cell(lattice, allowed, cell)
                allowed[cell] = SOLID


@cython.cfunc
@cython.nogil
def seal_cell(lattice: Lattice, cells: Bytes, cell: i32) -> Done:
    """Close every passage of a cell, from both ends."""
    sides: i32 = cells[cell] & SIDES
    cells[cell] &= SOLID
    while sides:
        side: i32 = nth_side(sides, 0)
        sides &= sides - 1
        cells[lattice.neighbour(cell, side)] &= ~(1 << lattice.back(cell, side))
