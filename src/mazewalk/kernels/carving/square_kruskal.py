"""The maze of `Kruskal` on a uniform lattice, made in bands of rows that fit the cache."""

import cython

if not cython.compiled:
    from mazewalk.kernels.carving.carver import Carver
    from mazewalk.kernels.carving.forest import ALL_ROUNDS, BYTES_A_WALL, Forest, label_trees
    from mazewalk.kernels.carving.kruskal import hash_wall
    from mazewalk.kernels.core.constants import EAST, EVENT_OPEN, NORTH, SOUTH, WEST
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import (
        Bytes,
        Done,
        Ints,
        ReadBytes,
        UInts,
        Vectorised,
        i32,
        i64,
        poll,
        u8,
        u64,
    )

from mazewalk.kernels.core.buffers import zeros
from mazewalk.support.threads import share_out

# Lower bands would leave too many walls for the end, and higher ones would not fit the cache.
_LEAST_BAND_ROWS = 96
_LEAST_BAND_CELLS = 1 << 16
_ROUNDS_IN_A_BAND = cython.declare(i32, 5)
_MOST_THREADS = 4  # Each has a band's memory, and the end is done by one.
_MOST_BAND_CELLS = 12_000_000  # A larger band would keep Ctrl-C waiting.


def suits_bands(rows: int, cols: int) -> bool:
    """Say whether a maze is narrow or low enough for `SquareKruskal`."""
    return min(rows, _LEAST_BAND_ROWS) * cols <= _MOST_BAND_CELLS


