"""A fast path for perfect mazes: one pass gives the route and all about its false branches."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import SIDES
    from mazewalk.kernels.core.interruptible import Interruptible
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import (
        Bytes,
        Done,
        Flag,
        Ints,
        ReadBytes,
        ReadInts,
        copy,
        i32,
        i64,
        lowest_bit,
        poll,
    )
    from mazewalk.kernels.searching.containers import IntList
    from mazewalk.kernels.searching.decoys import DECOY_DEPTH
    from mazewalk.kernels.searching.effort import SIGHT, Person

from mazewalk.kernels.core.buffers import zeros

_END_POINT = cython.declare(i32, SIDES + 1)  # A spare bit of a cell's byte.


@cython.final
@cython.cclass
class Branches(Interruptible):
    """Fills the dead ends, and adds what lay beyond each to the cell that it hung from.

    Its results equal those of `Search`, `count_decoys` and `Person.steps_from`. A person who takes
    a false branch walks all of it, short dead ends aside, and comes back. Whatever they choose on
    the way, that takes the same number of steps and of random numbers. So a walk need only choose
    at the forks of the route.
    """

    lattice: Lattice
    cells: ReadBytes
    remaining: Bytes
    # For each cell, about the cells that hung from it:
    depths: Bytes  # The steps to the farthest, up to DECOY_DEPTH.
    lures: Bytes  # The ways to them that are too long to be seen as dead ends.
    walked: Ints  # How many of them a person enters.
    draws: Ints  # The random numbers that a person uses among them.
    filled: i32
    path: IntList
    forks: IntList  # The places on the route whose cells have lures.

    def __init__(self, lattice: Lattice, cells: ReadBytes) -> None:
        Interruptible.__init__(self)
        self.lattice = lattice
        self.cells = cells
        self.remaining = zeros(lattice.count)
        self.depths = zeros(lattice.count)
        self.lures = zeros(lattice.count)
        self.walked = zeros(lattice.count, "i")
        self.draws = zeros(lattice.count, "i")
        self.filled = 0
        self.path = IntList()
        self.forks = IntList()

    def route(self, start: i32, goal: i32, open_cells: i32) -> bytes | None:
        """Return the cells between two open ones, or None unless the maze is perfect.

        Call this first, and once.
        """
        cell: i32
        with cython.nogil:
            copy(self.cells, self.remaining)
            self.remaining[start] |= _END_POINT
            self.remaining[goal] |= _END_POINT
            for cell in range(self.lattice.count):
                poll(cell)
                self.fill_from(cell)
            self.follow_route(start)
        arrived: Flag = self.path.items[self.path.size - 1] == goal
        all_filled: Flag = self.filled + 1 == open_cells and not self.remaining[goal] & SIDES
        return self.path.packed() if arrived and all_filled else None

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-2)
    def fill_cell(self, cell: i32) -> i32:
        """Fill a cell that has one two-way passage left, and return where that led. Else -1."""
        sides: i32 = self.remaining[cell]
        if sides & (sides - 1) | ((sides & SIDES) == 0):
            return -1
        parent: i32 = self.lattice.neighbour(cell, lowest_bit(sides))
        back: i32 = 1 << self.lattice.back(cell, lowest_bit(sides))
        if not self.remaining[parent] & back:
            return -1
        self.remaining[cell] = 0
        self.remaining[parent] ^= back
        self.filled += 1
        poll(self.filled)
        return parent

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def fill_from(self, cell: i32) -> Done:
        """Fill a dead end back to its junction."""
        parent: i32 = self.fill_cell(cell)
        while parent >= 0:
            depth: i32 = min(self.depths[cell] + 1, DECOY_DEPTH)
            self.depths[parent] = max(self.depths[parent], depth)
            if depth > SIGHT:
                # A choice among n ways takes n numbers, and is followed by one among n - 1.
                lures: i32 = self.lures[parent] + 1
                self.lures[parent] = lures
                self.walked[parent] += self.walked[cell] + 1
                self.draws[parent] += self.draws[cell] + lures * (lures > 1)
            cell = parent
            parent = self.fill_cell(cell)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def follow_route(self, cell: i32) -> Done:
        """Fill what remains from the start on. In a perfect maze that is the route."""
        self.remaining[cell] ^= _END_POINT
        while cell >= 0:
            if self.lures[cell]:
                self.forks.append(self.path.size)
            self.depths[cell] = 0  # So that no part of the route passes for a decoy.
            self.path.append(cell)
            cell = self.fill_cell(cell)

    def decoys(self) -> int:
        """Count the false branches that are at least DECOY_DEPTH deep."""
        decoys: i32 = 0
        fork: i64
        for fork in range(self.forks.size):
            cell: i32 = self.path.items[self.forks.items[fork]]
            sides: i32 = self.cells[cell]
            while sides:
                first: i32 = self.lattice.neighbour(cell, lowest_bit(sides))
                sides &= sides - 1
                decoys += self.depths[first] + 1 >= DECOY_DEPTH
        return decoys

    def steps(self, bearings: ReadInts, backward: Flag, walks: i32) -> int:
        """Return the steps of so many walks from the start, or `backward` from the goal."""
        count: i64 = self.forks.size
        person: Person = Person(self.lattice, self.cells, bearings, count)
        places: Ints = zeros(count, "i")  # Of the forks on the route, in the order of walking.
        hopefuls: Bytes = zeros(count)
        ahead: i32 = -1 if backward else 1
        steps: i64 = walks * (self.path.size - 1)
        view: i64
        with cython.nogil:
            for view in range(count):
                self.spend(16)
                place: i32 = self.forks.items[count - 1 - view if backward else view]
                places[view] = place
                if 0 <= place - ahead < self.path.size:
                    person.visited[self.path.items[place - ahead]] = 1
                if 0 <= place + ahead < self.path.size:
                    hopefuls[view] = person.look_round(self.path.items[place], view)
            for _ in range(walks):
                for view in range(count):
                    steps += self.stray(person, view, hopefuls[view], places[view], ahead)
        return steps

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def stray(self, person: Person, view: i64, hopeful: i32, place: i32, ahead: i32) -> i64:
        """Return the steps wasted at a place on the route, until the person takes the true way."""
        wasted: i64 = 0
        self.spend(4)
        while hopeful & (hopeful - 1):
            side: i32 = person.choose(hopeful, view)
            first: i32 = self.lattice.neighbour(self.path.items[place], side)
            if first == self.path.items[place + ahead]:
                break
            hopeful ^= 1 << side
            wasted += 2 * (self.walked[first] + 1)
            person.draws += self.draws[first]
        return wasted
