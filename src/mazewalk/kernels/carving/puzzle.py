"""Mazes designed for a person to solve: a route first, then the false branches off it."""

import cython

if not cython.compiled:
    from mazewalk.kernels.carving.winding import ON_ROUTE, TAKEN, WANTED, Winder
    from mazewalk.kernels.core.constants import SOLID
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import Done, Flag, Ints, fill, i32
    from mazewalk.kernels.core.sides import nth_side
    from mazewalk.kernels.searching.effort import SIGHT, appeal

from mazewalk.kernels.core.buffers import zeros

# For each level: elbow room, depth, lure, and the swaps to try for each cell. See `Puzzle`.
_LEVELS = {
    1: (3, 3, 0, 6),
    2: (6, 5, 0, 6),
    3: (10, 8, 1, 6),
    4: (13, 11, 1, 10),
    5: (27, 17, 2, 24),
}
# The terms of a branch's score.
_DEPTH_WORTH = cython.declare(i32, 400)  # For each cell of depth, at the full depth.
_PLAIN_COST = cython.declare(i32, 2000)  # If its end is in sight from the route.
_TIP_COST = cython.declare(i32, 600)  # For each dead end: twigs use up cells and fool nobody.

_LARGEST_BRANCH = cython.declare(i32, 96)  # Larger ones are left alone, which keeps time linear.
_TOO_LARGE = cython.declare(i32, -(1 << 28))
_STEPS_A_SWAP = cython.declare(i32, 32)  # About as many as take the same time.
_SQUEEZES = cython.declare(i32, 3)  # Each round can close in new gaps.
_WANDER = 40


