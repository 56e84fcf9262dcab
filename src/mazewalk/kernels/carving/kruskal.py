"""Kruskal's maze, computed by Borůvka's method."""

import cython

if not cython.compiled:
    from mazewalk.kernels.carving.carver import Carver
    from mazewalk.kernels.carving.forest import root_of_tree
    from mazewalk.kernels.core.constants import (
        GOLDEN_GAMMA,
        MASK32,
        MASK64,
    )
    from mazewalk.kernels.core.lattice import Lattice
    from mazewalk.kernels.core.prelude import (
        Done,
        Ints,
        ReadBytes,
        UInts,
        ULongs,
        i32,
        i64,
        lowest_bit,
        poll,
        u32,
        u64,
    )
    from mazewalk.kernels.core.rng import Random, scramble

from mazewalk.kernels.core.buffers import zeros


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def hash_wall(key: u64, wall: u64) -> u64:
    return scramble((key + wall * GOLDEN_GAMMA) & MASK64)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _rank(key: u64, wall: u64) -> u64:
    """Return a wall's place in the random order: 32 hashed bits, then its number for ties."""
    return hash_wall(key, wall) >> 32 << 32 | wall


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _last_if(condition: u64) -> u64:
    """Return all ones for 1, and 0 for 0. A rank "or" all ones comes last, with no branch."""
    return (0 - condition) & MASK64


def wall_rank(seed: u64, cell: u64, side: u64) -> int:
    """Return the rank, in the maze of this seed, of a wall seen from its lower cell."""
    random: Random = Random(seed)
    return _rank(random.bits(), cell * 8 + side)


