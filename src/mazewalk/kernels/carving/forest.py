"""Borůvka's rounds over a list of walls between sets of squares."""

import cython

if not cython.compiled:
    from mazewalk.kernels.core.constants import EAST, MASK32, MASK64, WEST
    from mazewalk.kernels.core.prelude import (
        Bytes,
        Done,
        Flag,
        Ints,
        UInts,
        ULongs,
        i32,
        i64,
        poll,
        u32,
        u64,
    )

from mazewalk.kernels.core.buffers import zeros

BYTES_A_WALL = 16
ALL_ROUNDS = cython.declare(i32, 1 << 30)


@cython.final
@cython.cclass
class Forest:
    """Sets of cells, and the walls between them. In a round, each set opens its first wall.

    A wall is four entries of `walls`: 32 bits of rank, its number, and the sets on its two sides.
    They stay in order of their numbers, so a wall's slot in the list breaks ties as its number
    does. `firsts` has each set's first wall, as its rank and slot.

    The first `head` and the last `tail` sets may have walls that are not listed, so they open
    none, though others can join them.
    """

    cells: Bytes
    cols: i64
    sets: i64
    head: i64
    tail: i64
    wall_count: i64
    walls: UInts
    firsts: ULongs
    parents: Ints
    numbers: Ints

    def __init__(self, cells: Bytes, cols: i64, most_sets: i64, most_walls: i64) -> None:
        self.cells = cells
        self.cols = cols
        self.sets = self.head = self.tail = self.wall_count = 0
        self.walls = zeros(4 * most_walls + 4, "I")
        self.firsts = zeros(most_sets, "Q")
        self.parents = zeros(most_sets, "i")
        self.numbers = zeros(most_sets, "i")

    def remainder(self) -> tuple[int, bytearray]:
        """Return the number of sets and the walls, as `extend` takes them."""
        stand_ins = self.tail // 2  # They are the next band's first sets, and count there.
        return self.sets - stand_ins, bytearray(memoryview(self.walls)[: 4 * self.wall_count])

    def extend(self, sets: i64, packed: bytearray) -> None:
        """Add the sets and walls of the next band, whose last walls lead to the band after it."""
        more: UInts = memoryview(packed).cast("I")
        walls: UInts = self.walls[4 * self.wall_count :]
        entry: i64
        for entry in range(len(more)):
            names_a_set: Flag = entry & 3 >= 2
            walls[entry] = more[entry] + (self.sets if names_a_set else 0)
        self.wall_count += len(more) // 4
        self.sets += sets

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def merge(self, rounds: i32) -> Done:
        """Do up to so many rounds, and stop when no wall lies between two sets."""
        self.find_firsts(self.walls, self.firsts)
        while rounds and self.wall_count:
            rounds -= 1
            trees: i64 = self.join_sets(self.walls, self.firsts, self.parents, self.numbers)
            label_trees(self.parents, self.numbers, self.sets)
            self.sets = trees
            self.relabel(self.walls, self.parents)
            self.find_firsts(self.walls, self.firsts)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def join_sets(self, walls: UInts, firsts: ULongs, parents: Ints, numbers: Ints) -> i64:
        """Open each set's first wall and point at the set beyond. Number the roots of the trees."""
        cells: Bytes = self.cells
        cols: i64 = self.cols
        head: i64 = self.head
        tail: i64 = self.sets - self.tail
        trees: i64 = 0
        member: i64
        for member in range(head):
            firsts[member] = MASK64
        for member in range(tail, self.sets):
            firsts[member] = MASK64
        for member in range(self.sets):
            poll(member)
            first: u64 = firsts[member]
            numbers[member] = trees
            if first == MASK64:
                parents[member] = member
                trees += member < head or member >= tail  # Any other set is finished.
                continue
            entry: i64 = 4 * (first & MASK32)
            other: i64 = walls[entry + 2] ^ walls[entry + 3] ^ member
            lower: i64 = walls[entry + 1] >> 3
            down: i64 = walls[entry + 1] >> 1 & 1  # Its side is EAST (0b01) or SOUTH (0b10).
            cells[lower] |= 1 << (EAST + down)
            cells[lower + 1 + (cols - 1) * down] |= (1 << WEST) >> (3 * down)  # Or else NORTH.
            # Of two sets that choose the same wall, the lower is the root.
            is_root: i64 = (firsts[other] == first) & (member < other)
            parents[member] = other + ((member - other) & -is_root)
            trees += is_root
        return trees

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def relabel(self, walls: UInts, labels: Ints) -> Done:
        slot: i64
        for slot in range(self.wall_count):
            poll(slot)
            walls[4 * slot + 2] = labels[walls[4 * slot + 2]]
            walls[4 * slot + 3] = labels[walls[4 * slot + 3]]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def find_firsts(self, walls: UInts, firsts: ULongs) -> Done:
        """Drop the walls within a set, and offer each of the others to the sets on its sides.

        Which are which cannot be predicted, so there is no branch: a dropped wall ranks last.
        """
        kept: i64 = 0
        slot: i64
        for slot in range(self.sets):
            firsts[slot] = MASK64
        for slot in range(self.wall_count):
            poll(slot)
            rank: u64 = walls[4 * slot]
            wall: u32 = walls[4 * slot + 1]
            near: u32 = walls[4 * slot + 2]
            far: u32 = walls[4 * slot + 3]
            within: u64 = near == far
            offer: u64 = (rank << 32 | kept | (0 - within)) & MASK64
            firsts[near], firsts[far] = min(firsts[near], offer), min(firsts[far], offer)
            walls[4 * kept], walls[4 * kept + 1] = rank, wall
            walls[4 * kept + 2], walls[4 * kept + 3] = near, far
            kept += 1 - within
        self.wall_count = kept


@cython.cfunc
@cython.nogil
@cython.exceptval(-1)
def label_trees(parents: Ints, numbers: Ints, count: i64) -> Done:
    """Replace each pointer by the number of its root, which points at itself."""
    member: i64
    for member in range(count):
        poll(member)
        parents[member] = root_of_tree(parents, member)
    for member in range(count):
        poll(member)
        parents[member] = numbers[parents[member]]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def root_of_tree(parents: Ints, member: i64) -> i32:
    # Trees are shallow: four steps without a test settle nearly every member.
    root: i32 = parents[parents[parents[parents[member]]]]
    while parents[root] != root:
        root = parents[root]
    return root
