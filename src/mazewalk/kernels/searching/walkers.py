"""Methods that a person could follow with chalk or a pencil. They need two-way passages."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import EVENT_FILL, EVENT_MOVE, GOAL, SEEN, SIDES
    from mazewalk.kernels.core.lattice import Lattice, seal_cell
    from mazewalk.kernels.core.prelude import Bytes, Flag, ReadBytes, copy, i32, i64, poll
    from mazewalk.kernels.core.sides import count_sides, nth_side
    from mazewalk.kernels.searching.search import Search

from mazewalk.kernels.core.buffers import zeros


@cython.final
@cython.cclass
class Tremaux(Search):
    """Chalk each passage taken. Turn back at a place seen before, or where all is chalked."""

    chalked: Bytes

    def __init__(self, lattice: Lattice, cells: ReadBytes, order: ReadBytes) -> None:
        Search.__init__(self, lattice, cells, order)
        self.chalked = zeros(lattice.count)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2)
    def explore(self) -> i32:
        cell: i32 = self.start
        moves: i64 = 0
        while not self.trail[cell] & GOAL:
            moves += 1
            poll(moves)
            side: i32 = self.clean_side(cell)
            if side < 0:
                if cell == self.start:
                    return -1
                cell = self.move(cell, self.parent(cell))
                continue
            beyond: i32 = self.lattice.neighbour(cell, side)
            self.chalked[cell] |= 1 << side
            self.chalked[beyond] |= 1 << self.lattice.back(cell, side)
            if self.trail[beyond] & SEEN:
                self.move(self.move(cell, beyond), cell)
            else:
                cell = self.move(cell, self.enter(cell, side))
        return cell

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def move(self, cell: i32, beyond: i32) -> i32:
        self.recorder.note(EVENT_MOVE, beyond, cell)
        return beyond

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def clean_side(self, cell: i32) -> i32:
        turn: i32
        for turn in range(self.lattice.sides):
            if (self.cells[cell] & ~self.chalked[cell]) >> self.order[turn] & 1:
                return self.order[turn]
        return -1


@cython.final
@cython.cclass
class WallFollower(Search):
    """Keep the left hand on the wall, until a goal or the first passage comes round again.

    Sides are numbered clockwise, so the leftmost way on is the next open side after the way back.
    """

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2)
    def explore(self) -> i32:
        cell: i32 = self.start
        if self.trail[cell] & GOAL:
            return cell
        first_side: i32 = self.side_along_wall(cell)
        side: i32 = first_side
        moves: i64 = 0
        while side >= 0:
            moves += 1
            poll(moves)
            back: i32 = self.lattice.back(cell, side)
            self.recorder.note(EVENT_MOVE, self.lattice.neighbour(cell, side), cell)
            cell = self.enter(cell, side)
            if self.trail[cell] & GOAL:
                return cell
            later: i32 = self.cells[cell] & -(2 << back)  # The open sides above `back`.
            side = nth_side(later if later else self.cells[cell], 0)
            if cell == self.start and side == first_side:
                break
        return -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def side_along_wall(self, cell: i32) -> i32:
        """Return the first open side with a wall to its left, else any open side, else -1."""
        sides: i32 = self.cells[cell]
        open_to_left: i32 = sides << 1 | sides >> (self.lattice.sides - 1)
        turn: i32
        for turn in range(self.lattice.sides):
            if (sides & ~open_to_left) >> self.order[turn] & 1:
                return self.order[turn]
        return self.new_side(cell)

    def saw_everything(self) -> bool:
        """Say whether the walk entered every cell that can be reached from the start."""
        everything: Flag = True
        cell: i32
        with cython.nogil:
            for cell in range(self.lattice.count):
                poll(cell)
                if self.trail[cell] & SEEN and self.new_side(cell) >= 0:
                    everything = False
                    break
        return everything


@cython.final
@cython.cclass
class DeadEndFill(Search):
    """Fill each dead end back to its junction. What is left is searched breadth first."""

    remaining: Bytes

    def __init__(self, lattice: Lattice, cells: ReadBytes, order: ReadBytes) -> None:
        self.remaining = zeros(lattice.count)
        copy(cells, self.remaining)
        Search.__init__(self, lattice, self.remaining, order)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2)
    def explore(self) -> i32:
        filled: i32 = 0
        first: i32
        for first in range(self.lattice.count):
            poll(first)
            cell: i32 = first
            # Only the start and the goals have a trail so far.
            while count_sides(self.remaining[cell] & SIDES) == 1 and not self.trail[cell]:
                filled += 1
                poll(filled)
                beyond: i32 = self.lattice.neighbour(cell, nth_side(self.remaining[cell], 0))
                seal_cell(self.lattice, self.remaining, cell)
                self.recorder.note(EVENT_FILL, cell, beyond)
                cell = beyond
        return Search.explore(self)