@cython.final
@cython.cclass
class Puzzle(Winder):
    """Wind a route through the whole area, grow false branches, and improve them by swaps.

    The route keeps about `elbow_room` cells round each of its own free for branches. These should
    be `depth` cells deep. `lure` is the worth of each cell behind a tempting entrance.

    The finished route is marked ON_ROUTE, and `onward` leads from any other cell towards it.
    A branch is known by its root, the cell next to the route.
    """

    elbow_room: i32
    depth: i32
    lure: i32
    swaps: i32
    to_goal: Ints
    to_start: Ints
    scores: Ints

    def __init__(self, lattice: Lattice, allowed: bytes, start: i32, goal: i32, level: i32) -> None:
        Winder.__init__(self, lattice, allowed, start, goal)
        elbow_room, self.depth, self.lure, self.swaps = _LEVELS[level]
        # In a small maze, that much room would leave the route no reason to wind.
        self.elbow_room = max(1, min(elbow_room, self.ground_cells // 5))
        self.wander = _WANDER
        self.to_goal = zeros(lattice.count, "i")
        self.to_start = zeros(lattice.count, "i")
        self.scores = zeros(lattice.count, "i")

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def carve(self) -> Done:
        fill(self.marks, WANTED)
        self.lay_route()
        self.claim(self.start, self.goal, self.elbow_room)
        self.wind(self.elbow_room // 2 + 1, self.elbow_room, 2 * self.elbow_room + 4)
        for _ in range(_SQUEEZES if self.depth > SIGHT else 0):
            self.squeeze_pockets()
        self.take_bearings(self.goal, self.to_goal)
        self.take_bearings(self.start, self.to_start)
        self.grow_branches(self.open_route())
        self.improve_branches()
        if not self.woven:
            self.record_passages()

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def improve_branches(self) -> Done:
        """Score each branch, and then try a swap at each of their cells, again and again."""
        cell: i32
        for cell in range(self.lattice.count):
            self.spend(1)
            if self.is_root(cell):
                self.scores[cell] = self.score(cell)
        for _ in range(self.swaps):
            for cell in range(self.lattice.count):
                self.spend(_STEPS_A_SWAP)
                if self.marks[cell] == TAKEN:
                    self.try_swap(cell)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def squeeze_pockets(self) -> Done:
        """Move the route into the gaps that it has closed in, if they are too small to fool."""
        cell: i32
        for cell in range(self.lattice.count):
            if not self.marks[cell] & TAKEN and self.allowed[cell] != SOLID:
                self.spread(cell, 0, TAKEN, SIGHT + 1, False)
                if self.flood_size <= SIGHT:
                    fork: i32 = self.spread(cell, TAKEN, TAKEN, 2 * SIGHT, True)
                    if fork >= 0:
                        self.detour(fork, 2 + self.random.below(3), cell, 2 * SIGHT)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def take_bearings(self, end: i32, bearings: Ints) -> Done:
        """Write each cell's steps to an end point if there were no walls."""
        self.spread(end, 0, 0, self.lattice.count + 1, False)
        bearings[end] = 0
        slot: i32
        for slot in range(1, self.flood_size):
            self.spend(1)
            cell: i32 = self.work[slot]
            bearings[cell] = bearings[self.lattice.neighbour(cell, self.trail[cell])] + 1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def open_route(self) -> i32:
        """Open the route's passages, list it in `waiting`, and return its length.

        A branch competes with what is in sight along the route, so each cell of the route takes
        the bearings of the cells so far ahead and behind.
        """
        fill(self.marks, 0)
        self.waiting[0] = self.start
        length: i32 = 1
        while self.waiting[length - 1] != self.goal:
            self.spend(1)
            cell: i32 = self.waiting[length - 1]
            self.toggle(cell, self.onward[cell])
            self.waiting[length] = self.after(cell)
            length += 1
        step: i32
        for step in range(length):
            self.spend(1)
            cell = self.waiting[step]
            self.marks[cell] = ON_ROUTE
            ahead: i32 = min(step + SIGHT + 1, length - 1)
            self.to_goal[cell] = self.to_goal[self.waiting[ahead]]
            # The same from the other end. Each bearing is read before it is replaced.
            self.to_start[self.waiting[length - 1 - step]] = self.to_start[
                self.waiting[length - 1 - ahead]
            ]
        return length

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def grow_branches(self, length: i32) -> Done:
        """Sprout from the route's cells in random order, then give what is left to the branches."""
        while length:
            slot: i32 = self.random.below(length)
            self.grow(self.waiting[slot], 2 * self.depth)
            length -= 1
            self.waiting[slot] = self.waiting[length]
        cell: i32
        for cell in range(self.lattice.count):
            if self.marks[cell]:
                self.grow(cell, self.lattice.count)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def grow(self, cell: i32, most: i32) -> Done:
        """Add up to so many free cells to the tree, depth first from this one."""
        source: i32 = cell
        while most:
            self.spend(1)
            free: i32 = self.sides_marked(cell, 0)
            if free:
                side: i32 = self.random.side_among(free)
                beyond: i32 = self.lattice.neighbour(cell, side)
                self.toggle(cell, side)
                self.onward[beyond] = self.lattice.back(cell, side)
                self.marks[beyond] = TAKEN
                cell = beyond
                most -= 1
            elif cell == source:
                break
            else:
                cell = self.after(cell)

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def is_root(self, cell: i32) -> Flag:
        return self.marks[cell] == TAKEN and self.marks[self.after(cell)] == ON_ROUTE

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def root_of(self, cell: i32) -> i32:
        """Return the root of a cell's branch, or -1 for the route and far down a large branch."""
        if self.marks[cell] == ON_ROUTE:
            return -1
        for _ in range(_LARGEST_BRANCH):
            beyond: i32 = self.after(cell)
            if self.marks[beyond] == ON_ROUTE:
                return cell
            cell = beyond
        return -1

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def try_swap(self, cell: i32) -> Flag:
        """Open a wall of a cell, close a passage on its way to the route, and undo it if worse.

        That reshapes a branch, moves its entrance, splits it, or gives some or all of it away.
        """
        walls: i32 = self.allowed[cell] & ~self.cells[cell]
        root: i32 = self.root_of(cell)
        if not walls or root < 0:
            return False
        side: i32 = self.random.side_among(walls)
        host: i32 = self.lattice.neighbour(cell, side)
        host_root: i32 = self.root_of(host)
        if host_root < 0 and self.marks[host] != ON_ROUTE:
            return False
        cut: i32 = self.choose_cut(cell, root)
        if host_root == root and self.lies_behind(host, cut):
            return False
        before: i32 = self.scores[root]
        if host_root >= 0 and host_root != root:
            before += self.scores[host_root]
        cut_side: i32 = self.onward[cut]
        self.rehang(cell, side, cut)
        gainer: i32 = cell if host_root < 0 else host_root
        gained: i32 = self.score(gainer)
        kept: i32 = 0 if cut == root or gainer == root else self.score(root)
        if gained + kept < before or gained == _TOO_LARGE:
            self.rehang(cut, cut_side, cell)
            return False
        self.scores[root] = kept
        self.scores[gainer] = gained
        return True

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def choose_cut(self, cell: i32, root: i32) -> i32:
        """Draw the cell whose way to the route is to close: often the root, else any up to it."""
        if self.random.below(3) == 0:
            return root
        cut: i32 = cell
        passed: i32 = 1
        while cell != root:
            cell = self.after(cell)
            passed += 1
            if self.random.below(passed) == 0:
                cut = cell
        return cut

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def lies_behind(self, cell: i32, other: i32) -> Flag:
        """Whether a cell's way to the route goes through the other one."""
        while cell != other and self.marks[cell] != ON_ROUTE:
            cell = self.after(cell)
        return cell == other

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def rehang(self, cell: i32, side: i32, cut: i32) -> Done:
        """Part `cut` from the cell after it, and hang all behind it from a side of `cell`."""
        self.toggle(cut, self.onward[cut])
        self.toggle(cell, side)
        while cell != cut:
            old_side: i32 = self.onward[cell]
            self.onward[cell] = side
            side = self.lattice.back(cell, old_side)
            cell = self.lattice.neighbour(cell, old_side)
        self.onward[cut] = side

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def score(self, root: i32) -> i32:
        """Rate a branch by its depth, and by the steps that people would waste in it."""
        fork: i32 = self.after(root)
        to_goal: i32 = self.lattice.count
        to_start: i32 = self.lattice.count
        depth: i32 = 0
        head: i32 = 0
        size: i32 = 1
        tips: i32 = 0
        self.work[0] = root
        while head < size:
            depth += 1
            end_of_layer: i32 = size
            while head < end_of_layer:
                cell: i32 = self.work[head]
                head += 1
                if depth == SIGHT + 1:
                    to_goal = min(to_goal, self.to_goal[cell])
                    to_start = min(to_start, self.to_start[cell])
                sides: i32 = self.cells[cell] & ~(1 << self.onward[cell])
                tips += sides == 0
                while sides:
                    self.work[size] = self.lattice.neighbour(cell, nth_side(sides, 0))
                    sides &= sides - 1
                    size += 1
            if size > _LARGEST_BRANCH:
                return _TOO_LARGE
        reached: i32 = min(depth, self.depth)
        # Squares make one deep branch worth more than two of half the depth.
        score: i32 = _DEPTH_WORTH * reached * reached // self.depth
        if self.depth <= SIGHT:
            return score - _DEPTH_WORTH * (depth - reached)
        if depth <= SIGHT:
            return score - _PLAIN_COST
        tempting: i32 = _temptation(to_goal, self.to_goal[fork])
        tempting += _temptation(to_start, self.to_start[fork])
        return score + self.lure * tempting * size - _TIP_COST * tips


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _temptation(branch: i32, route: i32) -> i32:
    """Return the chance, in percent, of trying a branch first, from where each way leads."""
    if route == 0:  # The end is in sight.
        return 0
    weight: i32 = appeal(max(branch - route, 0))
    return 100 * weight // (weight + appeal(max(route - branch, 0)))
