"""What all searches share, and breadth-first and depth-first search."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import (
        BACK,
        EVENT_ADD,
        EVENT_REMOVE,
        GOAL,
        SEEN,
        SOLID,
    )
    from mazewalk.kernels.core.counting import spread_steps
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import (
        Bytes,
        Done,
        Flag,
        Ints,
        ReadBytes,
        ReadInts,
        fill,
        i32,
        i64,
        poll,
    )
    from mazewalk.kernels.core.recorder import Recorder

from mazewalk.kernels.core.buffers import zeros


@cython.cclass
class Search:
    """A breadth-first search, in buffers that it can reuse. Subclasses override `explore`.

    `trail` has a byte a cell: GOAL, SEEN, and the side that leads BACK towards the start.
    `order` lists the sides in the order in which they are tried. Time is linear.
    """

    lattice: Lattice
    cells: ReadBytes
    order: ReadBytes
    trail: Bytes
    queue: Ints
    recorder: Recorder
    used: Flag
    start: i32
    last_seen: i32

    def __init__(self, lattice: Lattice, cells: ReadBytes, order: ReadBytes) -> None:
        self.lattice = lattice
        self.cells = cells
        self.order = order
        self.trail = zeros(lattice.count)
        self.queue = zeros(lattice.count + 1, "i")
        self.recorder = Recorder()
        self.used = False

    def set_recorder(self, recorder: Recorder) -> None:
        self.recorder = recorder

    def route(self, start: i32, goals: ReadInts) -> bytes | None:
        """Return the cells from `start` to a goal as 32-bit integers, or None if none is found."""
        slot: i32
        length: i32 = 0
        with cython.nogil:
            self.reset(start)
            for slot in range(len(goals)):
                self.trail[goals[slot]] |= GOAL
            end: i32 = self.explore()
            if end >= 0:
                length = self.retrace(end)
        return bytes(memoryview(self.queue)[:length]) if length else None

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def reset(self, start: i32) -> Done:
        if self.used:
            fill(self.trail, 0)
        self.used = True
        self.start = start
        self.trail[start] = SEEN

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def retrace(self, cell: i32) -> i32:
        """Put the route from the start to a seen cell in `queue`, and return its length."""
        length: i32 = 0
        while cell != self.start:
            poll(length)
            self.queue[length] = cell
            length += 1
            cell = self.parent(cell)
        self.queue[length] = cell
        slot: i32
        for slot in range((length + 1) // 2):
            cell = self.queue[slot]
            self.queue[slot] = self.queue[length - slot]
            self.queue[length - slot] = cell
        return length + 1

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def parent(self, cell: i32) -> i32:
        return self.lattice.neighbour(cell, self.trail[cell] & BACK)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def enter(self, cell: i32, side: i32) -> i32:
        """Return the cell beyond a side. If it is new, its trail now leads back to `cell`."""
        beyond: i32 = self.lattice.neighbour(cell, side)
        if not self.trail[beyond] & SEEN:
            self.trail[beyond] |= SEEN | self.lattice.back(cell, side)
        return beyond

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def new_side(self, cell: i32) -> i32:
        """Return the first side in `order` that leads to a cell not yet seen, or -1."""
        turn: i32
        for turn in range(self.lattice.sides):
            side: i32 = self.order[turn]
            if self.cells[cell] >> side & 1:
                mark: i32 = self.trail[self.lattice.neighbour(cell, side)]
                if not mark & SEEN:
                    return side
        return -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2)
    def explore(self) -> i32:
        """Search from the start, and return the goal that is reached, or -1."""
        head: i32 = 0
        tail: i32 = 1
        turn: i32
        self.queue[0] = self.start
        self.recorder.note(EVENT_ADD, self.start, self.start)
        while head < tail:
            poll(head)
            cell: i32 = self.queue[head]
            head += 1
            self.recorder.note(EVENT_REMOVE, cell, cell)
            if self.trail[cell] & GOAL:
                return cell
            for turn in range(self.lattice.sides):
                side: i32 = self.order[turn]
                if self.cells[cell] >> side & 1:
                    mark: i32 = self.trail[self.lattice.neighbour(cell, side)]
                    if not mark & SEEN:
                        self.queue[tail] = self.enter(cell, side)
                        self.recorder.note(EVENT_ADD, self.queue[tail], cell)
                        tail += 1
        self.last_seen = self.queue[tail - 1]
        return -1


@cython.final
@cython.cclass
class DepthFirst(Search):
    """Go on by the first side that leads somewhere new, or else back. The trail is the stack."""

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2)
    def explore(self) -> i32:
        cell: i32 = self.start
        moves: i64 = 0
        self.recorder.note(EVENT_ADD, cell, cell)
        while not self.trail[cell] & GOAL:
            moves += 1
            poll(moves)
            side: i32 = self.new_side(cell)
            if side >= 0:
                self.recorder.note(EVENT_ADD, self.lattice.neighbour(cell, side), cell)
                cell = self.enter(cell, side)
                continue
            self.recorder.note(EVENT_REMOVE, cell, cell)
            if cell == self.start:
                return -1
            cell = self.parent(cell)
        return cell


def measure_distances(lattice: Lattice, cells: ReadBytes, source: i32, distances: Ints) -> None:
    """Write each cell's steps from `source`, breadth first, or -1 where no way leads."""
    queue: Ints = zeros(lattice.count, "i")
    tail: i32 = cells[source] != SOLID
    cell: i32
    with cython.nogil:
        for cell in range(lattice.count):
            poll(cell)
            distances[cell] = -1
        queue[0] = source
        distances[source] += tail
        spread_steps(lattice, cells, queue, tail, distances)