@cython.final
@cython.cclass
class Band:
    """Decides most walls of some rows, and leaves a forest with the few that depend on others.

    The top byte of each rank settles seven walls in ten, in loops that C does 16 cells at a time:
    the first wall of a cell is open, and the last of the four that meet at a corner is closed,
    since it would close a loop. A tie settles nothing, and a missing wall has the byte 255.

    The byte buffers have a row to spare before the band, and two after it.
    """

    cols: i64
    count: i64  # Of the whole maze.
    allowed: ReadBytes
    cells: Bytes
    easts: Bytes
    souths: Bytes
    choices: Bytes
    lasts: Bytes
    steps: Ints
    forest: Forest

    def __init__(self, allowed: ReadBytes, cells: Bytes, cols: i64, rows: i64) -> None:
        self.cols = cols
        self.count = len(cells)
        self.allowed = allowed
        self.cells = cells
        self.easts, self.souths, self.choices, self.lasts = [
            zeros((rows + 3) * cols) for _ in range(4)
        ]
        self.forest = Forest(cells, cols, (rows + 1) * cols, 2 * rows * cols)
        self.steps = zeros(16, "i")
        self.steps[1 << NORTH], self.steps[1 << SOUTH] = -cols, cols
        self.steps[1 << WEST], self.steps[1 << EAST] = -1, 1

    def reduce(self, key: u64, first: i64, size: i64) -> tuple[int, bytearray]:
        """Carve so many cells from the first, and return what is left for `Forest.extend`."""
        with cython.nogil:
            self.carve(key, first, size, _ROUNDS_IN_A_BAND)
        return self.forest.remainder()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def carve(self, key: u64, first: i64, size: i64, rounds: i32) -> Done:
        # The rows next to other bands wait, and so do stand-ins for the next band's first row.
        self.forest.head = self.cols if first else 0
        below: i64 = self.cols if first + size < self.count else 0
        self.forest.tail = 2 * below
        self.hash_walls(key, first, size, self.allowed, self.easts, self.souths)
        self.compare_walls(size, self.easts, self.souths, self.choices, self.lasts)
        place: i64
        for place in range(self.cols + self.forest.head):
            self.choices[place] = 0
        for place in range(self.cols + size - below, size + 2 * self.cols):
            self.choices[place] = 0
        # The ranks have been compared, so `easts` now takes the settled sides.
        self.open_choices(first, size, self.choices, self.lasts, self.cells, self.easts)
        self.number_sets(size + below, self.choices, self.forest.parents, self.forest.numbers)
        self.list_walls(key, first, size, self.allowed, self.easts, self.forest.walls)
        self.forest.merge(rounds)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def hash_walls(
        self, key: u64, first: i64, size: i64, allowed: ReadBytes, easts: Bytes, souths: Bytes
    ) -> Done:
        """Find the top bytes of each cell's east and south walls."""
        cols: i64 = self.cols
        cell: i64
        for cell in range(cols):
            easts[cell] = souths[cell] = easts[cols + size + cell] = 255
        _hash_top_bytes(key, 8 * first + EAST, easts, cols, size)
        _hash_top_bytes(key, 8 * first + SOUTH, souths, cols, size)
        for cell in range(size):
            sides: u8 = allowed[first + cell]
            easts[cols + cell] |= 0 if sides & 1 << EAST else 255
            souths[cols + cell] |= 0 if sides & 1 << SOUTH else 255

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def compare_walls(
        self, size: i64, easts: Bytes, souths: Bytes, choices: Bytes, lasts: Bytes
    ) -> Done:
        """Find each cell's first wall, and the last wall at the corner to its south-east."""
        cols: i64 = self.cols
        place: i64
        north: u8
        east: u8
        south: u8
        west: u8
        for place in range(cols, cols + size):
            north, south = souths[place - cols], souths[place]
            west, east = easts[place - 1], easts[place]
            choices[place] = _lowest_side(north, east, south, west)
        for place in range(cols, cols + size):
            north, south = 255 - easts[place], 255 - easts[place + cols]
            west, east = 255 - souths[place], 255 - souths[place + 1]
            lasts[place] = _lowest_side(north, east, south, west)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def open_choices(
        self, first: i64, size: i64, choices: Bytes, lasts: Bytes, cells: Bytes, settled: Bytes
    ) -> Done:
        """Open the chosen walls from both sides, and note those that need no more thought."""
        cols: i64 = self.cols
        cell: i64
        for cell in range(size):
            place: i64 = cols + cell
            cells[first + cell] |= (
                choices[place]
                | (choices[place - cols] & 1 << SOUTH) >> 2
                | (choices[place + 1] & 1 << WEST) >> 2
                | (choices[place + cols] & 1 << NORTH) << 2
                | (choices[place - 1] & 1 << EAST) << 2
            )
        for cell in range(size):
            place = cols + cell
            east: u8 = (lasts[place] & 1 << NORTH) << 1 | (lasts[place - cols] & 1 << SOUTH) >> 1
            south: u8 = (lasts[place] & 1 << WEST) >> 1 | (lasts[place - 1] & 1 << EAST) << 1
            settled[cell] = cells[first + cell] | east | south

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def number_sets(self, size: i64, choices: Bytes, parents: Ints, numbers: Ints) -> Done:
        """Put in `parents` the number of each cell's set, in reading order of their roots."""
        cols: i64 = self.cols
        steps: Ints = self.steps
        links: Bytes = self.souths  # Its ranks are no longer needed.
        cell: i64
        for cell in range(size):
            # Of two cells that choose the same wall, the lower is the root.
            place: i64 = cols + cell
            links[cell] = choices[place] & ~(
                (choices[place + 1] & 1 << WEST) >> 2 | (choices[place + cols] & 1 << NORTH) << 2
            )
        sets: i32 = 0
        for cell in range(size):
            parents[cell] = cell + steps[links[cell]]
            numbers[cell] = sets
            sets += links[cell] == 0
        label_trees(parents, numbers, size)
        self.forest.sets = sets

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def list_walls(
        self, key: u64, first: i64, size: i64, allowed: ReadBytes, settled: Bytes, walls: UInts
    ) -> Done:
        """Give the forest the walls that are not settled, in full."""
        labels: Ints = self.forest.parents
        cols: i64 = self.cols
        found: i64 = 0
        cell: i64
        for cell in range(size):
            sides: i32 = allowed[first + cell] & ~settled[cell]
            walls[4 * found + 1] = 8 * (first + cell) + EAST
            found += sides >> EAST & 1
            walls[4 * found + 1] = 8 * (first + cell) + SOUTH
            found += sides >> SOUTH & 1
        slot: i64
        for slot in range(found):
            poll(slot)
            wall: u64 = walls[4 * slot + 1]
            cell = (wall >> 3) - first
            walls[4 * slot] = hash_wall(key, wall) >> 32
            walls[4 * slot + 2] = labels[cell]
            walls[4 * slot + 3] = labels[cell + 1 + (cols - 1) * (wall >> 1 & 1)]
        self.forest.wall_count = found


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _hash_top_bytes(key: u64, wall: u64, tops: Bytes, start: i64, size: i64) -> Vectorised:
    """Write the top byte of a wall's rank, and of the same wall of each cell that follows."""
    place: i64
    for place in range(start, start + size):
        tops[place] = hash_wall(key, wall) >> 56
        wall += 8


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _lowest_side(north: u8, east: u8, south: u8, west: u8) -> u8:
    """Return the set of the one side that is lower than all others, or 0 for a tie."""
    upright: u8 = min(north, south)
    level: u8 = min(east, west)
    return (
        (1 << NORTH if north < min(south, level) else 0)
        | (1 << EAST if east < min(west, upright) else 0)
        | (1 << SOUTH if south < min(north, level) else 0)
        | (1 << WEST if west < min(east, upright) else 0)
    )


