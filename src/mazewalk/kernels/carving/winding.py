"""Laying a corridor, and bending it by detours until it has been everywhere that it should."""

import cython

if not cython.compiled:
    from mazewalk.kernels.carving.carver import Carver
    from mazewalk.kernels.core.constants import EVENT_OPEN, SIDES, SOLID
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import Bytes, Done, Flag, Ints, ReadBytes, i32, u64
    from mazewalk.kernels.core.rng import mix
    from mazewalk.kernels.core.sides import nth_side

from mazewalk.kernels.core.buffers import zeros

# The flags in a Winder's `marks`.
TAKEN = cython.declare(i32, 1)  # The cell is in a corridor.
WANTED = cython.declare(i32, 2)  # A detour should go there.
FENCED = cython.declare(i32, 4)  # No detour may go there.
TARGET = cython.declare(i32, 8)  # A flood is looking for it.
_FLOODED = cython.declare(i32, 16)
_WAITING = cython.declare(i32, 32)
ON_ROUTE = cython.declare(i32, 64)  # The route is finished, and this is a cell of it.

CORRIDOR_END = cython.declare(i32, 7)  # In `onward`, in place of a side.
_LONGEST_SPAN = 32
# The next detour starts at one of so many latest cells, so that a large maze stays in the cache.
_RECENT_CELLS = cython.declare(i32, 4096)


