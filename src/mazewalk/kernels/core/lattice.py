"""A grid of any shape as kernels see it: numbered cells, and a table of steps between them."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import (
        EAST,
        NORTH,
        ONE_PATTERN,
        OWN_PATTERNS,
        SIDES,
        SOLID,
        SOUTH,
        WEST,
    )
    from mazewalk.kernels.core.prelude import (
        Bytes,
        Done,
        Flag,
        Ints,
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
    """Cell (row, col) is number `row * cols + col`, whatever the shape. Floors are more rows.

    Cells whose neighbours lie at the same offsets share a pattern, which is eight entries of each
    table, one for each side. Here is cell 12 of hexagons in five columns:

        patterns[12] = 3            side   0    1    2    3    4    5
                                           NE   E    SE   SW   W    NW
        steps[8 * 3 + side]                -5   +1   +5   +4   -1   -6    the neighbour's offset
        backs[8 * 3 + side]                3    4    5    0    1    2     its side that leads back
        straights[8 * 3 + side]            SW   W    NW   NE   E    SE    the set of sides opposite

    A uniform lattice has four sides and one pattern. In an irregular one, each cell has a pattern
    of its own. Neither needs `patterns`. The step of a side that leads nowhere is 0, except on a
    uniform lattice.
    """

    rows: i32
    cols: i32
    count: i32
    sides: i32
    uniform: Flag
    irregular: Flag
    wraps: Flag
    metric: i32
    patterns: ReadShorts
    steps: ReadInts
    backs: ReadBytes
    straights: ReadBytes
    ahead: Bytes

    def __init__(
        self,
        rows: i32,
        cols: i32,
        sides: i32,
        wraps: Flag,
        metric: i32,
        sharing: i32,
        patterns: ReadShorts,
        steps: ReadInts,
        backs: ReadBytes,
        straights: ReadBytes,
    ) -> None:
        self.rows = rows
        self.cols = cols
        self.count = rows * cols
        self.sides = sides
        self.uniform = sharing == ONE_PATTERN
        self.irregular = sharing == OWN_PATTERNS
        self.wraps = wraps
        self.metric = metric
        self.patterns = patterns
        self.steps = steps
        self.backs = backs
        self.straights = straights
        self.ahead = zeros(len(steps) // 8)
        entry: i32
        for entry in range(len(steps)):
            self.ahead[entry >> 3] |= (steps[entry] > 0 and entry & 7 < sides) << (entry & 7)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def pattern_at(self, cell: i32) -> i32:
        """Return where the cell's pattern begins in the tables."""
        if self.uniform:
            return 0
        return 8 * (cell if self.irregular else self.patterns[cell])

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
    def straight_on(self, cell: i32, entry: i32) -> i32:
        """Return the sides that leave a cell without a turn, for one who came in by `entry`."""
        return self.straights[self.pattern_at(cell) + entry]

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def corner_is_free(self, cells: ReadBytes, cell: i32, side: i32) -> Flag:
        """Say whether one may step diagonally between `side` and the next side of a tile.

        Both tiles beside the step must be free. The step is side `side + 4` of the tables.
        """
        if not cells[cell] >> side & 1:
            return False
        both: i32 = cells[cell] & cells[self.neighbour(cell, side)]
        return (both >> ((side + 1) % 4)) & 1 == 1

    def step_all(self, cells: Ints, side: i32) -> None:
        """Replace each of these cells by its neighbour on one side."""
        slot: i32
        for slot in range(len(cells)):
            cells[slot] = self.neighbour(cells[slot], side)

    def free_corners(self, cells: ReadBytes, cell: i32) -> list[int]:
        """List the tiles that a diagonal step may reach, clockwise from the north-east."""
        found = []
        side: i32
        for side in range(4):
            if self.corner_is_free(cells, cell, side):
                found.append(self.neighbour(cell, side + 4))
        return found

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def sides_ahead(self, cell: i32) -> i32:
        """Return the sides that lead to higher numbers. Together they name each wall once."""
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