@cython.final
@cython.cclass
class SquareKruskal(Carver):
    """Reduces each band on its own, on up to `threads` threads, and then joins what is left."""

    band_rows: i32
    band: Band  # Kept if it is the whole maze, so that small mazes need no Python.
    key: u64

    def __init__(self, lattice: Lattice, allowed: bytes, band_rows: i32 = 0) -> None:
        Carver.__init__(self, lattice, allowed)
        usual = max(_LEAST_BAND_ROWS, _LEAST_BAND_CELLS // lattice.cols)
        self.band_rows = min(lattice.rows, band_rows or usual)
        if self.band_rows == lattice.rows:
            self.band = self.new_band()

    def new_band(self) -> Band:
        return Band(self.allowed, self.cells, self.lattice.cols, self.band_rows)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def carve(self) -> Done:
        self.key = self.random.bits()
        if self.band_rows == self.lattice.rows:
            self.band.carve(self.key, 0, self.lattice.count, ALL_ROUNDS)
        else:
            with cython.gil:
                self.carve_in_bands()
        cell: i32
        side: i32
        for cell in range(self.lattice.count if self.recorder.on else 0):
            for side in range(EAST, SOUTH + 1):
                if self.cells[cell] >> side & 1:
                    self.recorder.note(EVENT_OPEN, cell, self.lattice.neighbour(cell, side))

    def reduce_bands(self) -> list[tuple[int, bytearray]]:
        count, size = self.lattice.count, self.band_rows * self.lattice.cols
        jobs = [(self.key, first, min(size, count - first)) for first in range(0, count, size)]
        threads = max(1, min(self.threads, _MOST_THREADS, len(jobs) // 2))
        return share_out([self.new_band().reduce for _ in range(threads)], jobs)

    def carve_in_bands(self) -> None:
        remainders = self.reduce_bands()
        sets = sum([sets for sets, _ in remainders])
        walls = sum([len(packed) for _, packed in remainders]) // BYTES_A_WALL
        forest: Forest = Forest(self.cells, self.lattice.cols, sets, walls)
        remainders.reverse()
        while remainders:
            forest.extend(*remainders.pop())
        with cython.nogil:
            forest.merge(ALL_ROUNDS)
