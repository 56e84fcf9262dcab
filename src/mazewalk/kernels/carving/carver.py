"""What all generators share: their buffers, opening a passage, and braiding."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import EVENT_OPEN, SIDES, SOLID
    from mazewalk.kernels.core.interruptible import Interruptible
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import (
        Bytes,
        Done,
        Flag,
        Ints,
        ReadBytes,
        copy,
        fill,
        i32,
        i64,
        poll,
        u64,
    )
    from mazewalk.kernels.core.recorder import Recorder
    from mazewalk.kernels.core.rng import Random
    from mazewalk.kernels.core.sides import count_sides

from mazewalk.kernels.core.buffers import zeros


@cython.cclass
class Carver(Interruptible):
    """Makes mazes of one size, one after another, in buffers that it reuses.

    `allowed` holds the sides that may be opened, or SOLID for a cell that is masked out.
    `cells` receives the maze. `marks` and `work` are scratch space, a byte and an int a cell.
    A subclass overrides `carve`, which starts with all walls closed and all marks 0.
    """

    lattice: Lattice
    allowed: ReadBytes
    cells: Bytes
    marks: Bytes
    work: Ints
    random: Random
    recorder: Recorder
    masked: Flag
    used: Flag
    braid_share: u64
    threads: i32

    def __init__(self, lattice: Lattice, allowed: bytes) -> None:
        Interruptible.__init__(self)
        self.lattice = lattice
        self.allowed = allowed
        self.cells = zeros(lattice.count)
        self.marks = zeros(lattice.count)
        self.work = zeros(lattice.count, "i")
        self.random = Random()
        self.recorder = Recorder()
        self.masked = SOLID in allowed
        self.used = False
        self.braid_share = 0
        self.threads = 1

    def set_braid(self, threshold: u64) -> None:
        """Remove `threshold` / 2**53 of the dead ends from each maze."""
        self.braid_share = threshold

    def set_threads(self, threads: i32) -> None:
        """Let one large maze use so many threads, where the algorithm can."""
        self.threads = threads

    def set_recorder(self, recorder: Recorder) -> None:
        self.recorder = recorder

    def result(self) -> memoryview:
        """Return the buffer that holds the latest maze."""
        return memoryview(self.cells)

    def rooms(self) -> bytes:
        """Return the latest maze's rooms, packed as a `Maze` keeps them."""
        return b""

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def make(self, seed: u64) -> Done:
        """Put the maze of this seed in `cells`."""
        cell: i32
        self.random.reseed(seed)
        if self.used:  # Fresh buffers are zero, and cost no memory until they are written.
            fill(self.cells, 0)
            fill(self.marks, 0)
        self.used = True
        if self.masked:
            for cell in range(self.lattice.count):
                self.cells[cell] = self.allowed[cell] & SOLID
        self.carve()
        if self.braid_share:
            self.braid(self.allowed, self.braid_share)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def carve(self) -> Done:
        """Open every wall. Each algorithm overrides this."""
        copy(self.allowed, self.cells)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def join(self, cell: i32, side: i32) -> i32:
        """Open a two-way passage, and return the cell beyond it."""
        beyond: i32 = self.lattice.neighbour(cell, side)
        back: i32 = self.lattice.back(cell, side)
        self.cells[cell] |= 1 << side
        self.cells[beyond] |= 1 << back
        self.recorder.note(EVENT_OPEN, cell, beyond)
        return beyond

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def sides_marked(self, cell: i32, mark: i32) -> i32:
        """Return the allowed sides of a cell whose neighbour has this mark."""
        return self.lattice.sides_to(cell, self.allowed[cell], self.marks, mark)

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def cell_from(self, cell: i32) -> i32:
        """Return the first cell from this one on that is not solid, wrapping at the end."""
        while self.cells[cell] == SOLID:
            cell = (cell + 1) % self.lattice.count
        return cell

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def random_cell(self) -> i32:
        """Draw evenly from the cells that are not solid."""
        tries: i64 = 0
        cell: i32 = self.random.below(self.lattice.count)
        while self.cells[cell] == SOLID:
            tries += 1
            poll(tries)
            cell = self.random.below(self.lattice.count)
        return cell

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def braid(self, allowed: ReadBytes, share: u64) -> Done:
        """Open an allowed wall of dead ends, in random order, until this share of them is gone."""
        waiting: i32 = self.list_dead_ends()
        # Their share, rounded. It is cut to 31 bits so that the product fits in 64.
        to_remove: i64 = (waiting * (share >> 22) + (1 << 30)) >> 31
        while waiting and to_remove > 0:
            poll(waiting)
            slot: i32 = self.random.below(waiting)
            cell: i32 = self.work[slot]
            waiting -= 1
            self.work[slot] = self.work[waiting]
            walls: i32 = allowed[cell] & ~self.cells[cell]
            if not self.marks[cell] or not walls:
                continue
            # A wall between two dead ends removes both, so it is the best unless one is enough.
            best: i32 = self.lattice.sides_to(cell, walls, self.marks, to_remove > 1)
            beyond: i32 = self.join(cell, self.random.side_among(best if best else walls))
            to_remove -= 1 + self.marks[beyond]
            self.marks[cell] = 0
            self.marks[beyond] = 0

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def list_dead_ends(self) -> i32:
        """Mark the dead ends with 1, list them in `work`, and return their number."""
        found: i32 = 0
        cell: i32
        for cell in range(self.lattice.count):
            poll(cell)
            self.marks[cell] = count_sides(self.cells[cell] & SIDES) == 1
            self.work[found] = cell
            found += self.marks[cell]
        return found
