"""Generators that grow one tree outwards from a cell. Each takes linear time."""

import cython

if not cython.compiled:
    from mazewalk.kernels.carving.carver import Carver
    from mazewalk.kernels.core.constants import EVENT_MOVE, SOLID
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import Bytes, Done, Ints, ReadBytes, i32, i64, poll, u64
    from mazewalk.kernels.core.sides import nth_side


@cython.final
@cython.cclass
class Backtracker(Carver):
    """Walk to a random unvisited neighbour, and step back where there is none."""

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def carve(self) -> Done:
        self.walk(self.random_cell(), self.allowed, self.marks, self.work)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def walk(self, cell: i32, allowed: ReadBytes, marks: Bytes, stack: Ints) -> Done:
        depth: i64 = 0
        moves: i64 = 0
        marks[cell] = 1
        while True:
            moves += 1
            poll(moves)
            unvisited: i32 = self.lattice.sides_to(cell, allowed[cell], marks, 0)
            if unvisited:
                stack[depth] = cell
                # Keep the cell on the stack only if it has another unvisited neighbour. An
                # animation keeps every cell, to show the whole way back.
                depth += ((unvisited & (unvisited - 1)) != 0) | self.recorder.on
                cell = self.join(cell, self.random.side_among(unvisited))
                marks[cell] = 1
            elif depth:
                depth -= 1
                self.recorder.note(EVENT_MOVE, stack[depth], cell)
                cell = stack[depth]
            else:
                break


@cython.final
@cython.cclass
class Prim(Carver):
    """Join a random cell of the frontier to a random neighbour in the tree.

    `work` is the frontier. Marks are 0 outside, 1 in the tree and 2 on the frontier.
    """

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def carve(self) -> Done:
        size: i32 = self.adopt(self.random_cell(), 0)
        joined: i32 = 0
        while size:
            joined += 1
            poll(joined)
            slot: i32 = self.random.below(size)
            cell: i32 = self.work[slot]
            self.work[slot] = self.work[size - 1]
            self.join(cell, self.random.side_among(self.sides_marked(cell, 1)))
            size = self.adopt(cell, size - 1)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def adopt(self, cell: i32, size: i32) -> i32:
        """Put a cell in the tree and its new neighbours on the frontier; return its new size."""
        outside: i32 = self.sides_marked(cell, 0)
        self.marks[cell] = 1
        while outside:
            beyond: i32 = self.lattice.neighbour(cell, nth_side(outside, 0))
            outside &= outside - 1
            self.marks[beyond] = 2
            self.work[size] = beyond
            size += 1
        return size


@cython.final
@cython.cclass
class GrowingTree(Carver):
    """Extend the newest active cell or a random one; retire a cell that has no way on.

    `work` lists the active cells by age. A retired one leaves a gap (-1), which keeps that order
    at constant cost; the gaps are squeezed out when they are half of the list.
    """

    newest: u64

    def __init__(self, lattice: Lattice, allowed: bytes, newest: u64) -> None:
        Carver.__init__(self, lattice, allowed)
        self.newest = newest

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def carve(self) -> Done:
        self.work[0] = self.random_cell()
        self.marks[self.work[0]] = 1
        size: i32 = 1
        active: i32 = 1
        turns: i64 = 0
        while active:
            turns += 1
            poll(turns)
            slot: i32 = size - 1
            if not self.random.chance(self.newest):
                slot = self.random.below(size)
                while self.work[slot] < 0:
                    slot = self.random.below(size)
            cell: i32 = self.work[slot]
            unvisited: i32 = self.sides_marked(cell, 0)
            if unvisited:
                cell = self.join(cell, self.random.side_among(unvisited))
                self.marks[cell] = 1
                self.work[size] = cell
                size += 1
                active += 1
            else:
                self.work[slot] = -1
                active -= 1
                while size and self.work[size - 1] < 0:
                    size -= 1
                if size > 2 * active:
                    size = self.squeeze(size)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def squeeze(self, size: i32) -> i32:
        kept: i32 = 0
        slot: i32
        for slot in range(size):
            cell: i32 = self.work[slot]
            self.work[kept] = cell
            kept += cell >= 0
        return kept


@cython.final
@cython.cclass
class HuntAndKill(Carver):
    """Walk until stuck, then hunt in reading order for an unvisited cell beside the tree.

    The hunt never starts over, which would be quadratic. A cell that it has to pass (only masks
    and other shapes have any) waits in `work` from the moment the tree reaches a neighbour.
    Marks are 0 unvisited, 1 in the tree, 2 passed and 3 waiting.
    """

    passed: i32
    waiting: i32

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def carve(self) -> Done:
        self.passed = 0
        self.waiting = 0
        first: i32 = self.cell_from(0)
        self.walk(first)
        cell: i32
        for cell in range(first, self.lattice.count):
            poll(cell)
            if self.marks[cell] or self.allowed[cell] == SOLID:
                continue
            if self.sides_marked(cell, 1):
                self.resume(cell)
            else:
                self.marks[cell] = 2
                self.passed += 1
            while self.waiting:
                self.waiting -= 1
                if self.marks[self.work[self.waiting]] == 3:
                    self.resume(self.work[self.waiting])

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def resume(self, cell: i32) -> Done:
        self.join(cell, self.random.side_among(self.sides_marked(cell, 1)))
        self.walk(cell)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def walk(self, cell: i32) -> Done:
        while True:
            poll(cell)
            self.marks[cell] = 1
            unvisited: i32 = self.sides_marked(cell, 0)
            if self.passed or self.waiting:
                self.wake_neighbours(cell)
                unvisited |= self.sides_marked(cell, 3)
            if not unvisited:
                break
            cell = self.join(cell, self.random.side_among(unvisited))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def wake_neighbours(self, cell: i32) -> Done:
        sides: i32 = self.sides_marked(cell, 2)
        while sides:
            beyond: i32 = self.lattice.neighbour(cell, nth_side(sides, 0))
            sides &= sides - 1
            self.marks[beyond] = 3
            self.work[self.waiting] = beyond
            self.waiting += 1
            self.passed -= 1
