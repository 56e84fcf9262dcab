"""Data sets: many solved mazes at a time, and the index that keeps their layouts distinct."""

import cython

if not cython.compiled:
    from mazewalk.kernels.carving.generator import MazeGenerator
    from mazewalk.kernels.core.constants import GOAL, SOLID
    from mazewalk.kernels.core.prelude import (
        Bytes,
        Done,
        Flag,
        Ints,
        Longs,
        ReadBytes,
        ReadInts,
        ULongs,
        i32,
        i64,
        poll,
        u64,
    )
    from mazewalk.kernels.core.rng import mix, scramble

from mazewalk.kernels.core.buffers import zeros


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _hash_layout(cells: ReadBytes, first: i64, count: i64) -> u64:
    """Hash a layout, eight cells at a time. The result is never 0, which marks a free slot."""
    state: u64 = count
    word: u64 = 0
    cell: i64
    for cell in range(count):
        byte: u64 = cells[first + cell]
        word |= byte << (cell & 7) * 8
        if cell & 7 == 7:
            state = scramble(state ^ word)
            word = 0
    state = scramble(state ^ word)
    return state + (state == 0)


def hash_layouts(cells: ReadBytes, count: i64, hashes: ULongs) -> None:
    """Hash each layout of `count` cells."""
    slot: i64
    with cython.nogil:
        for slot in range(len(hashes)):
            hashes[slot] = _hash_layout(cells, slot * count, count)


@cython.final
@cython.cclass
class BatchSolver:
    """Makes and solves up to `capacity` candidates, and keeps those that pass the filters.

    For each one kept there is its candidate's number, its seed, its cells, and in `ends` the row
    and column of its start and of the goal that it reaches. `routes` holds the rows and columns of
    all routes, cut at `offsets`. Without `goals`, each maze has the one that the generator places.
    """

    generator: MazeGenerator
    goals: ReadInts
    has_goals: Flag
    numbers: Longs
    seeds: ULongs
    cells: Bytes
    ends: Ints
    routes: Ints
    offsets: Longs
    kept: i64

    def __init__(self, generator: MazeGenerator, goals: memoryview | None, capacity: i64) -> None:
        self.generator = generator
        self.has_goals = goals is not None
        self.goals = zeros(1, "i") if goals is None else goals
        self.numbers = zeros(capacity, "q")
        self.seeds = zeros(capacity, "Q")
        self.cells = zeros(capacity * generator.carver.lattice.count)
        self.ends = zeros(capacity * 4, "i")
        self.routes = zeros(capacity * 2 * generator.carver.lattice.count, "i")
        self.offsets = zeros(capacity + 1, "q")
        self.kept = 0

    def gather(self, seed: u64, first: i64, least: i32, most: i32, unsolvable: Flag) -> int:
        """Try the candidates from `first` on; keep routes of `least` to `most` steps."""
        number: i64
        with cython.nogil:
            for number in range(first, first + len(self.numbers)):
                self.generator.make(mix(seed, number))
                length: i32 = self.find_route()
                if least < length <= most + 1 or (unsolvable and length == 0):
                    self.numbers[self.kept] = number
                    self.seeds[self.kept] = mix(seed, number)
                    self.keep(length)
        return self.kept

    def buffers(self) -> list[memoryview]:
        """Return the numbers, seeds, cells, ends, routes and offsets."""
        return [
            memoryview(self.numbers),
            memoryview(self.seeds),
            memoryview(self.cells),
            memoryview(self.ends),
            memoryview(self.routes),
            memoryview(self.offsets),
        ]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1)
    def find_route(self) -> i32:
        """Leave a shortest route in the search's queue, and return its cells: 0 for none."""
        slot: i32
        if self.generator.carver.cells[self.generator.start] == SOLID:
            return 0
        self.generator.search.reset(self.generator.start)
        if self.has_goals:
            for slot in range(len(self.goals)):
                self.generator.search.trail[self.goals[slot]] |= GOAL
        else:
            self.generator.search.trail[self.generator.goal] |= GOAL
        end: i32 = self.generator.search.explore()
        return self.generator.search.retrace(end) if end >= 0 else 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def keep(self, length: i32) -> Done:
        cols: i32 = self.generator.carver.lattice.cols
        count: i64 = self.generator.carver.lattice.count
        _copy_layout(self.generator.carver.cells, self.cells, self.kept * count)
        goal: i32 = self.generator.search.queue[length - 1] if length else self.generator.goal
        _put_cell(self.ends, self.kept * 2, self.generator.start, cols)
        _put_cell(self.ends, self.kept * 2 + 1, goal, cols)
        first: i64 = self.offsets[self.kept]
        step: i32
        for step in range(length):
            _put_cell(self.routes, first + step, self.generator.search.queue[step], cols)
        self.kept += 1
        self.offsets[self.kept] = first + length


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _copy_layout(cells: Bytes, target: Bytes, first: i64) -> Done:
    cell: i64
    for cell in range(len(cells)):
        target[first + cell] = cells[cell]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _put_cell(pairs: Ints, slot: i64, cell: i32, cols: i32) -> Done:
    row: i32 = cell // cols
    pairs[2 * slot] = row
    pairs[2 * slot + 1] = cell - row * cols


@cython.final
@cython.cclass
class LayoutIndex:
    """A set of hashes: open addressing, at most three quarters full.

    Equal layouts have equal hashes, so a collision can only make a new layout look old.
    """

    slots: ULongs
    size: i64

    def __init__(self) -> None:
        self.slots = zeros(1024, "Q")
        self.size = 0

    def add_all(self, hashes: ULongs, fresh: Bytes) -> None:
        """Add each hash, and write to `fresh` whether it was new."""
        place: i64
        while (self.size + len(hashes)) * 4 > len(self.slots) * 3:
            self.grow()
        with cython.nogil:
            for place in range(len(hashes)):
                fresh[place] = self.add(hashes[place])

    def grow(self) -> None:
        old: ULongs = self.slots
        place: i64
        self.slots = zeros(2 * len(old), "Q")
        self.size = 0
        with cython.nogil:
            for place in range(len(old)):
                poll(place)
                if old[place]:
                    self.add(old[place])

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def add(self, layout_hash: u64) -> Flag:
        last: u64 = len(self.slots) - 1
        slot: u64 = layout_hash & last
        while self.slots[slot]:
            if self.slots[slot] == layout_hash:
                return False
            slot = (slot + 1) & last
        self.slots[slot] = layout_hash
        self.size += 1
        return True
