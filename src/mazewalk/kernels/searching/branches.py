"""A fast path for perfect mazes: one pass gives the route and all about its false branches."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import MASK32, SIDES
    from mazewalk.kernels.core.interruptible import Interruptible
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import (
        Bytes,
        Flag,
        Longs,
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
    tallies: Longs  # How many a person enters, and above bit 32 the random numbers used there.
    path: IntList
    forks: IntList  # The places on the route whose cells have lures.

    def __init__(self, lattice: Lattice, cells: ReadBytes) -> None:
        Interruptible.__init__(self)
        self.lattice = lattice
        self.cells = cells
        count: i64 = lattice.count
        block: Bytes = zeros(3 * count)  # One block takes fewer page faults than three.
        self.remaining = block[:count]
        self.depths = block[count : 2 * count]
        self.lures = block[2 * count :]
        self.tallies = zeros(count, "q")
        self.path = IntList()
        self.forks = IntList()

    def route(self, start: i32, goal: i32, open_cells: i32) -> bytes | None:
        """Return the cells between two open ones, or None unless the maze is perfect.

        Call this first, and once.
        """
        filled: i32 = 0
        cell: i32
        with cython.nogil:
            copy(self.cells, self.remaining)
            self.remaining[start] |= _END_POINT
            self.remaining[goal] |= _END_POINT
            for cell in range(self.lattice.count):
                poll(cell)
                if _is_dead_end(self.remaining[cell]):
                    filled = self.fill_from(cell, filled)
            self.path.reserve(open_cells - filled)
            arrived: Flag = self.follow_route(start, goal)
        return self.path.packed() if arrived and filled + self.path.size == open_cells else None

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(-1)
    def fill_from(self, cell: i32, filled: i32) -> i32:
        """Fill a dead end back to its junction, and add its cells to `filled`."""
        sides: i32 = self.remaining[cell]
        depth: i32 = 0
        tally: i64 = 0
        while _is_dead_end(sides):
            parent: i32 = self.lattice.neighbour(cell, lowest_bit(sides))
            back: i32 = 1 << self.lattice.back(cell, lowest_bit(sides))
            sides = self.remaining[parent] ^ back
            self.remaining[cell] = 0
            if sides & back:  # A one-way passage. The cell is left out of the count.
                return filled
            filled += 1
            poll(filled)
            lures: i64 = self.lures[parent]
            if depth < SIGHT:
                tally = self.tallies[parent] if lures else 0
            elif not lures and _is_dead_end(sides):  # Along a corridor, nothing need be stored.
                tally += 1
            else:
                self.tallies[cell], self.depths[cell], self.lures[parent] = tally, depth, lures + 1
                # A choice among n ways takes n numbers, and is followed by one among n - 1.
                draws: i64 = lures + 1 if lures else 0
                tally += self.tallies[parent] + 1 + (draws << 32)
                self.tallies[parent] = tally
            depth = max(self.depths[parent], min(depth + 1, DECOY_DEPTH))
            cell = parent
        self.remaining[cell], self.depths[cell] = sides, depth
        return filled

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def follow_route(self, cell: i32, goal: i32) -> Flag:
        """Follow what remains from the start, and say whether it is one corridor to the goal."""
        sides: i32 = self.remaining[cell] & SIDES
        while True:
            poll(self.path.size)
            if self.lures[cell]:
                self.forks.append(self.path.size)
            self.depths[cell] = 0  # So that no part of the route passes for a decoy.
            self.path.append(cell)
            if cell == goal or not _is_dead_end(sides):
                return cell == goal and sides == 0
            back: i32 = 1 << self.lattice.back(cell, lowest_bit(sides))
            cell = self.lattice.neighbour(cell, lowest_bit(sides))
            sides = self.remaining[cell] & SIDES ^ back
            if sides & back:
                return False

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

    def steps(self, bearings: ReadInts, backward: Flag, walks: i32, enough: i64) -> int:
        """Do as `Person.steps_from` the start, or `backward` from the goal."""
        last: i64 = self.path.size - 1
        goal: i32 = self.path.items[0 if backward else last]
        person: Person = Person(self.lattice, self.cells, goal, bearings, self.forks.size)
        ahead: i32 = -1 if backward else 1
        steps: i64 = walks * last
        walk: i32
        turn: i64
        with cython.nogil:
            for walk in range(walks):
                if steps >= enough:
                    break
                for turn in range(self.forks.size):
                    self.spend(16)
                    fork: i64 = self.forks.size - 1 - turn if backward else turn
                    place: i32 = self.forks.items[fork]
                    if walk == 0 and self.path.items[place] != goal:
                        person.look_round(self.path.items[place], self.ways_on(place, ahead), fork)
                    steps += self.stray(person, fork, place, ahead)
        return min(steps, enough)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def ways_on(self, place: i32, ahead: i32) -> i32:
        """Return the sides of a cell of the route, less the one by which a walk came."""
        cell: i32 = self.path.items[place]
        came_from: i32 = self.path.items[min(max(place - ahead, 0), self.path.size - 1)]
        sides: i32 = self.cells[cell]
        side: i32
        for side in range(self.lattice.sides):
            sides &= ~((self.lattice.neighbour(cell, side) == came_from) << side)
        return sides

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def stray(self, person: Person, view: i64, place: i32, ahead: i32) -> i64:
        """Return the steps wasted at a place on the route, until the person takes the true way."""
        hopeful: i32 = person.prospects[8 * view + 7]
        wasted: i64 = 0
        while hopeful & (hopeful - 1):
            side: i32 = person.choose(hopeful, view)
            first: i32 = self.lattice.neighbour(self.path.items[place], side)
            if first == self.path.items[place + ahead]:
                break
            hopeful ^= 1 << side
            wasted += 2 * ((self.tallies[first] & MASK32) + 1)
            person.draws += self.tallies[first] >> 32
        return wasted


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_dead_end(byte: i32) -> Flag:
    """Say whether a cell has one side left, and is no end point."""
    return (byte & (byte - 1) == 0) & (byte & SIDES != 0)