@cython.final
@cython.cclass
class Kruskal(Carver):
    """Open walls in random order, except between cells that are already connected.

    That gives the minimum spanning tree for the walls' ranks, and so does Borůvka's method: in
    each round every set of cells opens its first-ranked wall. It reads memory in order, where a
    shuffle would jump about, and the sets shrink about fourfold a round, so the time is linear.

    A wall is numbered 8 * cell + side from its lower cell. `work` gives a cell's set after the
    first round, `owners` that set's present one, and `walls` lists the walls between two sets.
    The hot methods take their buffers as arguments, so that C keeps those in registers.
    `SquareKruskal` makes the same mazes faster on a uniform lattice.
    """

    key: u64
    limit: u64
    walls: UInts
    owners: Ints
    parents: Ints
    spare: Ints
    firsts: ULongs

    def __init__(self, lattice: Lattice, allowed: bytes) -> None:
        Carver.__init__(self, lattice, allowed)
        most_sets = lattice.count // 2 + 1
        # Only the first round needs a spare number for each cell, and it lists no walls yet.
        shared = zeros(most_sets + lattice.count * ((lattice.sides + 1) // 2) + 1, "I")
        self.spare = shared.cast("B").cast("i")
        self.walls = shared[most_sets:]
        self.owners = zeros(most_sets, "i")
        self.parents = zeros(most_sets, "i")
        self.firsts = zeros(most_sets, "Q")

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def carve(self) -> Done:
        self.key = self.random.bits()
        self.join_cells(self.allowed, self.work)
        sets: i32 = number_trees(self.work, self.lattice.count, self.spare)
        # Opening a little more than the percolation threshold joins nearly all cells, so only
        # the walls of low rank are listed. The few others that are needed are found afterwards.
        # That threshold is 8 sixteenths with four neighbours, and under 6 with six.
        sixteenths: u64 = 10 if self.lattice.sides == 4 else 7
        self.limit = MASK64 // 16 * sixteenths
        self.reset_firsts(sets)
        walls: i64 = self.list_early_walls(self.allowed, self.work, self.walls, self.firsts)
        sets = self.merge(sets, walls)
        if sets > 1:
            self.merge(sets, self.list_late_walls(self.allowed, self.work, self.owners))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def merge(self, first_sets: i32, walls: i64) -> i32:
        """Do rounds until no listed wall lies between two sets, and return the sets left."""
        sets: i32 = first_sets
        member: i32
        for member in range(first_sets):
            poll(member)
            self.owners[member] = member
        while True:
            self.join_sets(sets)
            sets = number_trees(self.parents, sets, self.spare)
            for member in range(first_sets):
                poll(member)
                self.owners[member] = self.parents[self.owners[member]]
            self.reset_firsts(sets)
            walls = self.rank_walls(self.walls, walls, self.work, self.owners, self.firsts)
            if not walls:
                return sets

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def reset_firsts(self, sets: i32) -> Done:
        member: i32
        for member in range(sets):
            poll(member)
            self.firsts[member] = MASK64

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def join_cells(self, allowed: ReadBytes, parents: Ints) -> Done:
        """Do the first round, where each cell is a set, and point `parents` along the passages."""
        cell: i64
        side: i32
        for cell in range(self.lattice.count):
            poll(cell)
            first: u64 = MASK64
            pattern: i32 = self.lattice.pattern_at(cell)
            for side in range(6):
                if allowed[cell] >> side & 1:
                    step: i64 = self.lattice.steps[pattern + side]
                    # A wall towards a lower cell is numbered from there.
                    offset: i64 = (
                        side if step > 0 else step * 8 + self.lattice.backs[pattern + side]
                    )
                    first = min(first, _rank(self.key, cell * 8 + offset))
            parents[cell] = -1
            if first != MASK64:
                lower: i32 = (first & MASK32) >> 3
                higher: i32 = self.join(lower, first & 7)
                parents[cell] = lower + higher - cell  # The one that is not this cell.

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def list_early_walls(self, allowed: ReadBytes, sets: Ints, walls: UInts, firsts: ULongs) -> i64:
        """Find each set's first wall, list those ranked below `limit`, and return how many."""
        key: u64 = self.key
        limit: u64 = self.limit
        kept: i64 = 0
        cell: i64
        for cell in range(self.lattice.count):
            poll(cell)
            near: i32 = sets[cell]
            pattern: i32 = self.lattice.pattern_at(cell)
            sides: i32 = allowed[cell] & self.lattice.sides_ahead(cell)
            while sides:
                side: i32 = lowest_bit(sides)
                sides &= sides - 1
                wall: u64 = cell * 8 + side
                walls[kept] = wall
                far: i32 = sets[cell + self.lattice.steps[pattern + side]]
                kept += _offer(_rank(key, wall), near, far, firsts) < limit
        return kept

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def list_late_walls(self, allowed: ReadBytes, sets: Ints, owners: Ints) -> i64:
        """Give each cell its present set, and list and offer the few walls still between two."""
        kept: i64 = 0
        cell: i64
        for cell in range(self.lattice.count):
            poll(cell)
            sets[cell] = owners[sets[cell]]
        for cell in range(self.lattice.count):
            poll(cell)
            pattern: i32 = self.lattice.pattern_at(cell)
            sides: i32 = allowed[cell] & self.lattice.sides_ahead(cell)
            while sides:
                side: i32 = lowest_bit(sides)
                sides &= sides - 1
                far: i32 = sets[cell + self.lattice.steps[pattern + side]]
                if far != sets[cell]:
                    self.walls[kept] = cell * 8 + side
                    _offer(_rank(self.key, self.walls[kept]), sets[cell], far, self.firsts)
                    kept += 1
        return kept

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def rank_walls(self, walls: UInts, count: i64, sets: Ints, owners: Ints, firsts: ULongs) -> i64:
        """Drop the walls inside a set, find each set's first wall, and return how many remain."""
        key: u64 = self.key
        kept: i64 = 0
        slot: i64
        for slot in range(count):
            poll(slot)
            wall: u32 = walls[slot]
            near: i32 = owners[sets[wall >> 3]]
            far: i32 = owners[sets[self.lattice.neighbour(wall >> 3, wall & 7)]]
            _offer(_rank(key, wall), near, far, firsts)
            walls[kept] = wall
            kept += near != far
        return kept

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def join_sets(self, sets: i32) -> Done:
        """Open each set's first wall, and point `parents` at the set beyond it."""
        member: i32
        for member in range(sets):
            poll(member)
            if self.firsts[member] == MASK64:
                self.parents[member] = member
                continue
            wall: u32 = self.firsts[member] & MASK32
            near: i32 = self.work[wall >> 3]
            far: i32 = self.work[self.join(wall >> 3, wall & 7)]
            self.parents[member] = self.owners[near] + self.owners[far] - member


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _offer(rank: u64, near: i32, far: i32, firsts: ULongs) -> u64:
    """Offer a wall to the sets on its sides. Return its rank, or the last if they are one set."""
    rank |= _last_if(near == far)
    firsts[near] = min(firsts[near], rank)
    firsts[far] = min(firsts[far], rank)
    return rank


@cython.cfunc
@cython.nogil
def number_trees(parents: Ints, count: i32, spare: Ints) -> i32:
    """Replace each pointer by the number of its tree, and return the number of trees.

    Following the pointers ends at two members that point at each other; the lower is the root.
    A member that points at itself is a root, and one that points at -1 is in no tree.
    """
    trees: i32 = 0
    member: i32
    for member in range(count):
        poll(member)
        parent: i32 = member if parents[member] < 0 else parents[member]
        mutual: i32 = parents[parent] == member
        # The lower of a mutual pair, else the parent: a root now points at itself.
        spare[member] = parent + ((min(parent, member) - parent) & -mutual)
    for member in range(count):
        poll(member)
        if parents[member] >= 0:
            parents[member] = root_of_tree(spare, member)
    for member in range(count):
        poll(member)
        spare[member] = trees  # Only a root's number is ever read.
        trees += parents[member] == member
    for member in range(count):
        poll(member)
        parents[member] = spare[max(parents[member], 0)]
    return trees