@cython.cclass
class Winder(Carver):
    """A carver that designs the route between its end points. It knows no geometry.

    Each cell of a corridor has the side to the next one in `onward`. A detour replaces a short
    span of a corridor by two legs that meet at a wanted cell:

        . . . w . .          . ┌───w . .
        . . . . . .    ->    . │ . └─┐ .
        ──a───────b─         ──a . . └─b─

    Floods are limited by their number of cells, which means much the same on every shape.
    """

    start: i32
    goal: i32
    ground: ReadBytes  # The same as `allowed`, unless a weaver takes cells out of that.
    ground_cells: i32
    woven: Flag  # A weaver finishes the maze, and records it.
    onward: Bytes
    trail: Bytes  # For each flooded cell, the side that leads back to the source.
    waiting: Ints  # The corridor cells from which a detour has yet to be tried.
    waiting_count: i32
    lifted: Bytes  # The sides of the span that a detour replaces.
    barred: i32  # The flags of the cells that a new corridor must avoid.
    wander: i32  # The percentage of a ragged flood's steps that go on from its newest cell.
    flood_size: i32

    def __init__(self, lattice: Lattice, allowed: bytes, start: i32, goal: i32) -> None:
        Carver.__init__(self, lattice, allowed)
        self.start = start
        self.goal = goal
        self.woven = False
        self.ground = allowed
        self.ground_cells = lattice.count - allowed.count(SOLID)
        self.onward = zeros(lattice.count)
        self.trail = zeros(lattice.count)
        self.waiting = zeros(lattice.count, "i")
        self.waiting_count = 0
        self.lifted = zeros(_LONGEST_SPAN)
        self.barred = TAKEN | FENCED
        self.wander = 0

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def draw_ends(self, seed: u64) -> Done:
        """Put the start and the goal on two random cells, or both on the only one."""
        self.random.reseed(mix(seed, 0))
        self.start = self.goal = -1
        while self.start < 0 or (self.goal < 0 and self.ground_cells > 1):
            self.spend(1)
            cell: i32 = self.random.below(self.lattice.count)
            if self.ground[cell] != SOLID and cell != self.start:
                self.goal, self.start = self.start, cell
        if self.goal < 0:
            self.goal = self.start

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def after(self, cell: i32) -> i32:
        """Return the next cell of a cell's corridor."""
        return self.lattice.neighbour(cell, self.onward[cell])

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2)
    def spread(self, source: i32, sought: i32, barred: i32, limit: i32, ragged: Flag) -> i32:
        """Flood about `limit` cells at most, and return the first with a sought flag, or -1.

        It passes no cell with a barred flag, and lists those that it reaches in `work`. A ragged
        flood goes on from a random cell of its frontier, so that its trails wander.
        """
        found: i32 = -1
        head: i32 = 0
        size: i32 = 1
        self.work[0] = source
        self.marks[source] |= _FLOODED
        while head < size < limit and found < 0:
            self.spend(1)
            slot: i32 = head
            if ragged:
                newest: Flag = self.random.below(100) < self.wander
                slot = size - 1 if newest else head + self.random.below(size - head)
            cell: i32 = self.work[slot]
            self.work[slot] = self.work[head]
            self.work[head] = cell
            head += 1
            sides: i32 = self.allowed[cell] & SIDES
            first: i32 = self.random.below(60) if ragged else 0  # As in `side_among`.
            while sides and found < 0:
                side: i32 = nth_side(sides, first)
                sides ^= 1 << side
                beyond: i32 = self.lattice.neighbour(cell, side)
                mark: i32 = self.marks[beyond]
                if mark & _FLOODED or (mark & barred and not mark & sought):
                    continue
                self.marks[beyond] |= _FLOODED
                self.trail[beyond] = self.lattice.back(cell, side)
                self.work[size] = beyond
                size += 1
                if mark & sought:
                    found = beyond
        for slot in range(size):
            self.marks[self.work[slot]] &= ~_FLOODED
        self.flood_size = size
        return found

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def lay(self, first: i32, last: i32, limit: i32) -> Flag:
        """Lead a corridor through free cells from `first` to `last`, if a flood finds a way."""
        self.marks[first] |= TARGET
        found: i32 = self.spread(last, TARGET, self.barred, limit, True)
        self.marks[first] &= ~TARGET
        if found < 0:
            return False
        while first != last:
            self.onward[first] = self.trail[first]
            first = self.after(first)
            self.marks[first] |= TAKEN
        return True

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def lay_route(self) -> Done:
        """Lay a first, fairly direct corridor from the start to the goal."""
        self.marks[self.start] |= TAKEN
        self.onward[self.goal] = CORRIDOR_END
        self.lay(self.start, self.goal, self.lattice.count + 1)

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def free_between(self, first: i32, last: i32) -> Done:
        """Take the cells between two cells of a corridor out of it."""
        cell: i32 = self.after(first)
        while cell != last:
            self.marks[cell] &= ~TAKEN
            cell = self.after(cell)

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-2)
    def detour(self, first: i32, span: i32, via: i32, limit: i32) -> i32:
        """Replace up to `span` steps from `first` on, and return the cell where they end, or -1.

        The new way goes through the free cell `via`, or for -1 through a wanted cell nearby.
        """
        last: i32 = first
        steps: i32 = 0
        while steps < span and self.onward[last] != CORRIDOR_END:
            self.lifted[steps] = self.onward[last]
            last = self.after(last)
            steps += 1
        if not steps:
            return -1
        self.free_between(first, last)
        if via < 0:
            via = self.spread(first, WANTED, self.barred, limit, True)
        leg_limit: i32 = 4 * limit  # A leg may have to go twice as far, and round the other one.
        if via >= 0 and self.lay(first, via, leg_limit):
            if self.lay(via, last, leg_limit):
                return last
            self.free_between(first, via)
            self.marks[via] &= ~TAKEN
        step: i32
        for step in range(steps):
            self.onward[first] = self.lifted[step]
            first = self.after(first)
            self.marks[first] |= TAKEN
        return -1

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def claim(self, cell: i32, last: i32, elbow_room: i32) -> Done:
        """Queue a new stretch of corridor. It and the cells around it are wanted no longer."""
        slot: i32
        while True:
            self.spread(cell, 0, 0, elbow_room, False)
            for slot in range(self.flood_size):
                self.marks[self.work[slot]] &= ~WANTED
            if not self.marks[cell] & _WAITING:
                self.marks[cell] |= _WAITING
                self.waiting[self.waiting_count] = cell
                self.waiting_count += 1
            if cell == last:
                break
            cell = self.after(cell)

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def wind(self, span: i32, elbow_room: i32, limit: i32) -> Done:
        """Try a detour from each waiting cell. This ends, as each uses up a wanted cell."""
        while self.waiting_count:
            recent: i32 = min(self.waiting_count, _RECENT_CELLS)
            slot: i32 = self.waiting_count - 1 - self.random.below(recent)
            cell: i32 = self.waiting[slot]
            self.waiting_count -= 1
            self.waiting[slot] = self.waiting[self.waiting_count]
            self.marks[cell] &= ~_WAITING
            if self.marks[cell] & TAKEN:
                last: i32 = self.detour(cell, span, -1, limit)
                if last >= 0:
                    self.claim(cell, last, elbow_room)

    @cython.final
    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def toggle(self, cell: i32, side: i32) -> Done:
        """Open a wall or close a passage, unrecorded: most such changes do not last."""
        self.cells[cell] ^= 1 << side
        self.cells[self.lattice.neighbour(cell, side)] ^= 1 << self.lattice.back(cell, side)

    @cython.final
    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def record_passages(self) -> Done:
        """Tell the recorder of the finished tree, as if it grew depth first from the goal."""
        self.work[0] = self.goal
        self.trail[self.goal] = CORRIDOR_END
        size: i32 = self.recorder.on
        while size:
            self.spend(1)
            size -= 1
            cell: i32 = self.work[size]
            if cell != self.goal:
                self.recorder.note(EVENT_OPEN, self.lattice.neighbour(cell, self.trail[cell]), cell)
            sides: i32 = self.cells[cell] & ~(1 << self.trail[cell])
            while sides:
                side: i32 = nth_side(sides, 0)
                sides &= sides - 1
                self.work[size] = self.lattice.neighbour(cell, side)
                self.trail[self.work[size]] = self.lattice.back(cell, side)
                size += 1
