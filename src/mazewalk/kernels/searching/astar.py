"""A* search, which also finds the cheapest route where diagonal steps are allowed."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import (
        BACK,
        DIAGONAL_COST,
        EVENT_ADD,
        EVENT_REMOVE,
        GOAL,
        MASK32,
        SEEN,
        STRAIGHT_COST,
    )
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import Done, Flag, Longs, ReadBytes, i32, i64, poll
    from mazewalk.kernels.searching.containers import enlarged
    from mazewalk.kernels.searching.goal_box import GoalBox
    from mazewalk.kernels.searching.search import Search

from mazewalk.kernels.core.buffers import zeros


@cython.final
@cython.cclass
class Heap:
    """A binary heap of pairs of integers, least first, that grows as needed."""

    pairs: Longs
    size: i64

    def __init__(self) -> None:
        self.pairs = zeros(256, "q")
        self.size = 0

    def grow(self) -> None:
        self.pairs = enlarged(self.pairs, zeros(2 * len(self.pairs), "q"))

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def precedes(self, slot: i64, major: i64, minor: i64) -> Flag:
        if self.pairs[2 * slot] != major:
            return self.pairs[2 * slot] < major
        return self.pairs[2 * slot + 1] < minor

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def put(self, slot: i64, major: i64, minor: i64) -> Done:
        self.pairs[2 * slot] = major
        self.pairs[2 * slot + 1] = minor

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def push(self, major: i64, minor: i64) -> Done:
        if 2 * self.size == len(self.pairs):
            with cython.gil:
                self.grow()
        slot: i64 = self.size
        self.size += 1
        while slot and not self.precedes((slot - 1) // 2, major, minor):
            above: i64 = (slot - 1) // 2
            self.put(slot, self.pairs[2 * above], self.pairs[2 * above + 1])
            slot = above
        self.put(slot, major, minor)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def drop_least(self) -> Done:
        self.size -= 1
        major: i64 = self.pairs[2 * self.size]
        minor: i64 = self.pairs[2 * self.size + 1]
        slot: i64 = 0
        while 2 * slot + 1 < self.size:
            child: i64 = 2 * slot + 1
            child += self.precedes(child + 1, self.pairs[2 * child], self.pairs[2 * child + 1])
            if not self.precedes(child, major, minor):
                break
            self.put(slot, self.pairs[2 * child], self.pairs[2 * child + 1])
            slot = child
        self.put(slot, major, minor)


@cython.final
@cython.cclass
class AStar(Search):
    """Always go on from the cell with the least cost so far plus estimated cost to come.

    All cells cost the same, so costs are whole numbers. A heap entry is (total, estimated steps
    << 32 | 8 * cell + side back): ties go to the cell nearer the goal. A cell may be in the heap
    several times, and its first entry to come out settles it.
    """

    heap: Heap
    diagonal: Flag
    box: GoalBox

    def __init__(
        self,
        lattice: Lattice,
        cells: ReadBytes,
        order: ReadBytes,
        box: GoalBox,
        diagonal: Flag,
    ) -> None:
        Search.__init__(self, lattice, cells, order)
        self.heap = Heap()
        self.diagonal = diagonal
        self.box = box

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2)
    def explore(self) -> i32:
        pops: i64 = 0
        turn: i32
        self.heap.size = 0
        self.trail[self.start] &= GOAL
        self.offer(self.start, 0, 0, self.start)
        while self.heap.size:
            pops += 1
            poll(pops)
            total: i64 = self.heap.pairs[0]
            entry: i64 = self.heap.pairs[1] & MASK32
            cell: i32 = entry >> 3
            self.heap.drop_least()
            if self.trail[cell] & SEEN:
                continue
            self.trail[cell] |= SEEN | (entry & BACK)
            self.recorder.note(EVENT_REMOVE, cell, self.parent(cell) if pops > 1 else cell)
            if self.trail[cell] & GOAL:
                return cell
            cost: i64 = total - self.box.estimate(cell)
            for turn in range(self.lattice.sides):
                side: i32 = self.order[turn]
                if self.cells[cell] >> side & 1:
                    self.step(cell, side, cost + STRAIGHT_COST)
                    if self.diagonal and self.lattice.corner_is_free(self.cells, cell, side):
                        self.step(cell, side + 4, cost + DIAGONAL_COST)
        return -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def step(self, cell: i32, side: i32, cost: i64) -> Done:
        beyond: i32 = self.lattice.neighbour(cell, side)
        if not self.trail[beyond] & SEEN:
            self.offer(beyond, self.lattice.back(cell, side), cost, cell)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def offer(self, cell: i64, back: i32, cost: i64, parent: i32) -> Done:
        estimate: i64 = self.box.estimate(cell)
        self.heap.push(cost + estimate, estimate // STRAIGHT_COST << 32 | cell << 3 | back)
        self.recorder.note(EVENT_ADD, cell, parent)
